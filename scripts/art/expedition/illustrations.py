"""A picture for each new card and each event, 100 units wide and 70 tall about the origin."""

from collections.abc import Iterator
from functools import partial

from ..aethelgard.enemies import void_eye
from ..aethelgard.heroes import cuirass, hero, pauldron
from ..aethelgard.illustrations import RIMS, illustrate
from ..aethelgard.masonry import arch, candles, opening, spire
from ..aethelgard.mesh import Mesh, around, ball, block, hoop, join, lamp, lathe, plate, rows, scatter, tube
from ..aethelgard.props import (
    BLIGHT,
    BONE,
    FROST,
    GOLD,
    IRON,
    STEEL,
    STONE,
    VOID_FIRE,
    WOOD,
    burst,
    chest,
    claw,
    coin,
    crescent,
    dagger,
    flame,
    hammer,
    heart,
    hood,
    lantern,
    puffs,
    skull,
    sparks,
    spike,
    thorns,
    tower_shield,
    wreath,
)
from ..aethelgard.render import Job, Light
from ..aethelgard.subjects import anvil, crag, horn, rampart, streaks, vortex
from .enemies import chain, crypt_spider
from .things import book, crow, die, droplet, feather, jaws, reticle, web


def _cards() -> dict[str, tuple[str, Mesh]]:
    rocks = join(
        ball("#8c8078", r, rough=0.15).at(x, y) for x, y, r in rows("-30 18 9, -6 4 15, 24 -14 12, 20 20 6, -28 -12 6")
    )
    mail = (
        cuirass(STEEL, GOLD)
        + (pauldron(STEEL, GOLD) + around(spike("*e8f0ff", 2, 15).at(0, 4), 4, -40, 70)).roll(25).at(15, 24).paired()
    )
    mail += join(spike("*e8f0ff", 2, 10).tilt(70).roll(x * 6).at(x, y, 10) for x, y in rows("-7 20, 7 20, 0 12"))
    keep = (
        spire("#8a92a8", 11, 62)
        + spire("#8a92a8", 7, 46).at(28).paired()
        + block("#727a90", 56, 20, 10).at(0, 10)
        + opening("!ffc060", 5, 7).at(0, 0, 14)
    )
    trees = join(
        thorns("#1c1014", [(x, -36, 12), (x + 2, -20, 12), (x - 2, -6, 12), (x + 3, 8, 12)], 2.4)
        for x in (-36, -12, 16, 38)
    )
    bellows = (
        plate(WOOD, "-44 18, -26 22, 0 3, -26 12", 4)
        + plate(WOOD, "-44 -18, -26 -22, 0 -3, -26 -12", 4)
        + plate("#a8643a", "-36 16, -2 2, -2 -2, -36 -16, -28 0", 6)
        + lathe(GOLD, "0 4, 14 1.6", 6).roll(90).at(-2)
    )
    leaves = around(plate("#3f7a48", "0 0, 8 14, 0 34, -8 14", 3), 5, -100, 100) + join(
        ball("*5a2a8a", 6.6).at(x, y, 8) for x, y in rows("-9 4, 8 6, 0 -5, 0 14")
    )
    return {
        "BA-A05": (
            "steel",
            tower_shield().sized(1.1).turn(34).roll(14).at(0, 0, 8)
            + burst("!ffd070", 30).at(22, 2, -8)
            + streaks("!bfe2ff").at(-30),
        ),
        "BA-A06": (
            "clay",
            rampart().sized(0.8).at(34, -4, -14).paired()
            + burst("!ffd070", 34).at(0, 0, -20)
            + hammer().sized(1.3).roll(40).at(-26, -26, 14)
            + scatter(block(STONE, 7, 5, 5), 9, 30, 22).at(8, 8, 6),
        ),
        "BA-A07": ("clay", rocks + streaks("!ffd9a0").roll(48).at(-12, 14) + crag().roll(12)),
        "BA-D05": ("steel", mail.sized(1.45).turn(-12).at(0, -24)),
        "BA-D06": ("gold", keep.at(0, -33) + crag().at(0, -4, 10) + burst("!ffe9b0", 44, 15).at(0, 4, -30)),
        "BA-U05": (
            "blood",
            horn().roll(-14).at(2, 4) + join(hoop("!ffe9c0", r, 1.3, 7, 20, 95).at(8, 4) for r in (22, 30, 38)),
        ),
        "WI-A05": (
            "fire",
            burst("!ffe37a", 44, 17).at(0, 0, -20)
            + around(flame(26, seed=6).at(0, 9), 8)
            + skull("#3a2c2c", "!ffe37a").sized(2).at(0, 0, 14),
        ),
        "WI-A06": (
            "blood",
            claw("#d8c0b0", "#3a2c2c").sized(2.6).roll(60).at(-34, -14, 8)
            + vortex("!ff4a5a", "!ffd0c8", 22).at(0, 0, -10)
            + heart("*e0343c").sized(0.75).roll(14).at(28, 8),
        ),
        "WI-D05": (
            "ash",
            hood("#6a6068", "!ff8a1e", "!ffb050", 2).sized(2.2).at(0, -6, 6)
            + lathe("#544a52", "-40 34, -18 24, -8 12", 9, 0.1, 0.4)
            + puffs("#7a6a68", 14, 46, 6, 9).at(0, -28, 14)
            + sparks("!ff8a1e", 26, 44, 30).at(0, 0, 20),
        ),
        "WI-U05": (
            "fire",
            trees
            + join(flame(tall, seed=int(tall)).at(x, -36) for x, tall in rows("-38 44, -18 62, 4 50, 24 66, 42 40")),
        ),
        "WI-U06": ("ash", bellows + flame(40, seed=3).roll(84).at(13)),
        "WI-U07": (
            "blood",
            hoop("!ff4a5a", 28, 1, 14).at(0, 0, -12)
            + lathe(GOLD, "-30 12, -26 3, -14 3, -8 13, 4 16", 8)
            + ball("!c01830", 15, 2, 12).at(0, 5)
            + droplet("*e0243c").sized(0.45).at(0, 19)
            + candles(3, 5).at(36, -30).paired(),
        ),
        "SH-A05": ("night", dagger().sized(1.9).roll(205).at(20, 24).paired() + burst("!62f0e0", 22).at(0, -18, -10)),
        "SH-A06": (
            "teal",
            around(dagger().sized(0.95).roll(30).at(0, 11), 9).sized(1.25, 1, 1)
            + vortex("!b49cff", "!ffffff", 14).at(0, 0, -8),
        ),
        "SH-A07": (
            "void",
            hoop("!dcfff8", 60, 2.6, 10, -42, 42).at(0, -52).roll(-22)
            + dagger().sized(1.6).roll(64).at(-8, -16, 8)
            + sparks("!ff4a6a", 9, 16, 8).at(16, 16),
        ),
        "SH-D05": ("teal", jaws().sized(1.5).at(4, -6) + chain((-24, -10, 0), (-56, -26, 0)) + crag().at(0, -2, -22)),
        "SH-U05": ("blood", skull().sized(2.8).at(0, 2) + reticle("!ff4a5a").sized(1.45).at(0, 0, 22)),
        "SH-U06": (
            "night",
            leaves.at(0, -10) + droplet(BLIGHT[1]).sized(0.3).at(0, -25, 10) + crescent("!e8e0ff", 11).at(36, 20, -20),
        ),
        "cobweb": ("ash", web("#e8e4dc", 50).at(-6, 2) + crypt_spider(False).sized(0.34).at(16, -16, 8)),
        "dread": (
            "void",
            hood("#221c38", "#3a3060", "!ff3a4a", 2).sized(2.8).at(0, -16)
            + claw("#8a84a8").sized(2.2).roll(-22).at(32, -22, 14).paired(),
        ),
    }


