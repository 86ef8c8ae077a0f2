"""The three heroes."""

from .mesh import NOTHING, Mesh, around, ball, block, both_sides, cloth, hoop, join, lamp, lathe, limb, plate, tube
from .props import (
    BLACK,
    GOLD,
    IRON,
    LEATHER,
    STEEL,
    claw,
    crescent,
    dagger,
    eyes,
    flame,
    hammer,
    hood,
    shard,
    skull,
    sparks,
    spike,
    tower,
    tower_shield,
)
from .rig import Pose, Rig

BLUE, CHAR, ASH, RUST = "#2c58a8", "#3a2c2c", "#453840", "#a8301f"
DUSK, NIGHT, TEAL = "#54408f", "#37355a", "#2fa8a8"

POSES = {
    "bastion": {
        "idle": Pose((-2, 48), (-27, 56, 17), (22, 54, 14), (-18, 0), (15, 0), 4, grip=-14, wind=3),
        "attack": Pose((6, 42), (40, 72, 16), (14, 48, -20), (-26, 0), (28, 0), 24, 62, 8, 68, -14, 20),
        "hit": Pose((-12, 44), (-43, 58, 14), (11, 66, 16), (-30, 0), (13, 2), -20, 28, -22, -52, -26, -4),
    },
    "wither": {
        "idle": Pose((-2, 52), (-24, 62, 14), (29, 68, 4), lean=3, grip=-5, off_grip=35, wind=4),
        "attack": Pose((4, 48), (-22, 62, 16), (47, 76, 2), (-24, 0), (22, 0), 18, 25, 4, -24, 62, 20),
        "hit": Pose((-8, 49), (-42, 64, 12), (8, 86, 10), (-20, 0), (14, 0), -22, 30, -28, -26, -20, -8),
    },
    "shroud": {
        "idle": Pose((-4, 43), (-24, 53, 16), (29, 62, 2), (-24, 0), (18, 0), 15, 30, 4, -140, 42, 10),
        "attack": Pose((12, 36), (-8, 68, 20), (60, 56, 2), (-32, 3), (36, 0), 42, 20, 10, -100, 82, 30),
        "hit": Pose((-10, 45), (-44, 62, 12), (8, 82, 8), (-22, 0), (20, 8), -27, 30, -30, -130, -30, -6),
    },
}


def great_helm() -> Mesh:
    shell = lathe(STEEL, "-1 6.2, 3 7.2, 9 7.2, 13 6.2, 14 4", 8, 0.015)
    visor = plate(BLACK, both_sides("0 7.8, 5.6 8.8, 5.4 6.2, 1.1 5.4, .9 0"), 0.6).warp(
        lambda p: p - abs(p[..., :1]) * (0, 0, 0.36)
    )
    crown = join(block(GOLD, 3, 4.5, 1.5).at(0, 14, 6.4).turn(45 * i) for i in range(8))
    plume = tube("#3c78e0", "0 13 0 1.5, 0 21 -2 2.6 3, 0 23 -9 3 4, 0 18 -16 2.4 3.4, 0 8 -20 0", 5, 0.15)
    face = visor.at(0, 0, 7.5) + eyes("!9fe4ff", 2.8, 0.9).at(0, 7.2, 7.5)
    return shell + face + lathe(GOLD, "10.4 7.5, 12.6 7.4", 8, 0) + crown + plume


def pauldron(paint: str, trim: str) -> Mesh:
    upper = lathe(paint, "0 8.4, 3 8, 6.5 5.4, 8 0", 7) + lathe(trim, "-1.2 8.9, .5 8.7", 7, 0.02)
    return upper + lathe(paint, "-5 7.6, -1 6.6", 7).at(1) + lathe(paint, "-8.5 6.6, -4 5.6", 7).at(1.6)


def cuirass(paint: str, trim: str) -> Mesh:
    chest = tube(paint, "0 3 0 9 7, 0 10 .5 10 8, 0 19 1.5 14 10.5, 0 26 0 13 8, 0 30 0 5", 8, 0.04)
    skirt = lathe(paint, "-5 12.4, 3 9.6", 8, flat=0.8) + lathe(paint, "-11 13.6, -3 11", 8, flat=0.8)
    belt = lathe(LEATHER, "2 10.2, 5.5 10", 8, 0.01, 0.82) + block(trim, 5, 5, 2).at(0, 3.6, 8.6)
    return chest + skirt + belt + lathe(IRON, "27 8, 32 6.6", 8)


def bastion(pose: Pose) -> Mesh:
    rig = Rig(pose, shoulders=14.5)
    tabard = cloth(BLUE, "-5 2 9, 5 2 9", "-6 -13 13, 6 -13 13", "-7 -30 12, 7 -30 12", 5, 0.7, 0.08)
    armour = cuirass(STEEL, GOLD) + tabard + pauldron(STEEL, GOLD).roll(22).at(15.5, 25).paired()
    armour += tower(GOLD).sized(0.55).at(0, 18, 12)
    limbs = rig.sleeves(IRON, STEEL, IRON, 5, 0.95) + rig.trousers(IRON, STEEL, 6.8, GOLD)
    gear = rig.held(hammer(), tower_shield().turn(24).at(2, -8, 6))
    return rig.body(armour) + limbs + rig.head(great_helm()) + rig.cape(BLUE, rag=0.06) + gear


