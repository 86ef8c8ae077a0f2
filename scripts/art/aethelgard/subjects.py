"""What the illustrations show, where one takes more than a line."""

from .heroes import BLUE, CHAR, NIGHT, cuirass, pauldron
from .mesh import (
    Mesh,
    around,
    ball,
    block,
    both_sides,
    chance,
    cloth,
    hoop,
    join,
    lamp,
    lathe,
    limb,
    plate,
    rows,
    scatter,
    tube,
)
from .props import (
    BLACK,
    BONE,
    FIRE,
    GOLD,
    IRON,
    STEEL,
    STONE,
    WOOD,
    burst,
    claw,
    dagger,
    flame,
    hood,
    puffs,
    shard,
    skull,
    sparks,
    spike,
    thorns,
    tower,
)
from .rig import Pose, Rig

Picture = Mesh | list[tuple[Mesh, float]]  # or several layers, each with an opacity


def streaks(paint: str, count: int = 9) -> Mesh:
    return scatter(shard(paint, 0.7, 36), count, 22, 22, 0, 0).roll(-90).at(0, 0, -25)


def crag(paint: str = "#4a4452") -> Mesh:
    return scatter(ball(paint, 14, 7, 9, 0.18, 5), 16, 52, 2, 8, 18).at(0, -35)


def earthquake() -> Mesh:
    slabs = join(
        lathe("#5c4c4c", f"-30 {wide + 2}, {-4} {wide}, 0 {wide - 1}", 5, 0.14).tilt(22).roll(lean).at(x, y, z)
        for x, y, z, wide, lean in rows(
            "-42 -12 0 13 -14, -22 2 -6 12 -24, 21 6 -6 12 22, 43 -10 0 13 16, -20 -22 18 11 -38, 22 -23 18 12 36"
        )
    )
    return (
        slabs
        + flame(52, seed=5).sized(0.8, 1, 1).at(0, -34, -8)
        + scatter(ball(STONE, 3.4, sides=4), 12, 36, 10).at(0, 21)
    )


def fist(paint: str) -> Mesh:
    fingers = join(
        (block(paint, 7.4, 15, 12, 0.25) + block(paint, 7.6, 7, 16, 0.28).at(0, 7, -1)).at(x, 9 - abs(x + 2) * 0.2, 8)
        for x in (-11.4, -3.8, 3.8, 11.4)
    )
    thumb = block(paint, 19, 7.6, 9, 0.28).roll(-10).at(-6, -2, 15) + ball(paint, 7, 9, 7, sides=5).at(-13, -6, 7)
    return (
        fingers
        + thumb
        + block(paint, 29, 27, 16, 0.3)
        + lathe(paint, "-50 14, -22 12, -12 10", 6, 0.1)
        + lathe(GOLD, "-22 13.6, -17 13", 6)
    )


def anvil() -> Mesh:
    top = block(IRON, 40, 10, 18).at(4) + spike(IRON, 6, 22).roll(-90).at(-15, 0.5)
    return top + lathe(IRON, "-24 20, -19 18, -13 8, -4 12", 6, 0, 0.6).at(3)


def banner() -> Mesh:
    flag = cloth(BLUE, "0 24 0, 0 -10 0", "28 28 0, 28 -8 0", "62 20 0, 58 -14 0", 5, 2, 0.22)
    pole = lathe(WOOD, "-60 1.4, 27 1.3", 5) + shard(GOLD, 3, 11).at(0, 29)
    return flag + pole + tower(GOLD).sized(1.15).at(23, 9, 5)


def horn() -> Mesh:
    body = tube(BONE, "-40 14 0 1.6, -37 0 0 3, -28 -11 0 5, -14 -15 0 7, 0 -9 0 9.6, 9 1 0 13", 7, 0.02)
    bands = (
        tube(GOLD, "7 -1 0 13.4, 11 3.4 0 15", 8, 0)
        + tube(GOLD, "-19 -14 0 7, -15 -15 0 7.8", 7, 0)
        + ball(GOLD, 2.8).at(-40, 15)
    )
    return body + bands + join(hoop("!ffe6a0", r, 1.4, 8, 10, 100).at(8, 0) for r in (20, 28, 36))


def pyre() -> Mesh:
    logs = join(
        limb("#4a2e22", (x, -34, 12), (x * -0.15, -4, 6), 3.6, 3, 2.2, sides=5) for x in (-30, -19, -7, 7, 19, 30)
    )
    stake = lathe(CHAR, "-30 3, 10 2.4, 30 0", 5).at(0, 0, 2) + skull("#8a7060", FIRE[2]).sized(1.3).at(0, 8, 7)
    return logs + stake + flame(62, seed=7).sized(1.35, 1, 0.4).at(0, -22, -14) + flame(17).at(17, -34, 18).paired()


def censer() -> Mesh:
    bowl = lathe("*b0783a", "-14 2, -11 9, -3 14, 0 14.6", 8) + lathe("*b0783a", "3 14, 10 10, 15 3, 20 0", 8)
    bars = join(block(IRON, 2, 5, 2).at(0, 1.5, 13.4).turn(i * 30) for i in range(-3, 4))
    chain = join(hoop(IRON, 2.2, 0.7, 6).turn(i * 70).at(0, 21 + i * 3.6) for i in range(9))
    return bowl + bars + chain + lathe("!ffa030", "0 12.6, 3 12.6") + lamp("#ff8a2a", 22).at(0, 1, 14)


