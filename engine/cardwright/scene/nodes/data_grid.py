"""Rows and columns of cells, like a spreadsheet's."""

from collections.abc import Callable, Sequence
from itertools import accumulate

from cardwright.scene.core import layout, prop, self_contained
from cardwright.scene.drawing.canvas import Canvas
from cardwright.scene.events import InputEvent, KeyPressed, PointerMoved, PointerPressed, PointerReleased, Scrolled
from cardwright.scene.geometry import Rect, Vec, bounds
from cardwright.scene.nodes.rows import Cell, RowList
from cardwright.scene.nodes.text_field import TextField
from cardwright.scene.signals import Signal


@self_contained()
class DataGrid(RowList):
    """A table of any length. It asks for each cell as that comes into sight. Its first column never scrolls away."""

    headers: tuple[str, ...] = prop((), "layout")
    """The words above the columns, if any."""
    widths: tuple[float, ...] = prop((), "layout")
    """Each column's width. Those of 0 share what is left."""
    column: int = prop(0)
    """The index of the column that is selected."""
    across: float = prop(0)
    """How far it has been scrolled sideways."""

    clicked = Signal()
    """The signal of a click on the selected cell."""
    edited = Signal()
    """A signal with `(row, column, text)`, when typing that `edit` began has changed a cell."""

    _editing: tuple[int, int, str] | None = None
    _on_lower_bar = False

    def prepare(self) -> None:
        self._cell: Callable[[int, int], Cell] = lambda *_: Cell()
        self.field = self.add_child(TextField("Field", visible=False, style="cell_field", max_length=20_000))
        self.field.submitted.connect(self.grab_focus)
        self.field.focus_exited.connect(self.finish)

    def fill(self, count: int, cell: Callable[[int, int], Cell]) -> None:
        """Show so many rows. `cell(row, column)` says what each cell shows."""
        self.count, self._cell, self.row = count, cell, min(self.row, count - 1)
        self.invalidate("layout")

    def edit(self, text: str) -> None:
        """Begin typing in the selected cell, which holds this text."""
        self._editing, self.field.text, self.field.visible = (self.row, self.column, text), text, True
        self.invalidate("layout")
        self.field.grab_focus()

    def finish(self) -> None:
        """End the typing, and keep what was typed."""
        editing, self._editing, self.field.visible = self._editing, None, False
        if self.field.focused:
            self.grab_focus()
        if editing and self.field.text != editing[2]:
            self.edited.emit(*editing[:2], self.field.text)

    @property
    def body(self) -> Rect:
        return super().body.inset((0, self.row_height * bool(self.headers), 0, self.BAR * bool(self._too_wide())))

    def cell_rect(self, row: int, column: int) -> Rect:
        """A cell's rectangle, in the grid's own coordinates."""
        edges = self._edges()
        return self.row_rect(row)._replace(
            x=edges[column] if column else self.body.x, width=edges[column + 1] - edges[column]
        )

    def choose_cell(self, row: int, column: int) -> None:
        """Select a cell and bring it into sight, as the player does."""
        before, self.column = (self.row, self.column), min(max(column, 0), len(self.widths) - 1)
        rect, room = (
            self.cell_rect(0, self.column),
            self.row_rect(0).inset((self.widths[0] * bool(self.column), 0, 0, 0)),
        )
        self._slide(self.across + min(rect.x - room.x, max(0, rect.right - room.right)))
        self.choose(row)
        if before[0] == self.row and before[1] != self.column:
            self.selected.emit()

    def press_row(self, row: int, event: PointerPressed) -> None:
        self.choose_cell(row, self._column_at(event.position))
        if event.button == "left":
            (self.activated if event.repeat else self.clicked).emit()

    def arrange(self, area: Rect) -> None:
        if self._editing:  # a narrow cell is no place to type in
            rect, room = self.cell_rect(*self._editing[:2]), self.row_rect(0)
            width = min(max(rect.width, self.text_width(self._editing[2], self.look()) + 40), room.width)
            layout.place(self.field, rect._replace(x=max(room.x, min(rect.x, room.right - width)), width=width))

    def react(self, event: InputEvent) -> bool:
        if isinstance(event, KeyPressed) and self._editing and event.key in ("escape", "tab", "up", "down"):
            self._editing = None if event.key == "escape" else self._editing
            self.finish()
        elif isinstance(event, Scrolled):
            self.finish()
            self._slide(self.across + event.notches[0] * 60)
        if isinstance(event, KeyPressed) and self.focused and event.key in ("left", "right", "tab", "escape"):
            self.choose_cell(self.row, self.column + {"left": -1, "escape": 0}.get(event.key, 1))
            return True
        if isinstance(event, PointerPressed | PointerReleased):
            low = self.to_local(event.position)[1] > self.body.bottom
            self._on_lower_bar = isinstance(event, PointerPressed) and low and self._too_wide() > 0
        if isinstance(event, PointerPressed | PointerMoved) and self._on_lower_bar and self.tree.pointer.held is self:
            length = self._lower_thumb().width
            self._slide((self.to_local(event.position)[0] - length / 2) / (self.extent[0] - length) * self._too_wide())
            return True
        if isinstance(event, PointerMoved):
            row = self.row_at(event.position)
            self.tooltip = self._cell(row, self._column_at(event.position)).tip if row >= 0 else ""
        return super().react(event)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        body, rows, inner = self.body, self.rows_in_sight(), canvas.clip
        for row in rows:
            if row % 2:
                canvas.box(self.look("stripe"), self.row_rect(row))
            self.draw_row(canvas, row)
        for column in range(len(self.widths)):
            top = self.cell_rect(0, column)
            strip = self.rect.inset((self.cell_rect(0, 0).right * bool(column), 0, 0, 0))
            if not top.overlap(strip._replace(y=top.y)).width:
                continue
            canvas.clip = bounds(self.transform, strip).overlap(self.paint_state.clip)
            if self.headers:
                self.draw_cell(canvas, Cell(self.headers[column], look="header"), top._replace(y=body.y - top.height))
            canvas.clip = canvas.clip.overlap(inner)
            for row in rows:
                self.draw_cell(canvas, self._cell(row, column), top._replace(y=top.y + row * top.height))
            if self.row >= 0 and column == self.column:
                canvas.box(self.look("cursor"), self.cell_rect(self.row, column))
        canvas.clip = self.paint_state.clip
        if self._too_wide():
            canvas.box(self.look("thumb"), self._lower_thumb())

    def _too_wide(self) -> float:
        return max(0, sum(self.widths) + self.BAR - super().body.width)

    def _edges(self) -> Sequence[float]:
        room = self.row_rect(0)
        share = max(0, room.width - sum(self.widths)) / max(self.widths.count(0), 1)
        start = room.x - min(self.across, self._too_wide())
        return list(accumulate((width or share for width in self.widths), initial=start))

    def _column_at(self, point: Vec) -> int:
        x = self.to_local(point)[0]
        return sum(edge <= x for edge in self._edges()[1:-1]) if x >= self.cell_rect(0, 0).right else 0

    def _lower_thumb(self) -> Rect:
        width, beyond = self.extent[0], self._too_wide()
        length = width * width / (width + beyond)
        return Rect((width - length) * min(self.across / beyond, 1), self.body.bottom + 3, length, 6)

    def _slide(self, to: float) -> None:
        self.across = round(min(max(to, 0), self._too_wide()))
