"""Frames, backs and the surfaces of the interface. A card is 250 by 350 units about the origin."""

import math
from collections.abc import Iterator
from functools import partial

from .grounds import aura, mosaic, ramp
from .heroes import CHAR
from .mesh import Mesh, around, block, both_sides, chance, hoop, join, lamp, limb, plate, tube
from .props import GOLD, crescent, dagger, flame, jewel, puffs, shard, skull, sparks, thorns, tower_shield, wreath
from .render import Camera, Job, Light, document, draw, glow

CAMERA = Camera(750, 1050, 3, distance=9000)
LIGHT = Light(ambient="#5c5a74", source=(-0.4, 0.7, 0.6), rim="#404a60", back="#403020")
SILVER, COPPER, MASONRY = "*a89cd8", "*c9752e", "#78829a"


def _card(*layers: str) -> str:
    corners = '<clipPath id="card"><rect width="750" height="1050" rx="36"/></clipPath>'
    return document(750, 1050, corners, '<g clip-path="url(#card)">', *layers, "</g>", shrink=3)


def _border(paint: str, thick: float, inset: float = 0) -> Mesh:
    x, y = 125 - thick - inset, 175 - thick - inset
    side = limb(paint, (x, -y - thick, 0), (x, y + thick, 0), *[thick] * 10, sides=4)
    top = limb(paint, (-x, y, 0), (x, y, 0), *[thick] * 8, sides=4)
    return side.paired() + top + top.roll(180)


def _masonry() -> Mesh:
    rng = chance("masonry")
    sides = join(
        block(MASONRY, 11 + i % 2 * 3, 24, 8 + rng.uniform(0, 3), 0.3).at(119, i * 25 - 162.5) for i in range(14)
    )
    ends = join(block(MASONRY, 24, 11, 8, 0.3).at(x * 25 - 112.5, y) for x in range(10) for y in (-170, 170))
    merlons = join(block("#8e98b0", 20, 22, 12, 0.25).at(x * 35, 164, 6) for x in range(-3, 4))
    return sides.paired() + ends + merlons


def _briars() -> Mesh:
    side = [(118 + 4 * math.sin(i * 1.9), i * 19 - 172.0, 8 + 3 * math.cos(i * 1.9)) for i in range(19)]
    top = [(122 - i * 17.0, 167 + 4 * math.sin(i * 2.1), 8.0) for i in range(8)]
    vines = (
        thorns("#6a4638", side[::-1], 4.4) + thorns("#6a4638", top, 4.4) + thorns("#6a4638", top, 3).sized(1, -1.02, 1)
    )
    coals = join(
        (shard("!ff9a2e", 2.6, 8) + lamp("#ff5a1a", 17, 0.6)).at(119, y, 16) for y in (-150, -95, -45, 40, 95, 140)
    )
    return (
        _border(CHAR, 6) + _border("!c8481a", 1, 10) + (vines + coals).paired() + flame(30).at(113, -172, 18).paired()
    )


def _smoke() -> Mesh:
    curls = join(
        hoop("#8a7cc8", 9, 2.6, 8, i * 70, i * 70 + 260).sized(0.6, 1.3, 1).at(119, y, 9)
        for i, y in enumerate((-150, -112, -74, -38))
    )
    curls += hoop("#8a7cc8", 17, 3.6, 9, -80, 190).at(106, 156, 9) + puffs("#54488a", 6, 14, 3, 8).at(106, -170, 8)
    blades = dagger().sized(-2.2, 3.4, 2).roll(180).at(114, 102, 12)
    return _border("#2e2654", 6) + _border(SILVER, 1.3, 10) + (curls + blades).paired()


def _frame(name: str) -> str:
    edge, trim, field, crest = {
        "bastion": (_masonry(), GOLD, "#1c3468", tower_shield().sized(0.55).at(0, 158, 20)),
        "wither": (_briars(), COPPER, "#4e1812", flame(27).at(0, 148, 20)),
        "shroud": (_smoke(), SILVER, "#2a1f58", crescent("!e8ecff", 15).roll(-70).at(0, 160, 20)),
        "plain": (_border("*6a6258", 6), GOLD, "#3a3030", shard(GOLD, 8, 22).at(0, 162, 12)),
    }[name]
    outline = both_sides("0 19, 108 19, 121 0, 108 -19, 0 -19")
    banner = plate(field, outline, 3) + tube(trim, [(x, y, 2, 1.8) for x, y in (*outline, outline[0])], 4, 0)
    socket = hoop(trim, 25, 3.4, 8) + jewel("#1466b8", 24)
    return _card(draw(edge + crest + banner.at(0, -8, 20) + socket.at(-95, 145, 32), CAMERA, LIGHT))


