"""Nodes that lay out their children. Each also draws its style's box."""

import math
from collections.abc import Sequence
from itertools import accumulate, cycle
from typing import Annotated, ClassVar

from msgspec import Meta

from cardwright.scene.core import prop, self_contained
from cardwright.scene.core.layout import place, wanted
from cardwright.scene.drawing.canvas import ALIGNMENT, Canvas, TextAlign
from cardwright.scene.events import InputEvent, KeyPressed, PointerMoved, PointerPressed, Scrolled, is_action
from cardwright.scene.geometry import Rect, Vec
from cardwright.scene.node import Node
from cardwright.scene.nodes.visuals import Panel


def _shares(natural: Sequence[float], weights: Sequence[float], room: float) -> list[float]:
    """Sizes along an axis: those with no weight keep their own, and the rest share what is left."""
    total = sum(weights)
    if total <= 0 or math.isinf(room):
        return list(natural)
    spare = max(0, room - sum(size for size, weight in zip(natural, weights, strict=True) if not weight))
    return [spare * weight / total if weight else size for size, weight in zip(natural, weights, strict=True)]


def _fitted(children: Sequence[Node], natural: Sequence[float], room: float) -> list[float]:
    """Room to spare goes to those that expand, and what is lacking comes from those that shrink."""
    sizes = _shares(natural, [child.expand for child in children], room)
    if (lacking := sum(sizes) - room) <= 0.5:
        return sizes
    yielding = [size * child.shrinks for size, child in zip(sizes, children, strict=True)]
    share = min(1, lacking / (sum(yielding) or 1))
    return [size - part * share for size, part in zip(sizes, yielding, strict=True)]


def _aligned(child: Node, size: float, start: float, room: float, axis: int) -> Vec:
    """A child's start and length across a box. One with a size of its own is centred rather than stretched."""
    if child.align == "fill" and not child.size[axis]:
        return start, room
    return start + (room - size) * ALIGNMENT.get(child.align, 0.5), size


class _Box(Panel):
    gap: float = prop(8, "layout")
    """The room between children."""
    justify: TextAlign = prop("start", "layout")
    """Where the children sit when there is room to spare: start, center or end."""
    vertical: bool = prop(False, "layout")
    """Whether its children go one above another. A phone's layout may turn a row into a column."""

    def measure(self, width: float) -> Vec:
        children, gaps = self.shown_children, self._gaps(len(self.shown_children))
        widths = [width] * len(children) if self.vertical else self._widths(children, width)
        across, down = zip((0, 0), *map(wanted, children, widths), strict=True)
        return (max(across), sum(down) + gaps) if self.vertical else (sum(across) + gaps, max(down))

    def arrange(self, area: Rect) -> None:
        (self._arrange_column if self.vertical else self._arrange_row)(self.shown_children, area)

    def _gaps(self, count: int) -> float:
        return self.gap * max(count - 1, 0)

    def _starts(self, sizes: Sequence[float], start: float, room: float) -> list[float]:
        start += max(0, room - sum(sizes) - self._gaps(len(sizes))) * ALIGNMENT[self.justify]
        starts = []
        for size in sizes:
            starts.append(start)
            start += size + self.gap
        return starts

    def _widths(self, children: Sequence[Node], width: float) -> list[float]:
        return _fitted(children, [wanted(child, width)[0] for child in children], width - self._gaps(len(children)))

    def _arrange_column(self, children: Sequence[Node], area: Rect) -> None:
        sizes = [wanted(child, area.width) for child in children]
        heights = _fitted(children, [size[1] for size in sizes], area.height - self._gaps(len(children)))
        tops = self._starts(heights, area.y, area.height)
        for child, size, top, height in zip(children, sizes, tops, heights, strict=True):
            x, width = _aligned(child, size[0], area.x, area.width, 0)
            place(child, Rect(x, top, width, height))

    def _arrange_row(self, children: Sequence[Node], area: Rect) -> None:
        widths = self._widths(children, area.width)
        for child, left, width in zip(children, self._starts(widths, area.x, area.width), widths, strict=True):
            y, height = _aligned(child, wanted(child, width)[1], area.y, area.height, 1)
            place(child, Rect(left, y, width, height))


@self_contained()
class VBox(_Box):
    """Places its children one above another."""

    vertical = True


@self_contained()
class HBox(_Box):
    """Places its children side by side."""


@self_contained()
class FlowBox(HBox):
    """A row that wraps."""

    def _rows(self, width: float) -> list[tuple[list[Node], Vec]]:
        rows: list[tuple[list[Node], Vec]] = []
        for child in self.shown_children:
            across, down = wanted(child, width)
            if rows and rows[-1][1][0] + self.gap + across <= width + 0.5:
                row, size = rows.pop()
                rows.append(([*row, child], (size[0] + self.gap + across, max(size[1], down))))
            else:
                rows.append(([child], (across, down)))
        return rows

    def measure(self, width: float) -> Vec:
        if self.vertical:
            return super().measure(width)
        sizes = [size for _, size in self._rows(width)]
        return max((size[0] for size in sizes), default=0), sum(size[1] for size in sizes) + self._gaps(len(sizes))

    def arrange(self, area: Rect) -> None:
        if self.vertical:
            super().arrange(area)
            return
        top = area.y
        for row, (_, height) in self._rows(area.width):
            self._arrange_row(row, Rect(area.x, top, area.width, height))
            top += height + self.gap


