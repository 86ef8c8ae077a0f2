"""A picture for each card, 100 units wide and 70 tall about the origin."""

from collections.abc import Callable, Iterator
from functools import partial

from .enemies import void_eye
from .grounds import aura
from .heroes import BLUE, CHAR, DUSK, NIGHT, RUST, TEAL, bastion, cuirass, hero, pauldron, shroud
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
    BLIGHT,
    BONE,
    FIRE,
    GOLD,
    IRON,
    LEATHER,
    STEEL,
    STONE,
    VOID_FIRE,
    WOOD,
    arrow,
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
    hourglass,
    jewel,
    kite,
    lantern,
    puffs,
    shard,
    skull,
    sparks,
    spike,
    thorns,
    tower,
    tower_shield,
    wreath,
)
from .render import Camera, Job, Light, document, draw
from .rig import Pose, Rig

CAMERA = Camera(690, 480, 6.9)
SKIES = {
    "steel": "#6f9ad0 #2b4478 #0e1428",
    "clay": "#d0935a #6a3a2c #1c1018",
    "gold": "#c9a04a #4a3a38 #12101e",
    "fire": "#8a2c14 #3a0e12 #10060a",
    "ash": "#8a6a60 #3c2c34 #120c12",
    "blight": "#5a8a38 #22402c #0a1212",
    "night": "#a48cf0 #44348c #0c0a20",
    "teal": "#7ad8d0 #2c6484 #0c1230",
    "void": "#3c2480 #1a1040 #08061a",
    "blood": "#b83050 #48183e #100818",
}
RIMS = {"BA": Light("#9cc8ff", "#ffc080"), "WI": Light("#ff8a3a", "#ff6a2a"), "SH": Light("#b49cff", "#62f0e0")}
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


def _bastion() -> dict[str, tuple[str, Callable[[], Picture]]]:
    braced = Pose((-6, 38), (-26, 52, 16), (20, 52, 16), (-30, 0), (16, 0), 20, 45, 10, -30, -6, 16)
    return {
        "A01": (
            "clay",
            lambda: (
                hammer().sized(1.6).turn(-18).roll(112).at(-36, 16, 10)
                + burst("!ffd070", 36).at(6, -20, -8)
                + crag()
                + hoop("!ffe9c0", 58, 1.6, 8, 62, 104).at(-28, 8, -9)
            ),
        ),
        "A02": ("clay", earthquake),
        "A03": (
            "steel",
            lambda: fist("#96897e").sized(1.1).turn(14).roll(32).at(4, 4) + burst("!bfe2ff", 42, 15).at(8, 8, -25),
        ),
        "A04": (
            "clay",
            lambda: (
                ball("#8c8078", 26, rough=0.13, sides=9).roll(30).at(12, 0)
                + streaks("!ffd9a0").roll(18).at(-26, 10)
                + scatter(ball(STONE, 4, sides=4), 9, 16, 22).at(-30, 4)
                + crag()
            ),
        ),
        "D01": (
            "steel",
            lambda: (
                tower_shield().turn(24).at(30, -4, -6).paired()
                + tower_shield().sized(1.15).at(0, -1, 10)
                + lathe(STEEL, "-30 .7, 22 .7, 24 2.4, 35 0", 4).at(17, 0, -14).paired()
            ),
        ),
        "D02": (
            "steel",
            lambda: (
                bastion(Pose((0, 48), (-22, 34, 6), (22, 34, 0), twist=14, grip=180)).sized(1.4).at(0, -112)
                + burst("!ffffff", 8, 4).at(-20, 2, 40)
            ),
        ),
        "D03": (
            "gold",
            lambda: (
                bastion(braced).sized(0.85).at(-14, -48)
                + join(arrow().sized(0.7).roll(-104).at(x, y, 25) for x, y in ((26, 6), (38, 22), (36, -10)))
                + burst("!ffe6a0", 10).at(11, 2, 30)
            ),
        ),
        "D04": ("blood", lambda: horn().at(0, -2)),
        "U01": (
            "steel",
            lambda: lantern().sized(1.35).roll(8).at(2, -3) + rampart().at(-58, 0, -14) + rampart().at(34, 0, -14),
        ),
        "U02": (
            "gold",
            lambda: (
                anvil().tilt(14).at(-2, -10)
                + hammer().sized(0.9).roll(-78).at(31, 9, 4)
                + burst("!ffb040", 22).at(2, -3, -4)
                + sparks("!ffe37a", 14, 34, 14).at(0, 14)
            ),
        ),
        "U03": ("gold", lambda: banner().roll(-10).at(-24, -3) + crag() + burst("!e8c878", 54, 15).at(0, 0, -40)),
        "U04": (
            "gold",
            lambda: (
                chest().sized(1.15).turn(-20).tilt(14).at(0, -15)
                + scatter(coin().sized(4), 14, 44, 3, 4, 50).at(0, -29, 24)
            ),
        ),
    }