def _back(name: str) -> str:
    if name == "bastion":
        wall = join(
            block("#4c5670", 36, 22, 8, 0.3).at(x * 37 + y % 2 * 18, y * 23 - 156, -30)
            for x in range(-4, 4)
            for y in range(4)
        )
        wall += join(block("#5c6884", 26, 24, 9, 0.3).at(x * 46, -64, -30) for x in range(-2, 3))
        rays = around(shard(GOLD, 4, 44).at(0, 88, -50), 20).at(0, 14)
        sky, model = "#4f7cc4 #1c3468 #0a1024", _masonry() + wall + rays + tower_shield().sized(3.4).at(0, 8)
    elif name == "wither":
        model = _briars() + wreath("#5a3a30", 76, 6) + flame(120, seed=7).sized(1, 1, 0.3).at(0, -44, -10)
        model += skull("#d9c8a6", "!ffb03a").sized(4.4).at(0, -18, 20) + sparks("!ffb03a", 34, 100, 150, 2.2)
        sky = "#a03414 #40100e #120608"
    elif name == "shroud":
        model = _smoke() + crescent("!f0ecd0", 56).roll(-20).at(0, 84, -30) + lamp("#a89cff", 110, 0.4, 0).at(0, 80)
        model += dagger().sized(5).roll(36).at(-44, -88, 20).paired() + puffs("#4a3e84", 22, 104, 16, 22).at(
            0, -140, -40
        )
        sky, model = "#54409c #221a4c #0a081c", model + sparks("!dfe2ff", 20, 100, 60, 1.5).at(0, 96, -40)
    else:
        sky, model = (
            "#5a4a40 #2a2024 #0c080c",
            _border("*6a6258", 6) + wreath(GOLD, 60, 4) + shard(GOLD, 24, 80).at(0, -12),
        )
    return _card(aura(750, 1050, 105, sky), draw(model, CAMERA, LIGHT))


def _parchment() -> str:
    rng = chance("fibres")
    fibres = "".join(
        f"M{x:.0f} {y:.0f}l{rng.uniform(20, 70):.0f} {rng.uniform(-9, 9):.0f}"
        for x, y in rng.uniform(0, 1, (90, 2)) * (750, 1050)
    )
    scrolls = "M52 960v44h60M66 976v14h18M698 960v44h-60M684 976v14h-18M52 660v-36h40M698 660v-36h-40"
    return _card(
        aura(750, 1050, 75, "#33281a #1e1710 #0b0808", 0.5, 0.74, 0.45),
        f'<path d="{fibres}" color="#c9a04a" opacity=".09" stroke-width="2"/>',
        f'<path d="{scrolls}" fill="none" color="#b8903c" opacity=".7" stroke-width="4"/>',
    )


def _metal() -> str:
    outline = "M24 3H576L597 24V126L576 147H24L3 126V24z"
    etching = "M34 17H566L583 34V116L566 133H34L17 116V34z"
    knots = "".join(f"M{x} 50l{s * 16} 25l{-s * 16} 25l{-s * 8} -25z" for x, s in ((36, 1), (564, -1)))
    hatching = "".join(f"M{x} 133l60 -116" for x in range(40, 500, 20))
    return document(
        600,
        150,
        f'<clipPath id="plate"><path d="{outline}"/></clipPath><g clip-path="url(#plate)">',
        mosaic(600, 150, 50, lambda _, y: ramp("#62656f #3c3e47 #24252c", y / 150), 0.06),
        f'</g><g fill="none"><path d="{hatching}" color="#000" opacity=".13" stroke-width="2"/>',
        f'<path d="{etching}{knots}" color="#9a9eac" stroke-width="3" opacity=".6" transform="translate(0 2.5)"/>',
        f'<path d="{etching}{knots}" color="#111218" stroke-width="3.5"/>',
        f'<path d="{outline}" color="#0c0c10" stroke-width="6"/>',
        '<path d="M6 26L26 7H574L594 26" color="#aab" stroke-width="3"/></g>',
        shrink=3,
    )


def _orb() -> str:
    model = jewel("#1470c8", 35) + wreath("*8a7a58", 37, 3) + around(shard(GOLD, 4, 16).at(0, 40, 8), 4)
    return document(600, 600, glow(300, 300, 300, "#38a8ff", 0.7), draw(model, Camera(600, 600, 5.4), LIGHT), shrink=4)


def jobs() -> Iterator[Job]:
    for name in ("bastion", "wither", "shroud", "plain"):
        yield f"frames/{name}", partial(_frame, name)
        yield f"backs/{name}", partial(_back, name)
    yield from (("parchment", _parchment), ("button", _metal), ("energy_orb", _orb))
