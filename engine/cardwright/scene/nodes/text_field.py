"""A line of text that can be typed in."""

import re
from itertools import accumulate

from cardwright.scene.core import prop, self_contained
from cardwright.scene.drawing import line_breaks
from cardwright.scene.drawing.canvas import Canvas, font_of
from cardwright.scene.events import InputEvent, KeyPressed, PointerMoved, PointerPressed, TextTyped
from cardwright.scene.geometry import Rect, bounds
from cardwright.scene.nodes.fields import Control
from cardwright.scene.signals import Signal


@self_contained()
class TextField(Control):
    """One line of text, with a selection, the clipboard and undo. All of it is selected as it takes the focus."""

    text: str = prop("")
    """What has been typed."""
    placeholder: str = prop("")
    """Words to show while it is empty."""
    max_length: int = prop(200)
    """The most characters that it takes."""

    submitted = Signal()
    """The signal that Enter was pressed in it."""
    _caret = _mark = 0  # the selection lies between them
    _shift = 0.0  # how far the text has been scrolled, to keep the caret in view
    _just_focused = _selecting = False

    def prepare(self) -> None:
        self._past: list[str] = []
        self._undone: list[str] = []
        self.focus_entered.connect(self._begin)

    @property
    def selection(self) -> tuple[int, int]:
        """Where the selected text starts and ends."""
        start, end = sorted(min(index, len(self.text)) for index in (self._mark, self._caret))
        return start, end

    def select(self, start: int, end: int) -> None:
        """The caret goes to `end`."""
        self._mark, self._caret, self._just_focused = start, end, False
        self.invalidate()

    def react(self, event: InputEvent) -> bool:
        if not self.focused:
            return False
        self._mark, self._caret = min(self._mark, len(self.text)), min(self._caret, len(self.text))
        if isinstance(event, TextTyped):
            self._replace(*self.selection, line_breaks.typable(event.text))
        elif isinstance(event, PointerPressed):
            self._press(event)
        elif isinstance(event, PointerMoved) and self._selecting and self.tree.pointer.held is self:
            self.select(self._mark, self._index_at(event))
        else:
            return isinstance(event, KeyPressed) and self._key(event.key)
        return True

    def draw(self, canvas: Canvas) -> None:
        style = self.look("focus" if self.focused else "hover" if self.hovered else "")
        canvas.box(style, self.rect)
        area, offsets = self.rect.inset(style.padding), self._offsets() if self.focused else [0.0]
        if not self.text:
            canvas.text(self.placeholder, self.look("placeholder"), area)
        caret, width = offsets[min(self._caret, len(offsets) - 1)], self.text_width(self.text, style)
        self._shift = max(0, min(max(self._shift, caret - area.width + 2), caret, width - area.width + 2))
        line = area._replace(x=area.x - self._shift, width=width)
        canvas.clip = bounds(self.transform, area.grown(2)).overlap(canvas.clip)
        if self.focused:
            left, right = sorted(offsets[index] for index in self.selection)
            canvas.box(self.look("selection"), line._replace(x=line.x + left, width=right - left))
        canvas.text(self.text, style, line)
        if self.focused:
            canvas.box(self.look("caret"), Rect(line.x + caret, area.y + 2, 2, area.height - 4))
        canvas.clip = self.paint_state.clip

    def mirror(self, text: str, start: int, end: int) -> None:
        """Take the text and the selection of a field of the system's own, which has the typing."""
        self._replace(0, len(self.text), line_breaks.typable(text))
        self.select(start, end)

    def _begin(self) -> None:
        self.select(0, len(self.text))
        self._just_focused, self._past, self._undone = True, [], []

    def _press(self, event: PointerPressed) -> None:
        at, self._selecting = self._index_at(event), not (self._just_focused or event.repeat)
        if self._just_focused:
            self._just_focused = False
        elif event.repeat:
            words = (word.span() for word in re.finditer(r"\w+", self.text))
            self.select(*next((span for span in words if span[0] <= at <= span[1]), (0, len(self.text))))
        else:
            self.select(at, at)

    def _key(self, key: str) -> bool:
        *held, name = key.split("+")
        start, end = self.selection
        before, after = self._neighbours(by_word="ctrl" in held or "alt" in held)
        if start < end and "shift" not in held:
            before, after = start, end
        left, right = (after, before) if line_breaks.is_right_to_left(self.text) else (before, after)
        if name in (carets := {"left": left, "right": right, "home": 0, "end": len(self.text)}):
            self.select(self._mark if "shift" in held else carets[name], carets[name])
        elif name in ("backspace", "delete"):
            alone = (before, end) if name == "backspace" else (start, after)
            self._replace(*((start, end) if start < end else alone), "")
        elif key == "ctrl+a":
            self.select(0, len(self.text))
        elif key in ("ctrl+c", "ctrl+x") and start < end:
            self.tree.copied.emit(self.text[start:end])
            if key == "ctrl+x":
                self._replace(start, end, "")
        elif key == "ctrl+z":
            return self._go_back(self._past, self._undone)
        elif key in ("ctrl+y", "ctrl+shift+z"):
            return self._go_back(self._undone, self._past)
        elif key == "enter":
            self.submitted.emit(self.text)
        else:  # letters are typing, not shortcuts
            return held in ([], ["shift"]) and (len(name) == 1 or name == "space")
        return True

    def _go_back(self, texts: list[str], others: list[str]) -> bool:
        if not texts:
            return False
        others.append(self.text)
        self.text = texts.pop()
        self.select(len(self.text), len(self.text))
        self.edited.emit(self.text)
        return True

    def _replace(self, start: int, end: int, typed: str) -> None:
        typed = line_breaks.shortened(typed, self.max_length - len(self.text) + end - start)
        text = self.text[:start] + typed + self.text[end:]
        self.select(start + len(typed), start + len(typed))
        if text != self.text:
            self._past, self._undone, self.text = [*self._past[-99:], self.text], [], text
            self.edited.emit(text)

    def _neighbours(self, *, by_word: bool) -> tuple[int, int]:
        """Where the caret would stand after a step back, and after a step on."""
        words = [0, *(word.start() for word in re.finditer(r"\w+", self.text)), len(self.text)]
        stops, caret = [stop for stop in self._stops() if not by_word or stop in words], self._caret
        return max((s for s in stops if s < caret), default=caret), min((s for s in stops if s > caret), default=caret)

    def _index_at(self, event: PointerPressed | PointerMoved) -> int:
        x, offsets = self.to_local(event.position)[0] - self.look().padding[0] + self._shift, self._offsets()
        return min(self._stops(), key=lambda at: abs(offsets[at] - x))

    def _stops(self) -> list[int]:
        """Where the caret may stand, which is never inside a character."""
        return list(accumulate(map(len, line_breaks.clusters(self.text)), initial=0))

    def _offsets(self) -> list[float]:
        style = self.look()
        return self.tree.metrics.carets(self.text, font_of(style, self.tree.resources), style.font_size)