def _wither() -> dict[str, tuple[str, Callable[[], Picture]]]:
    embers = sparks("!ffb03a", 16, 46, 30, 0.9)
    return {
        "A01": ("fire", lambda: flame(72, seed=3).roll(-68).at(28, -12) + ball("!ffe37a", 11).at(19, -8, 14) + embers),
        "A02": (
            "fire",
            lambda: (
                join(
                    flame(h, seed=int(h), halo=0.3).at(x, -36, z) for x, h, z in rows("-36 48 -12, 36 52 -12, 0 74 -24")
                )
                + hero("wither").sized(0.55).at(0, -46, 30)
                + embers
            ),
        ),
        "A03": (
            "ash",
            lambda: (
                claw("#b8a08c", CHAR).sized(3.4).tilt(-32).at(0, -24)
                + limb(RUST, (0, -30, 6), (-8, -56, 14), 11, 16)
                + flame(28, seed=2).at(0, 3, 6)
                + ball("!ff6a1e", 5, sides=5).at(0, 2, 10)
                + embers
            ),
        ),
        "A04": ("fire", pyre),
        "D01": (
            "fire",
            lambda: (
                kite("*c9852e", CHAR).sized(1.25).at(0, -4, 12)
                + flame(20).at(0, -12, 22)
                + around(flame(26, seed=1, halo=0.15).at(0, 16), 7, -110, 110).at(0, -3, -4)
            ),
        ),
        "D02": (
            "ash",
            lambda: (
                (wreath("*c9852e", 17, 2.4) + jewel("*3c9ae0", 14) + lamp("#52b8ff", 26, 0.5, 0.5).at(0, 0, 12)).at(
                    0, -3
                )
                + limb(LEATHER, (2, 15, -3), (20, 40, -3), 1, 1).paired()
                + flame(44).roll(12).at(40, -36, -8).paired()
            ),
        ),
        "D03": ("ash", smoke),
        "D04": (
            "blood",
            lambda: (
                heart("*d8302c").sized(1.25).at(0, 0)
                + wreath(CHAR, 27, 2).tilt(-62).roll(-14).at(0, -1, 2)
                + flame(22).at(0, 13, -6)
                + embers
            ),
        ),
        "U01": (
            "blight",
            lambda: flask().roll(12).at(0, -3) + scatter(ball(BLIGHT[1], 2.8, sides=5), 14, 44, 26).at(0, 2, -20),
        ),
        "U02": (
            "fire",
            lambda: join(
                (
                    skull(glint=FIRE[1]).sized(1.7).turn(-x * 0.6).at(0, 0, 8)
                    + flame(42, seed=int(y), halo=0.3).sized(1, 1, 0.3).at(0, -6, -10)
                ).at(x, y - 24)
                for x, y in rows("-31 8, 31 9, 0 16")
            ),
        ),
        "U03": ("blight", lambda: hourglass().sized(1.35).roll(16) + wreath("#4a3a2c", 34, 1.5).at(0, 0, -16)),
        "U04": ("blight", rose),
    }


