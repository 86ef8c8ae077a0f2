"""What trees and grids share: rows of one height, of which only those in sight cost anything."""

from typing import ClassVar, NamedTuple

from cardwright.scene.core import prop, self_contained
from cardwright.scene.drawing.canvas import Canvas
from cardwright.scene.drawing.theme import Style
from cardwright.scene.events import InputEvent, KeyPressed, PointerMoved, PointerPressed, PointerReleased, Scrolled
from cardwright.scene.geometry import Rect, Vec, bounds
from cardwright.scene.node import Node
from cardwright.scene.signals import Signal


class Cell(NamedTuple):
    """What a row of a tree, or a cell of a grid, shows."""

    text: str = ""
    """Its words."""
    look: str = ""
    """A part of the node's style, such as "muted" or "problem"."""
    icon: str = ""
    """A picture before the words, in their colour."""
    picture: str = ""
    """A picture before the words, in its own colours."""
    swatch: str = ""
    """A colour before the words."""
    note: str = ""
    """Faint words at the far end."""
    tip: str = ""
    """Its tooltip."""


@self_contained(callbacks="press_row")
class RowList(Node):
    row_height: float = prop(26, "layout")
    """The height of each row."""
    scroll: float = prop(0)
    """How far it has been scrolled down."""
    row: int = prop(-1)
    """The index of the row that is selected, if it is not -1."""
    catches_pointer = focusable = shrinks = clip = True

    selected = Signal()
    """The signal that the player has selected something else."""
    activated = Signal()
    """The signal of a double click, or of Enter."""
    context_requested = Signal()
    """The signal of a right click. It gives the point."""

    BAR: ClassVar[float] = 11
    count = 0
    """How many rows it has."""
    hovered_row = -1
    _on_bar = False

    @property
    def body(self) -> Rect:
        """Where the rows are."""
        return self.rect.inset(self.look().padding)

    @property
    def overflow(self) -> float:
        return max(0, self.count * self.row_height - self.body.height)

    def row_rect(self, row: int) -> Rect:
        body = self.body
        top = body.y + row * self.row_height - min(self.scroll, self.overflow)
        return Rect(body.x, top, body.width - self.BAR * bool(self.overflow), self.row_height)

    def row_at(self, point: Vec) -> int:
        """The row at a point of the viewport, or -1."""
        local = self.to_local(point)
        row = int((local[1] - self.row_rect(0).y) // self.row_height)
        return row if self.body.contains(local) and row < self.count else -1

    def rows_in_sight(self) -> range:
        first = int(min(self.scroll, self.overflow) // self.row_height)
        return range(first, min(self.count, first + int(self.body.height // self.row_height) + 2))

    def scroll_to(self, row: int) -> None:
        self.tree.update_geometry()
        top = max(row, 0) * self.row_height
        self._scroll(min(top, max(self.scroll, top + self.row_height - self.body.height)))

    def choose(self, row: int) -> None:
        """Select a row, as the player does."""
        before, self.row = self.row, min(max(row, 0), self.count - 1)
        self.scroll_to(self.row)
        if self.row != before:
            self.selected.emit()

    def press_row(self, row: int, event: PointerPressed) -> None:
        self.choose(row)
        if event.repeat and event.button == "left":
            self.activated.emit()

    def measure(self, width: float) -> Vec:
        return min(width, 200), self.count * self.row_height

    def react(self, event: InputEvent) -> bool:
        if isinstance(event, Scrolled):
            self._scroll(self.scroll - event.notches[1] * 3 * self.row_height)
        elif isinstance(event, PointerPressed):
            self._press(event)
        elif isinstance(event, PointerMoved):
            self._follow(event)
        elif isinstance(event, PointerReleased):
            self._on_bar = False
        else:
            return isinstance(event, KeyPressed) and self.focused and self._key(event.key)
        return True

    def draw(self, canvas: Canvas) -> None:
        """A subclass then draws its rows, and the canvas keeps them within the body."""
        canvas.box(self.look(), self.rect)
        if self.overflow:
            canvas.box(self.look("thumb"), self._thumb())
        canvas.clip = bounds(self.transform, self.body._replace(width=self.row_rect(0).width)).overlap(canvas.clip)

    def draw_row(self, canvas: Canvas, row: int) -> None:
        state = "selected" if row == self.row else "hover" if self.hovered and row == self.hovered_row else ""
        if state:
            canvas.box(self.look(state), self.row_rect(row))

    def draw_cell(self, canvas: Canvas, cell: Cell, rect: Rect) -> None:
        style = self.look(cell.look or "cell")
        canvas.box(style, rect.grown(-1.5))
        room, side = rect.inset((6, 0, 6, 0)), self.row_height - (4 if cell.picture else 10)
        if cell.icon or cell.picture or cell.swatch:
            mark = Rect(room.x if cell.text else rect.center[0] - side / 2, rect.center[1] - side / 2, side, side)
            if cell.swatch:
                canvas.box(Style(fill=cell.swatch, border="#ffffff60", radius=3), mark)
            else:
                canvas.image(cell.icon or cell.picture, mark, style.color if cell.icon else "#ffffff")
            room = room.inset((side + 6, 0, 0, 0))
        canvas.text(cell.text[:200].replace("\n", " "), style, room)
        if cell.note and (spare := room.width - self.text_width(cell.text, style) - 10) > 24:
            canvas.text(cell.note, self.look("muted"), room.inset((room.width - spare, 0, 0, 0)), "end")

    def _press(self, event: PointerPressed) -> None:
        local, row = self.to_local(event.position), self.row_at(event.position)
        self._on_bar = bool(self.overflow) and local[0] > self.body.right - self.BAR and event.button == "left"
        if self._on_bar:
            self._drag_bar(local[1])
        elif row >= 0:
            self.press_row(row, event)
        if event.button == "right":
            self.context_requested.emit(event.position)

    def _follow(self, event: PointerMoved) -> None:
        if self._on_bar and self.tree.pointer.held is self:
            self._drag_bar(self.to_local(event.position)[1])
        elif (row := self.row_at(event.position)) != self.hovered_row:
            self.hovered_row = row
            self.invalidate()

    def _key(self, key: str) -> bool:
        page = int(self.body.height // self.row_height)
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -self.count, "end": self.count}
        if key in steps:
            self.choose(self.row + steps[key])
        elif key == "enter" and self.row >= 0:
            self.activated.emit()
        return key in steps or key == "enter"

    def _thumb(self) -> Rect:
        body = self.body
        length = min(body.height, max(28, body.height**2 / (body.height + self.overflow)))
        return Rect(body.right - 8, body.y + (body.height - length) * min(self.scroll / self.overflow, 1), 6, length)

    def _drag_bar(self, y: float) -> None:
        length = self._thumb().height
        self._scroll((y - self.body.y - length / 2) / max(self.body.height - length, 1) * self.overflow)

    def _scroll(self, to: float) -> None:
        self.scroll = round(min(max(to, 0), self.overflow))