def flask() -> Mesh:
    glass = lathe("*7fb0a0", "2 17, 10 9, 15 5, 23 5, 24 7, 26 7", 8, 0) + lathe(WOOD, "26 4.4, 32 5.2", 6)
    return (
        glass
        + lathe("!5cc02c", "-24 8, -18 17, -8 20, 2 17", 8, 0)
        + skull().sized(1.2).at(0, -7, 16)
        + lamp("#7ddc3c", 38, 0.5, 0.4)
    )


def rose() -> Mesh:
    petal = plate("#9a1f38", both_sides("0 17, 6 14, 7 7, 0 0"), 2.5)
    bloom = join(
        petal.sized(size).tilt(lean).turn(i * 72 + lean * 2)
        for size, lean in ((0.85, 8), (1, 26), (1, 52))
        for i in range(5)
    )
    stem = thorns("#55502c", [(x, y, 0) for x, y in rows("-18 -38, -22 -22, -21 -6, -17 9, -9 21, 2 24, 10 17")], 2.2)
    fallen = scatter(petal.sized(0.5), 6, 16, 9).at(28, -22)
    leaf = plate("#6a6230", both_sides("0 20, 5 10, 0 0"), 2)
    return (
        stem
        + bloom.sized(1.2).tilt(25).roll(140).at(9, 18, 4)
        + fallen
        + leaf.roll(-120).at(-21, -2)
        + leaf.roll(110).at(-21, -16)
        + sparks("!b4f060", 12, 40, 26)
    )


def bell() -> Mesh:
    body = lathe("*8f8ab0", "-20 23, -16 22, -9 16, 8 13, 16 9, 19 3", 9, 0.02) + hoop("*8f8ab0", 4.6, 1.5, 7).at(0, 22)
    crack = plate(BLACK, "0 8, 3 0, 0 -6, 5 -13, 3 -21, -3 -21, 0 -13, -4 -6, 0 0", 0.2).tilt(-19).at(0, 0, 17)
    return (body + crack + ball(IRON, 4).at(3, -23)).roll(-14) + hoop("!8ffff0", 60, 1.5, 8, -44, 44).roll(-28).at(
        28, -52, 30
    )


def boot() -> Mesh:
    leg = tube("#463a68", "-8 26 0 10, -7 14 0 8, -6 -2 0 6.4, -6 -14 0 7.6", 7) + lathe(
        "*9a90d0", "17 9.6, 28 12.4", 7
    ).at(-8)
    foot = tube("#463a68", "-14 -16 0 5, -4 -15 0 8, 10 -18 0 6, 22 -18 0 3.4, 31 -12 0 0", 6)
    feathers = around(shard("!bffcf4", 2.6, 28).at(0, 11), 4, -100, -35).at(-10, -4, 9)
    return leg + foot + feathers + join(lathe("#8a6a52", f"{y} 7.6, {y + 2.4} 7.8", 7).at(-6.4) for y in (-4, 5))


def ghost() -> Mesh:
    pale = "#9fe0e0"
    sheet = cloth(
        pale, "-7 2 0, 0 0 6, 7 2 0", "-24 -10 0, 0 -14 10, 24 -10 0", "-30 -34 0, -6 -42 8, 20 -36 0", 11, 2, 0.4
    )
    arm = tube(pale, "7 -2 0 5, 19 -4 3 5, 27 2 6 6", 5) + claw("#e6ffff").roll(28).at(30, 6, 8)
    return (
        sheet
        + arm.paired()
        + hood(pale, "#e6ffff", "!ffffff", 2).sized(1.5).at(0, 3, 2)
        + lamp("#62f0e0", 50, 0.5, 0.2)
    )


def vortex(paint: str, core: str, radius: float) -> Mesh:
    arms = around(hoop(paint, 0.55, 0.08, 7, 0, 190).at(0.36), 7) + around(
        hoop(core, 0.3, 0.045, 6, 0, 190).at(0.24, 0, 0.1), 5
    )
    return (arms + lamp(core, 1.3, 0.6, 0.5)).sized(radius)


def rampart() -> Mesh:
    rng = chance("rampart")
    return join(
        block("#56586e", 17, 11.4, 10 + rng.uniform(0, 3)).at(x * 17.5 + y % 2 * 9, y * 12)
        for x in range(2)
        for y in range(-3, 4)
    )


def smoke() -> Picture:
    billows = [
        (puffs("#b4acb8", 12 + i, 26, 7 + i * 4, 8 + i * 3).roll(24).at(-8 - i * 7, 2 + i * 3), 0.7 - i * 0.24)
        for i in (2, 1, 0)
    ]
    return [*billows, (censer().sized(1.15).roll(-22).at(17, -12, 22), 1)]


def backstab() -> Mesh:
    victim = Pose((0, 46), (20, 92, 8), (30, 70, -8), lean=-14, twist=110, nod=-34)
    rig = Rig(victim)
    body = rig.body(cuirass(STEEL, GOLD) + pauldron(STEEL, GOLD).roll(22).at(14, 25).paired()) + rig.sleeves(
        IRON, STEEL, IRON, 4.6
    )
    body += rig.head(lathe(STEEL, "-1 6, 8 7, 14 5, 19 0", 8) + block(BLACK, 10, 1.6, 6).at(0, 8, 4.6), 70)
    fist = ball(NIGHT, 5.6).at(-27, 2, 20) + limb("*6a6298", (-29, 0, 20), (-56, -20, 20), 4.6, 6.6, 6)
    return (
        body.sized(1.15).at(20, -78, -8)
        + dagger().sized(1.5).roll(94).at(-27, 2, 18)
        + fist
        + burst("!ff4a5a", 20).at(8, -4, 12)
    )
