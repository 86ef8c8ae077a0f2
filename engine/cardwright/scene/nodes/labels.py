"""Nodes that show text."""

from dataclasses import replace
from functools import lru_cache

from cardwright.scene.core import layout, prop, self_contained
from cardwright.scene.drawing import line_breaks
from cardwright.scene.drawing.canvas import ALIGNMENT, LINE_HEIGHT, Canvas, TextAlign
from cardwright.scene.drawing.comfort import enlarged
from cardwright.scene.drawing.theme import Color, FontSize, Style
from cardwright.scene.geometry import Rect, Vec
from cardwright.scene.node import Node

_MIRRORED: dict[TextAlign, TextAlign] = {"start": "end", "center": "center", "end": "start"}


@self_contained()
class Label(Node):
    """Shows text."""

    text: str = prop("", "layout")
    """The words to show."""
    wrap: bool = prop(False, "layout")
    """Whether long lines are broken to fit its width."""
    text_align: TextAlign = prop("start")
    """Where each line sits: start, center or end."""
    vertical_align: TextAlign = prop("center")
    """Where the lines sit from top to bottom."""
    font_size: FontSize = prop(0, "layout")
    """The size of the text; 0 takes the style's."""
    color: Color = prop("", holds="color")
    """The colour of the text; empty takes the style's."""

    _wrapped: tuple[object, list[str]] = (None, [])

    def measure(self, width: float) -> Vec:
        style, lines = self._style(), self._lines(width)
        widest = max(self.text_width(line, style) for line in lines)
        return min(widest, width), len(lines) * style.font_size * LINE_HEIGHT

    def draw(self, canvas: Canvas) -> None:
        style = self._style()
        canvas.box(style, self.rect)
        area, step = self.rect.inset(style.padding), style.font_size * LINE_HEIGHT
        lines = self._lines(area.width)
        top = area.y + (area.height - len(lines) * step) * ALIGNMENT[self.vertical_align]
        for number, line in enumerate(lines):
            align = _MIRRORED[self.text_align] if self.wrap and line_breaks.is_right_to_left(line) else self.text_align
            canvas.text(line, style, Rect(area.x, top + number * step, area.width, step), align, self.color)

    def _style(self) -> Style:
        scale = self.paint_state.comfort.text_scale
        return _sized(self.look(), self.font_size, scale) if self.font_size else self.look()

    def _lines(self, width: float) -> list[str]:
        paragraphs, style = self.text.split("\n"), self._style()
        if not self.wrap:
            return paragraphs

        def fits(line: str) -> bool:
            return self.text_width(line, style) <= width + 0.25

        if self._wrapped[0] != (key := (self.text, style, width)):
            self._wrapped = key, [line for paragraph in paragraphs for line in line_breaks.wrap(paragraph, fits)]
        return self._wrapped[1]


@self_contained()
class Tooltip(Label):
    """The tree shows one beside any node that has a `tooltip`, when it is hovered or has the keyboard's focus."""

    wrap = True

    def measure(self, width: float) -> Vec:
        return super().measure(min(width, 340))

    def explain(self, node: Node) -> None:
        """Show a node's `tooltip` beside that node."""
        self.text, self.visible = node.tooltip, True
        self.tree.update_geometry()
        self.position = beside(node.global_rect, layout.wanted(self, self.tree.size[0]), self.tree.size)


@lru_cache(maxsize=256)
def _sized(style: Style, font_size: float, scale: float) -> Style:
    return enlarged(replace(style, font_size=font_size), scale)


def beside(target: Rect, size: Vec, viewport: Vec, gap: float = 8) -> Vec:
    """Where a popup goes: under its target, or over it if there is no room, and always on screen."""
    y = target.bottom + gap if target.bottom + gap + size[1] <= viewport[1] - gap else target.y - gap - size[1]
    return max(gap, min(target.center[0] - size[0] / 2, viewport[0] - size[0] - gap)), max(gap, y)
