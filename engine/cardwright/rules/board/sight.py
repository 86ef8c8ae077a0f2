"""Showing and hiding cards."""

from collections.abc import Callable

from cardwright.protocol.events import Visibility
from cardwright.protocol.values import Card, Seat, Zone
from cardwright.rules.board import clues
from cardwright.rules.board.knowledge import changed, handles_in, pass_for_known, show
from cardwright.rules.board.world import EVERYONE, is_held
from cardwright.rules.board.zones import Zones
from cardwright.rules.state import Clue, Contents, Identity, ZoneInfo


class Board(Zones):
    def sees(self, seat: Seat, card: Card) -> bool:
        """Whether the card's face is open to a seat now."""
        return self.world.shows(self.world.place(card), seat)

    def knows(self, seat: Seat, card: Card) -> bool:
        """Whether a seat knows where this card is, by sight or from memory."""
        return self.world.place(card).handles[seat - 1] != 0

    def is_face_up(self, card: Card) -> bool:
        """Whether every seat sees the card's face."""
        place = self.world.place(card)
        is_open = not place.face_down and self.world.info(place.zone).visibility is EVERYONE
        return is_open or all(self.world.shows(place, seat) for seat in self.seats)

    def peek(self, seat: Seat, card: Card) -> None:
        """Show a card to one seat, until it is moved or shuffled."""
        self.player(seat)
        show(self.world, card, (seat,))

    def glance(self, seat: Seat, *cards: Card) -> None:
        """Give a seat a brief look at some cards. They go face down when it next moves, but its bots remember them."""
        self.player(seat)
        for card in cards:
            show(self.world, card, (seat,), briefly=True)

    def reveal(self, card: Card) -> None:
        """Show a card to every seat, until it is moved or shuffled."""
        home = self._rows[self._zones[self.world.place(card).zone]]
        if len(home[Contents].cards) > 1 and is_held(home[ZoneInfo]):
            pass_for_known(self.world, card, home[ZoneInfo], self.seats, stays=True)
        show(self.world, card, self.seats)

    def turn_up(self, card: Card) -> None:
        """Turn a card face up where it lies, for all to see."""
        place = self.world.place(card)
        if (zone := self.world.info(place.zone)).visibility is EVERYONE:
            self.world.put(card, changed(place, handles=handles_in(self.world, zone, place.handles), face_down=False))
        else:
            self.reveal(card)
            if place.face_down:
                self.world.put(card, changed(self.world.place(card), face_down=False))

    def turn_down(self, card: Card) -> None:
        """Turn a card face down where it lies. Whoever saw it still knows it."""
        place = self.world.place(card)
        hidden_anyway = self.world.info(place.zone).visibility is Visibility.NOBODY
        self.world.put(card, changed(place, shown_to=(), glancing=(), face_down=not hidden_anyway))

    def announce(self, where: Zone | Card, test: Callable[[Card], object]) -> bool:
        """Whether a zone holds any card that passes `test`, or whether one card does. Everyone learns the answer.

        Bots then never imagine a deal that contradicts it. `test` must go only by what a card is, not by where it lies.
        """
        zone, card = (where, None) if isinstance(where, str) else (self.zone_of(where), where)
        here = (card,) if card else self.cards(zone)
        names = tuple(sorted({identity.name for other, identity in self.having(Identity) if test(other)}))
        found = any(map(test, here))
        clues.tell(self.world, Clue(zone, card, names, not found, len(here) - 1 if found else 0))
        return found
