"""Objects that several of Expedition's pictures share, each about 40 units across."""

from ..aethelgard.mesh import Mesh, around, ball, block, both_sides, hoop, join, lathe, limb, plate, tube
from ..aethelgard.props import BLACK, BONE, GOLD, STEEL, WOOD, flame, shard, spike


def campfire() -> Mesh:
    stones = join(ball("#7d8090", 4.6, 3.4, 4, 0.14, 5).at(0, -20, 19).turn(angle) for angle in range(-100, 101, 28))
    return limb(WOOD, (-17, -19, 9), (14, -9, 2), 3.2, 3).paired() + flame(36, seed=4).at(0, -14) + stones


def bell() -> Mesh:
    body = lathe("*b8894a", "-20 23, -16 22, -9 16, 8 13, 16 9, 19 3", 9, 0.02) + lathe(
        "*4a8a78", "-18 23, -15 21.6", 9, 0.02
    )
    return body + hoop("*b8894a", 4.6, 1.5, 7).at(0, 22)


def reticle(paint: str) -> Mesh:
    return hoop(paint, 15, 2, 12) + around(plate(paint, "-3.4 23, 3.4 23, 0 8", 2).at(0, 0, 2), 4)


def droplet(paint: str) -> Mesh:
    return lathe(paint, "-21 0, -18 10, -9 15, 1 12, 12 5, 23 0", 8, 0, 0.5)


def feather(paint: str) -> Mesh:
    vane = plate(paint, "0 24, 7 14, 8 4, 4 2, 7 -2, 3 -11, 0 -13, -5 -8, -7 3, -4 5, -7 9, -4 18", 2)
    return vane + lathe(BONE, "-25 .3, -13 1, 20 .3", 4).at(0, 0, 2.4)


def web(paint: str, radius: float) -> Mesh:
    strands = join(
        limb(paint, (0, r, 0), (r * 0.707, r * 0.707, 0), 0.012, 0.012, sides=3) for r in (0.2, 0.4, 0.6, 0.8)
    )
    return around(strands + limb(paint, (0, 0, 0), (0, 1.2, 0), 0.014, 0.014, sides=3), 8).sized(radius)


def drum() -> Mesh:
    cords = join(
        limb(BONE, (x, -13, 17 - abs(x) / 3), (x + lean, 7, 17 - abs(x) / 3), 0.7, 0.7, sides=3)
        for x in (-10, 0, 10)
        for lean in (-5, 5)
    )
    shell = (
        lathe("#a8301f", "-15 16, 8 17", 9) + lathe("#e8d8b0", "7 18, 10 17.6", 9) + lathe(GOLD, "-17 17, -13 17", 9)
    )
    return (shell + cords).tilt(22) + (lathe(WOOD, "0 1, 18 1.2", 4) + ball(BONE, 3)).roll(55).at(4, 13, 14).paired()


def die() -> Mesh:
    pips = join(ball(BLACK, 1.3, 1.3, 0.4, sides=5).at(x, y, 6.1) for x, y in ((-3, 3), (0, 0), (3, -3)))
    return block(BONE, 12, 12, 12) + pips + pips.turn(-90) + pips.tilt(-90)


def book() -> Mesh:
    lines = join(block("#6a4a58", 14, 0.9, 0.4).at(11, y, 2.4) for y in range(-9, 11, 4))
    return (
        (block("#7a2030", 23, 32, 2).at(11.5, 0, -2) + block("#efe2c0", 20, 28, 4).at(10.5) + lines).turn(-16).paired()
    )


def crow() -> Mesh:
    black = "*3a3c5c"
    body = (
        tube(black, "-20 -12 0 1, -9 -4 0 5, 2 3 0 8, 8 11 0 5", 6)
        + ball(black, 5.4).at(10, 14)
        + plate("*56588a", "5 7, -18 -7, -2 -4", 3).at(0, 0, 6)
    )
    return (
        body
        + spike(GOLD, 2.2, 10).roll(96).at(14, 14)
        + shard("!ff3a2a", 1.2, 3).at(12, 15, 5)
        + limb(GOLD, (2, -3, 2), (3, -13, 2), 0.7, 0.7)
    )


def jaws() -> Mesh:
    half = hoop(STEEL, 20, 2.4, 8, -96, 96) + around(spike("*d5dcf0", 2.4, 9).roll(180).at(0, 19), 7, -66, 66)
    return half.tilt(-28) + half.roll(180).tilt(-52) + plate(GOLD, both_sides("0 5, 6 0, 0 -5"), 2)
