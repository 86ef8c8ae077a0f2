"""Nodes through which moves are made."""

from cardwright.protocol.views import Offer
from cardwright.scene import Button, Canvas, InputEvent, Node, Rect, Vec, is_action, prop
from cardwright.scene.core import self_contained
from cardwright.table.base import table_of


@self_contained()
class MoveButton(Button):
    """Plays the move whose text is `move`. While that is refused it is dimmed, and a press says why."""

    move: str = prop("")
    """The move's text, such as "draw"."""
    note: str = prop("", "layout")
    """What the move would do, shown at the right."""
    warning: bool = prop(False)
    """Whether the note is shown as a warning."""
    sound = ""

    offer: Offer | None = None
    """The move as it is offered now, or None."""

    @property
    def state(self) -> str:
        return "disabled" if self.offer is None or self.offer.reason else super().state

    def react(self, event: InputEvent) -> bool:
        if self.focused and is_action(event, "accept") and table_of(self).focus_misleads:
            return True  # the key only shows where the focus is
        return super().react(event)

    def activate(self) -> None:
        super().activate()
        table_of(self).submit(self.move)

    def measure(self, width: float) -> Vec:
        across, down = super().measure(width)
        return across + (18 + self.text_width(self.note, self.look("note")) if self.note else 0), down

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        style = self.look("warning" if self.warning else "note")
        canvas.text(self.note, style, self.rect.inset(self.look().padding), "end")


@self_contained()
class SeatArea(Node):
    """Stands for a seat in a move. A click or a drop anywhere in it, on its cards too, picks that seat."""

    seat: int = prop(0)
    """The seat that it stands for."""
    glow: str = prop("")
    """The part of its style that it is lit with. The table sets it."""
    catches_pointer = True

    def draw(self, canvas: Canvas) -> None:
        canvas.box(self.look(self.glow), self.rect)


@self_contained()
class DropTarget(Node):
    """Plays one of the moves in `accepts`, by verb, when its card is dropped here."""

    accepts: tuple[str, ...] = prop(())
    """The verbs of the moves that it plays."""
    glow: str = prop("")
    """The part of its style that it is lit with. The table sets it."""
    note: str = prop("")
    """What the move would do. The table sets it."""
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
