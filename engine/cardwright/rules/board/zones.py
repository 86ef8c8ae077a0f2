"""Zones, and the cards in them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from cardwright.errors import suggest
from cardwright.protocol.events import Moved, Shuffled, Visibility
from cardwright.protocol.values import Card, Seat, Zone
from cardwright.protocol.zones import ZONE_KINDS, ZoneKind, default_kind, default_visibility
from cardwright.rules.board import clues
from cardwright.rules.board.entities import Entities
from cardwright.rules.board.knowledge import handles_in, is_untouched, leave_hand, lose_track
from cardwright.rules.board.staging import next_stage, staged
from cardwright.rules.board.world import NOBODY, OWNER, is_held
from cardwright.rules.state import TABLE, Clues, Contents, Identity, Place, Staged, ZoneInfo

Row = dict[type, Any]


class Zones(Entities):
    def add_zone(
        self,
        name: Zone,
        visibility: Visibility | None = None,
        owner: Seat | None = None,
        *,
        kind: ZoneKind | None = None,
        sort: str = "",
        fanned: int = 1,
    ) -> int:
        """Add a place for cards, and return its entity.

        Give its `kind`, its `visibility`, or both: each has a default that follows from the other. `sort` is the order
        that it is shown in, such as "suit rank", or "none". `fanned` is how many of a pile's top cards show.
        """
        if name in self._zones:
            raise ValueError(f"There is already a zone '{name}'.")
        if owner is not None:
            self.player(owner)
        info = _zone_info(name, visibility, owner, kind, sort, fanned)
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
        return self.add_cards(zone, (card_row(name, title, pool, components),))[0]

    def add_cards(self, zone: Zone, rows: Iterable[dict[type, Any]]) -> list[Card]:
        """The rows are copied, so a kit can keep them for the next match."""
        home, unknown, cards = self._rows[self.zone(zone)], (0,) * len(self.seats), []
        info, world = home[ZoneInfo], self.world
        deck = (info.owner or 0) if info.kind == "stock" else 0
        hidden = _unseen(zone, unknown, (), deck) if info.visibility is NOBODY else None
        if Clues in self._rows[TABLE]:
            clues.forget(world, zone)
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
        """A zone's last card, or None if it is empty."""
        try:
            cards: tuple[Card, ...] = self._rows[self._zones[zone]][Contents].cards
        except KeyError:
            raise self._no_zone(zone) from None
        return cards[-1] if cards else None

    def name(self, card: Card) -> str:
        """A card's name, as moves spell it, such as "10C"."""
        try:
            return self._rows[card][Identity].name  # type: ignore[no-any-return]
        except KeyError:
            return self.get(card, Identity).name

    def title(self, card: Card) -> str:
        """A card's name as players read it, such as "10 of clubs"."""
        identity = self.get(card, Identity)
        return identity.title or self.ruleset.printed(identity.name).get("title") or identity.name

    def zone_of(self, card: Card) -> Zone:
        """The name of the zone that a card lies in."""
        return self.world.place(card).zone

    def owner(self, zone: Zone) -> Seat | None:
        """The seat that a zone belongs to, if any."""
        return self.get(self.zone(zone), ZoneInfo).owner

    def index(self, card: Card) -> int:
        """A card's place in its zone, counted from 0 at the bottom."""
        return self.cards(self.zone_of(card)).index(card)

    def move(
        self, card: Card, zone: Zone, *, under: bool = False, at: int | None = None, face_down: bool = False
    ) -> None:
        """Put a card on top of a zone; or `under` it; or `at` a place in it, counted from 0 at the bottom."""
        rows = self._rows
        try:
            home, row = rows[self._zones[zone]], rows[card]
            source = rows[self._zones[row[Place].zone]]
        except KeyError:
            self.zone(zone)  # one of these two says which is missing
            self.world.place(card)
            raise
        if (origin := source[ZoneInfo]).visibility is OWNER and origin.kind == "hand" and len(self.seats) > 1:
            leave_hand(self.world, card, origin, None if face_down else home[ZoneInfo])
        self._carry(card, source, home, 0 if under else at, face_down)

    def _carry(self, card: Card, source: Row, home: Row, at: int | None, face_down: bool) -> None:
        world, row, target = self.world, self._rows[card], home[ZoneInfo]
        before, queue = row[Place], world.queue
        if (cards := source[Contents].cards)[-1] == card:
            source[Contents] = Contents(cards[: (index := len(cards) - 1)])
        else:
            source[Contents] = Contents(cards[: (index := cards.index(card))] + cards[index + 1 :])
        cards = home[Contents].cards
        home[Contents] = Contents(cards + (card,) if at is None else (*cards[:at], card, *cards[at:]))  # noqa: RUF005
        if 0 in (handles := before.handles) and not face_down:
            handles = handles_in(world, target, handles)
        played_by = (source[ZoneInfo].owner or self.turn) if target.kind == "trick" else 0
        row[Place] = Place(target.name, handles, (), before.deck, face_down, played_by)
        world.version += 1
        if Clues in self._rows[TABLE]:
            clues.follow(world, card, before.zone)
        if queue:
            if target.visibility is OWNER and any(before.handles):
                queue.handed += (card,)
            if queue.observer:
                queue.observer.moved(card, before, index)
            if Moved in self.ruleset.handlers:
                queue.emit(Moved(card, before.zone, target.name))

    def move_all(self, source: Zone, target: Zone, *, under: bool = False) -> None:
        """Move a zone's cards one by one, in the order they lie."""
        rows = self._ends(source, target)
        if not (cards := rows[0][Contents].cards):
            return
        carry = is_held(rows[1][ZoneInfo]) or not is_held(rows[0][ZoneInfo])  # from hand to hand, none is lost sight of
        for card in cards:
            if carry:
                self._carry(card, *rows, 0 if under else None, False)
            else:
                self.move(card, target, under=under)

    def run_from(self, card: Card) -> tuple[Card, ...]:
        """A card and all those that lie on it."""
        return self.cards(self.zone_of(card))[self.index(card) :]

    def move_run(self, card: Card, zone: Zone) -> None:
        """Move a card with all those that lie on it. They keep their order, and any that are face down stay so."""
        for each in self.run_from(card):
            self.move(each, zone, face_down=self._rows[each][Place].face_down)

    def swap(self, first: Card, second: Card) -> None:
        """Put each of two cards in the other's place, and the way up that the other lay."""
        places = [self.world.place(card) for card in (first, second)]
        homes = [self._rows[self._zones[place.zone]] for place in places]
        for card, source, target, there in zip((first, second), homes, homes[::-1], places[::-1], strict=True):
            if is_held(source[ZoneInfo]):
                leave_hand(self.world, card, source[ZoneInfo], None if there.face_down else target[ZoneInfo])
        here, at = self.index(first), self.index(second)
        self._carry(first, homes[0], homes[1], at, places[1].face_down)
        self._carry(second, homes[1], homes[0], here, places[0].face_down)

    def deal(self, source: Zone, target: Zone, count: int = 1, *, face_down: bool = False) -> tuple[Card, ...]:
        """Move up to `count` cards from the top of `source`, one by one, and return them."""
        origin, home = self._ends(source, target)
        dealt: tuple[Card, ...] = origin[Contents].cards[: -1 - (count if count > 0 else 0) : -1]
        for card in dealt:
            if origin[ZoneInfo].kind == "hand":
                self.move(card, target, face_down=face_down)
            else:
                self._carry(card, origin, home, None, face_down)
        return dealt

    def shuffle(self, zone: Zone, stream: str = "shuffle") -> None:
        """Shuffle a zone. Seats that can't see into it lose track of its cards. `--deck` may put some on top."""
        order, rows = self.chance(stream).shuffled(cards := self.cards(zone)), self._rows
        if Staged in rows[TABLE] and (wanted := self.take_staged(zone)):
            order = staged(order, wanted, {card: self.name(card) for card in cards}, zone)
        home = rows[self._zones[zone]]
        is_new = is_untouched(self.world, cards)
        if home[ZoneInfo].visibility is NOBODY and cards and (Clues in rows[TABLE] or not is_new):
            clues.before_shuffle(self.world, zone, cards)
        home[Contents] = Contents(tuple(order))
        if not is_new:
            lose_track(self.world, home[ZoneInfo], order)
        self.world.version += 1
        if self.world.queue and Shuffled in self.ruleset.handlers:
            self.world.queue.emit(Shuffled(zone))

    def take_staged(self, zone: Zone = "") -> tuple[str, ...]:
        """The cards that `--deck` names for the next shuffle, once. Call it if your game deals without shuffling."""
        words, rest = next_stage(self._rows[TABLE].get(Staged, Staged(())).names, zone)
        self.world.discard(TABLE, Staged)
        if rest:
            self.world.put(TABLE, Staged(rest))
        return words

    def _ends(self, source: Zone, target: Zone) -> tuple[Row, Row]:
        try:
            return self._rows[self._zones[source]], self._rows[self._zones[target]]
        except KeyError as missing:
            raise self._no_zone(missing.args[0]) from None

    def _no_zone(self, name: Zone) -> LookupError:
        return LookupError(f"There is no zone '{name}'. {suggest(str(name), self._zones)}")


