"""The six enemies. They are modelled facing right, and mirrored for the table."""

from .heroes import cuirass, pauldron
from .mesh import (
    NOTHING,
    Mesh,
    around,
    ball,
    block,
    both_sides,
    cloth,
    facets,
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
    GOLD,
    IRON,
    LEATHER,
    STEEL,
    VOID_FIRE,
    WOOD,
    arrow,
    claw,
    eyes,
    flame,
    hood,
    kite,
    shard,
    skull,
    spike,
    sword,
)
from .rig import Pose, Rig


def fangs(count: int, width: float, length: float) -> Mesh:
    return join(spike(BONE, length / 3.2, length).at(width * (2 * i / (count - 1) - 1)) for i in range(count))


def rat(hurt: bool) -> Mesh:
    fur, pink = "#75655f", "#d48f8c"
    body = tube(fur, "-30 20 0 4, -23 23 0 14, -10 31 0 19 16, 4 36 0 17 14, 15 38 0 12, 23 38 0 9", 8, 0.1)
    bristles = join(
        spike("#43363a", 3.2, tall, -5).roll(lean).at(x, y, z)
        for x, y, lean, tall in rows(
            "-27 32 -65 10, -21 40 -50 13, -13 46 -35 16, -4 49 -25 17, 5 49 -20 15, 13 47 -20 12"
        )
        for z in (-3, 5)
    )
    snout = tube(fur, "0 0 -6 8, 0 1 2 10, 0 0 10 7 6, 0 -1 18 3.8, 0 -1 23 2", 7) + ball(pink, 2.4).at(0, 0, 23.5)
    jaw = (
        tube(fur, "0 0 0 6 4, 0 -1 9 4 2.4, 0 0 15 2", 5)
        + fangs(2, 1, 5).at(0, 1, 14)
        + ball("#8a1f2c", 4, 2, 7).at(0, 1.6, 5)
    )
    ear = (plate(fur, "0 0, 6 3, 8 10, 4 15, -2 12, -4 5", 2, 0.7, pink)).roll(22).at(6, 6, -1)
    whiskers = around(spike("#d8d0c8", 0.3, 14), 3, 70, 110).at(2, -1, 19).paired()
    head = snout + jaw.tilt(48 if hurt else 28).at(0, -5, 3) + fangs(2, 1.1, 7).roll(180).at(0, -2.5, 20.5) + whiskers
    head += ear.paired() + (shard("!ff3a2a", 2.2, 4) + lamp("#ff3a2a", 5, 0.5, 0.1)).at(5.6, 4.2, 10).paired()
    paw = claw(pink, BONE).sized(0.8)
    hind = (
        ball(fur, 12, 13, 7).at(-16, 18)
        + tube(pink, "-20 10 0 3.6, -25 3 0 2.4, -12 2 0 2.4", 5)
        + paw.roll(90).tilt(60).at(-11, 2)
    )
    fore = tube(fur, "12 33 0 7, 10 19 0 4.6, 19 7 0 2.6", 5) + paw.roll(105).tilt(40).at(21, 5)
    tail = tube(pink, "-28 20 0 3.6, -40 15 0 3, -49 22 0 2.6, -50 36 0 2.1, -42 47 0 1.6, -43 58 0 1, -50 64 0 0", 5)
    sores = scatter(ball("!a5d04a", 1.8, sides=4), 5, 9, 6).at(-3, 36, 15)
    upper = (
        body
        + bristles
        + sores
        + head.sized(1.15).turn(56).roll(-28 if hurt else 6).at(26, 39, 3)
        + fore.at(0, 0, 12)
        + fore.at(8, 0, -10)
    )
    upper = upper.at(18, -18).roll(-32 if hurt else 0).at(-18, 18)
    return (upper + tail + hind.at(0, 0, 13) + hind.at(7, 0, -11)).sized(1.08).at(-2)


