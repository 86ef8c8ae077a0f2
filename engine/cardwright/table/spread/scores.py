"""The score sheet: the last few rounds on the table, and all of them at a click."""

from cardwright.kit.showing import Rows
from cardwright.scene import Button, Canvas, GridBox, Label, Rect, Vec, prop

_ROUNDS_SHOWN = 2
_LINE, _FIRST, _COLUMN = 21, 62, 58


class ScorePad(Button):
    rows: Rows = prop((), "layout")  # the headings, each round, and the totals

    tooltip = "The whole score sheet"

    def measure(self, width: float) -> Vec:
        return _FIRST + _COLUMN * (len(self.rows[0]) - 1) - 16, _LINE * (_ROUNDS_SHOWN + 2) - 6

    def draw(self, canvas: Canvas) -> None:
        canvas.box(self.look(self.state), self.rect)
        heading, *rounds, total = self.rows
        lines = [heading, *rounds[-_ROUNDS_SHOWN:], *[()] * (_ROUNDS_SHOWN - len(rounds)), total]
        for down, row in enumerate(lines):
            style, y = self.look("row" if 0 < down < len(lines) - 1 else ""), 6 + _LINE * down
            if down in (1, len(lines) - 1):
                canvas.box(self.look("line"), Rect(8, y, self.extent[0] - 16, 1))
            for across, text in enumerate(row):
                x = _FIRST + _COLUMN * (across - 1) + 8 if across else 10
                canvas.text(text, style, Rect(x, y, _COLUMN, _LINE), "end" if across else "start")

    def activate(self) -> None:
        overlay = self.tree.instantiate("res://cardwright/scenes/score_sheet.toml", title="Score sheet")
        grid = overlay.get("%Scores", GridBox)
        grid.columns = len(self.rows[0])
        for row in self.rows:
            style = "strong" if row in (self.rows[0], self.rows[-1]) else ""
            for across, text in enumerate(row):
                grid.add_child(Label(text=text, style=style, expand=1, text_align="end" if across else "start"))
        self.tree.push_overlay(overlay)
