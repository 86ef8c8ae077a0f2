"""The state of a match: entities, zones, cards, who knows what, and chance."""

from collections.abc import Iterable, Mapping
from functools import lru_cache, partial
from typing import Any, TypeVar

from cardwright.errors import BadCall, suggest
from cardwright.rules.chance import Chance
from cardwright.rules.frozen import replaced
from cardwright.rules.queue import EventQueue
from cardwright.rules.ruleset import Ruleset
from cardwright.rules.state import (
    TABLE,
    Contents,
    Dice,
    Handles,
    Identity,
    Moved,
    Place,
    Shuffled,
    Staged,
    Visibility,
    ZoneInfo,
)
from cardwright.rules.values import Card, Seat, Zone, shape_of
from cardwright.rules.world import MatchWorld, Rows, Snapshot

T = TypeVar("T")
_EVERYONE, _OWNER, _NOBODY = Visibility  # an enum's members are slow to look up


class Board:
    """The half of `Match` that reads and changes state."""

    def __init__(
        self, ruleset: Ruleset, options: Mapping[str, Any], seats: range, world: MatchWorld, zones: dict[str, int]
    ) -> None:
        self.table = TABLE  # on the instance, which is quicker to read
        self.ruleset = ruleset
        self.options = options
        self.seats = seats
        self._rows = world.rows
        self._world = world
        self._tags = ruleset.tags
        self._zones = zones
        self._checking = False  # playouts skip the check of each value's types
        self._queue: EventQueue | None = None
        self._offered_at = -1

    # Entities

    def player(self, seat: Seat) -> int:
        """The entity for a seat's components."""
        if seat not in self.seats:
            raise LookupError(f"There is no seat {seat}: this match has {len(self.seats)}, counted from 1.")
        return TABLE + seat

    def spawn(self, *components: object) -> int:
        """A new entity that is neither a card, a zone nor a player."""
        row = {type(component): self._registered(component) for component in components}
        entity = next(self._world)
        self._rows[entity] = row
        return entity

    def destroy(self, entity: int) -> None:
        """Take a card or a spawned entity out of the match."""
        row = self._rows[entity]
        if entity <= TABLE + len(self.seats) or ZoneInfo in row:
            raise ValueError("The table, the players and the zones last the whole match.")
        if Place in row:
            if self._queue and self._queue.observer:
                self._queue.observer.destroying(entity)
            self._lift(entity, row[Place].zone)
        del self._rows[entity]
        self._world.version += 1

    def get(self, entity: int, kind: type[T]) -> T:
        try:
            return self._rows[entity][kind]  # type: ignore[no-any-return]
        except KeyError:
            what = self.name(entity) if Identity in self._rows.get(entity, ()) else f"Entity {entity}"
            raise LookupError(f"{what} has no {kind.__name__}. Use match.find if it may be missing.") from None

    def find(self, entity: int, kind: type[T]) -> T | None:
        row = self._rows.get(entity)
        return row.get(kind) if row else None

    def set(self, entity: int, *components: object) -> None:
        row = self._rows[entity]
        for component in components:
            if (kind := type(component)) not in self._tags or self._checking:
                self._registered(component)
            row[kind] = component
        self._world.version += 1

    def update(self, entity: int, kind: type, /, **changes: object) -> None:
        """Set the entity's component anew, with some fields changed."""
        self.set(entity, replaced(self.get(entity, kind), changes))

    def unset(self, entity: int, kind: type) -> None:
        self._world.discard(entity, kind)

    def having(self, kind: type[T]) -> list[tuple[int, T]]:
        """Every entity with this component, oldest first."""
        return [(entity, row[kind]) for entity, row in self._rows.items() if kind in row]

    def content(self, table: str) -> Mapping[str, Any]:
        """A content table's rows, by id."""
        if table not in self.ruleset.content:
            raise LookupError(f"There is no content table '{table}'. {suggest(table, self.ruleset.content)}")
        return self.ruleset.content[table]

    def _registered(self, value: T) -> T:
        if type(value) not in self._tags:
            name = shape_of(value).cls.__name__
            if isinstance(value, type):
                raise TypeError(f"{name} is a class. Write {name}(...).")
            raise TypeError(f"{name} is not registered, so it couldn't be saved. Add it in cardwright_components.")
        if self._checking:
            shape_of(value).check(value)
        return value

    # Zones and cards

    def add_zone(self, name: Zone, visibility: Visibility = Visibility.EVERYONE, owner: Seat | None = None) -> int:
        if name in self._zones:
            raise ValueError(f"There is already a zone '{name}'.")
        if visibility is Visibility.OWNER and owner is None:
            raise ValueError(f"Only its owner sees the zone '{name}', so it needs one: add owner=.")
        if owner is not None:
            self.player(owner)
        info = _zone_info(name, visibility, owner)
        if self._checking:
            self._registered(info)
        entity = self._zones[name] = next(self._world)
        self._rows[entity] = {ZoneInfo: info, Contents: _EMPTY}
        return entity

    def zone(self, name: Zone) -> int:
        """The entity for a zone's components."""
        try:
            return self._zones[name]
        except KeyError:
            raise self._no_zone(name) from None

    def add_card(self, zone: Zone, name: str, *components: object, title: str = "", pool: str = "") -> Card:
        """A new card on top of `zone`. Moves spell it `name`; a re-deal swaps it only with cards of its `pool`."""
        return self._add_cards(zone, [card_row(name, title, pool, components)])[0]

    def _add_cards(self, zone: Zone, rows: Iterable[dict[type, Any]]) -> list[Card]:
        """The rows are copied, so a kit can keep them for the next match."""
        home, unknown, cards = self._rows[self.zone(zone)], (0,) * len(self.seats), []
        info, world = home[ZoneInfo], self._world
        hidden = _unseen(zone, unknown) if info.visibility is Visibility.NOBODY else None
        for row in rows:
            if self._checking or not self._tags.keys() >= row.keys():
                for component in row.values():
                    self._registered(component)
            cards.append(card := world.next_entity)
            world.next_entity += 1
            self._rows[card] = {**row, Place: hidden or Place(zone, self._seen_in(info, unknown))}
        home[Contents] = Contents((*home[Contents].cards, *cards))
        world.version += 1
        return cards

    def identify(self, card: Card, name: str, *, title: str = "", pool: str = "") -> None:
        """Give a card another name, title and pool, as a game's own re-deal must for a card that it invents."""
        self._place(card)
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
        return self._place(card).zone

    def move(self, card: Card, zone: Zone, *, under: bool = False) -> None:
        """Put a card on top of a zone, or under it."""
        try:
            home, row = self._rows[self._zones[zone]], self._rows[card]
            before = row[Place]
        except KeyError:
            self.zone(zone)
            raise _no_card(card) from None
        if 0 in before.handles and (source := self._info(before.zone)).visibility is _OWNER:
            before = self._pass_for_shown(card, source, home[ZoneInfo])
        self._lift(card, before.zone)
        cards = home[Contents].cards
        home[Contents] = Contents((card, *cards) if under else (*cards, card))
        row[Place] = Place(zone, self._seen_in(home[ZoneInfo], before.handles))
        self._world.version += 1
        if queue := self._queue:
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
            staged = [self._take_named(name, order, zone) for name in self.take_staged()]
            order += reversed(staged)
        home = rows[self._zones[zone]]
        home[Contents], info = Contents(tuple(order)), home[ZoneInfo]
        self._world.version += 1
        unknown = (0,) * len(self.seats)
        for card in order if info.visibility is not _EVERYONE else ():
            if (handles := rows[card][Place].handles) != unknown:
                kept = tuple(handle if opens(info, seat) else 0 for seat, handle in enumerate(handles, 1))
                self._world.put(card, Place(zone, kept))
        if self._queue and Shuffled in self.ruleset.handlers:
            self._queue.emit(Shuffled(zone))

    def take_staged(self) -> tuple[str, ...]:
        """The words of `--deck`, once. A game that stages its deal another way takes them before it shuffles."""
        staged = self._rows[TABLE].get(Staged)
        self._world.discard(TABLE, Staged)
        return staged.names if staged else ()

    def _take_named(self, name: str, remaining: list[int], zone: Zone) -> int:
        for card in remaining:
            if self.name(card).casefold() == name.casefold():
                remaining.remove(card)
                return card
        names = [self.name(card) for card in self.cards(zone)]
        if name.casefold() in map(str.casefold, names):
            raise BadCall(f"--deck names {name} more often than the {zone} holds it. Leave one out.")
        raise BadCall(f"--deck names '{name}', which is not in the {zone}. {suggest(name, names, most=60)}")

    # Knowledge

    def sees(self, seat: Seat, card: Card) -> bool:
        """Whether the card's face is open to a seat now."""
        return self._shows(self._place(card), seat)

    def knows(self, seat: Seat, card: Card) -> bool:
        """Whether a seat can tell which card this is, by sight or from memory."""
        return self._place(card).handles[seat - 1] != 0

    def peek(self, seat: Seat, card: Card) -> None:
        """Show a card to one seat, until it is moved or shuffled."""
        self.player(seat)
        place = self._place(card)
        shown_to = tuple(sorted({*place.shown_to, seat}))
        self._world.put(card, Place(place.zone, self._issue(place.handles, [seat]), shown_to))

    def reveal(self, card: Card) -> None:
        """Show a card to every seat, until it is moved or shuffled."""
        place, seats = self._place(card), self.seats
        if 0 in place.handles and (zone := self._info(place.zone)).visibility is _OWNER:
            place = self._pass_for_shown(card, zone, None)
        self._rows[card][Place] = Place(place.zone, self._issue(place.handles, seats), (*seats,))
        self._world.version += 1

    def _pass_for_shown(self, card: Card, hand: ZoneInfo, target: ZoneInfo | None) -> Place:
        """A card is about to come into sight from a hand, by a move to `target` or by being revealed.

        A seat that has been shown one like it there must take it for that one, or it would learn that there were two.
        Returns the card's place after the two have changed parts.
        """
        rows, home = self._rows, self._rows[self._zones[hand.name]]
        place: Place = rows[card][Place]
        for twin in home[Contents].cards:
            if not (shown := rows[twin][Place]).shown_to or (not target and len(shown.shown_to) == len(self.seats)):
                continue
            seats = {s for s in shown.shown_to if not place.handles[s - 1] and (not target or opens(target, s))}
            if not seats or _face(rows[twin]) != _face(rows[card]):
                continue
            pairs = zip(place.handles, shown.handles, strict=True)
            own, left = zip(*(pair[::-1] if s in seats else pair for s, pair in enumerate(pairs, 1)), strict=True)
            rows[twin][Place] = Place(hand.name, left, tuple(s for s in shown.shown_to if s not in seats))
            rows[card][Place] = place = Place(hand.name, own, tuple(sorted({*place.shown_to, *seats})))
            swap = {card: twin, twin: card}
            home[Contents] = Contents(tuple(swap.get(other, other) for other in home[Contents].cards))
        return place

    # Chance

    def chance(self, stream: str) -> Chance:
        """The match's rolls under this name. Streams are independent: a roll in one changes no other."""
        return Chance(f"{self._rows[TABLE][Dice].seed}/{stream}", partial(self._count_roll, stream))

    def _count_roll(self, stream: str) -> int:
        table = self._rows[TABLE]
        used, counters = _counted(table[Dice].counters, stream)
        table[Dice] = Dice(table[Dice].seed, counters)
        self._world.version += 1
        return used

    # The whole state

    def snapshot(self) -> Snapshot:
        return self._world.snapshot()

    def restore(self, snapshot: Snapshot) -> None:
        self._world.restore(snapshot)
        self._zones = zones_in(self._rows)

    def close(self) -> None:
        """Empty the match's world."""
        self._rows.clear()
        self._world.version += 1

    def _no_zone(self, name: Zone) -> LookupError:
        return LookupError(f"There is no zone '{name}'. {suggest(str(name), self._zones)}")

    def _place(self, card: Card) -> Place:
        try:
            place: Place = self._rows[card][Place]
        except KeyError:
            raise _no_card(card) from None
        return place

    def _info(self, zone: Zone) -> ZoneInfo:
        info: ZoneInfo = self._rows[self._zones[zone]][ZoneInfo]
        return info

    def _shows(self, place: Place, seat: Seat) -> bool:
        return seat in place.shown_to or opens(self._info(place.zone), seat)

    def _lift(self, card: Card, zone: Zone) -> None:
        home = self._rows[self._zones[zone]]
        cards = home[Contents].cards
        if cards[-1] == card:
            home[Contents] = Contents(cards[:-1])
        else:
            index = cards.index(card)
            home[Contents] = Contents(cards[:index] + cards[index + 1 :])

    def _seen_in(self, zone: ZoneInfo, handles: tuple[int, ...]) -> tuple[int, ...]:
        """A card's handles once it has entered a zone."""
        if zone.visibility is _NOBODY:
            return handles
        if (owner := zone.owner) is None or zone.visibility is _EVERYONE:
            return self._issue(handles, self.seats) if 0 in handles else handles
        own = [0] * len(handles)  # a card can't be followed into another seat's hand
        own[owner - 1] = handles[owner - 1] or self._next_handle(owner)
        return (*own,)

    def _issue(self, handles: Iterable[int], seats: Iterable[Seat]) -> tuple[int, ...]:
        result = [*handles]
        for seat in seats:
            if not result[seat - 1]:
                result[seat - 1] = self._next_handle(seat)
        return (*result,)

    def _next_handle(self, seat: Seat) -> int:
        """Handles count up per seat as it learns of cards, so they say nothing of what it hasn't seen."""
        table = self._rows[TABLE]
        issued = [*table[Handles].issued]
        issued[seat - 1] = handle = issued[seat - 1] + 1
        table[Handles] = Handles((*issued,))
        return handle  # type: ignore[no-any-return]