def goblin(hurt: bool) -> Mesh:
    green = "#76a23e"
    pose = Pose((-6, 32), (2, 52, 15), (32, 52, 6), (-20, 0), (11, 0), 16, 25, 2)
    if hurt:
        pose = Pose((-10, 33), (-38, 56, 10), (10, 62, 6), (-19, 0), (14, 9), -24, 25, -30, off_grip=-38)
    rig = Rig(pose, 21, 8.5, 15, 17)
    ear = plate(green, "0 -3, 8 -1, 20 9, 7 6, 0 4", 2, 0.55, "#b5745a").at(7, 8, -1)
    grin = plate(BLACK, both_sides("0 1, 6 3, 3.6 -2, 0 -3"), 0.6).sized(1, 1.6 if hurt else 1, 1) + fangs(
        5, 3.8, 2.4
    ).roll(180).at(0, 1.6, 0.8)
    head = (
        ball(green, 9.5, 9, 8.5, sides=8).at(0, 7)
        + ear.paired()
        + grin.at(0, 2, 8)
        + eyes("!ffe23a", 3.8, 1.6).at(0, 9, 8.4)
    )
    head += tube(green, "0 8.5 7 1.6, 0 7 12 2, 0 4 16 0", 4) + tube(
        "#8c2f26", "0 11.5 0 9.6, 0 16 -2 7, 0 21 -7 4, 0 19 -16 0", 7
    )
    torso = tube(LEATHER, "0 -2 0 7, 0 6 1 8 7, 0 15 0 8.6 6, 0 22 0 4", 7) + skull().sized(0.4).at(0, 2, 8)
    torso += cloth("#8c2f26", "-7 1 2, 0 1 7, 7 1 2", "-9 -5 2, 0 -5 9, 9 -5 2", "-10 -10 2, 0 -14 9, 10 -10 2", 7, 0.8)
    torso += (
        (lathe(WOOD, "-10 3, 10 4", 6) + around(arrow().roll(180).sized(0.7).at(0, 8), 3, -12, 12))
        .roll(-32)
        .at(-7, 17, -7)
    )
    bow = tube("#9a6a34", "-12 30 0 0, -9 25 0 1.2, -1 15 0 1.7, 0 0 0 1.5, -1 -15 0 1.7, -9 -25 0 1.2, -12 -30 0 0", 5)
    pull = -10 if hurt else -30
    bow += join(limb(BONE, (-10, y, 0), (pull, 0, 0 if hurt else 9), 0.35, 0.35, sides=3) for y in (-26, 26))
    bow += NOTHING if hurt else arrow().sized(1.1).roll(90).at(-6, 0, 8)
    limbs = rig.sleeves(green, green, green, 3) + rig.trousers(green, LEATHER, 4, green)
    return (rig.body(torso) + limbs + rig.head(head, 30) + rig.held(NOTHING, bow)).sized(1.12)


def ogre(hurt: bool) -> Mesh:
    hide = "#b08a62"
    pose = Pose((-2, 38), (-33, 48, 24), (35, 38, 2), (-19, 0), (18, 0), 12, 28, 4, -8)
    if hurt:
        pose = Pose((-6, 37), (-46, 44, 20), (10, 88, 16), (-22, 0), (20, 4), -15, 28, -26, -24)
    rig = Rig(pose, 43, 22, 23, 19)
    torso = tube(hide, "0 -4 0 14, 0 6 4 21 19, 0 18 4 21 19, 0 30 0 23 16, 0 41 -2 22 14, 0 50 -4 9", 9, 0.06)
    torso += ball(hide, 10.5, 8, 6).at(10, 31, 12).paired() + ball(hide, 11).at(22, 39).paired()
    torso += cloth(
        "#5a3a2a",
        "-19 2 4, -11 0 19, 11 0 19, 19 2 4",
        "-21 -7 4, -12 -8 21, 12 -8 21, 21 -7 4",
        "-22 -13 4, -8 -22 19, 8 -22 19, 22 -13 4",
        11,
        1,
    )
    torso += lathe("#3a2820", "-1 20, 4 22", 9, flat=0.95).at(0, 0, 3) + skull().sized(0.8).at(0, 2, 22)
    torso += (
        (pauldron(IRON, "*8a5a34").sized(1.3) + around(spike(BONE, 2.4, 19), 3, -35, 35).at(0, 3)).roll(25).at(23, 43)
    )
    head = ball(hide, 8.5, 9, 8.5).at(0, 6) + tube(hide, "0 -5 4 6, 0 -1 4 10 8, 0 2 4 9 7", 7).at(0, -3 if hurt else 0)
    head += (
        plate(BLACK, both_sides("0 3.4, 6 2.6, 5 0, 0 -.6"), 1).at(0, 0, 11)
        + spike(BONE, 1.7, 9, 2).at(5, 0, 11.6).paired()
    )
    head += (
        eyes("!ffb42e", 3.6, 1.2).at(0, 8, 8.4)
        + block("#8d6a48", 14, 2.6, 5).at(0, 10.6, 6.6)
        + ball("#a06e50", 2.6, sides=5).at(0, 5.4, 9.6)
    )
    head += spike(hide, 2.4, 8).roll(65).at(7, 7).paired() + tube(
        "#2e2220", "0 13 0 3, 0 19 -2 2, 0 21 -7 3, 0 14 -12 0", 5
    )
    club = lathe(WOOD, "-10 2.6, 8 2.6, 26 6, 44 9, 52 7, 55 2", 7, 0.12) + lathe(IRON, "30 7.6, 34 8.4", 7)
    club += join(spike(STEEL, 1.8, 15).roll(90).turn(i * 67).at(0, 37 + i % 3 * 6) for i in range(9))
    limbs = rig.sleeves(hide, hide, hide, 9, 0.75) + rig.trousers(hide, "#6a4c36", 9.5, hide)
    return rig.body(torso) + limbs + rig.head(head.sized(1.15).at(0, -2, 11), 30) + rig.held(club, NOTHING)


