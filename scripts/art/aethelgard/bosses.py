"""The three bosses. They are modelled facing right, and mirrored for the table."""

from .heroes import cuirass, pauldron
from .mesh import (
    NOTHING,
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
from .props import (
    BLACK,
    BLIGHT,
    BONE,
    FROST,
    GOLD,
    IRON,
    VOID_FIRE,
    claw,
    eyes,
    flame,
    hood,
    shard,
    skull,
    sparks,
    spike,
    sword,
    thorns,
    wreath,
)
from .rig import Pose, Rig


def gatekeeper(hurt: bool) -> Mesh:
    stone, dark, rune = "#7a7c84", "#4a4e5a", "!6fe0ff"
    pose = Pose((0, 56), (-43, 66, 24), (38, 62, 16), (-23, 0), (21, 0), 3, 22, 4, -3)
    if hurt:
        pose = Pose((-6, 50), (-50, 58, 22), (28, 80, 18), (-28, 0), (22, 2), -13, 22, -24, -11, -20)
    rig = Rig(pose, 48, 26, 25, 28)
    torso = tube(dark, "0 -8 0 17 12, 0 6 0 15 11, 0 16 0 18 13", 6) + tube(
        stone, "0 13 0 19 13, 0 32 0 27 17, 0 46 0 26 14, 0 52 0 10", 8
    )
    arch = both_sides("0 42, 6 38, 9 31, 9 17")
    torso += plate(dark, arch, 2, 0.8, rune).at(0, 0, 16.5) + lamp(rune, 20, 0.5, 0.5).at(0, 28, 24)
    torso += join(block(IRON, 1.3, 22, 1.5).at(x, 28, 19.4) for x in (-4.4, 0, 4.4)) + join(
        block(IRON, 16, 1.3, 1.5).at(0, y, 19.4) for y in (24, 31)
    )
    turret = lathe(stone, "-8 10, 2 11, 4 13.6, 9 13.6", 8) + join(
        block(stone, 6, 6, 3.4).at(0, 11.6, 11.4).turn(i * 60) for i in range(6)
    )
    torso += (turret + flame(15, FROST, 3, 0.4).at(0, 11)).roll(12).at(29, 46).paired()
    torso += join(block(stone, 10, 20, 4).roll(-x).at(x, -7, 13 - abs(x) / 4) for x in (-11, 0, 11)) + block(
        GOLD, 32, 4, 25
    ).at(0, 5)
    head = lathe(stone, "-2 8, 6 9.6, 15 9, 24 0", 6) + plate(BLACK, both_sides("0 9, 7 11, 6.6 6, 2 5, 2 -1"), 1).at(
        0, 0, 9
    )
    head += (
        eyes(rune, 3.6, 1.5).at(0, 8, 10.2) + tube(GOLD, "7 12 0 3, 14 15 0 2.6, 16 23 0 1.8, 13 32 0 0", 5).paired()
    )
    key = lathe(IRON, "-62 2, 0 2.2, 44 2.4", 6) + (
        hoop(GOLD, 9, 2.6, 8) + shard(rune, 3.4, 12) + around(spike(GOLD, 2, 7).at(0, 10), 5, -90, 90) + lamp(rune, 16)
    ).at(0, 53)
    key += join(block(GOLD, w, 4.4, 3.6).at(-w / 2, y) for w, y in ((14, -56), (9, -49), (14, -42)))
    bars = join(lathe(IRON, "-42 0, -35 1.8, 30 1.8, 37 0", 4).at(x) for x in (-13, -4.4, 4.4, 13))
    gate = (
        bars
        + join(block("*7a6038", 34, 3.6, 4).at(0, y, 1) for y in (-26, -8, 10, 26))
        + skull(GOLD).sized(1.1).at(0, 2, 3)
    )
    limbs = rig.sleeves(dark, stone, dark, 9.4, 1.05) + rig.trousers(dark, stone, 11.5)
    rubble = scatter(ball(stone, 3, sides=4), 9, 30, 20).at(24, 120, 10) if hurt else NOTHING
    return (
        rig.body(torso) + limbs + rig.head(head.at(0, 0, 4), 26) + rig.held(key, gate.turn(28).at(4, -12, 10)) + rubble
    )


def corrupted(hurt: bool) -> Mesh:
    flesh, sick, old = "#5f5068", "!a6f03c", "*8d8a6c"
    pose = Pose((-4, 56), (-40, 52, 20), (46, 66, 12), (-24, 0), (20, 0), 14, 26, 12, -166, 140, 6)
    if hurt:
        pose = Pose((-8, 52), (-48, 62, 18), (32, 112, 8), (-28, 0), (20, 4), -17, 26, -34, -160, 10, -4)
    rig = Rig(pose, 42, 19, 26, 29)
    torso = cuirass(old, GOLD).sized(1.35) + pauldron(old, GOLD).sized(1.35).roll(-24).at(-21, 36)
    torso += scatter(ball(flesh, 11, rough=0.16), 8, 9, 12, 7).at(16, 34, 4) + scatter(
        ball(sick, 3.4, sides=5), 8, 10, 14
    ).at(15, 32, 17)
    torso += around(shard("*6fae38", 4, 30).at(0, 18), 4, -12, 70).at(18, 38, -2) + lamp(sick, 24, 0.35, 0.45).at(
        14, 32, 26
    )
    torso += cloth("#4c5a34", "-9 3 12, 9 3 12", "-10 -16 17, 10 -16 17", "-11 -40 15, 11 -40 15", 7, 1, 0.35)
    torso += tube(sick, "4 30 14.6 .9, -3 24 16.4 .9, -1 18 14.6 .8, -7 12 11.4 0", 4)
    for path in (
        "-8 30 -12, -22 46 -14, -36 52 -14, -44 64 -14, -40 76 -14, -32 79 -14",
        "0 34 -14, -8 54 -16, -18 66 -16, -16 80 -16, -8 86 -16",
        "-10 22 -12, -30 26 -14, -46 34 -14, -56 30 -14, -60 20 -14",
    ):
        torso += thorns(flesh, [(x, y, z) for x, y, z in rows(path)], 3.6)
    jaw = tube(BONE, "0 0 2 4, 0 -3 4 3 2", 5).at(0, -10 if hurt else -8) + flame(8, BLIGHT, 1, 0.3).roll(180).at(
        0, -5, 5
    )
    crown = lathe(GOLD, "4.6 6.4, 7 6.6", 7) + join(
        spike(GOLD, 1.5, 5 + i * 5 % 7).at(0, 6.6, 6).turn(i * 51) for i in range(7)
    )
    head = (skull("#c9c8a0", sick) + jaw + crown.roll(-12)).sized(1.45).at(0, 8, 6)
    shoulder, elbow, wrist = rig.arms[1]
    arm = (
        limb(flesh, shoulder, elbow, 10, 11, 8)
        + limb(flesh, elbow, wrist, 8, 11, 7)
        + around(spike(BONE, 2.4, 20, 3), 3, 80, 150).at(elbow)
    )
    limbs = rig.sleeves("#3a3442", old, old, 6, 1) + rig.trousers("#3a3442", old, 8.6, flesh) + arm
    gear = rig.held(sword(54, 4.4, "*7f8a78"), claw(flesh, sick).sized(2.7).at(0, 2, 4))
    return rig.body(torso) + limbs + rig.head(head, 26) + rig.cape("#3d4a2c", 30, 8, 0.4) + gear


def void_lord(hurt: bool) -> Mesh:
    robe, dark, violet = "#262058", "*2a2840", "!d89aff"
    pose = Pose((0, 72), (-47, 94, 16), (47, 98, 8), (-8, 0), (6, 0), 2, 16, 5, -24, 24)
    if hurt:
        pose = Pose((-5, 68), (-52, 70, 16), (14, 104, 22), (-4, 0), (16, 0), -17, 18, -26, -100, -40, -10)
    rig = Rig(pose, 38, 18, 22)
    head = hood("#221848", "*c9b27a", violet).sized(1.25) + skull("#cfc4ea", "!ff6af0").sized(0.98).at(0, 6.6, 4)
    head += (
        around(shard("*c9b27a", 1.7, 17).at(0, 14), 5, -40, 40).at(0, 8, 5)
        + tube(dark, "7 11 0 3.4, 17 12 0 3, 23 21 0 2.2, 20 35 0 0", 5).paired()
    )
    torso = (
        cuirass(dark, violet).sized(1.15, 1.27, 1.1)
        + (pauldron(dark, "*c9b27a").sized(1.15) + around(spike(dark, 2.8, 22, -5), 3, -5, 60))
        .roll(20)
        .at(20, 33)
        .paired()
    )
    torso += (
        ball(BLACK, 5.6, 5.6, 2)
        + hoop("!ffd8ff", 6, 0.9, 10)
        + around(shard(violet, 0.9, 6).at(0, 9), 10)
        + lamp(violet, 18, 0.5, 0.3).at(0, 0, 5)
    ).at(0, 23, 14)
    eclipse = (
        ball(BLACK, 30, 30, 1, 0, 14)
        + hoop(violet, 30, 1.6, 18)
        + around(shard(VOID_FIRE[0], 2.4, 15).at(0, 36), 18)
        + lamp("#8a3cff", 48, 0.7, 0.2)
    )
    mantle = cloth(
        "#241858", "8 36 -10, 22 36 -10", "4 0 -16, 46 6 -12", "2 -56 -16, 36 -52 -14, 62 -26 -10", 9, 2.5, 0.45
    ).paired()
    wisps = join(
        tube(VOID_FIRE[0], [(x, 34, 0, 4), (x * 1.3 + 3, 20, 0, 3), (x * 1.2 - 3, 10, 0, 2), (x * 1.5, 2, 0, 0)], 4)
        for x in (-14, -5, 4, 13)
    )
    hand = claw("#cfc4ea", violet).sized(1.3)
    fire = NOTHING if hurt else flame(24, VOID_FIRE, 5).at(0, 11, 2)
    stole = plate("*c9b27a", both_sides("5 2, 7.6 -36, 0 -50"), 2, 0.78, "#180f38").tilt(-11).at(0, 0, 12) + join(
        shard(violet, 1.6, 7).at(0, y, 14.6 - y * 0.2) for y in (-10, -21, -32)
    )
    robes = (
        rig.robe(robe, 12, 27, 12, 0.4)
        + rig.sleeves(robe, robe, "#cfc4ea", 5.2, 1.8)
        + wisps
        + lamp("#8a3cff", 26).at(0, 18, 18)
    )
    halo = (
        (eclipse + (wreath(violet, 22, 0.7).at(0, 0, 2) if hurt else NOTHING))
        .sized(0.9)
        .at(rig.neck[0], rig.neck[1] + 8, -30)
    )
    gear = rig.held(hand + fire.roll(24), hand.sized(-1) + fire.roll(-24))
    return (
        rig.body(torso + mantle + stole)
        + robes
        + rig.head(head, 18)
        + halo
        + gear
        + sparks(violet, 14, 56, 44).at(0, 60, -20)
    )
