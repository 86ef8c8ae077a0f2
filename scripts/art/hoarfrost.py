"""Draws the pictures of mods/hoarfrost with Aethelgard's renderer: python -m scripts.art.hoarfrost"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from .aethelgard import cards, icons, illustrations, sprites
from .aethelgard.grounds import aura
from .aethelgard.heroes import cuirass, pauldron
from .aethelgard.mesh import Mesh, around, ball, block, both_sides, cloth, hoop, join, lamp, lathe, limb, plate, tube
from .aethelgard.props import (
    BONE,
    FROST,
    burst,
    claw,
    flame,
    heart,
    hood,
    jewel,
    kite,
    puffs,
    shard,
    skull,
    sparks,
    spike,
)
from .aethelgard.render import Camera, Light, document, draw, glow
from .aethelgard.rig import Pose, Rig

ASSETS = Path(__file__).resolve().parents[2] / "mods/hoarfrost/assets"
ICE, DEEP, SILVER, FUR, SLATE = "*a8dcf4", "#1f6e8c", "*b8c8d8", "#dfe6ee", "#35506a"
GLINT, SOOT, EMBER = FROST[2], "#3a2e30", "!ff8a1e"
COLD = Light(rim="#9fe8ff", back="#d8f0ff")
WINTER, NIGHT, DAWN = "#58b0d0 #1c4c70 #081424", "#2c5c9c #142850 #060a1c", "#e0b070 #4c6480 #101828"

POSES = {
    "idle": Pose((-2, 51), (-25, 60, 15), (27, 62, 6), lean=3, grip=-4, off_grip=30, wind=6),
    "attack": Pose((5, 44), (20, 66, 16), (-14, 62, -8), (-28, 0), (27, 0), 22, 55, 6, 88, -40, 22),
    "hit": Pose((-9, 47), (-40, 62, 13), (8, 82, 10), (-22, 0), (14, 2), -22, 30, -26, -28, -20, -6),
}


def flake(paint: str, radius: float) -> Mesh:
    twig = shard(paint, 0.055, 0.4).at(0, 0.12).roll(55).at(0, 0.55).paired()
    return (around(shard(paint, 0.085, 0.95).at(0, 0.38) + twig, 6) + jewel(GLINT, 0.17)).sized(radius)


def crystals(height: float, count: int = 5) -> Mesh:
    return around(shard(ICE, 0.13, 0.8).at(0, 0.28), count - 1, -58, 58).sized(height) + shard(ICE, 0.17, 1.2).sized(
        height
    ).at(0, height * 0.3, height * 0.1)


def rime(pose: Pose) -> Mesh:
    rig = Rig(pose, shoulders=11.5)
    crown = around(shard(ICE, 1.5, 15).at(0, 13), 5, -48, 48).at(0, 6, 2)
    head = hood(DEEP, FUR, GLINT) + crown
    collar = join(ball(FUR, 5, 4.2, 5, 0.2, 6).at(0, 28, 8).turn(angle) for angle in range(0, 360, 45))
    shoulders = (pauldron(SILVER, ICE).sized(0.75) + crystals(15, 3).at(0, 3)).roll(28).at(13, 24).paired()
    tabard = cloth(FUR, "-4 2 9, 4 2 9", "-5 -16 13, 5 -16 13", "-6 -36 14, 6 -36 14", 5, 0.6, 0.14)
    body = cuirass(SLATE, ICE).sized(0.86, 1) + collar + shoulders + tabard + flake(GLINT, 5).at(0, 17, 11.5)
    blade = shard(ICE, 4.2, 34) + shard(ICE, 1.8, 13).roll(40).at(4, -7).paired() + lamp(FROST[1], 16).at(0, 4, 5)
    spear = lathe(SILVER, "-52 .7, -20 1.2, 30 1.3", 5) + blade.at(0, 38)
    charm = claw(SILVER) + (flake(GLINT, 8) + lamp(FROST[1], 15)).at(-3, 20, 3)
    limbs = rig.sleeves(DEEP, SILVER, SLATE, 3.9, 1) + rig.trousers(SLATE, SILVER, 5.4, FUR)
    snow = sparks(GLINT, 14, 36, 34, 0.6).at(pose.hip[0], 48, 20)
    return rig.body(body) + rig.head(head) + limbs + rig.cape(DEEP, 22, 6, 0.3) + rig.held(spear, charm) + snow


def cinder_wraith(hurt: bool) -> Mesh:
    pose = Pose((-2, 60), (-27, 78, 14), (36, 80, 6), lean=14, twist=28, grip=-20, off_grip=50, wind=16)
    if hurt:
        pose = Pose((-9, 56), (-42, 84, 12), (8, 100, 10), lean=-24, twist=28, nod=-30, grip=-50, wind=-6)
    rig, fire = Rig(pose, shoulders=11), 0.55 if hurt else 1
    ribs = join(lathe(EMBER, [(y, r), (y + 1.4, r)], 7, 0.03, 0.78) for y, r in ((8, 7), (13, 8.6), (18, 10)))
    torso = tube(SOOT, "0 -2 0 6 4.5, 0 8 0 6.4 4.8, 0 21 1 10.5 7, 0 27 0 9 6, 0 30 0 3", 7) + ribs
    torso += around(spike(SOOT, 2.2, 15, 3), 3, 15, 70).at(11, 25, -1).paired()
    head = skull("#6a5a58", "!ffe37a").at(0, 7, 2) + flame(32 * fire, seed=3).at(0, 9, -5)
    hand = claw("#6a5a58", EMBER) + flame(16 * fire, seed=5).at(0, 7, 3)
    rags = rig.robe(SOOT, 6.5, 17, 16, 0.3) + rig.cape("#5a2420", 20, 24, 0.45)
    blaze = flame(44 * fire, seed=8).at(pose.hip[0], 6, -12) + sparks(EMBER, 16, 34, 40, 0.9).at(0, 52, 18)
    return (
        rig.body(torso)
        + rig.head(head, 30)
        + rig.sleeves(SOOT, SOOT, SOOT, 3.2, 1.5)
        + rig.held(hand, hand)
        + rags
        + blaze
    )


def barbed() -> Mesh:
    return around(shard(ICE, 3, 15).at(0, 13, -2), 10) + kite(SILVER, DEEP).sized(0.66)


def pictures() -> dict[str, tuple[str, Mesh]]:
    drift = puffs(FUR, 16, 52, 2, 9).at(0, -34, -12)
    icicles = join(
        shard(ICE, w, h).roll(112).at(x, y) for x, y, w, h in ((2, -2, 8, 76), (-22, 24, 3, 34), (-20, -16, 3, 30))
    )
    hail = join(
        (ball(ICE, size, rough=0.15, sides=6) + shard(FROST[1], size / 2, 22).at(0, 9, -4)).roll(-25).at(x, y)
        for x, y, size in ((-32, -6, 4), (-12, -20, 6), (6, -3, 7), (26, -21, 5), (38, 2, 3.5))
    )
    wall = join(
        block(ICE, 19, 13, 10, 0.25).at(x * 20 + y % 2 * 10 - 45, y * 14 - 26) for x in range(5) for y in range(3)
    )
    mail = cuirass(SILVER, ICE) + (pauldron(SILVER, ICE) + crystals(20, 3).at(0, 3)).roll(30).at(15, 24).paired()
    splinters = around(shard(ICE, 4.5, 24).turn(20).at(0, 21), 9) + around(shard(ICE, 2, 10).at(0, 40, -4), 13, 10, 370)
    frozen = crystals(58, 7).at(0, -32, -14) + skull("#b4d8ec", GLINT).sized(2.3).turn(-12).at(0, -8, 10)
    return {
        "A01": (NIGHT, icicles + burst(FROST[1], 24).at(38, -18, -12) + sparks(GLINT, 16, 44, 28)),
        "A02": (WINTER, puffs(SLATE, 24, 48, 5, 13).at(0, 28, -8) + hail + drift),
        "A03": (NIGHT, splinters + burst(GLINT, 30).at(0, 0, -10)),
        "D01": (NIGHT, (wall + join(crystals(22, 3).at(x, 8) for x in (-30, 0, 30))).turn(-14) + drift.at(0, -3, 26)),
        "D02": (NIGHT, mail.sized(1.4).turn(14).at(0, -22) + flake(GLINT, 8).at(4, 3, 20)),
        "U01": (WINTER, flake(GLINT, 27) + flake(FUR, 11).at(37, 14, -8).paired() + sparks(GLINT, 40, 48, 30) + drift),
        "U02": (NIGHT, frozen + drift.at(0, -2, 20)),
        "U03": (DAWN, heart("*e04858").sized(1.15).at(0, 7) + crystals(20).at(19, -30, 6).paired() + drift),
    }


def _edge() -> Mesh:
    side = limb(SILVER, (119, -175, 0), (119, 175, 0), *[6] * 10, sides=4)
    top = limb(SILVER, (-119, 169, 0), (119, 169, 0), *[6] * 8, sides=4)
    shards = join(shard(ICE, 6, 52).roll(3 * (-1) ** n).at(118, n * 40 - 150, 9) for n in range(8))
    fringe = join(shard(ICE, 4, 15 + 9 * (n % 2)).roll(180).at(n * 15 + 24, 163, 9) for n in range(7))
    return (side + shards + fringe + crystals(26).roll(-45).at(121, -172, 14)).paired() + top + top.roll(180)


def _card(*layers: str) -> str:
    corners = '<clipPath id="card"><rect width="750" height="1050" rx="36"/></clipPath>'
    return document(750, 1050, corners, '<g clip-path="url(#card)">', *layers, "</g>", shrink=3)


def _frame() -> str:
    outline = both_sides("0 19, 108 19, 121 0, 108 -19, 0 -19")
    banner = plate("#123c54", outline, 3) + tube(SILVER, [(x, y, 2, 1.8) for x, y in (*outline, outline[0])], 4, 0)
    socket = hoop(SILVER, 25, 3.4, 8) + jewel("#1466b8", 24)
    model = _edge() + flake(GLINT, 17).at(0, 157, 20) + banner.at(0, -8, 20) + socket.at(-95, 145, 32)
    return _card(draw(model, cards.CAMERA, cards.LIGHT))


def _figure(mesh: Mesh, light: Light) -> str:
    side, camera = sprites.SIDE, sprites.CAMERA
    shadow = glow(side / 2, side / 2 + camera.y * camera.zoom, 380, "#000000", 0.95, 0.17)
    return document(side, side, shadow, draw(mesh.tilt(7), camera, light), shrink=3)


def drawings() -> Iterator[tuple[str, str]]:
    for frame, pose in POSES.items():
        yield f"rime_{frame}", _figure(rime(pose).at(-8 if frame == "attack" else 0), COLD)
    bust = draw(rime(POSES["idle"]), Camera(900, 900, 12.5, -1, 84), COLD)
    yield "rime_portrait", document(900, 900, aura(900, 900, 110, WINTER, 0.5, 0.4, 0.7), bust, shrink=3)
    for frame in ("idle", "hurt"):
        light = Light(rim="#8098d0", back="#ff8a3a", source=(-0.45, 0.7, 0.6))
        yield f"cinder_wraith_{frame}", _figure(cinder_wraith(frame == "hurt").sized(-1), light)
    for code, (sky, model) in pictures().items():
        scene = draw(model, illustrations.CAMERA, COLD)
        yield f"RI-{code}", document(690, 480, aura(690, 480, 80, sky), scene, shrink=3)
    tooth = tube(ICE, "0 9 0 7, 1 0 0 7.5, 0 -11 0 4.6, -6 -23 0 0", 6) + lathe(BONE, "7 8.4, 12 7.6, 14 3", 6)
    small = {"chill": flake(ICE, 23), "barbs": barbed(), "winters_tooth": tooth + hoop(SILVER, 4.4, 1.3, 8).at(0, 17)}
    for name, mesh in small.items():
        yield name, document(384, 384, draw(replace(mesh, lamps=()), icons.CAMERA, icons.LIGHT), shrink=6)
    yield "frame", _frame()
    back = _edge() + flake(ICE, 88).at(0, 14) + crystals(60, 7).at(0, -168, -20) + sparks(GLINT, 30, 100, 150, 1.8)
    yield "back", _card(aura(750, 1050, 105, NIGHT), draw(back, cards.CAMERA, cards.LIGHT))


if __name__ == "__main__":
    ASSETS.mkdir(exist_ok=True)
    for name, drawing in drawings():
        (ASSETS / f"{name}.svg").write_text(drawing, encoding="utf-8")
