"""Common ways with zones."""

from collections.abc import Mapping

from cardwright.kit.turns import seats_from
from cardwright.protocol.events import Visibility
from cardwright.protocol.values import Card, Seat, Zone
from cardwright.protocol.zones import ZoneKind
from cardwright.rules.match import Match
from cardwright.rules.state import Place


def add_zones(match: Match, kind: ZoneKind, *names: Zone) -> None:
    """Add shared zones of one kind: `add_zones(match, "pile", "waste", "home")`."""
    for name in names:
        match.add_zone(name, kind=kind)


def add_seat_zones(match: Match, **zones: ZoneKind | Visibility) -> None:
    """Give each seat zones of its own: `hand="hand"` adds `hand_1`, `hand_2` and so on. Give a kind or a visibility."""
    for seat in match.seats:
        for name, sort in zones.items():
            if isinstance(sort, Visibility):
                match.add_zone(f"{name}_{seat}", sort, seat)
            else:
                match.add_zone(f"{name}_{seat}", owner=seat, kind=sort)


def add_deck(match: Match, zone: Zone, cards: Mapping[str, int]) -> list[Card]:
    """Add so many copies of each card, unshuffled. Each takes its title and its face from its row in `cards`."""
    return [match.add_card(zone, name) for name, copies in cards.items() for _ in range(copies)]


def hand(match: Match, seat: Seat) -> tuple[Card, ...]:
    """The cards in the zone `hand_1`, `hand_2` and so on."""
    return match.cards(f"hand_{seat}")


def deal_around(match: Match, source: Zone, target: str, count: int = 1) -> None:
    """Deal `count` cards to each seat's `target`, such as "hand": one at a time, from the seat whose turn it is."""
    for zone in [f"{target}_{seat}" for seat in seats_from(match, match.turn)] * count:
        match.deal(source, zone)


def gather(match: Match, zone: Zone) -> None:
    """Put every card of the match in a zone, and shuffle it. The deal doesn't depend on how the last was played."""
    if cards := [card for card, place in match.having(Place) if place.zone != zone]:
        for card in sorted((*cards, *match.cards(zone))):
            match.move(card, zone)
    match.shuffle(zone)


def reveal_all(match: Match, name: str) -> None:
    """Show everyone the cards in each seat's zone of this name, such as "hand"."""
    for seat in match.seats:
        for card in match.cards(f"{name}_{seat}"):
            match.turn_up(card)


def turn_over(match: Match, source: Zone, target: Zone) -> None:
    """Turn a whole pile over onto another zone, so that its bottom card ends on top."""
    match.deal(source, target, len(match.cards(source)))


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
        self._beside = {
            square: {self._at.get(place) for place in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))}
            for (x, y), square in self._at.items()
        }

    def neighbour(self, square: Zone, across: int, down: int) -> Zone | None:
        """None is off the board."""
        x, y = self._places[square]
        return self._at.get((x + across, y + down))

    def share_a_side(self, first: Zone, second: Zone) -> bool:
        """Whether two squares touch along an edge."""
        return second in self._beside[first]
