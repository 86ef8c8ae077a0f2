"""Competitive mode's scores: the ledger beside the hand, and the report between rounds."""

from collections.abc import Sequence

from cardwright import View
from cardwright.scene import GridBox, Label, Sprite
from prisoner_of_war.rules.terminal import totals
from prisoner_of_war.table.piles import ART

_ROUNDS_REPORTED = 4
_SEATS_NAMED = 4


class Scores(GridBox):
    _shown: object = None

    def show_totals(self, view: View, names: Sequence[str]) -> None:
        """With many seats, crests stand for the names, two to a line."""
        named = len(names) <= _SEATS_NAMED
        if rows := self._fresh(view):
            self.columns = 3 if named else 4
            for seat, points in enumerate(rows, 1):
                self._crest(seat)
                if named:
                    self.add_child(Label(text=names[seat - 1], style="ink", expand=1))
                total = self._total(points, rows)
                total.expand, total.text_align = (0, "end") if named else (1, "start")

    def show_rounds(self, view: View, names: Sequence[str]) -> None:
        if rows := self._fresh(view):
            rounds = range(len(rows[0]))[-_ROUNDS_REPORTED:]
            self.columns = len(rounds) + 3
            for heading in ("", "", *(f"Round {number + 1}" for number in rounds), "Total"):
                self.add_child(Label(text=heading, style="faded_ink", text_align="end"))
            for seat, points in enumerate(rows, 1):
                self._crest(seat)
                self.add_child(Label(text=names[seat - 1], style="ink", font_size=20, expand=1))
                for number in rounds:
                    self.add_child(Label(text=str(points[number]), style="ink", font_size=20, text_align="end"))
                self._total(points, rows).font_size = 22

    def _fresh(self, view: View) -> list[tuple[int, ...]]:
        """Each seat's points by round, with the grid emptied for them; or nothing, if they are shown already."""
        rows = [totals(view, seat) for seat in range(1, len(view.players) + 1)]
        if rows == self._shown:
            return []
        self._shown = rows
        self.clear()
        return rows

    def _crest(self, seat: int) -> None:
        self.add_child(Sprite(texture=f"{ART}crests/{seat}.svg", size=(22, 26)))

    def _total(self, points: tuple[int, ...], rows: list[tuple[int, ...]]) -> Label:
        leading = sum(points) == max(map(sum, rows)) > 0
        return self.add_child(Label(text=str(sum(points)), style="leader" if leading else "tally", text_align="end"))
