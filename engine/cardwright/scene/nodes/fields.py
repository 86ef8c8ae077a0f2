"""Controls that hold a value. Each emits `edited` when the player changes it, and not when code does."""

from itertools import accumulate
from typing import Annotated

from msgspec import Meta

from cardwright.scene.core import prop, self_contained
from cardwright.scene.drawing import line_breaks
from cardwright.scene.drawing.canvas import LINE_HEIGHT, Canvas, font_of
from cardwright.scene.events import InputEvent, KeyPressed, PointerMoved, PointerPressed, TextTyped, is_action
from cardwright.scene.geometry import Rect, Vec, bounds
from cardwright.scene.node import Node
from cardwright.scene.nodes.buttons import CLICK, ICONS
from cardwright.scene.signals import Signal
from cardwright.scene.viewport import TOUCH_SIZE


class _Control(Node):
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
class Slider(_Control):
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
class Choice(_Control):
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


class TextField(_Control):
    """One line of text. Typing replaces it when it has just been given the focus."""

    text: str = prop("")
    """What has been typed."""
    placeholder: str = prop("")
    """Words to show while it is empty."""
    max_length: int = prop(200)
    """The most characters that it takes."""

    submitted = Signal()
    """The signal that Enter was pressed in it."""
    _caret = 0
    _all_selected = False

    def prepare(self) -> None:
        self.focus_entered.connect(self._select_all)

    def react(self, event: InputEvent) -> bool:
        if not self.focused:
            return False
        self._caret = min(self._caret, len(self.text))
        self.invalidate()
        if isinstance(event, TextTyped):
            self._replace(self._caret, self._caret, line_breaks.typable(event.text))
        elif isinstance(event, PointerPressed):
            self._click(self.to_local(event.position)[0])
        elif isinstance(event, KeyPressed):
            return self._key(event.key)
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        style = self.look("focus" if self.focused else "hover" if self.hovered else "")
        canvas.box(style, self.rect)
        area = self.rect.inset(style.padding)
        if not self.text:
            canvas.text(self.placeholder, self.look("placeholder"), area)
        canvas.clip = bounds(self.transform, area.grown(2)).overlap(canvas.clip)
        line = area._replace(x=self._left(), width=self.text_width(self.text, style))
        if self.focused and self._all_selected:
            canvas.box(self.look("selection"), line)
        canvas.text(self.text, style, line)
        if self.focused:
            canvas.box(self.look("caret"), Rect(line.x + self._offset(self._caret), area.y + 2, 2, area.height - 4))
        canvas.clip = self.paint_state.clip

    def mirror(self, text: str, start: int, end: int) -> None:
        """Take the text and the selection of a field of the system's own, which has the typing."""
        self._all_selected = True
        self._replace(0, 0, line_breaks.typable(text))
        self._caret, self._all_selected = end, start == 0 < end == len(text)
        self.invalidate()

    def _select_all(self) -> None:
        self._caret, self._all_selected, self._just_focused = len(self.text), bool(self.text), True

    def _click(self, x: float) -> None:
        if not self._just_focused:
            left, offsets = self._left(), self._offsets()
            self._caret = min(self._stops(), key=lambda at: abs(left + offsets[at] - x))
            self._all_selected = False
        self._just_focused = False

    def _key(self, key: str) -> bool:
        caret, stops = self._caret, self._stops()
        before = max((stop for stop in stops if stop < caret), default=caret)
        after = min((stop for stop in stops if stop > caret), default=caret)
        left, right = (after, before) if line_breaks.is_right_to_left(self.text) else (before, after)
        carets = {"left": left, "right": right, "home": 0, "end": len(self.text)}
        if key in carets:
            self._caret, self._all_selected = carets[key], False
        elif key in ("backspace", "delete"):
            self._replace(*((before, caret) if key == "backspace" else (caret, after)), "")
        elif key == "ctrl+a":
            self._select_all()
        elif key == "enter":
            self.submitted.emit(self.text)
        else:  # letters are typing, not shortcuts
            return len(key.removeprefix("shift+")) == 1 or key == "space"
        return True

    def _replace(self, start: int, end: int, typed: str) -> None:
        if self._all_selected:
            start, end, self._all_selected = 0, len(self.text), False
        typed = line_breaks.shortened(typed, self.max_length - len(self.text) + end - start)
        text, self._caret = self.text[:start] + typed + self.text[end:], start + len(typed)
        if text != self.text:
            self.text = text
            self.edited.emit(text)

    def _stops(self) -> list[int]:
        """Where the caret may stand, which is never inside a character."""
        return list(accumulate(map(len, line_breaks.clusters(self.text)), initial=0))

    def _offsets(self) -> list[float]:
        style = self.look()
        return self.tree.metrics.carets(self.text, font_of(style, self.tree.resources), style.font_size)

    def _offset(self, index: int) -> float:
        return self._offsets()[min(index, len(self.text))]

    def _left(self) -> float:
        """Where the text starts: further left than the box, if that keeps the caret in view."""
        area = self.rect.inset(self.look().padding)
        return area.x - (max(0, self._offset(self._caret) - area.width + 2) if self.focused else 0)
