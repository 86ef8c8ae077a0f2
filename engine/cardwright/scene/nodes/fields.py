"""Controls that hold a value. Each emits `edited` when the player changes it, and not when code does."""

from typing import Annotated

from msgspec import Meta

from cardwright.scene.core import prop, self_contained
from cardwright.scene.drawing.canvas import LINE_HEIGHT, Canvas
from cardwright.scene.events import InputEvent, PointerMoved, PointerPressed, is_action
from cardwright.scene.geometry import Rect, Vec
from cardwright.scene.node import Node
from cardwright.scene.nodes.buttons import CLICK, ICONS
from cardwright.scene.signals import Signal
from cardwright.scene.viewport import TOUCH_SIZE


class Control(Node):
    catches_pointer = True
    focusable = True
    touch_size = TOUCH_SIZE

    edited = Signal()
    """The signal that the player has changed it. It gives the new value."""

    def measure(self, width: float) -> Vec:
        return min(width, 180), self.look().font_size * LINE_HEIGHT

    def _key_step(self, event: InputEvent) -> int:
        return is_action(event, "right") - is_action(event, "left") if self.focused else 0


@self_contained()
class Slider(Control):
    """A knob that is dragged along a track to choose a number."""

    value: float = prop(0)
    """The number chosen."""
    minimum: float = prop(0)
    """The number at the left end."""
    maximum: float = prop(1)
    """The number at the right end."""
    step: Annotated[float, Meta(gt=0)] = prop(0.1)
    """The difference between one number and the next."""

    def react(self, event: InputEvent) -> bool:
        if isinstance(event, PointerPressed | PointerMoved) and self.tree.pointer.held is self:
            track = self._track()
            share = (self.to_local(event.position)[0] - track.x) / max(track.width, 1)
            value = self.minimum + share * (self.maximum - self.minimum)
        elif direction := self._key_step(event):
            value = self.value + direction * self.step
        else:
            return False
        self.choose(value)
        return True

    def choose(self, value: float) -> None:
        """As the player does."""
        value = round(self.minimum + round((value - self.minimum) / self.step) * self.step, 9)
        if (value := min(max(value, self.minimum), self.maximum)) != self.value:
            self.value = value
            self.edited.emit(value)

    def draw(self, canvas: Canvas) -> None:
        track, span = self._track(), self.maximum - self.minimum
        filled = track.width * min(max((self.value - self.minimum) / span, 0), 1) if span > 0 else 0
        canvas.box(self.look("track"), track)
        canvas.box(self.look("bar"), track._replace(width=filled))
        canvas.box(self.look("knob"), Rect(track.x + filled - 11, track.center[1] - 11, 22, 22))

    def _track(self) -> Rect:
        return Rect(12, self.extent[1] / 2 - 4, self.extent[0] - 24, 8)


@self_contained()
class Choice(Control):
    """One of several items, stepped through with its arrows or the arrow keys."""

    items: tuple[str, ...] = prop((), "layout")
    """The words to choose among."""
    selected: int = prop(0)
    """The index of the one that is chosen."""

    def measure(self, width: float) -> Vec:
        widest = max((self.text_width(item, self.look()) for item in self.items), default=0)
        return min(width, widest + 64), super().measure(width)[1]

    def react(self, event: InputEvent) -> bool:
        if isinstance(event, PointerPressed) and event.button == "left":
            direction = -1 if self.to_local(event.position)[0] < self.extent[0] / 3 else 1
        else:
            direction = self._key_step(event) or (self.focused and is_action(event, "accept"))
        if direction and len(self.items) > 1:
            self.choose((self.selected + direction) % len(self.items))
        return bool(direction)

    def choose(self, index: int) -> None:
        """As the player does."""
        self.selected = index
        self.tree.play_sound(CLICK)
        self.edited.emit(index)

    def draw(self, canvas: Canvas) -> None:
        style = self.look("hover" if self.hovered else "")
        canvas.box(style, self.rect)
        area = self.rect.inset(style.padding)
        for icon, x in (("left", area.x), ("right", area.right - 18)):
            canvas.image(f"{ICONS}{icon}.svg", Rect(x, area.center[1] - 9, 18, 18), self.look("arrow").color)
        if 0 <= self.selected < len(self.items):
            canvas.text(self.items[self.selected], style, area.inset((22, 0, 22, 0)), "center")