def card_row(name: str, title: str, pool: str, components: Iterable[object]) -> dict[type, Any]:
    row: dict[type, Any] = {Identity: _identity(name, title, pool)}
    for component in components:
        row[type(component)] = component
    return row


# Values are immutable, so every match can share the ones that its set-up makes.
_EMPTY = Contents()
_unseen = lru_cache(maxsize=1024)(Place)


@lru_cache(maxsize=1024, typed=True)
def _zone_info(
    name: Zone, visibility: Visibility | None, owner: Seat | None, kind: ZoneKind | None, sort: str, fanned: int
) -> ZoneInfo:
    usual = default_visibility(kind, owner)
    if visibility in ZONE_KINDS:
        raise ValueError(f"'{visibility}' is a kind of zone. Write kind=\"{visibility}\".")
    seen_by = Visibility(visibility or usual)
    if seen_by in (Visibility.OWNER, Visibility.OTHERS) and owner is None:
        raise ValueError(f"Who sees the zone '{name}' depends on its owner, so it needs one: add owner=.")
    return ZoneInfo(name, seen_by, owner, kind or default_kind(name, seen_by), sort, fanned)


def _identity(name: str, title: str, pool: str) -> Identity:
    if not isinstance(name, str) or name.split() != [name]:
        raise ValueError(f"A card's name is typed in moves, so it must be one word of text, not {name!r}.")
    return Identity(name, title, pool)
