"""What the default table shows besides cards: who sits where, what they just did, and the game's numbers."""

import re
from collections.abc import Sequence
from itertools import groupby

from cardwright.kit import SUIT_NAMES
from cardwright.scene import Canvas, Node, Rect, Vec, prop

_ART = "res://cardwright/assets/"
_SUITS = {name: suit for suit, name in SUIT_NAMES.items()}
_SAID = re.compile(r"Seat (\d+):? (.+)")
_LINE = 22
_MOVES_READ = 30


class SeatPlate(Node):
    """A player's name and stats."""

    seat: int = prop(1)
    player: str = prop("")
    lines: tuple[str, ...] = prop((), "layout")
    standing: str = prop("")  # a part of its style: to_move or winner

    def measure(self, width: float) -> Vec:
        return 132, 78 + _LINE * len(self.lines)

    def draw(self, canvas: Canvas) -> None:
        canvas.box(self.look(self.standing), self.rect)
        disc, (width, _) = Rect(self.extent[0] / 2 - 19, 9, 38, 38), self.extent
        canvas.box(style := self.look("lit_disc" if self.standing else "disc"), disc)
        if self.standing == "winner":
            canvas.image(f"{_ART}icons/records.svg", disc.grown(-7), style.color)
        else:
            canvas.text(str(self.seat), style, disc, "center")
        canvas.text(self.player, self.look(), Rect(4, 49, width - 8, _LINE), "center")
        for number, line in enumerate(self.lines):
            canvas.text(line, self.look("stat"), Rect(4, 71 + _LINE * number, width - 8, _LINE), "center")


class Medallion(Node):
    """A number or a word that belongs to the whole table."""

    caption: str = prop("", "layout")
    value: str = prop("", "layout")

    def measure(self, width: float) -> Vec:
        words = (self.text_width(self.caption, self.look()), self.text_width(self.value, self.look("word")))
        return min(max(92, *words) + 32, width), 112

    def draw(self, canvas: Canvas) -> None:
        width = self.extent[0]
        canvas.box(self.look(), self.rect)
        canvas.box(self.look("rim"), self.rect.grown(-4))
        canvas.text(self.caption, self.look(), Rect(8, 10, width - 16, _LINE), "center")
        if pip := pip_of(self.value):
            ink = "light_red" if _SUITS[self.value] in "DH" else "light_black"
            canvas.image(pip, Rect(width / 2 - 21, 35, 42, 42), ink)
            canvas.text(self.value.capitalize(), self.look("word"), Rect(8, 80, width - 16, _LINE), "center")
        else:
            style = self.look("number" if len(self.value) <= 4 else "word")
            canvas.text(self.value, style, Rect(10, 34, width - 20, 62), "center")


def pip_of(word: object) -> str:
    """The picture of the suit that `word` names, if it names one."""
    return f"{_ART}suits/{_SUITS[word]}.svg" if word in _SUITS else ""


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
