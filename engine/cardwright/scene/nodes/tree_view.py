"""A list whose items can hold others."""

import math
from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from cardwright.scene.core import prop, self_contained
from cardwright.scene.drawing.canvas import Canvas
from cardwright.scene.events import InputEvent, Interrupted, KeyPressed, PointerMoved, PointerPressed, PointerReleased
from cardwright.scene.geometry import Rect, Vec
from cardwright.scene.nodes.buttons import ICONS
from cardwright.scene.nodes.rows import Cell, RowList
from cardwright.scene.signals import Signal

_INDENT = 14


class TreeItem(NamedTuple):
    """An item holds the deeper ones that follow it."""

    key: Hashable
    """What tells it from the others."""
    cell: Cell
    """What it shows."""
    depth: int = 0
    """How many items it lies within."""


@self_contained()
class TreeView(RowList):
    """Shows items as a list, or as a tree that folds."""

    draggable: bool = prop(False)
    """Whether an item can be dragged onto another."""

    dropped = Signal()
    """A signal with `(key, onto, place)`, where the place is "before", "inside" or "after"."""

    def __init__(self, name: str = "", **properties: Any) -> None:
        super().__init__(name, **properties)
        self.folded: set[Hashable] = set()
        self.items: Sequence[TreeItem] = ()  # those that aren't folded away
        self._all: Sequence[TreeItem] = ()
        self._holders: set[Hashable] = set()
        self._pressed_at: Vec | None = None
        self._drop: tuple[int, str] | None = None

    @property
    def key(self) -> Any:
        """That of the selected item, or None."""
        return self.items[self.row].key if 0 <= self.row < self.count else None

    def fill(self, items: Sequence[TreeItem]) -> None:
        """Show these. What was selected or folded stays so."""
        key, self._all, shown, hidden_below = self.key, items, [], math.inf
        self._holders = {item.key for item, after in pairwise(items) if after.depth > item.depth}
        for item in items:
            if item.depth <= hidden_below:
                shown.append(item)
                hidden_below = item.depth if item.key in self.folded else math.inf
        self.items, self.count = shown, len(shown)
        self.row = self._row_of(key)
        self.invalidate("layout")

    def select(self, key: Hashable) -> None:
        """Select an item and bring it into sight, with no signal."""
        index = next((index for index, item in enumerate(self._all) if item.key == key), 0)
        depth = self._all[index].depth if self._all else 0
        for item in reversed(self._all[:index]):
            if item.depth < depth:
                depth = item.depth
                self.folded.discard(item.key)
        self.fill(self._all)
        self.row = self._row_of(key)
        if self.row >= 0:
            self.scroll_to(self.row)

    def press_row(self, row: int, event: PointerPressed) -> None:
        item = self.items[row]
        on_arrow = self.to_local(event.position)[0] < self._cell_rect(row).x + 4
        if item.key in self._holders and event.button == "left" and (on_arrow or event.repeat):
            self._fold(item.key, item.key not in self.folded)
        else:
            self._pressed_at = event.position if self.draggable and event.button == "left" else None
            super().press_row(row, event)

    def react(self, event: InputEvent) -> bool:
        if isinstance(event, PointerMoved):
            row = self.row_at(event.position)
            self.tooltip = self.items[row].cell.tip if row >= 0 else ""
            if self._pressed_at and math.dist(self._pressed_at, event.position) > 6:
                self._aim(row, event.position)
        elif isinstance(event, PointerReleased | Interrupted):
            drop, self._drop, self._pressed_at = self._drop, None, None
            self.invalidate()
            if drop and isinstance(event, PointerReleased):
                self.dropped.emit(self.key, self.items[drop[0]].key, drop[1])
        elif isinstance(event, KeyPressed) and self.focused and event.key in ("left", "right"):
            self._fold(self.key, event.key == "left")
            return True
        return super().react(event)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        for row in self.rows_in_sight():
            item, rect = self.items[row], self._cell_rect(row)
            self.draw_row(canvas, row)
            self.draw_cell(canvas, item.cell, rect)
            if item.key in self._holders:
                arrow = f"{ICONS}{'right' if item.key in self.folded else 'down'}.svg"
                canvas.image(arrow, Rect(rect.x - 10, rect.center[1] - 6, 12, 12), self.look("muted").color)
        if self._drop:
            rect, place = self._cell_rect(self._drop[0]), self._drop[1]
            line = rect._replace(y=(rect.y if place == "before" else rect.bottom) - 1, height=2)
            canvas.box(self.look("drop"), rect if place == "inside" else line)
        canvas.clip = self.paint_state.clip

    def _aim(self, row: int, point: Vec) -> None:
        share = (self.to_local(point)[1] - self.row_rect(row).y) / self.row_height
        place = "before" if share < 0.27 else "after" if share > 0.73 else "inside"
        self._drop = None if row in (-1, self.row) else (row, place)
        self.invalidate()

    def _cell_rect(self, row: int) -> Rect:
        return self.row_rect(row).inset((_INDENT * (self.items[row].depth + bool(self._holders)), 0, 0, 0))

    def _row_of(self, key: Hashable) -> int:
        return next((row for row, item in enumerate(self.items) if item.key == key), -1)

    def _fold(self, key: Hashable, folded: bool) -> None:
        (self.folded.add if folded else self.folded.discard)(key)
        self.fill(self._all)
