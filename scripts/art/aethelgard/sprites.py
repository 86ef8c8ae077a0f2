"""The figures, each on a square with its feet near the bottom."""

from collections.abc import Iterator
from functools import partial

from . import bosses, enemies
from .heroes import POSES, hero
from .mesh import Mesh
from .render import Camera, Job, Light, document, draw, glow

_FOES = (enemies.rat, enemies.goblin, enemies.ogre, enemies.vampire_knight, enemies.void_warrior, enemies.cultist)
ENEMIES = {model.__name__: model for model in (*_FOES, bosses.gatekeeper, bosses.corrupted, bosses.void_lord)}
SIDE = 1080
CAMERA = Camera(SIDE, SIDE, 6, 0, 78)
RIMS = {"bastion": "#8fc4ff", "wither": "#ff8a3a", "shroud": "#a88cff", "gatekeeper": "#6fd0ff", "corrupted": "#a6e05c"}
RIMS |= dict.fromkeys(("void_warrior", "cultist", "void_lord"), "#b070ff") | {"vampire_knight": "#ff5a6a"}


def figure(mesh: Mesh, light: Light) -> str:
    shadow = glow(SIDE / 2, SIDE / 2 + CAMERA.y * CAMERA.zoom, 380, "#000000", 0.95, 0.17)
    return document(SIDE, SIDE, shadow, draw(mesh.tilt(7), CAMERA, light), shrink=3)


def _hero(name: str, frame: str) -> str:
    return figure(hero(name, frame).at(-8 if frame == "attack" else 0), Light(rim=RIMS[name], back="#ffc890"))


def _enemy(name: str, hurt: bool) -> str:
    light = Light(rim="#8098d0", back=RIMS.get(name, "#ffb070"), source=(-0.45, 0.7, 0.6))
    return figure(ENEMIES[name](hurt).sized(-1), light)


def jobs() -> Iterator[Job]:
    for name, frames in POSES.items():
        for frame in frames:
            yield f"heroes/{name}_{frame}", partial(_hero, name, frame)
    for name in ENEMIES:
        for frame in ("idle", "hurt"):
            yield f"enemies/{name}_{frame}", partial(_enemy, name, frame == "hurt")
