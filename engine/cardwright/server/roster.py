"""Who sits where in a room, and how far it has come."""

import unicodedata
from dataclasses import dataclass

from cardwright.errors import Refused, as_id
from cardwright.protocol.messages import HUMAN
from cardwright.protocol.rooms import NAME_LENGTH
from cardwright.server import events

_JOINERS = "\u200c\u200d"  # which some scripts and emoji need


@dataclass(slots=True)
class Place:
    player: str
    name: str = ""
    token: str = ""
    since: int = 0  # the event at which the person sat down
    wants_more: bool = False

    @property
    def is_free(self) -> bool:
        return self.player == HUMAN and not self.token


class Roster:
    def __init__(self, opened: events.Opened) -> None:
        self.opened, self.places = opened, [Place(player) for player in opened.players]
        self.count, self.match, self.seed = 1, 0, 0  # of events; of matches; the last one's
        self.moved_at = 0.0
        self.sealed: dict[int, str] = {}
        self.receipts: set[tuple[int, str]] = set()
        self.farewells: dict[str, str] = {}  # for each token that has died

    def take(self, event: events.Event, time: float) -> None:
        self.count += 1
        match event:
            case events.Moved(seat, _, receipt):
                self.moved_at = time
                self.sealed.pop(seat, None)
                self.receipts.add((seat, receipt))
            case events.Sealed(seat, text, receipt):
                self.sealed[seat] = text
                self.receipts.add((seat, receipt))
            case events.Sat(seat, token, name):
                self.places[seat - 1] = Place(HUMAN, name, token, self.count)
                self.moved_at = time
            case events.Filled(seat, player, by_choice):
                if token := self.places[seat - 1].token:
                    self.farewells[token] = "You have left this room." if by_choice else "Your seat has been given up."
                self.places[seat - 1] = Place(player)
            case events.Swapped(first, second):
                self.places[first - 1], self.places[second - 1] = self.places[second - 1], self.places[first - 1]
            case events.AskedForMore(seat):
                self.places[seat - 1].wants_more = True
            case events.Started(seed):
                self.match, self.seed, self.moved_at = self.match + 1, int(seed, 16), time
                self.sealed, self.receipts = {}, set()
                for place in self.places:
                    place.wants_more = False

    @property
    def players(self) -> tuple[str, ...]:
        return tuple([place.player for place in self.places])

    @property
    def people(self) -> dict[int, Place]:
        return {seat: place for seat, place in enumerate(self.places, 1) if place.token}

    @property
    def free_seat(self) -> int:
        return next((seat for seat, place in enumerate(self.places, 1) if place.is_free), 0)

    @property
    def leader(self) -> int:
        """The seat of whoever has been here longest, which is the room's maker until they leave."""
        return min(people := self.people, key=lambda seat: people[seat].since, default=0)

    def seat_of(self, token: str) -> int:
        return next((seat for seat, place in enumerate(self.places, 1) if token and place.token == token), 0)

    def name_for(self, typed: str) -> str:
        """One short line with nothing hidden in it, and unlike the others'."""
        words = " ".join(unicodedata.normalize("NFC", typed).split())
        kept = "".join(each for each in words if each in _JOINERS or unicodedata.category(each) not in ("Cc", "Cf"))
        if not (name := kept[:NAME_LENGTH].strip(f" {_JOINERS}")):
            raise Refused("That name has nothing to read in it. Type another.")
        taken = {"you", *(as_id(place.name) for place in self.places)}
        names = (name, *(f"{name} {number}" for number in range(2, len(taken) + 2)))
        return next(name for name in names if as_id(name) not in taken)
