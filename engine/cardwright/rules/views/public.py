"""What a spectator knows, which is only what every seat does."""

from itertools import count
from typing import NoReturn

from cardwright.rules.board.world import MatchWorld
from cardwright.rules.state import Place


class Onlooker:
    """It has handles of its own, since a seat's would tell in what order that seat had seen the cards."""

    def __init__(self) -> None:
        self._handles, self._numbers = dict[int, int](), count(1)

    def handle(self, world: MatchWorld, card: int, place: Place) -> int:
        """0 for a card that is out of sight, which it then forgets."""
        if not all(world.shows(place, seat) for seat in range(1, len(place.handles) + 1)):
            self._handles.pop(card, None)
            return 0
        return self._handles.get(card) or self._handles.setdefault(card, next(self._numbers))


class SeatWasUsed(BaseException):
    """Not an Exception, so that no system catches it."""


class NoSeat:
    """Given to a fact in place of a seat. A fact that never uses it is the same for every seat, and so is public."""

    def _used(self, *_: object) -> NoReturn:
        raise SeatWasUsed

    __bool__ = __hash__ = __index__ = __repr__ = __format__ = __getattr__ = _used
    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = _used