@self_contained()
class GridBox(Panel):
    """Places its children in rows and columns."""

    columns: Annotated[int, Meta(ge=1, le=1000)] = prop(2, "layout")
    """How many children go in a row."""
    gap: Vec = prop((8, 8), "layout")
    """The room between columns, and between rows."""

    def _tracks(self, width: float) -> tuple[list[float], list[float], list[Vec]]:
        """The columns' widths, the rows' heights, and what each child wants in its column."""
        children, count = self.shown_children, self.columns
        wishes = [(wanted(child, width)[0], child.expand) for child in children]
        columns = [wishes[index::count] for index in range(min(count, len(children)))]
        natural, weights = ([max(wish[part] for wish in column) for column in columns] for part in (0, 1))
        widths = _shares(natural, weights, width - self.gap[0] * (len(columns) - 1))
        sizes = [wanted(child, share) for child, share in zip(children, cycle(widths))]
        rows = (sizes[index : index + count] for index in range(0, len(sizes), count))
        return widths, [max(size[1] for size in row) for row in rows], sizes

    def measure(self, width: float) -> Vec:
        widths, heights, _ = self._tracks(width)
        across, down = self.gap
        return sum(widths) + across * max(len(widths) - 1, 0), sum(heights) + down * max(len(heights) - 1, 0)

    def arrange(self, area: Rect) -> None:
        (widths, heights, sizes), (across, down) = self._tracks(area.width), self.gap
        lefts = list(accumulate((width + across for width in widths), initial=area.x))
        tops = list(accumulate((height + down for height in heights), initial=area.y))
        for index, (child, size) in enumerate(zip(self.shown_children, sizes, strict=True)):
            row, column = divmod(index, len(widths))
            x, width = _aligned(child, size[0], lefts[column], widths[column], 0)
            y, height = _aligned(child, size[1], tops[row], heights[row], 1)
            place(child, Rect(x, y, width, height))


@self_contained()
class ScrollBox(Panel):
    """Scrolls its children up and down: by wheel, finger or bar, by following the focus, and by keys if `focusable`."""

    scroll: float = prop(0, "layout")
    """How far it has been scrolled down."""
    max_height: float = prop(0, "layout")
    """If set, it is as tall as its content, up to this."""
    follow_end: bool = prop(False)
    """Whether it stays at the bottom as its content grows."""
    shrinks = True
    clip = True
    catches_pointer = True

    _BAR: ClassVar[float] = 16
    _overflow = 0.0

    def measure(self, width: float) -> Vec:
        across, down = super().measure(width)
        return across, min(down, self.max_height or down)

    def arrange(self, area: Rect) -> None:
        width, at_end = area.width, self.scroll >= self._overflow - 1
        if super().measure(width)[1] > area.height + 0.5:
            width -= self._BAR
        height = max(super().measure(width)[1], area.height)
        self._overflow = height - area.height
        self.scroll = self._overflow if self.follow_end and at_end else min(max(self.scroll, 0), self._overflow)
        for child in self.shown_children:
            place(child, Rect(area.x, area.y - self.scroll, width, height))

    def reveal(self, node: Node) -> None:
        """Scroll until a node inside is in view."""
        if node is not self:
            self.tree.update_geometry()
            inner, outer = node.global_rect.grown(12), self.global_rect
            self._scroll_by(min(inner.y - outer.y, max(0, inner.bottom - outer.bottom)))

    @property
    def overflows(self) -> bool:
        return self._overflow > 0.5

    def coast(self, distance: float) -> None:
        """Scroll on, as after a flick. It stops any coasting before it."""
        end = min(max(self.scroll + distance, 0), self._overflow)
        self.tween(paced=False).to("scroll", end, 0.7 if distance else 0)

    def react(self, event: InputEvent) -> bool:
        height = self.extent[1]
        if isinstance(event, Scrolled):
            return self._scroll_by(-event.notches[1] * 60)
        if isinstance(event, PointerPressed | PointerMoved) and self.tree.pointer.held is self:
            x, y = self.to_local(event.position)
            if isinstance(event, PointerPressed):
                self._on_bar = x > self.extent[0] - 2 * self._BAR
            length = self._thumb().height
            wanted_scroll = (y - length / 2) / max(height - length, 1) * self._overflow
            return self._on_bar and self._scroll_by(wanted_scroll - self.scroll)
        if isinstance(event, KeyPressed) and event.key in ("pageup", "pagedown"):
            return self._scroll_by(height * (0.85 if event.key == "pagedown" else -0.85))
        if self.focused and (is_action(event, "up") or is_action(event, "down")):
            return self._scroll_by(60 if is_action(event, "down") else -60)
        return False

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.overflows:
            thumb = self._thumb()
            canvas.box(self.look("track"), Rect(thumb.x, 4, thumb.width, self.extent[1] - 8))
            canvas.box(self.look("thumb"), thumb)

    def _thumb(self) -> Rect:
        width, height = self.extent[0], self.extent[1] - 8
        length = min(height, max(32, height * height / max(height + self._overflow, 1)))
        return Rect(width - 10, 4 + (height - length) * self.scroll / max(self._overflow, 1), 6, length)

    def _scroll_by(self, distance: float) -> bool:
        before, self.scroll = self.scroll, min(max(self.scroll + distance, 0), self._overflow)
        return self.scroll != before
