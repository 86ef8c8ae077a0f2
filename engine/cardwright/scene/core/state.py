"""What layout, painting and tweens each keep about a node from frame to frame. Scripts need none of it."""

from dataclasses import dataclass, field
from typing import Any

from cardwright.scene.drawing.comfort import Comfort
from cardwright.scene.drawing.figures import Figure
from cardwright.scene.drawing.theme import WHITE, Rgba, Style, Theme
from cardwright.scene.geometry import IDENTITY, Rect, Transform, Vec

_NO_THEME, _USUAL = Theme(), Comfort()


@dataclass(slots=True)
class LayoutState:
    wanted: dict[float, Vec] = field(default_factory=dict)  # by the width on offer
    room: Rect | None = None  # that it was last laid out in, unless it has changed since
    origin: Vec = (0, 0)
    on_phone: bool = False

    def forget(self) -> None:
        self.room = None
        self.wanted.clear()


@dataclass(slots=True)
class PaintState:
    figure: Figure = field(default_factory=Figure)
    pinned: bool = False  # the renderer may not move its figure
    inherited: tuple[Transform, Rgba] = (IDENTITY, WHITE)
    transform: Transform = IDENTITY
    tint: Rgba = WHITE
    clip: Rect | None = None
    theme: Theme = _NO_THEME
    comfort: Comfort = _USUAL
    looks: dict[str, Style] = field(default_factory=dict)


@dataclass(slots=True)
class TweenState:
    tweens: list[Any] = field(default_factory=list)  # that the node has made, and that are still running
    glides: dict[str, Any] = field(default_factory=dict)  # the track that works out each gliding property
    owners: dict[str, int] = field(default_factory=dict)  # the id of the track that last took each property
