"""Twelve enemies, each with an outline of its own. They are modelled facing right, and mirrored for the table."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from ..aethelgard.enemies import fangs, void_eye, wing
from ..aethelgard.masonry import candles
from ..aethelgard.mesh import (
    Mesh,
    around,
    ball,
    block,
    both_sides,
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
from ..aethelgard.props import (
    BLACK,
    BLIGHT,
    BONE,
    FIRE,
    GOLD,
    IRON,
    LEATHER,
    STEEL,
    VOID_FIRE,
    WOOD,
    claw,
    eyes,
    flame,
    shard,
    skull,
    sparks,
    spike,
)
from ..aethelgard.render import Job, Light
from ..aethelgard.rig import Pose, Rig
from ..aethelgard.sprites import figure
from .things import bell


def maw(width: float, gape: float, teeth: int = 5) -> Mesh:
    hole = plate(
        BLACK, [(width * math.sin(a * math.tau / 8), gape * math.cos(a * math.tau / 8)) for a in range(8)], 0.5
    )
    row = fangs(teeth, width * 0.66, gape * 0.7).at(0, -gape * 0.75, 1.2)
    return hole + row + row.roll(180)


def chain(start: tuple[float, float, float], end: tuple[float, float, float]) -> Mesh:
    links = int(math.dist(start, end) / 4.6)
    return join(
        hoop(STEEL, 2.3, 0.8, 6).sized(0.8, 1.3, 1).turn(n % 2 * 70).at(0, n * 4.6) for n in range(links)
    ).along(start, end)


def belfry_bat(hurt: bool) -> Mesh:
    fur = "#6b5a78"
    ear = plate(fur, "-3 0, 5 1, 8 19, -1 10", 2, 0.6, "#d890a0").at(4, 6)
    head = (
        ball(fur, 9, 8, 8)
        + ear.paired()
        + eyes("!ffd23a", 3.8, 1.5).at(0, 2, 8)
        + maw(4.4, 4 if hurt else 2.6, 2).at(0, -3.6, 8)
    )
    body = (
        ball(fur, 10, 15, 9, 0.12)
        + ball("#a898b0", 6, 9, 4).at(0, 1, 7)
        + claw(BONE).sized(0.6).roll(170).at(5, -16, 3).paired()
    )
    wings = wing("#8a4a78", "#3a2c44", 1.0).roll(38 if hurt else -12).at(6, 2, -4).paired()
    return (body + wings + head.turn(12).at(0, 17, 5)).turn(16).roll(-24 if hurt else 8).at(0, 62)


def tallow_ooze(hurt: bool) -> Mesh:
    wax = "#d9bf86"
    mound = lathe(wax, "0 46, 5 45, 11 35, 26 33, 44 28, 58 19, 64 6", 11, 0.1, 0.7)
    drips = join(
        tube(
            "#f0e0b4", f"0 {top} {z - 8} 5, 0 {top - 10} {z} 4, 0 {top - 26} {z + 3} 2.6, 0 {top - 30} {z + 3} 0", 5
        ).at(x)
        for x, top, z in rows("-25 46 10, -16 58 16, 24 48 12, -31 30 14, 30 32 12")
    )
    wicks = join(
        (lathe("#f4e8c4", f"-8 4.6, {tall} 3.8", 6) + flame(9 if hurt else 16, seed=int(tall)).at(0, tall + 1))
        .roll(x * 0.5)
        .at(x, y)
        for x, y, tall in rows("-20 56 12, -5 63 24, 10 62 15, 23 52 9")
    )
    face = eyes("!ff7a1e", 9, 3.4).at(0, 43, 23) + maw(13, 11 if hurt else 7).at(0, 25, 26)
    arm = tube(wax, "24 28 6 10, 40 30 10 7, 49 40 12 6, 52 46 12 0", 6, 0.14)
    return (mound + drips + wicks + face.at(6) + arm).warp(lambda p: p + p[..., 1:2] * (-0.3 if hurt else 0.06, 0, 0))


def iron_hound(hurt: bool) -> Mesh:
    steel, hot = "*6a7288", FIRE[1]
    body = tube(steel, "-38 48 0 8, -28 50 0 12, -12 50 0 9, 8 52 0 17 14, 24 58 0 15 12, 33 66 0 9", 7)
    body += join(hoop(hot, r, 1, 8).turn(76).at(x, 51) for x, r in ((-8, 11), (-1, 14), (6, 16.4)))
    body += join(
        spike(STEEL, 3, tall, -5).roll(-25).at(x, y)
        for x, y, tall in rows("-28 60 9, -16 58 10, -3 63 14, 8 67 19, 19 70 17")
    )
    jaw = (
        (tube(IRON, "0 0 0 5, 10 0 0 4, 19 1 0 2.4", 5) + fangs(4, 6, 5).at(12, 2, 3))
        .roll(44 if hurt else 24)
        .at(2, -5)
    )
    head = tube(steel, "-6 0 0 8, 3 1 0 10, 12 0 0 6, 23 -1 0 4", 6) + jaw + fangs(4, 6, 5.5).roll(180).at(15, -4, 4)
    head += (
        spike(steel, 4, 17, -5).roll(-22).at(-2, 6, 5)
        + spike(IRON, 4, 17, -5).at(1, 6, -5)
        + (shard(hot, 2.4, 6).roll(70) + lamp(hot, 9)).at(8, 4, 9)
    )
    collar = (hoop("#8c2f26", 12, 3, 8) + around(spike(STEEL, 2, 9).at(0, 13), 8)).turn(70).roll(-35).at(29, 63)
    hind = tube(steel, "-28 48 0 10, -21 31 0 6.6, -36 17 0 3.6, -33 3 0 3.4", 5) + claw(IRON, BONE).roll(90).tilt(
        60
    ).at(-31, 2)
    fore = (
        ball(IRON, 10, 12, 6).at(18, 50)
        + tube(steel, "18 46 0 7, 14 26 0 4.6, 22 3 0 3.6", 5)
        + claw(IRON, BONE).roll(90).tilt(60).at(24, 2)
    )
    front = (
        body + collar + head.turn(-12).roll(-32 if hurt else 8).at(39, 70, 3) + fore.at(0, 0, 12) + fore.at(9, 0, -10)
    )
    front = front.at(28, -48).roll(-18 if hurt else 0).at(-28, 48)
    return (front + hind.at(0, 0, 11) + hind.at(9, 0, -10) + chain((-40, 50, 0), (-54, 78, 0))).at(-4)


def headsman(hurt: bool) -> Mesh:
    flesh, red = "#c09878", "#9a1f2c"
    pose = Pose((-8, 46), (4, 52, 22), (24, 70, 12), (-26, 0), (12, 0), 6, 28, 4, 0, 14)
    if hurt:
        pose = Pose((-13, 42), (-38, 50, 18), (10, 62, 12), (-28, 0), (12, 3), -20, 28, -24, 0, 52)
    rig = Rig(pose, 33, 17, 20)
    torso = tube(flesh, "0 0 0 12 10, 0 12 1 14 12, 0 25 1 19 13, 0 33 0 14 9, 0 37 0 5", 8) + lathe(
        LEATHER, "-1 14, 6 14.4", 8, flat=0.9
    )
    torso += cloth(
        "#2c2430", "-12 4 9, 0 4 14, 12 4 9", "-15 -14 10, 0 -14 17, 15 -14 10", "-15 -32 10, 0 -34 18, 15 -32 10", 9, 1
    )
    torso += limb(LEATHER, (-13, 31, 11), (11, 5, 13), 2.2, 2.2) + skull().sized(0.7).at(0, 3, 16)
    hood = lathe(red, "-8 17, -2 12, 3 8.4, 11 8.4, 16 6.6, 19 2", 8, flat=0.85) + eyes("!ffe9a0", 3.2, 1.3).at(
        0, 9, 7.6
    )
    axe = lathe(WOOD, "-52 1.8, 48 2", 5) + spike(IRON, 3.4, 13).roll(-90).at(0, 34)
    axe += plate("*d0d8e8", "1 40, 14 44, 24 55, 31 42, 32 28, 28 14, 20 5, 14 23, 1 28", 3, 0.66, IRON)
    limbs = rig.sleeves(flesh, LEATHER, flesh, 6.6) + rig.trousers("#3a3040", LEATHER, 7.4)
    return rig.body(torso) + limbs + rig.head(hood, 26) + rig.held(join(()), axe)


def crypt_spider(hurt: bool) -> Mesh:
    shell, rise = "*9a94b8", 14 if hurt else 0
    belly = ball("#c8c0b0", 22, 20, 19, sides=9) + skull("#8a1f2c").sized(1.7, 1.7, 0.5).at(0, 3, 18)
    face = (
        eyes("!7dff5a", 3, 1.5).at(0, 3, 9.4)
        + eyes("!7dff5a", 6.4, 1).at(0, 6, 7)
        + spike(BONE, 2, 13, 3).roll(180).at(3.4, -3, 9).paired()
    )
    legs = join(
        limb(shell, (8, 27, z * 6), knee := (x * 0.7 + 6, top + rise * (x > 0), z * 17), 3, 2.6, sides=5)
        + ball("#8a1f2c", 3.2, sides=5).at(knee)
        + limb(shell, knee, (x + 6 * z, rise * 2 * (x > 30), z * 24), 2.8, 2, 0.3, sides=5)
        for x, top in rows("-50 40, -20 34, 22 54, 48 62")
        for z in (-1, 1)
    )
    return (
        belly.roll(-20).at(-20, 48 - rise / 2, -6)
        + ball(shell, 14, 11, 11).at(8, 28)
        + (ball(shell, 10) + face).turn(42).at(24, 29 + rise, 6)
        + legs
    )


def gravecap(hurt: bool) -> Mesh:
    stalk = "#cfc8a8"
    cap = lathe("#3f8f86", "0 8, 1 40, 5 42, 16 32, 26 17, 29 0", 11, 0.05, 0.75) + lathe(
        "#5a4a58", "-5 10, 1 37", 11, flat=0.75
    )
    cap += join(
        ball(BLIGHT[1], r, r * 0.7, 2, sides=6).at(x, y, z)
        for x, y, z, r in rows("-26 11 21 4.6, -8 19 22 5.4, 12 11 28 4, 27 14 17 4.6, 6 25 14 3.4")
    )
    body = (
        lathe(stalk, "6 15, 16 18, 34 14, 52 11, 66 12", 8, 0.08)
        + eyes(BLIGHT[1], 5, 2.2).turn(20).at(3, 47, 12)
        + maw(6, 8 if hurt else 4, 3).turn(20).at(4, 33, 15)
    )
    roots = join(
        tube(stalk, f"0 14 0 8, {x * 0.6} 6 {z} 5, {x} 0 {z} 1.5", 5) for x, z in rows("-27 4, -10 16, 13 14, 28 0")
    )
    arms = (
        tube(stalk, "11 38 0 4, 24 31 6 3, 35 38 8 2.4", 5)
        + claw(stalk).sized(0.8).roll(40).at(36, 39, 8)
        + tube(stalk, "-11 38 4 4, -23 30 10 3, -24 19 12 1", 5)
    )
    top = (
        body + arms + cap.tilt(-6).roll(-14 if hurt else 7).at(0, 64) + sparks(BLIGHT[1], 16, 42, 16, 0.9).at(0, 44, 12)
    )
    return (
        roots
        + top.roll(-14 if hurt else 0)
        + skull().turn(-20).at(-28, 6, 14)
        + cap.sized(0.22).at(27, 12, 8)
        + lathe(stalk, "0 2.4, 12 2", 5).at(27, 0, 8)
    )


def bell_wraith(hurt: bool) -> Mesh:
    mist, light = "#7fc8c8", "!b8fff0"
    bronze = bell().sized(1.3)
    bronze += tube(BLACK, "6 18 17 0, 2 9 19 1.2, 8 1 20 1.6, 3 -10 25 0", 4) + eyes(light, 8, 3).at(2, 2, 21)
    shroud = cloth(
        mist, "-24 0 0, 0 0 16, 24 0 0", "-24 -26 0, -4 -26 16, 16 -26 0", "-34 -46 0, -18 -58 8, 0 -52 0", 11, 2, 0.3
    )
    arm = tube(mist, "20 -8 8 5, 35 -14 10 3.4, 44 0 12 2.4", 5) + claw(BONE).sized(1.2).roll(20).at(45, 2, 12)
    ribs = (
        chain((-30, -4, 12), (-38, -40, 12)) + chain((28, -4, 14), (24, -34, 14)) + lamp(light, 34, 0.3).at(0, -12, 20)
    )
    return (bronze.at(0, 24) + shroud + arm.paired() + ribs).turn(14).roll(-22 if hurt else 6).at(0, 60)


def coffin_maw(hurt: bool) -> Mesh:
    outline = both_sides("13 112, 25 84, 15 8")
    box = plate("#5a3626", outline, 9, 0.84, "!4a0a1c") + plate("#3a2218", outline, 4).at(-7, 0, -10)
    teeth = join(
        spike(BONE, 3, 13 - abs(y - 70) / 12).roll(-90).at(x, y, 10)
        for x, y in rows("14 101, 18 91, 21 81, 19 69, 18 57, 16 45, 15 33, 13 21")
    )
    tongue = tube("#d0506a", "0 52 9 6 3, 12 44 18 7 3, 26 36 22 6 3, 38 42 22 4 2, 44 55 22 0", 6)
    cross = block(GOLD, 4, 44, 3).at(0, 70, 5) + block(GOLD, 22, 4, 3).at(0, 80, 5)
    lid = (plate("#7a4e30", outline, 5, 0.84) + cross).at(-25).turn(-28 if hurt else -52).at(-22, 0, 6)
    feet = claw(BONE).sized(1.7).roll(130).at(14, 13, 8).paired()
    return (
        (box + teeth.paired() + tongue + lid + eyes("!ffd23a", 5, 2.4).at(0, 92, 12)).at(8).roll(-12 if hurt else 3)
        + feet.at(8)
        + candles(3, 6).at(42, 0, 4)
    )


def lidless(hurt: bool) -> Mesh:
    flesh = "#9a4a86"
    iris = (
        ball("!ffb02e", 13, 13, 4, 0, 10)
        + shard(BLACK, 1.4 if hurt else 4, 22).at(0, -3, 4)
        + lamp("!ffb02e", 26, 0.3).at(0, 0, 8)
    )
    eye = ball("#efe2e6", 25, rough=0.02, sides=11) + iris.at(0, 0, 23) + hoop(flesh, 24, 5, 10).at(0, 0, 4)
    eye += around(spike(flesh, 4, 15, 4).at(0, 26), 7, -78, 78)
    arms = join(
        tube(
            flesh,
            [(x * (1 + n / 7) + 6 * math.sin(n * 1.4 + x) - n * 3 * hurt, -16 - n * 9, z, 5 - n) for n in range(6)],
            5,
        )
        for x, z in rows("-17 0, -8 8, 1 -4, 9 8, 18 0")
    )
    return (eye.turn(26).roll(-24 if hurt else 0) + arms).at(0, 72)


def shard_idol(hurt: bool) -> Mesh:
    glass, apart = "*58b8e8", 1.25 if hurt else 1
    core = lathe(glass, "-44 0, 0 23, 14 20, 52 0", 5, 0.02) + void_eye(1.15).at(3, 7, 22)
    guards = join(
        shard("*a8e4ff", w, h).roll(lean * apart).at(x * apart, y, 4)
        for x, y, w, h, lean in rows("35 14 7 44 14, 39 -22 5 27 160, 21 42 3.6 20 24")
    )
    ring = hoop(GOLD, 33, 1.6, 12).tilt(72).roll(-12).at(0, -12)
    rubble = scatter(shard(glass, 4, 16), 7, 30, 0, 8, 30).at(0, 4)
    return (core + guards.paired() + ring).turn(10).roll(-14 if hurt else 0).at(0, 62) + rubble


def rift_wyrm(hurt: bool) -> Mesh:
    hide, back = "*4a48a8", -14 if hurt else 0
    spine = rows("-6 -2 0 14, -20 18 0 14, -24 40 0 13, -10 58 0 12, -14 78 0 11, -6 95 0 10, 10 101 0 9")
    path = [(x + back * (y > 70), y, z, r) for x, y, z, r in spine]
    body = tube(hide, path, 8) + tube("#d8b8e8", [(x + 6, y - 2, 6, r * 0.6) for x, y, _, r in path], 6)
    body += join(plate("*e070d8", "0 -7, -17 9, 0 7", 1.5).at(x - r + 3, y + 2) for x, y, _, r in path[1:-1])
    jaw = (
        (tube(hide, "0 0 0 7, 14 0 0 5, 27 2 0 2", 5) + fangs(5, 9, 6).at(16, 3, 3)).roll(52 if hurt else 30).at(2, -5)
    )
    head = (
        tube(hide, "-6 0 0 9, 4 2 0 12, 18 1 0 7, 33 -1 0 3", 6)
        + jaw
        + fangs(5, 9, 7).roll(180).at(20, -3, 5)
        + flame(17, VOID_FIRE).roll(105).at(17, -9)
    )
    head += join(spike(BONE, 3.4, 22, 4).roll(-82).at(0, 8, z) for z in (-6, 7)) + (
        shard("!7dfff0", 2.6, 8).roll(75) + lamp("!7dfff0", 9)
    ).at(11, 6, 10)
    coil = tube(hide, "18 -2 0 9, 24 16 0 8, 36 20 0 6, 44 30 0 4, 42 46 0 0", 6)
    rift = (
        ball(BLACK, 44, 2, 19, 0, 12).tilt(24)
        + hoop(VOID_FIRE[1], 44, 2.4, 14).sized(1, 0.45, 1).tilt(-66).at(0, 2)
        + lamp(VOID_FIRE[1], 40, 0.3).at(0, 8, 12)
    )
    return body + coil + rift + head.turn(-10).roll(-34 if hurt else 12).at(12 + back, 100)


def hollow_seraph(hurt: bool) -> Mesh:
    pale = "#e4dcd0"
    feathers = join(
        plate(pale if n % 2 else "#b8b0c0", both_sides(f"0 {46 - n * 6}, 4.6 {30 - n * 4}, 0 0"), 2)
        .roll(n * 10)
        .at(0, 0, -n)
        for n in range(5)
    )
    wings = join(
        feathers.sized(size).roll(angle + 22 * hurt).at(7, y, -8)
        for angle, y, size in rows("18 20 1.05, 70 12 1.1, 122 2 0.9")
    )
    robe = (
        lathe("#3a3458", "-54 0, -34 7, -8 11, 8 8, 20 13, 26 5", 7)
        + hoop(GOLD, 6.6, 1.6, 8).at(0, 12, 11)
        + ball(BLACK, 6, 6, 2).at(0, 12, 10)
    )
    mask = (
        ball(GOLD, 6.4, 8.4, 6)
        + eyes(BLACK, 2.8, 1.3, 0).at(0, 1, 6.2)
        + hoop("!ffe9a0", 14, 1.2).at(0, 4, -5)
        + lamp("!ffe9a0", 26, 0.4)
    )
    spear = lathe(GOLD, "-46 .6, 30 1", 5) + shard("!fff4d0", 3, 22).at(0, 36)
    arm = tube("#3a3458", "11 20 2 4, 17 6 8 3, 24 8 14 2.4", 5)
    return (
        (wings.paired() + robe + mask.at(0, 34, 3) + arm + spear.roll(14).at(24, 8, 16))
        .turn(16)
        .roll(-18 if hurt else 3)
        .at(0, 60)
    )


_RIMS: dict[Callable[[bool], Mesh], str] = {
    **dict.fromkeys((belfry_bat, tallow_ooze, iron_hound, headsman, coffin_maw), "#ffb070"),
    **dict.fromkeys((crypt_spider, gravecap, bell_wraith), "#a6e05c"),
    **dict.fromkeys((lidless, shard_idol, rift_wyrm, hollow_seraph), "#b070ff"),
}


def _sprite(model: Callable[[bool], Mesh], hurt: bool) -> str:
    return figure(model(hurt).sized(-1), Light(rim="#8098d0", back=_RIMS[model], source=(-0.45, 0.7, 0.6)))


def jobs() -> Iterator[Job]:
    for model in _RIMS:
        for frame in ("idle", "hurt"):
            yield f"enemies/{model.__name__}_{frame}", partial(_sprite, model, frame == "hurt")
