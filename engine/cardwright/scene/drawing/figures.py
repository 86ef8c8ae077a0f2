"""What a tree hands to the renderer: each node's draws, kept from frame to frame, and a note of which have changed."""

from typing import Any, NamedTuple

from cardwright.scene.drawing.canvas import Draw
from cardwright.scene.drawing.theme import Rgba
from cardwright.scene.geometry import Transform, Vec
from cardwright.scene.viewport import Layout


class Course(NamedTuple):
    """A property on its way from `first` to `last`. It `begins` at a reading of the paced or the unpaced clock."""

    first: Any
    last: Any
    ease: str = "linear"
    paced: bool = False
    begins: float = 0
    seconds: float = 1


class Glide(NamedTuple):
    """All that is needed to work out a node's transform and tint at any moment, without asking the node."""

    outer: Transform
    origin: Vec
    pivot: Vec
    tint: Rgba
    position: Course
    scale: Course
    rotation: Course
    opacity: Course


class Figure:
    """One node's draws. While it has a `glide` they are untinted and in the node's own coordinates."""

    __slots__ = ("draws", "expected", "glide")

    def __init__(self, draws: list[Draw] | None = None) -> None:
        self.draws = draws or []
        self.expected: list[Draw] = []  # not shown yet, but worth rasterising
        self.glide: Glide | None = None


class Figures:
    def __init__(self, *figures: Figure, layout: Layout = "wide") -> None:
        self.order = list(figures)  # replaced, never changed: a new list means that any figure may differ
        self.changed: dict[Figure, None] = {}  # since then; the renderer empties it
        self.layout = layout
        self.clocks = (0.0, 0.0)  # unpaced and paced
