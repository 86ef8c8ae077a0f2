"""Things that several pictures share. A weapon is gripped at the origin and points up."""

import math

from .mesh import Mesh, around, ball, block, both_sides, chance, hoop, join, lamp, lathe, plate, scatter, tube

STEEL, IRON, GOLD, BONE = "*8794ac", "*4b5163", "*dba63e", "#e2d6b8"
WOOD, LEATHER, STONE, BLACK = "#6b4428", "#54352a", "#7d8090", "!0a0710"
FIRE = ("!d8321a", "!ff8a1e", "!ffe37a")
VOID_FIRE = ("!5a1fc0", "!a45cff", "!f0d8ff")
BLIGHT = ("!2a8a2e", "!7ddc3c", "!eaffa8")
FROST = ("!1f62c8", "!52b8ff", "!dcf6ff")


def shard(paint: str, width: float, height: float) -> Mesh:
    return lathe(paint, [(-height * 0.35, 0), (0, width), (height * 0.65, 0)], 4, 0)


def spike(paint: str, width: float, height: float, curl: float = 0) -> Mesh:
    stations = [(0, 0, 0, width), (curl * 0.15, height * 0.5, 0, width * 0.65), (curl, height, 0, 0)]
    return tube(paint, stations, 4)


def flame(height: float, colors: tuple[str, ...] = FIRE, seed: int = 0, halo: float = 0.5) -> Mesh:
    rng, tongues = chance(seed), []
    for layer, (paint, size, count) in enumerate(zip(colors, (1, 0.8, 0.52), (5, 3, 1), strict=True)):
        for index in range(count):
            side, sway = index - (count - 1) / 2, rng.choice((-1, 1)) * rng.uniform(0.04, 0.09)
            tall = 1 - abs(side) * rng.uniform(0.16, 0.27)
            path = [(0, -0.06, 0.02), (0.05, 0.1, 0.15), (0.12, 0.36, 0.11), (0.13, 0.66, 0.05), (0.15, 1, 0)]
            stations = [(x * side + sway * math.sin(y * 7), y * tall, 0, r) for x, y, r in path]
            tongues.append(tube(paint, stations, 4, flat=0.3).sized(size).at(0, 0, layer * 0.07))
    return (join(tongues) + lamp(colors[1], 0.95, halo).at(0, 0.35, 0.3)).sized(height)


def sparks(paint: str, count: int, x: float, y: float, size: float = 1) -> Mesh:
    return scatter(shard(paint, size * 0.7, size * 3), count, x, y, 4, 40)


def burst(paint: str, radius: float, count: int = 11) -> Mesh:
    rng = chance(count)
    rays = (shard(paint, 0.07, rng.uniform(0.5, 1)).at(0, 0.38).roll(i * 360 / count) for i in range(count))
    return (join(rays).sized(1, 1, 0.2) + lamp(paint, 1.1, 0.7).at(0, 0, 0.2)).sized(radius)


def eyes(paint: str, apart: float, size: float = 1, halo: float = 0.55) -> Mesh:
    eye = plate(paint, "-1.3 -.5, .5 -.7, 1.6 .8, -.4 .3", 0.5) + lamp(paint, 3.6, halo, 0.05).at(0, 0, 0.5)
    return eye.sized(size).at(apart).paired()


def hood(paint: str, trim: str, glint: str, peak: float = 0) -> Mesh:
    """An empty cowl with two lights in it, on a neck at the origin."""
    shell = f"0 6 4.5 7 8.6, 0 6.6 0 8 9, 0 7.5 -5 6.4 7.6, 0 {9 + peak / 2} -10 3.2 4, 0 {6 + peak * 2} -16 0"
    opening = both_sides("0 16, 4.6 12.4, 7.4 5, 5.6 -1, 0 -4")
    rim = tube(trim, [(x, y, 5.8 + max(y - 8, 0) * 0.45, 1.15) for x, y in (*opening, opening[0])], 4)
    brow = plate(paint, both_sides("0 16.5, 5 12.5, 6.6 8, 0 9.4"), 2.5).at(0, 0, 7)
    face = plate(BLACK, opening, 0.5).at(0, 0, 5.6) + eyes(glint, 2.7, 1.15).at(0, 6, 6.6)
    return tube(paint, shell, 8, 0.04) + rim + brow + face


