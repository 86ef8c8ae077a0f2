"""Two panes with a bar between them."""

from typing import Literal

from cardwright.scene.core import prop, self_contained
from cardwright.scene.core.layout import place
from cardwright.scene.drawing.canvas import Canvas
from cardwright.scene.events import InputEvent, PointerMoved
from cardwright.scene.geometry import Rect, Vec
from cardwright.scene.node import Node

_BAR, _LEAST = 6, 90


@self_contained()
class SplitBox(Node):
    """Places its two children side by side, with a bar that can be dragged between them."""

    split: float = prop(240, "layout")
    """The size of the pane that keeps its size."""
    keeps: Literal["first", "second"] = prop("first", "layout")
    """Which pane that is. The other has the rest."""
    vertical: bool = prop(False, "layout")
    """Whether one pane is above the other."""
    catches_pointer = True

    def measure(self, width: float) -> Vec:
        return 2 * _LEAST, 2 * _LEAST

    def arrange(self, area: Rect) -> None:
        panes, bar = self.shown_children, self._bar()
        first = area._replace(height=bar.y) if self.vertical else area._replace(width=bar.x)
        second = area.inset((0, bar.bottom, 0, 0) if self.vertical else (bar.right, 0, 0, 0))
        for pane, room in zip(panes, (first, second) if len(panes) > 1 else (area,), strict=False):
            place(pane, room)

    def react(self, event: InputEvent) -> bool:
        if isinstance(event, PointerMoved) and self.tree.pointer.held is self:
            at = self.to_local(event.position)[self.vertical]
            self.split = round((at if self.keeps == "first" else self.extent[self.vertical] - at) - _BAR / 2)
            return True
        return False

    def draw(self, canvas: Canvas) -> None:
        if len(self.shown_children) > 1:
            x, y = self._bar().center
            grip = Rect(x - 20, y - 1, 40, 2) if self.vertical else Rect(x - 1, y - 20, 2, 40)
            canvas.box(self.look("hover" if self.hovered else "grip"), grip)

    def _bar(self) -> Rect:
        room = self.extent[self.vertical] - _BAR
        kept = max(_LEAST, min(self.split, room - _LEAST))
        at = kept if self.keeps == "first" else room - kept
        return Rect(0, at, self.extent[0], _BAR) if self.vertical else Rect(at, 0, _BAR, self.extent[1])
