"""What the default table shows besides cards: who sits where, what they just did, and the game's numbers."""

import re
from collections.abc import Sequence
from itertools import groupby

from cardwright.scene import Canvas, Node, Rect, Vec, prop
from cardwright.table.nodes.controls import SeatArea
from cardwright.table.nodes.icons import pip_of

_ART = "res://cardwright/assets/"
_SAID = re.compile(r"Seat (\d+):? (.+)")
_PLATE_WIDTH, _UPRIGHT_PLATE_WIDTH = 184, 162
_LINE = 22
_MOVES_READ = 30


class SeatPlate(SeatArea):
    """A player's name and numbers. It can be picked, as that seat."""

    player: str = prop("")
    """The player's name. Beside a `Spread` that is `seated`, this and the rest are filled in."""
    face: str = prop("", holds="resource")
    """The player's picture, if any."""
    tags: str = prop("")
    """Words under the name, such as "Partner"."""
    lines: tuple[str, ...] = prop((), "layout")
    """The seat's numbers."""
    standing: str = prop("")
    """A part of its style: to_move or winner."""
    side: str = prop("")
    """In a game with teams: ours or theirs."""

    @property
    def _width(self) -> float:
        return _UPRIGHT_PLATE_WIDTH if self.tree.layout == "upright" else _PLATE_WIDTH

    def measure(self, width: float) -> Vec:
        return self._width, 54 + _LINE * len(self._rows()) + 4 * bool(self.lines)

    def draw(self, canvas: Canvas) -> None:
        canvas.box(self.look(self.standing), self.rect)
        disc, width = Rect(9, 9, 36, 36), self.extent[0]
        canvas.box(style := self.look(self.side or ("lit_disc" if self.standing else "disc")), disc)
        if self.standing == "winner":
            canvas.image(f"{_ART}icons/records.svg", disc.grown(-7), style.color)
        elif self.face:
            canvas.image(self.face, disc.grown(-2))
        else:
            canvas.text(str(self.seat), style, disc, "center")
        canvas.text(self.player, self.look(), Rect(53, 6 if self.tags else 16, width - 58, _LINE))
        canvas.text(self.tags, self.look("tag"), Rect(53, 26, width - 58, _LINE))
        for down, row in enumerate(self._rows()):
            for across, line in enumerate(row):
                share = (width - 20) / len(row)
                canvas.text(line, self.look("stat"), Rect(12 + share * across, 50 + _LINE * down, share, _LINE))
        if self.glow:
            super().draw(canvas)

    def _rows(self) -> list[tuple[str, ...]]:
        """Two to a row, if they are short."""
        step = 2 if all(self.text_width(line, self.look("stat")) < self._width / 2 - 14 for line in self.lines) else 1
        return [self.lines[index : index + step] for index in range(0, len(self.lines), step)]


class Medallion(Node):
    """A number or a word that belongs to the whole table."""

    caption: str = prop("", "layout")
    """What it is. Beside a `Spread` that is `seated`, it is given the value that has this caption."""
    value: str = prop("", "layout")
    """The number or the word."""
    small: bool = prop(False, "layout")
    """Whether it is one line."""

    def measure(self, width: float) -> Vec:
        if self.small:
            return min(self.text_width(self._words, self.look("pill")) + 30 + 24 * bool(pip_of(self.value)), width), 32
        words = (self.text_width(self.caption, self.look()), self.text_width(self.value, self.look("word")))
        return min(max(92, *words) + 32, width), 112

    def draw(self, canvas: Canvas) -> None:
        width = self.extent[0]
        if self.small:
            canvas.box(self.look("pill"), self.rect)
            canvas.text(self._words, self.look("pill"), self.rect.inset((15, 0, 10, 0)))
            if pip := pip_of(self.value):
                canvas.image(pip, Rect(width - 32, 7, 18, 18), _ink(self.value))
            return
        canvas.box(self.look(), self.rect)
        canvas.box(self.look("rim"), self.rect.grown(-4))
        canvas.text(self.caption, self.look(), Rect(8, 10, width - 16, _LINE), "center")
        if pip := pip_of(self.value):
            canvas.image(pip, Rect(width / 2 - 21, 35, 42, 42), _ink(self.value))
            canvas.text(self.value.capitalize(), self.look("word"), Rect(8, 80, width - 16, _LINE), "center")
        else:
            style = self.look("number" if len(self.value) <= 4 else "word")
            canvas.text(self.value, style, Rect(10, 34, width - 20, 62), "center")

    @property
    def _words(self) -> str:
        return ": ".join(filter(None, (self.caption, self.value)))


def _ink(suit: str) -> str:
    return "light_red" if suit in ("diamonds", "hearts") else "light_black"


def remarks(log: Sequence[Sequence[str]], viewer: int) -> dict[int, str]:
    """What each other seat last did, if the viewer hasn't answered it; under 0, the last move's other lines."""
    runs: dict[int, list[str]] = {0: [line for line in (log[-1] if log else ()) if not _SAID.fullmatch(line)]}
    said = [found for lines in log[-_MOVES_READ:] for line in lines if (found := _SAID.fullmatch(line))]
    for seat, run in groupby(reversed(said), lambda found: int(found[1])):
        if seat == viewer or seat in runs:
            break
        runs[seat] = [found[2][0].upper() + found[2][1:] for found in run][::-1]
    return {seat: " ".join(_counted(line, len([*same])) for line, same in groupby(run)) for seat, run in runs.items()}


def _counted(line: str, times: int) -> str:
    return line if times == 1 else f"{line.rstrip('.')} (×{times})."