def skull(paint: str = BONE, glint: str = "") -> Mesh:
    dome = ball(paint, 6, 5.8, 6, 0.04, 8).at(0, 2) + tube(paint, "0 1 2 5.2 4, 0 -2.5 2.6 5 3.4, 0 -5 3 3 2.6")
    socket = plate(BLACK, "-1.7 .5, -1.2 -1.4, .8 -1.6, 1.9 -.2, 1.7 1.6", 0.4).turn(20).at(2.5, 0.3, 6)
    teeth = join(block(paint, 1.05, 2.2, 1.5).at(x * 1.15, -5.8, 5 - abs(x) * 0.3) for x in range(-2, 3))
    nose = plate(BLACK, "0 -1.4, 1 -3.5, -1 -3.5", 0.3).at(0, 0, 6.2)
    return dome + socket.paired() + teeth + nose + (eyes(glint, 2.5, 0.7).at(0, 0.1, 6.7) if glint else join(()))


def sword(length: float, width: float = 2.6, blade: str = STEEL, hilt: str = GOLD) -> Mesh:
    edge = lathe(blade, [(4, width), (length * 0.3, width * 0.85), (length * 0.8, width), (length, 0)], 4, 0, 0.4)
    guard = tube(hilt, "-3 2.8 0 0, -2.2 1.6 0 .5, 0 1.4 0 .7, 2.2 1.6 0 .5, 3 2.8 0 0", 4).sized(width)
    return edge + guard + lathe(LEATHER, "-5 1.1, 4 1.2", 5) + shard(hilt, 2, 5).at(0, -6)


def dagger(blade: str = "*d5dcf0") -> Mesh:
    edge = tube(blade, "0 3 0 1.7, -.6 9 0 2.5, 0 15 0 2.3, 2 21 0 1.3, 5.5 26 0 0", 4, 0, 0.35)
    guard = tube("*b9a2e8", "-5 5.5 0 0, -3 3.4 0 1, 0 3 0 1.4, 3 3 0 1, 5 1 0 0", 4)
    return edge + guard + lathe("#2a2038", "-4 1, 3 1.2", 5) + shard("!62f0e0", 1.4, 4).at(0, -5)


def hammer() -> Mesh:
    head = block(STEEL, 17, 11, 10, 0.2) + block(GOLD, 4, 12.4, 11.4) + block(IRON, 3.5, 13, 12).at(9).paired()
    head += spike(STEEL, 2, 8).at(0, 5) + shard("!8fd8ff", 1.5, 6).at(0, -0.6, 5.8)
    return lathe(WOOD, "-10 1.4, 10 1.3, 30 1.6", 5) + ball(GOLD, 2.3, sides=5).at(0, -10) + head.at(0, 31)


def tower(paint: str) -> Mesh:
    battlements = join(block(paint, 2.5, 3, 2).at(x, 9.5) for x in (-4.2, 0, 4.2))
    walls = plate(paint, both_sides("3.8 5, 4.4 -7, 6 -10"), 1.2, 0.7) + block(paint, 11, 3.4, 2.4).at(0, 6.5)
    return battlements + walls + plate(BLACK, both_sides("0 -2, 1.6 -4, 1.6 -9.6"), 0.2).at(0, 0, 1.4)


def tower_shield(field: str = "#2c58a8", rim: str = STEEL) -> Mesh:
    outline = both_sides("0 27, 7 23.5, 14.5 25, 15 4, 13 -16, 0 -29")
    studs = join(shard(GOLD, 1.3, 2.6).at(x * 0.9, y * 0.9, 2.4) for x, y in outline)
    return plate(rim, outline, 4.5, 0.8, field) + studs + tower(GOLD).sized(1.15).at(0, 2, 4.4)


def kite(rim: str, field: str) -> Mesh:
    return plate(rim, both_sides("0 20, 8 16.5, 17 16, 16 0, 10 -13, 0 -22"), 6, 0.76, field)


def crescent(paint: str, radius: float) -> Mesh:
    return hoop(paint, radius * 0.8, radius * 0.22, 10, 130, 390)