def _events() -> dict[str, tuple[str, Mesh]]:
    floor, stone = crag(), "#8a90a0"
    basin = lathe(stone, "-34 14, -28 7, -20 8, -12 27, -8 29", 9, flat=0.6) + ball(FROST[1], 26, 2, 14).at(0, -7)
    tears = tube(FROST[2], "5 14 6 .8, 6 4 9 1.1, 6 -7 10 1.5", 4).paired() + lamp(FROST[1], 34, 0.3).at(0, 0, 14)
    ribs = (
        join(hoop(BONE, r, 1.2, 8).tilt(70).at(0, y) for y, r in rows("-2 10, -7 11, -12 9"))
        + tube(BONE, "9 0 0 1.6, 20 -12 8 1.4, 12 -17 20 1.2", 4).paired()
    )
    hat = lathe("#7a2030", "0 17, 2 9, 13 8, 14 0", 8).roll(-10).at(-1, 20)
    table = (
        block(WOOD, 84, 6, 36).tilt(14).at(0, -24, 14)
        + join(die().sized(0.7).turn(30).tilt(20).roll(x).at(x, -14, 28) for x in (-9, 5))
        + scatter(coin().sized(3), 9, 7, 2).at(26, -17, 24)
    )
    cage = (
        join(tube(IRON, "0 -24 20 .8, 0 8 20 .8, 0 20 12 .8, 0 25 0 .8", 4).turn(a) for a in range(20, 360, 40))
        + lathe(IRON, "-27 21, -24 22", 9)
        + chain((0, 25, 0), (0, 44, 0))
    )
    glass = (
        opening("!141028", 20, 30).at(0, -32)
        + arch(GOLD, 21, 30, 4).at(0, -32, 3)
        + hero("bastion").painted("#5a4a98").sized(-0.46, 0.46, 0.05).at(0, -31, 6)
    )
    pilgrim = (
        hood("#8a7a62", "#c8b890", "!ffe9a0").sized(1.3).turn(20).at(0, 6)
        + lathe("#7a6a56", "-36 19, -10 13, 2 12, 8 5", 8, 0.1)
        + tube("#7a6a56", "8 0 4 5, 18 -8 8 4, 27 -2 10 3", 5)
    )
    staff = tube(WOOD, "27 -36 10 1.2, 28 22 10 1.2, 34 29 10 1.1, 42 25 10 1", 5) + lantern().sized(0.5).at(42, 13, 10)
    return {
        "reliquary": ("gold", arch(stone, 34, 22, 7).at(0, -34, -24) + chest().turn(-16).tilt(10).at(0, -18) + floor),
        "cold_forge": (
            "steel",
            anvil().at(-6, -6)
            + hammer().sized(0.8).roll(-20).at(38, -26, 8)
            + skull().sized(1.2).at(-36, -23, 14)
            + flame(11).at(2, 0, 6)
            + floor,
        ),
        "weeping_font": (
            "teal",
            arch(stone, 26, 26, 6).at(0, -34, -14)
            + skull(stone).sized(2.1).at(0, 15, -8)
            + basin.tilt(10)
            + tears
            + floor.at(0, -4),
        ),
        "dice_player": (
            "blight",
            skull(glint=BLIGHT[1]).sized(1.6).roll(-8).at(0, 11) + hat + ribs + table + candles(2, 4).at(-32, -19, 18),
        ),
        "chained_book": (
            "night",
            book().sized(1.2).tilt(-24).at(0, 4)
            + lathe(WOOD, "-36 14, -30 4, -10 4", 6)
            + chain((26, -8, 6), (48, -38, 6)).paired()
            + void_eye(0.7).at(0, 28, 4)
            + sparks("!e8d8ff", 14, 36, 12).at(0, 20),
        ),
        "thorn_altar": (
            "blood",
            block(stone, 56, 14, 22).tilt(10).at(0, -27)
            + wreath("#3a4a2c", 22, 2).at(0, 5, 6)
            + heart("*ff3a54").sized(0.72).at(0, 6)
            + lamp("#ff3a54", 34).at(0, 6, 10)
            + thorns("#3a4a2c", [(x, y, 8) for x, y in rows("44 -36, 36 -22, 42 -6, 35 8, 40 22")], 2.6).paired(),
        ),
        "caged_crow": ("clay", cage + crow().at(0, -9, 4) + feather("*56588a").sized(0.4).roll(60).at(36, -20)),
        "black_mirror": (
            "void",
            glass + lamp(VOID_FIRE[1], 40, 0.3).at(0, 0, 10) + candles(3, 6).at(36, -30, 6).paired() + floor.at(0, -4),
        ),
        "lost_pilgrim": ("ash", (pilgrim + staff).at(-10) + floor),
    }


def jobs() -> Iterator[Job]:
    for folder, pictures in (("cards", _cards()), ("events", _events())):
        for name, (sky, model) in pictures.items():
            yield f"{folder}/{name}", partial(illustrate, sky, partial(join, [model]), RIMS.get(name[:2], Light()))
