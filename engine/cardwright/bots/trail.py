"""What a search keeps between decisions until chance next falls: the line that it is on, and where it has been."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cardwright.rules.match import Match
from cardwright.rules.state import TABLE, Dice, Handles

_IDLE_LINES = 2


class _Start(NamedTuple):
    number: int  # of the line's first move
    position: int
    merit: float
    rest: Sequence[tuple[int, Any]]  # each later position, with the step from it


class Trail:
    """For one match. It is not saved, so a bot that is loaded in mid-line plans again from there."""

    def __init__(self) -> None:
        self._since: object = None
        self._starts: list[_Start] = []
        self._number = 0

    def arrive(self, match: Match, number: int) -> None:
        """Call it before each decision. What came after this move is forgotten, since it has been undone."""
        table = match.world.rows[TABLE]
        if (since := (match.to_move, table[Dice], table[Handles])) != self._since:
            self._since, self._starts = since, []
        while self._starts and self._starts[-1].number >= number:
            self._starts.pop()
        self._number = number

    def note(self, position: int, merit: float, rest: Sequence[tuple[int, Any]] = ()) -> None:
        self._starts.append(_Start(self._number, position, merit, rest))

    @property
    def next_step(self) -> tuple[int, Any] | None:
        """With the position that it expects."""
        if self._starts and (made := self._number - self._starts[-1].number) <= len(self._starts[-1].rest):
            return self._starts[-1].rest[made - 1]
        return None

    @property
    def visited(self) -> set[int]:
        return {position for start in self._starts for position in (start.position, *dict(start.rest))}

    def is_progress(self, merit: float) -> bool:
        return bool(self._starts) and all(merit > start.merit for start in self._starts)

    def is_idle(self, merit: float) -> bool:
        """Whether the last few lines, and one of this merit, are no better than an earlier one."""
        merits = [*(start.merit for start in self._starts), merit]
        return len(merits) - merits.index(max(merits)) > _IDLE_LINES