def wing(web: str, bone: str, size: float) -> Mesh:
    wrist, tips = (16, 26, -3), rows("46 30 -3, 47 8 2, 37 -12 -3, 20 -24 2, 2 -12 0")
    parts = [tube(bone, "0 0 0 2, 11 9 -1 1.6, 16 26 -3 1.8, 14 35 -3 0", 4), facets(web, [wrist, tips[-1], (0, 0, 0)])]
    for index, tip in enumerate(tips[:-1]):
        notch = [(a + b) * 0.38 + c * 0.24 for a, b, c in zip(tip, tips[index + 1], wrist, strict=True)]
        notch[2] -= 5
        parts += [
            facets(web, [wrist, tip, notch, wrist, notch, tips[index + 1]]),
            limb(bone, wrist, tip, 1.2, 0.9, 0.2, sides=4),
        ]
    return join(parts).sized(size)


def vampire_knight(hurt: bool) -> Mesh:
    black, blood, pale = "*585068", "#b01c34", "#dcd8e4"
    pose = Pose((-2, 52), (-14, 52, 17), (24, 62, 6), (-14, 0), (13, 0), 3, 30, 4, 72, 30)
    if hurt:
        pose = Pose((-9, 47), (-34, 50, 15), (4, 84, 12), (-22, 0), (16, 2), -22, 30, -30, -12, -30)
    rig = Rig(pose, shoulders=11.5, leg=26)
    head = tube(pale, "0 -1 3 1.6, 0 3 1.6 4.6, 0 8 1 5.8, 0 13 0 4.6", 7, 0.03) + eyes("!ff2438", 2.5, 1).at(
        0, 7.4, 6.4
    )
    head += (
        tube("#f2f0ff", "0 10.6 6 0, 0 13 2 5.4 3, 0 11 -4 7 5, 0 2 -8 6.6 3.4, 0 -10 -10 0", 6)
        + spike(pale, 1.5, 8).roll(48).at(5, 6).paired()
    )
    head += plate("!50081a", "-2.4 3.2, 2.4 3.2, 0 1", 0.3).at(0, 0, 6.2) + fangs(2, 1.4, 2.6).roll(180).at(0, 3.2, 6.6)
    head += around(spike(GOLD, 1, 12), 5, -34, 34).at(0, 9, 3)
    collar = plate(black, "2 -3, 10 0, 16 17, 7 10, 1 9", 1.5, 0.8, blood).at(0, 29, -5).paired()
    armour = cuirass(black, GOLD).sized(0.84, 1, 0.85) + collar + shard("!ff2438", 2.4, 8).at(0, 19, 10.4)
    armour += (pauldron(black, blood).sized(0.8) + spike(STEEL, 1.6, 13, -3).at(0, 4)).roll(30).at(12.5, 25).paired()
    armour += cloth(blood, "-4 2 8, 4 2 8", "-5 -14 11, 5 -14 11", "-5 -34 10, 5 -34 10", 5, 0.6)
    wings = wing("#8e1630", "#2c2434", 1.05).roll(24 if hurt else -10).at(4, 20, -10).paired()
    lance = lathe(black, "-30 .6, 0 1.2, 38 1", 5) + plate("*e0324a", both_sides("0 66, 3.6 46, 2 41, 7 43, 1 35"), 1.6)
    limbs = rig.sleeves(black, black, black, 3.9, 0.9) + rig.trousers("#2c2434", black, 5.4, blood)
    gear = rig.held(
        lance,
        claw(pale, blood) + (NOTHING if hurt else flame(13, ("!8a0c24", "!ff2a48", "!ffc0c8")).roll(-30).at(-3, 9, 3)),
    )
    return rig.body(armour) + wings.turn(12).roll(pose.lean).at(rig.hip) + limbs + rig.head(head.sized(1.1), 30) + gear