def _shroud() -> dict[str, tuple[str, Callable[[], Picture]]]:
    moon = crescent("!e8ecff", 16) + lamp("#b8c0ff", 30, 0.4, 0.2)
    leap = Pose((-4, 36), (-46, 40, 12), (-6, 74, 8), (-14, 0), (28, 4), -48, 30, -36, -120, -40, -4)
    run = Pose((6, 42), (-26, 62, 14), (44, 52, 0), (-36, 14), (20, 4), 46, 45, 14, -100, 120, 34)
    return {
        "A01": ("blood", backstab),
        "A02": (
            "void",
            lambda: (
                (
                    flame(84, VOID_FIRE, 3).sized(0.62, 1, 0.3).roll(-90).at(30)
                    + jewel(BLACK, 8).at(20, 0, 8)
                    + hoop("!ffffff", 8.6, 1).at(20, 0, 8)
                ).roll(-18)
                + sparks("!d8b8ff", 18, 46, 30)
            ),
        ),
        "A03": ("teal", bell),
        "A04": (
            "blood",
            lambda: (
                dagger().sized(2.7).roll(44).at(-27, -24, -14).paired()
                + skull("#5c5474", "!ff3a4a").sized(2.5).at(0, 3, 6)
                + flame(44, ("!6a0c24", "!d02a48", "!ff8090")).at(0, -2, -40)
            ),
        ),
        "D01": (
            "teal",
            lambda: [
                (hero("shroud").sized(0.85).at(x, -46), opacity) for x, opacity in ((-28, 0.22), (-6, 0.45), (20, 1))
            ],
        ),
        "D02": (
            "night",
            lambda: (
                boot().roll(14).at(4, 2)
                + puffs("#8a80c0", 12, 22, 3, 6).at(-22, -26, -6)
                + streaks("!9a8ae8", 6).at(-28)
            ),
        ),
        "D03": (
            "teal",
            lambda: (
                shroud(leap).sized(0.8).at(6, -38)
                + join(arrow().sized(0.8).roll(-94).at(x, y, 20) for x, y in ((24, 24), (32, 10)))
            ),
        ),
        "D04": ("night", ghost),
        "U01": ("teal", lambda: shroud(run).sized(0.74).at(6, -32) + streaks("!8ffff0", 12).at(-22)),
        "U02": (
            "night",
            lambda: (
                vortex("!6a3ce0", "!8ffff0", 42).at(0, 0, -30)
                + hero("shroud").sized(0.58).at(2, -27)
                + sparks("!d8fff8", 16, 44, 30)
            ),
        ),
        "U03": (
            "night",
            lambda: (
                hood(DUSK, "#a694e0", "!7dfff0", 1).sized(2.3).turn(-12).roll(-10).at(2, -12, -20)
                + ball(NIGHT, 26, 16, 12).at(8, -33, -22)
                + lathe(TEAL, "-22 17, -16 15", 7).at(4, 0, -20)
                + rampart().at(22, 0, 16)
                + moon.sized(0.7).at(-34, 18, -30)
            ),
        ),
        "U04": (
            "blood",
            lambda: (
                moon.sized(2).at(-8, 3, -34)
                + skull().sized(2.7).turn(-14).at(4, -13)
                + dagger().sized(1.7).roll(-160).at(17, 29, 6)
                + sparks("!ff3a4a", 9, 14, 7).at(10, 8, 12)
            ),
        ),
    }


def _illustrate(sky: str, model: Callable[[], Picture], light: Light) -> str:
    picture = model()
    layers = [(picture, 1.0)] if isinstance(picture, Mesh) else picture
    drawn = (draw(mesh, CAMERA, light, opacity) for mesh, opacity in layers)
    return document(690, 480, aura(690, 480, 80, SKIES[sky]), *drawn, shrink=3)


def _placeholder() -> Mesh:
    return void_eye(2) + hoop(GOLD, 26, 0.9, 16) + around(shard(GOLD, 1.2, 9).at(0, 29), 16)


def jobs() -> Iterator[Job]:
    for deck, pictures in (("BA", _bastion()), ("WI", _wither()), ("SH", _shroud())):
        for code, (sky, model) in pictures.items():
            yield f"illustrations/{deck}-{code}", partial(_illustrate, sky, model, RIMS[deck])
    yield "illustrations/placeholder", partial(_illustrate, "ash", _placeholder, Light())
