"""Nodes through which moves are made."""

from functools import partial
from typing import TYPE_CHECKING

from cardwright.protocol.views import Offer
from cardwright.scene.buttons import Button
from cardwright.scene.canvas import Canvas
from cardwright.scene.containment import self_contained
from cardwright.scene.events import InputEvent, is_action
from cardwright.scene.geometry import Rect, Vec
from cardwright.scene.node import Node
from cardwright.scene.properties import prop

if TYPE_CHECKING:
    from cardwright.table.table import Table


def table_of(node: Node) -> "Table":
    from cardwright.table.table import Table

    return node.above(Table)


@self_contained
class MoveButton(Button):
    """Plays the move whose text is `move`. While that is refused it is dimmed, and a press says why."""

    move: str = prop("")
    note: str = prop("", "layout")  # what the move would do, at the right
    warning: bool = prop(False)
    sound = ""

    offer: Offer | None = None

    @property
    def state(self) -> str:
        return "disabled" if self.offer is None or self.offer.reason else super().state

    def react(self, event: InputEvent) -> bool:
        if self.focused and is_action(event, "accept") and table_of(self)._picker.focus_misleads:
            return True  # the key only shows where the focus is
        return super().react(event)

    def activate(self) -> None:
        super().activate()
        table = table_of(self)
        if offer := table._accept(self.move):
            table._playback.hurry(partial(table._choose, offer))

    def measure(self, width: float) -> Vec:
        across, down = super().measure(width)
        return across + (18 + self.text_width(self.note, self.look("note")) if self.note else 0), down

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        canvas.text(
            self.note, self.look("warning" if self.warning else "note"), self.rect.inset(self.look().padding), "end"
        )


@self_contained
class SeatArea(Node):
    """Stands for a seat in a move. A click or a drop anywhere in it, on its cards too, picks that seat."""

    seat: int = prop(0)
    glow: str = prop("")
    catches_pointer = True

    def draw(self, canvas: Canvas) -> None:
        canvas.box(self.look(self.glow), self.rect)


@self_contained
class DropTarget(Node):
    """Plays one of the moves in `accepts`, by verb, when its card is dropped here."""

    accepts: tuple[str, ...] = prop(())
    glow: str = prop("")
    note: str = prop("")
    z = 60

    def contains(self, point: Vec) -> bool:
        return super().contains(point) or (bool(self.glow) and self._tag().contains(self.to_local(point)))

    def draw(self, canvas: Canvas) -> None:
        if self.glow:
            canvas.box(self.look(self.glow), self.rect)
            canvas.box(self.look("note"), self._tag())
            canvas.text(self.note, self.look("note"), self._tag(), "center")

    def _tag(self) -> Rect:
        width = self.text_width(self.note, self.look("note")) + 28
        return Rect(self.rect.center[0] - width / 2, self.extent[1] - 17, width, 34)
