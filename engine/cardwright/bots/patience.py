"""When a bot gives up a solitaire that it is going round in."""

from collections import Counter

from cardwright.rules.match import Match
from cardwright.rules.state import TABLE, Handles

_IDLE_MOVES = 60
_REPEATS = 3


class Patience:
    """Progress is a card newly seen, or a new best score. Long after the last, positions start to be counted."""

    def __init__(self) -> None:
        self._seen: object = None
        self._best, self._idle = float("-inf"), 0
        self._positions = Counter[int]()

    def has_run_out(self, match: Match) -> bool:
        """Call it before each of the bot's moves."""
        if len(match.seats) > 1:
            return False
        if (seen := match.get(TABLE, Handles)) != self._seen:
            self._seen, self._idle = seen, 0
        self._idle += 1
        if self._idle < _IDLE_MOVES:
            return False
        with match.guarded():
            score = match.score(1)
        if score > self._best or self._idle == _IDLE_MOVES:
            self._best = max(score, self._best)
            self._positions.clear()
        position = hash(tuple(frozenset(row.values()) for row in match.world.rows.values()))
        self._positions[position] += 1
        return self._positions[position] >= _REPEATS
