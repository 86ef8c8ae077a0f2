"""The camp, and the cover."""

from collections.abc import Iterator

from ..aethelgard.grounds import aura, dusk
from ..aethelgard.heroes import hero
from ..aethelgard.masonry import arch, eclipse, hills, island, paving, pillar, rubble, wall
from ..aethelgard.mesh import ball, block, join, lamp, rows, scatter
from ..aethelgard.places import citadel, gloom, stage
from ..aethelgard.props import chest, sparks
from ..aethelgard.render import Camera, Job, Light, document, draw, glow
from .enemies import belfry_bat, lidless, rift_wyrm
from .things import campfire


def _camp() -> str:
    stone = "#7a6c68"
    ruin = wall(stone, -700, 560, 150) + join(arch(stone, 60, 110, 18).at(x, 0, 16) for x in (-400, -130, 140, 410))
    fire = campfire().sized(1.5).at(0, 32) + lamp("#ff9a40", 190, 0.3, 1.3).at(0, 40, 30)
    model = (
        paving("#6c6260", 720, 190, -300)
        + ruin.at(0, 0, -290)
        + pillar(stone, 130).at(200, 0, -120)
        + rubble(stone, 9, 90).at(80, 0, -150)
    )
    return stage("#2c2a50 #141428 #080810", model + fire.at(-270, 0, -20), gloom("#6c6078", "#282030", "#120e1c"))


def _cover() -> str:
    camera, stone = Camera(1500, 2100, 7.6, 0, 62), "#6a6290"
    isles = rows("-52 52 26, 50 62 24, -8 96 17, -66 112 15, 62 122 13")
    tops = (
        campfire().sized(0.6).at(0, 14),
        rift_wyrm(False).sized(-0.44),
        chest().sized(0.4).at(0, 5),
        lidless(False).sized(0.32),
        belfry_bat(False).sized(-0.34),
    )
    places = [(0, 8), *((x, y) for x, y, _ in isles), (0, 128)]
    trails = join(
        block("!ffd77a", 2.6, 1.5, 2).at(a + (c - a) * n / 9, b + (d - b) * n / 9, -50)
        for (a, b), (c, d) in (
            (places[i], places[j]) for i, j in ((0, 1), (0, 2), (1, 3), (2, 3), (1, 4), (2, 5), (3, 6), (4, 6), (5, 6))
        )
        for n in range(1, 9)
    )
    way = join(
        (island(stone, r).sized(1, 0.6, 1).tilt(10) + top).at(x, y, -40)
        for (x, y, r), top in zip(isles, tops, strict=True)
    )
    far = (
        eclipse(26).at(0, 178, -140)
        + (citadel().sized(0.15) + island("#3c3860", 34).sized(1, 0.4, 1)).at(0, 136, -90)
        + sparks("!cbb8ff", 50, 100, 70, 0.5).at(0, 140, -150)
    )
    party = (
        hero("wither").sized(0.5).at(-42, -22, 20)
        + hero("shroud").sized(-0.52).at(42, -22, 20)
        + hero("bastion").sized(0.58).at(0, -24, 40)
    )
    ledge = scatter(ball("#3a3452", 36, 18, 26, 0.15), 26, 110, 4, 30, 14).at(0, -40, 14) + hills(
        "#221e38", 160, 40
    ).at(0, -84, 100)
    return document(
        1500,
        2100,
        aura(1500, 2100, 150, "#9af0e0 #2c7a9c #1c2a68 #08081c", 0.5, 0.14, 0.7),
        draw(far + trails + way, camera, Light("#80f0e0", "#ffb070")),
        glow(750, 1560, 800, "#ff9a60", 0.5, 0.5),
        draw(party + ledge, camera, Light("#ffb890", "#80f0e0")),
        dusk(1500, 2100, 0, 1),
        shrink=3,
    )


def jobs() -> Iterator[Job]:
    yield from (("camp", _camp), ("cover", _cover))
