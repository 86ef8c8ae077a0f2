"""Common ways with zones."""

from cardwright.protocol.events import Visibility
from cardwright.protocol.values import Zone
from cardwright.rules.match import Match


def add_seat_zones(match: Match, **zones: Visibility) -> None:
    """`hand=Visibility.OWNER` gives seat 1 the zone `hand_1`, and so on."""
    for seat in match.seats:
        for name, visibility in zones.items():
            match.add_zone(f"{name}_{seat}", visibility, seat)


def reshuffle(match: Match, discard: Zone, draw: Zone, stream: str = "shuffle") -> None:
    """Shuffle a discard pile into a draw pile."""
    match.move_all(discard, draw)
    match.shuffle(draw, stream)


class Squares:
    """A board's zones, named by column and row: `Squares("abc", "123")` has a1 to c3."""

    def __init__(self, columns: str, rows: str) -> None:
        self._at = {(x, y): column + row for y, row in enumerate(rows) for x, column in enumerate(columns)}
        self._places = {square: place for place, square in self._at.items()}
        self.zones = tuple(self._places)  # in reading order

    def neighbour(self, square: Zone, across: int, down: int) -> Zone | None:
        """None is off the board."""
        x, y = self._places[square]
        return self._at.get((x + across, y + down))

    def share_a_side(self, first: Zone, second: Zone) -> bool:
        (x, y), (other_x, other_y) = self._places[first], self._places[second]
        return abs(x - other_x) + abs(y - other_y) == 1
