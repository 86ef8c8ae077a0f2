"""Icons for statuses, rooms, enemies' aims and relics, each within 24 units of the origin."""

from collections.abc import Iterator
from functools import partial

from ..aethelgard.icons import icon
from ..aethelgard.mesh import Mesh, around, ball, block, both_sides, hoop, join, lathe, plate, tube
from ..aethelgard.props import (
    BLACK,
    BLIGHT,
    BONE,
    GOLD,
    IRON,
    STEEL,
    VOID_FIRE,
    WOOD,
    chest,
    coin,
    dagger,
    flame,
    hammer,
    heart,
    hourglass,
    jewel,
    kite,
    shard,
    skull,
    spike,
    sword,
    tower,
    wreath,
)
from ..aethelgard.render import Job
from ..aethelgard.subjects import fist, vortex
from .things import bell, campfire, droplet, drum, feather, reticle


def _icons() -> dict[str, Mesh]:
    horn = tube("*d04038", "5 4 0 2.4, 9 6 0 1.9, 10 10 0 1.2, 8 13 0 0", 5)
    query = tube("*7fd8ff", "-10 8 0 3, -7 17 0 3.6, 2 20 0 3.8, 10 14 0 3.8, 8 5 0 3.6, 1 0 0 3.4, 0 -8 0 3", 5)
    return {
        "wrath": fist("*e05040").sized(0.72).at(0, 4),
        "sapped": sword(42, 4.4, "*9aa0b4").roll(180).at(-7, 17)
        + plate("*7fb0ff", "-4 12, 4 12, 4 -3, 10 -3, 0 -19, -10 -3, -4 -3", 4).at(12),
        "marked": reticle("*ff5a6a") + ball("*ff5a6a", 4),
        "spikes": around(spike("*d5dcf0", 4.4, 15).at(0, 9), 8) + ball(IRON, 12),
        "steadfast": kite(GOLD, "*2c58a8") + tower(BONE).sized(1.1).at(0, 0, 7),
        "wildfire": around(flame(19, seed=3).at(0, 5), 6) + ball("!ffe37a", 7).at(0, 0, 4),
        "venom": dagger("*8fe060").sized(1.4).roll(200).at(2, 14) + droplet("*6fcf34").sized(0.42).at(13, -11),
        "elite": (skull("#f0d8c8", "!ff3a3a") + horn.paired()).sized(2).at(0, -5),
        "rest": campfire(),
        "treasure": chest().turn(-14).sized(0.9).at(0, -11),
        "event": query + ball("*7fd8ff", 4.2).at(0, -18),
        "guard": kite("*c0c8d0", "*2f6fd0"),
        "empower": plate("*ffb040", "0 23, 19 0, 7 0, 7 -20, -7 -20, -7 0, -19 0", 6),
        "curse": vortex(VOID_FIRE[1], VOID_FIRE[2], 23),
        "summon": hoop(BLIGHT[1], 20, 2, 10) + skull().sized(1.9).at(0, 1),
        "wait": hourglass(),
    }


def _relics() -> dict[str, Mesh]:
    cross = block(GOLD, 4, 16, 2) + block(GOLD, 12, 4, 2).at(0, 2)
    petal = both_sides("0 17, 7 14, 8 7, 0 0")
    bloom = join(
        around(plate(red, petal, 3), 5).sized(1 - n * 0.3).roll(n * 36).at(0, 0, n * 3)
        for n, red in enumerate(("#a01830", "#d02c48", "#f05a6a"))
    )
    crack = tube(BLACK, "3 14 14 0, -2 5 15 1.2, 4 -3 17 1.6, -1 -16 23 1.6", 4)
    return {
        "oak_buckler": jewel("#9a6a38", 20)
        + hoop(STEEL, 20, 2.4, 12)
        + ball(STEEL, 6).at(0, 0, 9)
        + around(ball(GOLD, 1.6, sides=4).at(0, 14, 7), 8),
        "ember_jar": lathe("#b0643a", "-22 8, -14 16, -4 17, 4 9, 8 12", 8)
        + lathe(GOLD, "-10 17.4, -7 17.6", 8)
        + flame(19, seed=2).at(0, 6),
        "raven_quill": feather("*6a6cb0").sized(1.1).roll(35),
        "whetstone": block("#8fa0a0", 40, 13, 14, 0.2).turn(20).tilt(20).at(0, -12)
        + sword(36, 3, "*e8f0ff").roll(62).at(-14, -1, 8),
        "briar_crown": wreath("#6a8a3a", 15, 2) + around(ball("*e0343c", 2.8).at(0, 15, 4), 5),
        "pilgrims_flask": lathe("#b08a58", "-22 6, -14 16, -3 16, 8 5, 15 5", 8, flat=0.5)
        + lathe(BONE, "15 4, 22 5", 6)
        + cross.at(0, -7, 9),
        "war_drum": drum(),
        "giants_heart": heart("*b8506a").sized(1.15) + hoop(IRON, 21, 2, 10).tilt(78).roll(-14).at(0, 3),
        "cracked_bell": bell().sized(0.86).at(0, -2) + crack,
        "tithe_box": (block(WOOD, 34, 24, 20) + block(GOLD, 36, 3, 22).at(0, 12) + cross.at(0, -1, 11))
        .turn(18)
        .tilt(14)
        .at(0, -8)
        + coin().sized(8).at(0, 14),
        "sand_glass": hourglass().roll(20),
        "reapers_coin": coin().sized(22) + skull("#3a2c34").sized(1.9, 1.9, 0.5).at(0, 1, 6),
        "smiths_hammer": hammer().sized(0.95).roll(38).at(-10, -14),
        "saints_candle": lathe("#f0e4c0", "-16 6, 6 5.4", 7)
        + lathe(GOLD, "-22 14, -19 6, -15 11", 8)
        + flame(16).at(0, 8)
        + hoop("!ffe9a0", 11, 0.9).at(0, 12, -4),
        "last_rose": bloom.at(0, 7, 4)
        + lathe("#4a7a3a", "-24 1.2, 0 1.6", 4)
        + plate("#4a8a3a", "0 -18, 8 -10, 17 -9, 11 -18", 2).paired(),
        "storm_shard": shard("*7a8cf0", 14, 46).turn(20).at(0, -7)
        + plate("!fff4a0", "5 17, -8 -1, -1 -1, -5 -16, 8 4, 1 4", 1).at(0, 0, 15),
    }


def jobs() -> Iterator[Job]:
    for folder, meshes in (("icons", _icons()), ("relics", _relics())):
        for name, mesh in meshes.items():
            yield f"{folder}/{name}", partial(icon, mesh)