def void_warrior(hurt: bool) -> Mesh:
    dark, violet = "*2a2a44", "!e08aff"
    pose = Pose((-2, 47), (-29, 58, 18), (26, 56, 10), (-22, 0), (19, 0), 10, 32, 6, -16, 4, 12)
    if hurt:
        pose = Pose((-10, 42), (-42, 50, 15), (12, 72, 10), (-27, 0), (17, 3), -23, 28, -28, -38, -36)
    rig = Rig(pose, 30, 14.5)
    head = lathe(dark, "-2 3, 3 6.4, 9 7, 14 4.4, 19 0", 6, 0.02) + plate(
        violet, both_sides("0 6.4, 5 9.6, 4 6.4, .9 4.4, 0 -1"), 1
    ).at(0, 0, 6.6)
    head += tube("*8a8ca8", "5 9 0 2.6, 12 11 0 2.4, 15 18 1 1.7, 12 28 3 0", 5).paired() + lamp(
        violet, 9, 0.5, 0.1
    ).at(0, 6, 9)
    crystals = around(shard("*8a5ae0", 2.6, 20).at(0, 9), 3, -25, 40)
    armour = cuirass(dark, violet) + (pauldron(dark, "*8a8ca8") + crystals).roll(24).at(16, 26).paired()
    armour += (hoop(violet, 4.4, 1, 6) + ball(BLACK, 3.6, 3.6, 1) + lamp(violet, 14, 0.5, 0.3).at(0, 0, 3)).at(
        0, 18, 12
    )
    blade = (
        sword(58, 4.6, "*2e2a50", "*8a8ca8")
        + lathe(violet, "9 1.2, 42 1.4, 54 0", 4, 0).at(0, 0, 1.4)
        + lamp(violet, 20, 0.35).at(0, 34, 5)
    )
    guard = (kite("*8a8ca8", dark) + shard(violet, 2.6, 18).at(0, -1, 5.6)).sized(0.85, 1.05).turn(35).at(3, -3, 5)
    limbs = rig.sleeves("#221e3c", dark, dark, 4.9, 1) + rig.trousers("#221e3c", dark, 6.6, "*8a8ca8")
    return rig.body(armour) + limbs + rig.head(head) + rig.cape("#35206a", 22, 10, 0.4) + rig.held(blade, guard)


def void_eye(size: float) -> Mesh:
    lid = plate(GOLD, "-10 0, -5 4.6, 0 6, 5 4.6, 10 0, 5 -4.6, 0 -6, -5 -4.6", 1.5, 0.8, "!e9c8ff")
    pupil = ball("!9a3cff", 4, 4, 1).at(0, 0, 1.4) + shard(BLACK, 1.3, 8).at(0, -1, 2)
    return (lid + pupil + lamp("#b060ff", 18).at(0, 0, 5)).sized(size)


def cultist(hurt: bool) -> Mesh:
    robe, pale = "#7a2460", "#b9b0c4"
    pose = Pose((-3, 50), (-29, 84, 12), (30, 74, 4), lean=4, twist=25, grip=-14, off_grip=20, wind=3)
    if hurt:
        pose = Pose((-8, 44), (-38, 48, 12), (-4, 66, 16), (-20, 0), (14, 0), -24, 28, -32, -110, -60, -8)
    rig = Rig(pose, shoulders=10)
    head = hood(robe, GOLD, "!ff7ae0").sized(1.12) + (
        hoop(GOLD, 14, 0.9) + around(spike(GOLD, 1.3, 8).at(0, 14), 9, -100, 100)
    ).turn(-25).at(0, 9, -10)
    torso = tube(robe, "0 0 0 8 6.5, 0 10 0 8 6, 0 22 0 10.5 7, 0 30 0 4", 7) + lathe(
        BONE, "3 8.8, 5 8.6", 7, flat=0.85
    )
    torso += plate(GOLD, both_sides("0 27, 7 30, 16 25, 8 18, 0 11"), 4, 0.84, "#2a1838").at(0, 0, 5.4) + void_eye(
        0.45
    ).at(0, 21, 10)
    stole = cloth("#2a1838", "-4 4 7, 4 4 7", "-5 -19 14, 6 -19 14", "-6 -42 19, 8 -42 19", 5, 0.6, 0.1)
    stole += join(shard(GOLD, 1.8, 6).at(0.5, y, 10 - y * 0.26) for y in (-8, -18, -28))
    orb = claw(pale) + (
        NOTHING if hurt else (void_eye(0.85) + around(shard(VOID_FIRE[1], 1, 6).at(0, 12), 10)).roll(-20).at(-2, 24, 2)
    )
    robes = rig.robe(robe, 8, 23) + rig.sleeves(robe, robe, pale, 3.8, 1.9) + stole.turn(18).at(rig.hip)
    return rig.body(torso) + rig.head(head, 30) + robes + rig.held(sword(24, 1.8, "*e4d8f0"), orb)
