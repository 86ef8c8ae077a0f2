"""The node types. They hold state and draw it; systems.py changes it.

Places and velocities are complex numbers, x + y * 1j, which makes turning a multiplication.
"""

import cmath
import math
from collections import deque
from typing import Literal

from cardwright.scene import Canvas, Node, Rect, Signal, prop

ART = "res://death_spinners/assets/"
TILE = 40
RESPAWN_SECONDS = 2.0

Team = Literal["red", "blue"]


def square(center: complex, side: float) -> Rect:
    return Rect(center.real - side / 2, center.imag - side / 2, side, side)


class Arena(Node):
    """The floor and its walls. Its children are the pieces."""

    plan: str = prop("")  # a line of text for each row of tiles; # is a wall
    running: bool = prop(False)

    killed = Signal()  # (runner)
    returned = Signal()  # (runner)
    stepped = Signal()

    seconds = 0.0

    def prepare(self) -> None:
        rows = self.plan.split()
        self.size = (len(rows[0]) * TILE, len(rows) * TILE)
        self.tiles = {complex(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
        self.floor = [(tile + 0.5 + 0.5j) * TILE for tile, mark in self.tiles.items() if mark != "#"]
        self.walls = [(tile + 0.5 + 0.5j) * TILE for tile, mark in self.tiles.items() if mark == "#"]
        self.runners, self.spinners = self.below(Runner), self.below(Spinner)

    def walls_near(self, place: complex) -> list[complex]:
        """The middles of the walls on and around a place's tile. The nearest come first, so that seams don't snag."""
        own = complex(place.real // TILE, place.imag // TILE)
        tiles = (own + complex(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1))
        walls = ((tile + 0.5 + 0.5j) * TILE for tile in tiles if self.tiles.get(tile, "#") == "#")
        return sorted(walls, key=lambda wall: abs(wall - place))

    def draw(self, canvas: Canvas) -> None:
        canvas.image(f"{ART}floor.svg", self.rect, fit="stretch")
        for wall in self.walls:
            canvas.image(f"{ART}wall.svg", square(wall, TILE), fit="stretch")


class Piece(Node):
    """Its origin is its middle, which `place` gives in the arena."""

    team: Team = prop("red")
    radius: float = prop(16)
    speed: float = prop(0)  # scene units a second
    size = (1, 1)

    @property
    def place(self) -> complex:
        return complex(*self.position)

    @place.setter
    def place(self, place: complex) -> None:
        self.position = (place.real, place.imag)

    def glow(self, canvas: Canvas, offset: complex, side: float, strength: float) -> None:
        red, green, blue, _ = self.color_of(self.team)
        color = (red, green, blue, strength)
        canvas.image(f"{ART}glow.svg", square(offset, side), color, detail=(96, 96), additive=True)


class Runner(Piece):
    """A player's circle."""

    computer: bool = prop(False)
    kills: int = prop(0)
    away: float = prop(0)  # seconds until it returns; 0 while it is in play

    velocity = 0j
    steering = 0j  # how far a finger has slid

    def draw(self, canvas: Canvas) -> None:
        if not self.away:
            self.glow(canvas, 0, self.radius * 9, 0.55)
            canvas.image(f"{ART}{self.team}_runner.svg", square(0, self.radius * 2.2))
            return
        left = self.away / RESPAWN_SECONDS
        self.glow(canvas, 0, self.radius * 9 * (1 - left), 0.5)
        for number in range(16):  # squares spiral in, to show where and when
            offset = cmath.rect(self.radius + (50 + 40 * (number % 2)) * left, number * math.tau / 16 + 4 * left)
            canvas.image(f"{ART}square.svg", square(offset, 6 + 7 * (1 - left)), self.team, detail=(16, 16))


class Spinner(Piece):
    """The hexagon that chases its team's runner."""

    heading: float = prop(0)  # radians
    turn_rate: float = prop(0)  # radians a second

    def prepare(self) -> None:
        self.trail: deque[complex] = deque(maxlen=48)
        self.blade = self.get("Blade")

    def draw(self, canvas: Canvas) -> None:
        for age, place in enumerate(list(self.trail)[::-2]):
            self.glow(canvas, place - self.place, self.radius * (3.4 - age / 10), 0.36 - age / 70)
        self.glow(canvas, 0, self.radius * 6, 0.6)