def thorns(paint: str, path: list[tuple[float, float, float]], thick: float) -> Mesh:
    rng = chance(len(path), thick)
    stem = tube(paint, [(*p, thick * (1 - 0.6 * i / len(path))) for i, p in enumerate(path)], 4)
    barbs = (spike(paint, thick * 0.6, thick * 3.4, thick).roll(rng.uniform(0, 360)).at(point) for point in path)
    return stem + join(barbs)


def wreath(paint: str, radius: float, thick: float) -> Mesh:
    barb = spike(paint, thick * 0.8, thick * 4, thick * 1.5)
    rings = hoop(paint, radius, thick, 9) + hoop(paint, radius * 1.03, thick * 0.7, 7).roll(20).at(0, 0, thick * 0.6)
    return rings + around(barb.roll(20).at(0, radius), 11) + around(barb.sized(0.6).roll(200).at(0, radius), 7)


def claw(paint: str, nail: str = "") -> Mesh:
    """An open hand, fingers up."""
    finger = tube(paint, "0 2 0 1.1, 0 6 -.4 1, 0 8.6 1.4 .75", 4) + tube(nail or paint, "0 8.4 1.2 .8, 0 11 4 0", 4)
    return ball(paint, 3.2, 3.6, 1.8, sides=5) + around(finger, 4, -30, 36) + finger.sized(0.8).roll(-80)


def heart(paint: str) -> Mesh:
    return plate(paint, both_sides("0 9, 5 16, 13 17, 19 10, 18 0, 10 -10, 0 -19"), 9, 0.6)


def jewel(paint: str, radius: float) -> Mesh:
    return lathe(paint, "0 1, .25 .8, .42 .45, .48 0", 10, 0.02).tilt(90).sized(radius)


def coin() -> Mesh:
    return plate("*f0b93c", [(math.sin(i * math.tau / 9), math.cos(i * math.tau / 9)) for i in range(9)], 0.25, 0.75)


def arrow(paint: str = WOOD) -> Mesh:
    feather = plate("#c23a34", "0 -14, 3 -18, 3 -24, 0 -21", 0.4).paired()
    return lathe(paint, "-22 .6, 12 .6", 4) + plate(STEEL, both_sides("0 21, 3.2 10, 0 12"), 1.2) + feather


def hourglass() -> Mesh:
    glass = lathe("*6fa8c0", "-16 9, -9 9, 0 1.4, 9 9, 16 9", 8, 0, 0.3)
    sand = lathe("!ffcf6a", "-16 8.5, -9 1, -8 .4, 1 .4, 8 6.6", 6, 0, 0.3).at(0, 0, 2.8)
    cap = lathe(GOLD, "16 13, 18.5 14, 21 10", 8, 0, 0.5)
    return glass + sand + cap + cap.roll(180) + lathe(WOOD, "-16 1.2, 0 1.9, 16 1.2", 5).at(11.5, 0, 2).paired()


def chest() -> Mesh:
    box = block(WOOD, 40, 20, 24) + block(GOLD, 4, 21, 25.5).at(16).paired() + block(GOLD, 42, 3, 26).at(0, 10)
    lid = (block(WOOD, 40, 22, 7, 0.3) + block(GOLD, 4, 23, 8.5).at(16).paired()).tilt(-18).at(0, 21, -15)
    hoard = ball("!ffc93f", 18, 8, 10, 0.15, 9).at(0, 10) + scatter(coin().sized(3.4), 16, 15, 4, 8, 50).at(0, 16, 5)
    return box + lid + hoard + kite(GOLD, IRON).sized(0.25).at(0, 3, 13) + lamp("#ffc040", 36, 0.6).at(0, 20, 6)


def lantern(light: str = "!ffd980") -> Mesh:
    bars = join(lathe(IRON, "-8 .7, 8 .7", 4).at(0, 0, 6.6).turn(30 + 60 * i) for i in range(6))
    case = lathe(IRON, "8 8.4, 10 8, 15 2.5, 17 2", 6, 0) + lathe(IRON, "-12 4, -10 8, -8 8", 6, 0)
    return lathe(light, "-8 5.6, 0 6, 8 5.6", 6) + bars + case + hoop(GOLD, 3.4, 0.8, 8).at(0, 20) + lamp(light, 34)


def puffs(paint: str, count: int, x: float, y: float, size: float) -> Mesh:
    return scatter(ball(paint, size, size * 0.8, size * 0.7, 0.12, 6), count, x, y, size / 2)