def wither(pose: Pose) -> Mesh:
    rig = Rig(pose, shoulders=10.5)
    antler = tube(CHAR, "4 12 0 1.6, 9 17 0 1.4, 10 23 0 1, 7 30 0 0", 4) + spike(CHAR, 1, 8, 2).roll(60).at(9, 17)
    antler += spike("!ff7a22", 0.7, 6, -1).roll(30).at(10, 23)
    mask = skull("#d9c8a6", "!ffb03a").sized(0.78).at(0, 5.4, 3.2)
    head = hood(RUST, "#e08a2c", "!ff7a22") + mask + antler.paired()
    torso = tube(ASH, "0 0 0 7.5 6, 0 9 0 7 5.5, 0 20 1 10 7, 0 27 0 9 6, 0 30 0 3", 7)
    mantle = cloth(
        RUST, "-6 31 -2, 0 29 6, 6 31 -2", "-14 26 -1, 0 23 10, 14 26 -1", "-18 17 0, 0 13 10, 18 17 0", 11, 1
    )
    barbs = around(spike(CHAR, 1.8, 13, 2), 3, 15, 70).at(11, 26, -1).paired()
    stole = cloth(RUST, "-4 4 7, 4 4 7", "-5 -20 14, 6 -20 14", "-6 -46 19, 8 -46 19", 5, 0.6)
    belt = lathe("#c9852e", "3 8.2, 6.5 7.9", 7, flat=0.85) + shard("!ffb03a", 2.4, 7).at(0, 4, 7.6)
    crook = tube(CHAR, "0 36 0 1.8, 6 42 0 1.6, 7.5 50 0 1.1, 3 59 0 0", 4) + spike(CHAR, 1, 6).roll(70).at(6, 43)
    staff = tube("#553a2c", "1 -60 0 .9, -1 -30 0 1.4, .6 0 0 1.3, -1 20 0 1.6, 0 37 0 2", 5) + crook.paired()
    staff += flame(17, seed=2).at(0, 42, 1)
    fire = flame(27 if pose.wind > 15 else 17, seed=4).roll(-pose.off_grip * (2.3 if pose.wind > 15 else 1))
    spell = claw("#c8b49a") + (fire.at(-5, 20 if pose.wind > 15 else 8, 3) if pose.wind >= 0 else NOTHING)
    robes = rig.robe(ASH, 7.5, 22) + rig.cape(RUST, 19, 6, 0.3) + rig.sleeves(ASH, RUST, "#c8b49a", 3.6, 1.6)
    embers = sparks("!ff9a2e", 12, 32, 24, 0.8).at(pose.hip[0], 26, 20) + lamp("#ff5a1a", 18, 0).at(0, 2, 26)
    return (
        rig.body(torso + mantle + barbs + belt)
        + stole.turn(22).at(rig.hip)
        + rig.head(head)
        + robes
        + embers
        + rig.held(staff, spell)
    )


def shroud(pose: Pose) -> Mesh:
    rig = Rig(pose, 26, 10, 16.5)
    torso = tube(NIGHT, "0 -5 0 8 6, 0 2 0 7.4 5.6, 0 8 0 6.4 5, 0 18 1 9.6 7, 0 25 0 9 5.6, 0 28 0 3", 7)
    straps = limb("#8a6a52", (-8, 23, 6.4), (6, 6, 5.6), 1.2, 1.5, 1.2, sides=4).at(0, 0, 1.4)
    straps += lathe("#8a6a52", "1 8.2, 4 7.6", 7, flat=0.8) + crescent("*e8ecff", 3.6).at(0, 2.5, 7.4)
    tails = cloth(DUSK, "-8 1 3, 0 1 7, 8 1 3", "-11 -8 4, 0 -8 9, 11 -8 4", "-13 -17 4, 0 -22 9, 13 -15 4", 7, 1, 0.25)
    guards = (lathe("*7c74ac", "0 5.6, 3 4.6, 5 0", 6) + spike("*d5dcf0", 1.3, 8, -2).at(0, 3)).roll(35).at(10.5, 23)
    veil = plate(NIGHT, both_sides("0 4.4, 5.6 3.2, 4.6 -2, 0 -5.5"), 2.4).at(0, 0, 6.6)
    (x, y, _), wind = rig.neck, pose.wind
    scarf = lathe(TEAL, "-3 8, 0 8.6, 2 6", 7, 0.1).at(rig.neck) + join(
        tube(
            TEAL,
            [(x - i * (8 + wind * 0.14), y + lift * i + 1.5 * (-1) ** i, 2, w) for i, w in enumerate(widths)],
            4,
            flat=0.3,
        )
        for lift, widths in ((1.6, (2, 2.6, 3, 2.6, 2, 0)), (-1.6, (2, 2.2, 2.4, 1.8, 0)))
    )
    limbs = rig.sleeves(NIGHT, "*6a6298", NIGHT, 3.5, 0.85) + rig.trousers(NIGHT, "#463a68", 5.2, "*7c74ac")
    head = hood(DUSK, "#a694e0", "!7dfff0", 1) + veil
    slash = hoop("!c9fff8", 30, 1.8, 10, 20, 150).at(48, 56, -6) if wind > 25 else NOTHING
    outfit = rig.body(torso + straps + tails + guards.paired()) + rig.cape(DUSK, 20, 14, 0.35)
    return outfit + limbs + scarf + rig.head(head) + rig.held(dagger(), dagger()) + slash + ball(NIGHT, 4).at(rig.neck)


HEROES = {"bastion": bastion, "wither": wither, "shroud": shroud}


def hero(name: str, frame: str = "idle") -> Mesh:
    return HEROES[name](POSES[name][frame])