def _face(row: dict[type, Any]) -> dict[type, Any]:
    """What a seat that doesn't own a card sees of it."""
    return {kind: value for kind, value in row.items() if kind is not Place and not shape_of(kind).secret}


def _no_card(card: object) -> LookupError:
    return LookupError(f"{card!r} is not a card of this match.")


def owner_of(match: Board, entity: int) -> int | None:
    """The seat that sees an entity's secret components."""
    row = match._rows[entity]
    if Place in row:
        return match._info(row[Place].zone).owner
    if ZoneInfo in row:
        return match._info(row[ZoneInfo].name).owner
    return entity - TABLE if entity - TABLE in match.seats else None


def zones_in(rows: Rows) -> dict[str, int]:
    return {row[ZoneInfo].name: entity for entity, row in rows.items() if ZoneInfo in row}


@lru_cache(maxsize=1024)
def _counted(counters: tuple[tuple[str, int], ...], stream: str) -> tuple[int, tuple[tuple[str, int], ...]]:
    used = dict(counters).get(stream, 0)
    return used, tuple(sorted((dict(counters) | {stream: used + 1}).items()))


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


def opens(zone: ZoneInfo, seat: Seat) -> bool:
    return zone.visibility is _EVERYONE or (zone.owner == seat and zone.visibility is not _NOBODY)
