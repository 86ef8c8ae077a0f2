"""Backdrops, portraits, the cover and the endings."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from .bosses import void_lord
from .grounds import aura, dusk
from .heroes import POSES, hero
from .illustrations import SKIES
from .masonry import (
    arch,
    brazier,
    candles,
    eclipse,
    hanging,
    hills,
    island,
    opening,
    paving,
    pillar,
    portal,
    rose_window,
    rubble,
    spire,
    wall,
    window,
)
from .mesh import Mesh, ball, block, hoop, join, lamp, lathe, rows, scatter, tube
from .props import (
    BLIGHT,
    GOLD,
    IRON,
    VOID_FIRE,
    WOOD,
    claw,
    coin,
    crescent,
    hood,
    hourglass,
    lantern,
    shard,
    skull,
    sparks,
    sword,
    thorns,
    tower_shield,
)
from .render import Camera, Job, Light, document, draw, glow
from .sprites import RIMS
from .subjects import flask

WIDE, TALL = 3200, 1800
STAGE = Camera(WIDE, TALL, 5.5, -70, 62, 420)  # off centre, as the hand takes the left of the table


def gloom(key: str, ambient: str, fog: str, depth: float = 700) -> Light:
    return Light("#1c2438", "#201820", key, ambient, (-0.45, 0.6, 0.5), fog, depth)


def stage(sky: str, model: Mesh, light: Light, *behind: str) -> str:
    return document(
        WIDE,
        TALL,
        aura(WIDE, TALL, 200, sky, 0.58, 0.25),
        *behind,
        draw(model, STAGE, light),
        dusk(WIDE, TALL, 0.6, 0.9),
        shrink=2.5,
    )


def _gatehouse() -> str:
    stone = "#727a90"
    battlements = join(block(stone, 30, 26, 16).at(x, 163) for x in range(110, 640, 52))
    bars = join(lathe(IRON, "50 0, 62 2.6, 190 2.6", 4).at(x) for x in range(-48, 49, 16)) + join(
        block(IRON, 118, 4, 4).at(0, y) for y in (76, 104, 132)
    )
    gate = (
        wall(stone, -78, 80, 240).at(0, 0, -4)
        + opening("!14304a", 62, 86).at(0, 0, 8)
        + bars.sized(1, 0.9, 1).at(0, 0, 14)
        + arch("#8a92a8", 68, 86, 20).at(0, 0, 20)
    )
    gate += skull("#a8b0c0", "!6fe0ff").sized(2.8).at(0, 212, 40) + lamp("#4fb0ff", 90, 0.35).at(0, 30, 40)
    side = (
        wall(stone, 110, 640, 150)
        + battlements
        + spire(stone, 36, 300).at(128, 0, 6)
        + hanging("#7a2030").at(236, 140, 14)
        + hanging("#7a2030").at(400, 140, 14)
    )
    side += brazier().at(190, 0, 90) + rubble(stone, 9, 110).at(340, 0, 50)
    skyline = join(
        spire("#39425e", r, h).at(x, 0, -800)
        for x, r, h in rows("-860 50 520, -700 36 420, -520 44 500, 300 30 380, 660 46 480")
    )
    model = (
        paving("#666c80", 720, 190, -320)
        + (gate + side.paired()).at(0, 0, -300)
        + skyline
        + skull().sized(1.2).turn(-30).at(190, 7, -60)
    )
    moon = draw((crescent("!dfe8ff", 24).roll(-20) + lamp("#9cb8ff", 90, 0.5)).at(126, 168), STAGE, Light())
    return stage("#3c5488 #182448 #080a18", model, gloom("#68789c", "#22263c", "#141c34"), moon)


def _cathedral() -> str:
    stone, panes = "#5c6a68", ("!0e3c40", "!1f8078", "!8fb868", "!1a5070")
    apse = (
        wall(stone, -690, 620, 390)
        + rose_window("#26302e", panes, 74).at(0, 196, 14)
        + arch("#72827e", 104, 170, 17).at(0, 0, 18)
    )
    apse += (
        window("#384442", panes, 30, 110).at(226, 70, 12).paired()
        + window("#384442", panes, 30, 110).at(430, 70, 12).paired()
    )
    altar = (
        join(block(stone, 210 - i * 34, 10, 90 - i * 18).at(0, 5 + i * 10) for i in range(3))
        + block("#72827e", 84, 34, 30).at(0, 46)
        + candles(7, 38).at(0, 63)
    )
    vine = (
        thorns("#46582c", [(17 * math.sin(i), i * 13.0, 20 * math.cos(i)) for i in range(20)], 5)
        + scatter(shard(BLIGHT[1], 5, 30), 5, 26, 0, 8, 30).at(0, 6, 30)
        + lamp(BLIGHT[1], 50, 0.25).at(0, 16, 44)
    )
    aisle = (
        pillar(stone, 380).at(136, 0, -270)
        + (pillar(stone, 340) + vine).at(268, 0, -150)
        + candles(6, 30).at(176, 0, -200)
        + rubble(stone, 7, 70).at(400, 0, -230)
    )
    carpet = join(block("#5a2030", 110, 2, 52).at(0, 1.5, z) for z in range(-220, 190, 52))
    model = paving("#586462", 720, 190, -340) + apse.at(0, 0, -330) + altar.at(0, 0, -280) + aisle.paired() + carpet
    return stage("#200c18 #0a060c", model, gloom("#6c8478", "#1c2828", "#0a1818"))


def _void() -> str:
    stone = "#5c5680"
    isles = join(
        (
            island(stone, r)
            + (arch(stone, r * 0.4, r * 0.8, r * 0.16) if i % 2 else spire(stone, r * 0.25, r * 2.2, VOID_FIRE[1]))
        )
        .roll(lean)
        .at(x, y, z)
        for i, (x, y, z, r, lean) in enumerate(
            rows(
                "-390 130 -520 62 -12, 330 130 -480 70 10, 560 300 -900 70 18, "
                "-620 120 -620 84 -8, -560 470 -1000 50 14, 240 40 -1100 60 0"
            )
        )
    )
    crystals = scatter(shard("*8a4ce8", 9, 80), 6, 30, 0, 14, 24) + lamp(VOID_FIRE[1], 70, 0.3).at(0, 30, 30)
    edge = (
        pillar(stone, 110).roll(7).at(226, -4, -130) + crystals.at(170, 4, -170) + brazier(VOID_FIRE).at(120, 0, -210)
    )
    model = (
        paving("#585078", 520, 190, -300, ragged=True)
        + isles
        + edge.paired()
        + scatter(island(stone, 11), 34, 700, 190, 100, 60).at(0, 210, -560)
    )
    sun = draw(eclipse(34).at(-96, 152) + sparks("!cbb8ff", 70, 300, 110, 0.6).at(-70, 110, -20), STAGE, Light())
    return stage(
        "#2e1a60 #141f52 #0a0e2c #04040e",
        model,
        gloom("#6c78a8", "#1c2040", "#161a44", 900),
        glow(1460, 410, 700, "#8a50ff", 0.4),
        sun,
    )


def _merchant() -> Mesh:
    robe = "#2f6a58"
    body = (
        tube(robe, "0 -10 0 24 16, 0 14 0 22 15, 0 28 0 18 11, 0 35 0 6", 8)
        + hoop(GOLD, 10, 1).tilt(-30).at(0, 25, 12)
        + coin().sized(4).at(0, 14, 17)
    )
    arms = tube(robe, "-17 27 0 7, -27 10 8 7, -14 4 24 6", 6) + tube(robe, "17 27 0 7, 29 12 8 7, 36 21 18 7", 6)
    hands = (
        claw("#d8ccb0").roll(90).at(-8, 4, 27)
        + claw("#d8ccb0").sized(1.2).roll(20).at(39, 27, 21)
        + (coin().sized(4.4) + lamp("#ffc040", 12)).at(42, 45, 22)
    )
    return (
        body
        + arms
        + hands
        + (hood(robe, GOLD, "!ffd860", 3) + skull(glint="!ffd860").sized(0.72).at(0, 5.4, 3.4))
        .sized(1.45)
        .turn(16)
        .at(0, 34, 5)
    )


def _stall() -> str:
    counter = block("#7a4e2c", 136, 7, 44).at(0, -3, 22) + scatter(coin().sized(3), 12, 12, 2, 4, 60).at(40, 4, 36)
    model = _merchant() + counter + lantern().sized(0.7).at(-48, 9, 28)
    light = Light("#ffc070", "#62d0b0", "#d8c0a0")
    return document(
        1152,
        672,
        glow(576, 400, 420, "#ffb860", 0.4, 0.9),
        draw(model.tilt(5), Camera(1152, 672, 8.4, 0, 28), light),
        shrink=4,
    )


def _shop() -> str:
    wares = (
        flask().sized(0.5).at(0, 12),
        skull().sized(1.6).at(0, 11),
        hourglass().sized(0.7).at(0, 15),
        candles(3, 8),
        shard("*a45cff", 8, 34).at(0, 10),
        block("#7a2030", 22, 28, 16).at(0, 14),
    )
    shelves = join(
        block(WOOD, 760, 5, 30).at(-70, y)
        + join(wares[(i * 5 + row * 2) % 6].at(x + row * 13, y + 2, 4) for i, x in enumerate(range(-420, 300, 58)))
        for row, y in enumerate((20, 90, 160))
    )

    model = wall("#6a5a54", -560, 420, 450).at(0, -150, -140) + shelves.at(0, 0, -110)
    return stage(
        "#20140c #0a0608",
        model + lamp("#ffb860", 70, 0.12).at(-260, 180, 70),
        gloom("#8c7460", "#2a2028", "#140c0c", 260),
    )


def citadel() -> Mesh:
    towers = rows("0 34 400, -62 24 290, 66 26 310, -118 20 210, 122 18 200, -170 15 140, 176 16 150")
    return join(spire("#3c3860", r, h, "!ff9ae8").at(x, 0, -abs(x) / 4) for x, r, h in towers) + block(
        "#34305a", 350, 70, 30
    ).at(0, 30, -20)


def _title() -> str:
    land = (
        hills("#3a3666", 1900, 380).at(0, -160, -900)
        + hills("#2e2c50", 1100, 170).at(0, -150, -380)
        + citadel().sized(1.25).at(430, -70, -560)
    )
    party = join(
        hero(name).sized(0.8).at(x, -46, z)
        for name, x, z in (("wither", -338, -20), ("shroud", -196, 10), ("bastion", -268, 16))
    )
    ledge = scatter(ball("#4a4666", 50, 22, 40, 0.12), 20, 120, 2, 30, 10).at(-290, -66) + hills("#262440", 500, 50).at(
        -70, -110, 10
    )
    sun = draw(eclipse(52).at(142, 140) + sparks("!cbb8ff", 60, 300, 90, 0.5).at(-70, 140, -20), STAGE, Light())
    light = replace(gloom("#d8c8e8", "#403a60", "#2e1a5c", 1100), back="#8a50d0")
    return document(
        WIDE,
        TALL,
        aura(WIDE, TALL, 200, "#8a3cc0 #3c1a68 #141f52 #08081c", 0.86, 0.27, 0.9),
        sun,
        draw(land + ledge + party, STAGE, light),
        dusk(WIDE, TALL, 0.3, 0.7),
        shrink=2.5,
    )


def _cover() -> str:
    camera = Camera(1500, 2100, 7.6, 0, 62)
    lord = void_lord(False).sized(1.56).at(0, -34, -90)
    party = (
        hero("wither").sized(0.74).at(-58, 2, 10)
        + hero("shroud").sized(-0.78).at(58, 2, 10)
        + hero("bastion").sized(0.84).at(0, -6, 40)
    )
    rocks = scatter(ball("#3a3452", 36, 18, 26, 0.15), 26, 110, 4, 30, 14).at(0, -22, 14) + hills(
        "#221e38", 160, 50
    ).at(0, -80, 100)
    return document(
        1500,
        2100,
        aura(1500, 2100, 150, "#e8a0ff #7a2cb8 #241a60 #08081c", 0.5, 0.22, 0.62),
        draw(lord, camera, Light("#c080ff", "#ff80e0", "#a098c0", "#2c2848")),
        glow(750, 1310, 900, "#ff9a60", 0.6, 0.5),
        draw(party + rocks, camera, Light("#ffb890", "#d0a0ff")),
        dusk(1500, 2100, 0, 1),
        shrink=3,
    )


def _victory() -> str:
    camera = Camera(1800, 660, 3.5, 0, 66)
    land = (
        hills("#8a6a78", 420, 110).at(0, -20, -260)
        + hills("#54486a", 340, 40).at(0, -34, -30)
        + portal().sized(0.9).at(0, 6, -10)
    )
    party = (
        hero("bastion").sized(0.85).at(-116, -22, 50)
        + hero("wither").sized(-0.85).at(116, -22, 50)
        + hero("shroud").sized(0.85).at(-190, -24, 50)
    )
    sky = aura(1800, 660, 110, "#fff0b8 #f0a050 #94486a #2c2458", 0.5, 0.6)
    return document(
        1800, 660, sky, draw(land + party, camera, Light("#ffd890", "#ffd890", fog="#d08a68", fog_depth=500)), shrink=3
    )


def _defeat() -> str:
    camera = Camera(1800, 660, 7, 0, 30)
    grave = (
        sword(56, 3.6).roll(172).at(-2, 50, 10)
        + tower_shield("#28385c").sized(0.8).turn(20).roll(-24).at(-30, 14, 6)
        + skull().sized(1.5).turn(-24).roll(12).at(22, 7, 22)
    )
    ground = scatter(ball("#3c3650", 26, 10, 16, 0.15), 26, 140, 2, 16, 12).at(0, -10) + candles(3, 8).sized(0.8).at(
        48, -2, 26
    )
    briar = thorns("#2c2440", [(x, y, -10) for x, y in rows("110 -10, 96 10, 104 28, 92 46, 76 52, 70 42")], 4).paired()
    sky = aura(1800, 660, 110, "#6a2a90 #2e1248 #0c0a24", 0.5, 0.35)
    model = eclipse(27).at(0, 44, -60) + hills("#2a2448", 220, 40).at(0, -8, -70) + grave + ground + briar
    return document(1800, 660, sky, draw(model, camera, Light("#a860ff", "#ff5a7a", "#a8a0c8")), shrink=3)


def _portrait(name: str) -> str:
    pose, sky = POSES[name]["idle"], {"bastion": "steel", "wither": "fire", "shroud": "night"}[name]
    camera = Camera(
        900, 900, 12.5, pose.hip[0] + (8 if name == "shroud" else 1), pose.hip[1] + (25 if name == "shroud" else 32)
    )
    return document(
        900, 900, aura(900, 900, 110, SKIES[sky], 0.5, 0.4, 0.7), draw(hero(name), camera, Light(RIMS[name])), shrink=3
    )


def _portal() -> str:
    return document(1200, 1200, draw(portal().tilt(7), Camera(1200, 1200, 5.4, 0, 72), Light(key="#b8b0c8")), shrink=3)


def jobs() -> Iterator[Job]:
    backdrops = {"floor_1": _gatehouse, "floor_2": _cathedral, "floor_3": _void, "shop": _shop, "title": _title}
    yield from ((f"backdrops/{name}", paint) for name, paint in backdrops.items())
    yield from ((f"heroes/{name}_portrait", partial(_portrait, name)) for name in POSES)
    yield from (
        ("cover", _cover),
        ("victory", _victory),
        ("defeat", _defeat),
        ("portal", _portal),
        ("merchant", _stall),
    )
