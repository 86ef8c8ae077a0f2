"""A picture for each card, 100 units wide and 70 tall about the origin."""

from collections.abc import Callable, Iterator
from functools import partial

from .enemies import void_eye
from .grounds import aura
from .heroes import CHAR, DUSK, NIGHT, RUST, TEAL, bastion, hero, shroud
from .mesh import (
    Mesh,
    around,
    ball,
    hoop,
    join,
    lamp,
    lathe,
    limb,
    rows,
    scatter,
)
from .props import (
    BLACK,
    BLIGHT,
    FIRE,
    GOLD,
    LEATHER,
    STEEL,
    STONE,
    VOID_FIRE,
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
    tower_shield,
    wreath,
)
from .render import Camera, Job, Light, document, draw
from .rig import Pose
from .subjects import (
    Picture,
    anvil,
    backstab,
    banner,
    bell,
    boot,
    crag,
    earthquake,
    fist,
    flask,
    ghost,
    horn,
    pyre,
    rampart,
    rose,
    smoke,
    streaks,
    vortex,
)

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


def illustrate(sky: str, model: Callable[[], Picture], light: Light) -> str:
    picture = model()
    layers = [(picture, 1.0)] if isinstance(picture, Mesh) else picture
    drawn = (draw(mesh, CAMERA, light, opacity) for mesh, opacity in layers)
    return document(690, 480, aura(690, 480, 80, SKIES[sky]), *drawn, shrink=3)


def _placeholder() -> Mesh:
    return void_eye(2) + hoop(GOLD, 26, 0.9, 16) + around(shard(GOLD, 1.2, 9).at(0, 29), 16)


def jobs() -> Iterator[Job]:
    for deck, pictures in (("BA", _bastion()), ("WI", _wither()), ("SH", _shroud())):
        for code, (sky, model) in pictures.items():
            yield f"illustrations/{deck}-{code}", partial(illustrate, sky, model, RIMS[deck])
    yield "illustrations/placeholder", partial(illustrate, "ash", _placeholder, Light())
