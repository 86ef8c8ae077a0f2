"""Icons, each within 24 units of the origin."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from .heroes import cuirass, pauldron
from .mesh import Mesh, around, ball, block, hoop, join, lathe, limb, plate, tube
from .props import (
    BLACK,
    BONE,
    GOLD,
    STEEL,
    WOOD,
    arrow,
    flame,
    heart,
    jewel,
    kite,
    shard,
    skull,
    sword,
    tower,
    tower_shield,
)
from .render import Camera, Job, Light, document, draw
from .subjects import boot, ghost

CAMERA = Camera(384, 384, 8)
LIGHT = Light(ambient="#7c7a90", source=(-0.4, 0.6, 0.7))


def _star(paint: str) -> Mesh:
    return around(plate(paint, "0 0, -4 6, 0 17, 4 6", 3), 5)


def _statuses() -> dict[str, Mesh]:
    half = plate("*9aa8c0", "0 20, 8 16.5, 17 16, 16 0, 10 -13, 0 -22, 3 -9, -2 -1, 4 8", 5)
    eye = plate(BONE, "-23 0, -11 11, 0 14, 11 11, 23 0, 11 -11, 0 -14, -11 -11", 3, 0.8)
    bell = lathe("*c8c0e8", "-15 19, -12 18, -6 13, 8 11, 15 7, 18 2, 22 2", 8, 0) + ball(STEEL, 4).at(0, -18)
    cracks = around(tube("!ffc23a", "0 0 14 2, 3 7 13 1.6, 0 14 10 0", 4), 4)
    logs = limb(WOOD, (-19, -20, 8), (19, -10, 8), 3.6, 3.6).paired()
    return {
        "block": kite("*c0c8d0", "*2f6fd0"),
        "plating": (cuirass("*b4c0d4", GOLD) + pauldron("*b4c0d4", GOLD).sized(0.8).roll(22).at(14, 24).paired()).at(
            0, -10
        ),
        "brace": tower("*d8b878").sized(2),
        "dodge": hoop("*6fe8c8", 15, 4.6, 9, -130, 120) + plate("*6fe8c8", "5 0, 24 0, 12 -17", 4).at(0, 0, 3),
        "ghost": ghost().sized(0.66).at(0, 4),
        "back_row": join(
            limb("*8fb4ff", (x, 0, 0), (x + 14, y, 0), 4.6, 3.4, sides=4) for x in (-17, 2) for y in (-17, 17)
        ),
        "ward": hoop("*ffb060", 19, 3.2, 6) + flame(26, ("!1f62c8", "!52b8ff", "!dcf6ff")).at(0, -11),
        "burn": flame(43, seed=2).sized(1.2, 1, 1).at(0, -20),
        "poison": lathe("*6fcf34", "-21 0, -18 10, -9 16, 1 13, 12 5, 23 0", 8, 0, 0.5)
        + skull().sized(1.15).at(0, -6, 8),
        "smoulder": ball("#5a3a30", 18, 14, 12, 0.1).at(0, -8)
        + cracks.sized(0.9).at(0, -7, 2)
        + tube("#c8a850", "0 4 0 4, 5 11 0 3.4, -2 17 0 2.4, 3 24 0 0", 4),
        "stun": _star("*ffd84a").at(-5, -4)
        + _star("*ffe98a").sized(0.5).roll(20).at(14, 14)
        + _star("*ffe98a").sized(0.36).at(16, -15),
        "outpaced": boot().painted("#6fd8d0").sized(0.85).at(0, -1),
        "silence": bell + block("!f04050", 54, 5, 2).roll(-42).at(0, 1, 22),
        "sundered": half.roll(10).at(4) + half.sized(-1).roll(-10).at(-4),
        "weakened": plate("*b47ae8", "-7 20, 7 20, 7 0, 19 0, 0 -22, -19 0, -7 0", 6),
        "wary": eye + ball("*f0a020", 10, 10, 3, 0, 9).at(0, 0, 3) + ball(BLACK, 4.6, 4.6, 2).at(0, 0, 6),
        "pyre": logs + flame(36, seed=7).at(0, -13),
        "fury": flame(44, ("!8a0c24", "!e02a38", "!ff9a80"), 5).at(0, -20)
        + skull("#3a2028", "!ffe070").sized(1.7).at(0, -7, 8),
        "unknown": hoop(GOLD, 19, 2.4, 8) + shard("*b47ae8", 10, 28).at(0, -4),
    }


def _upgrades() -> dict[str, Mesh]:
    cross = block("!fff0d8", 4.4, 15, 2) + block("!fff0d8", 15, 4.4, 2)
    return {
        "vitality": heart("*e0343c").sized(1.15) + cross.at(0, 3, 12),
        "bulwark": tower_shield().sized(0.82),
        "might": sword(42, 3.6, "*d0d8e8").roll(42).at(-13, -14).paired() + flame(30).at(0, -6, -14),
    }


def _others() -> dict[str, Mesh]:
    bow = tube("#c08a48", "-9 23 0 0, -4 17 0 2, 4 8 0 2.6, 4 -8 0 2.6, -4 -17 0 2, -9 -23 0 0", 5)
    bow += limb(BONE, (-7, 20, 0), (-7, -20, 0), 0.7, 0.7) + arrow(BONE).sized(1.7, 1.15, 1).roll(90).at(2, 0, 4)
    crown = lathe(GOLD, "4.4 6.4, 7 6.8", 8) + join(shard(GOLD, 1.6, 8).at(0, 7.6, 6).turn(i * 45) for i in range(8))
    return {
        "short_reach": sword(44, 4.4, "*d8e0f0").roll(-45).at(14, -14),
        "long_reach": bow.roll(-135),
        "gold": hoop("*d89a28", 18, 3.4, 14)
        + jewel("#a8701c", 18).sized(1, 1, 0.1)
        + shard("*f0c050", 8, 24).at(0, -3.6),
        "energy": shard("*38c8ff", 15, 46).turn(20).at(0, -7),
        "heart": heart("*e0343c").sized(1.15),
        "boss": (skull(glint="!ff3a3a") + crown).sized(2.2).at(0, -6),
        "combat": sword(42, 3.6, STEEL).roll(42).at(-13, -14).paired(),
        "relic": hoop(GOLD, 14, 3, 8).at(0, -4) + shard("*e0346c", 9, 20).at(0, 9, 3),
    }


def icon(mesh: Mesh) -> str:
    return document(384, 384, draw(replace(mesh, lamps=()), CAMERA, LIGHT), shrink=6)


def jobs() -> Iterator[Job]:
    for folder, meshes in (("statuses", _statuses()), ("upgrades", _upgrades()), ("icons", _others())):
        for name, mesh in meshes.items():
            yield f"{folder}/{name}", partial(icon, mesh)
    yield (
        "effects/slash",
        partial(icon, join(hoop("!ffffff", 44, w, 8, -32, 32).at(0, y - 40) for y, w in ((0, 1.8), (-7, 1))).roll(-40)),
    )
    yield "effects/ring", partial(icon, hoop("!ffffff", 18, 1.3, 16) + around(shard("!ffffff", 1.6, 6).at(0, 20), 8))
    yield "effects/shard", partial(icon, shard("!ffffff", 13, 44).turn(25).roll(30).at(-3, -5))
    yield (
        "effects/bolt",
        partial(icon, flame(44, ("!9a9a9a", "!d8d8d8", "!ffffff"), 3).sized(0.7, 1, 1).roll(-90).at(20)),
    )
