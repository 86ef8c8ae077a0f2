"""Zones, and the cards in them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from cardwright.errors import suggest
from cardwright.protocol.events import Moved, Shuffled, Visibility
from cardwright.protocol.values import Card, Seat, Zone
from cardwright.rules.board.entities import Entities
from cardwright.rules.board.knowledge import handles_in, lose_track, pass_for_shown, show
from cardwright.rules.board.staging import staged
from cardwright.rules.board.world import OWNER, lift
from cardwright.rules.state import TABLE, Contents, Identity, Place, Staged, ZoneInfo


class Board(Entities):
    def add_zone(self, name: Zone, visibility: Visibility = Visibility.EVERYONE, owner: Seat | None = None) -> int:
        if name in self._zones:
            raise ValueError(f"There is already a zone '{name}'.")
        if visibility is Visibility.OWNER and owner is None:
            raise ValueError(f"Only its owner sees the zone '{name}', so it needs one: add owner=.")
        if owner is not None:
            self.player(owner)
        info = _zone_info(name, visibility, owner)
        if self.world.checking:
            self.validated(info)
        entity = self._zones[name] = self.world.new_entity({ZoneInfo: info, Contents: _EMPTY})
        return entity

    def zone(self, name: Zone) -> int:
        """The entity for a zone's components."""
        try:
            return self._zones[name]
        except KeyError:
            raise self._no_zone(name) from None

    def add_card(self, zone: Zone, name: str, *components: object, title: str = "", pool: str = "") -> Card:
        """A new card on top of `zone`. Moves spell it `name`; a re-deal swaps it only with cards of its `pool`."""
        return self.add_cards(zone, [card_row(name, title, pool, components)])[0]

    def add_cards(self, zone: Zone, rows: Iterable[dict[type, Any]]) -> list[Card]:
        """The rows are copied, so a kit can keep them for the next match."""
        home, unknown, cards = self._rows[self.zone(zone)], (0,) * len(self.seats), []
        info, world = home[ZoneInfo], self.world
        hidden = _unseen(zone, unknown) if info.visibility is Visibility.NOBODY else None
        for row in rows:
            if self.world.checking or not self._tags.keys() >= row.keys():
                for component in row.values():
                    self.validated(component)
            cards.append(card := world.next_entity)
            world.next_entity += 1
            self._rows[card] = {**row, Place: hidden or Place(zone, handles_in(self.world, info, unknown))}
        home[Contents] = Contents((*home[Contents].cards, *cards))
        world.version += 1
        return cards

    def identify(self, card: Card, name: str, *, title: str = "", pool: str = "") -> None:
        """Give a card another name, title and pool, as a game's own re-deal must for a card that it invents."""
        self.world.place(card)
        self.set(card, _identity(name, title, pool))

    def cards(self, zone: Zone) -> tuple[Card, ...]:
        """A zone's cards in the order they came: the last is on top."""
        try:
            return self._rows[self._zones[zone]][Contents].cards  # type: ignore[no-any-return]
        except KeyError:
            raise self._no_zone(zone) from None

    def top(self, zone: Zone) -> Card | None:
        cards = self.cards(zone)
        return cards[-1] if cards else None

    def name(self, card: Card) -> str:
        return self.get(card, Identity).name

    def title(self, card: Card) -> str:
        identity = self.get(card, Identity)
        return identity.title or identity.name

    def zone_of(self, card: Card) -> Zone:
        return self.world.place(card).zone

    def move(self, card: Card, zone: Zone, *, under: bool = False) -> None:
        """Put a card on top of a zone, or under it."""
        world, rows = self.world, self._rows
        try:
            home, row = rows[self._zones[zone]], rows[card]
            before = row[Place]
        except KeyError:
            self.zone(zone)  # one of these two says which is missing
            world.place(card)
            raise
        source, target = rows[self._zones[before.zone]], home[ZoneInfo]
        if source[ZoneInfo].visibility is OWNER:
            for other in source[Contents].cards:
                if rows[other][Place].shown_to:
                    before = pass_for_shown(world, card, source[ZoneInfo], target)
                    break
        lift(card, source)
        cards = home[Contents].cards
        home[Contents] = Contents((card, *cards) if under else (*cards, card))
        row[Place] = Place(zone, handles_in(world, target, before.handles))
        world.version += 1
        if queue := world.queue:
            if queue.observer:
                queue.observer.moved(card, before)
            if Moved in self.ruleset.handlers:
                queue.emit(Moved(card, before.zone, zone))

    def move_all(self, source: Zone, target: Zone, *, under: bool = False) -> None:
        """Move a zone's cards one by one, in the order they lie."""
        for card in self.cards(source):
            self.move(card, target, under=under)

    def deal(self, source: Zone, target: Zone, count: int = 1) -> tuple[Card, ...]:
        """Move up to `count` cards from the top of `source`, one by one, and return them."""
        cards = self.cards(source)
        dealt = cards[-1:] if count == 1 else cards[: -max(count, 0) - 1 : -1]
        for card in dealt:
            self.move(card, target)
        return dealt

    def shuffle(self, zone: Zone, stream: str = "shuffle") -> None:
        """Shuffle a zone; seats that can't see into it lose track of its cards. The first takes the staged deal."""
        order, rows = self.chance(stream).shuffled(self.cards(zone)), self._rows
        if Staged in rows[TABLE]:
            order = staged(order, self.take_staged(), {card: self.name(card) for card in self.cards(zone)}, zone)
        home = rows[self._zones[zone]]
        home[Contents] = Contents(tuple(order))
        lose_track(self.world, home[ZoneInfo], order)
        self.world.version += 1
        if self.world.queue and Shuffled in self.ruleset.handlers:
            self.world.queue.emit(Shuffled(zone))

    def take_staged(self) -> tuple[str, ...]:
        """The words of `--deck`, once. A game that stages its deal another way takes them before it shuffles."""
        words = self._rows[TABLE].get(Staged)
        self.world.discard(TABLE, Staged)
        return words.names if words else ()

    # Knowledge

    def sees(self, seat: Seat, card: Card) -> bool:
        """Whether the card's face is open to a seat now."""
        return self.world.shows(self.world.place(card), seat)

    def knows(self, seat: Seat, card: Card) -> bool:
        """Whether a seat can tell which card this is, by sight or from memory."""
        return self.world.place(card).handles[seat - 1] != 0

    def peek(self, seat: Seat, card: Card) -> None:
        """Show a card to one seat, until it is moved or shuffled."""
        self.player(seat)
        show(self.world, card, tuple(sorted({*self.world.place(card).shown_to, seat})))

    def reveal(self, card: Card) -> None:
        """Show a card to every seat, until it is moved or shuffled."""
        if (zone := self.world.info(self.world.place(card).zone)).visibility is OWNER and len(
            self.cards(zone.name)
        ) > 1:
            pass_for_shown(self.world, card, zone, None)
        show(self.world, card, (*self.seats,))

    def _no_zone(self, name: Zone) -> LookupError:
        return LookupError(f"There is no zone '{name}'. {suggest(str(name), self._zones)}")


def card_row(name: str, title: str, pool: str, components: Iterable[object]) -> dict[type, Any]:
    return {Identity: _identity(name, title, pool), **{type(component): component for component in components}}


# Values are immutable, so every match can share the ones that its set-up makes.
_EMPTY = Contents()
_unseen = lru_cache(maxsize=1024)(Place)


@lru_cache(maxsize=1024, typed=True)
def _zone_info(name: Zone, visibility: Visibility, owner: Seat | None) -> ZoneInfo:
    return ZoneInfo(name, Visibility(visibility), owner)


def _identity(name: str, title: str, pool: str) -> Identity:
    if not isinstance(name, str) or name.split() != [name]:
        raise ValueError(f"A card's name is typed in moves, so it must be one word of text, not {name!r}.")
    return Identity(name, title, pool)
