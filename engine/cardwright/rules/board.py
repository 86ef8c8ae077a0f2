"""The state of a match: entities, zones, cards, who knows what, and chance."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from cardwright.errors import BadCall, suggest
from cardwright.rules.chance import Chance
from cardwright.rules.ruleset import Ruleset
from cardwright.rules.state import TABLE, Contents, Dice, Handles, Identity, Place, Staged, Visibility, ZoneInfo
from cardwright.rules.values import Card, Seat, Zone, shape_of
from cardwright.rules.world import Snapshot, World

T = TypeVar("T")


class Board:
    """The half of `Match` that reads and changes state."""

    table = TABLE

    def __init__(self, ruleset: Ruleset, options: Mapping[str, Any]) -> None:
        self.ruleset = ruleset
        self.options = options
        self.seats = range(1, ruleset.seat_count(options) + 1)
        self._world = World("match")
        self._rows = self._world.rows
        self._zones: dict[str, int] = {}
        self._checking = False  # playouts skip the check of each value's types

    # Entities

    def player(self, seat: Seat) -> int:
        """The entity for a seat's components."""
        if seat not in self.seats:
            raise LookupError(f"There is no seat {seat}: this match has {len(self.seats)}, counted from 1.")
        return TABLE + seat

    def spawn(self, *components: object) -> int:
        """A new entity that is neither a card, a zone nor a player."""
        return self._world.create(*map(self._registered, components))

    def destroy(self, entity: int) -> None:
        """Take a card or a spawned entity out of the match."""
        row = self._rows[entity]
        if entity <= TABLE + len(self.seats) or ZoneInfo in row:
            raise ValueError("The table, the players and the zones last the whole match.")
        if Place in row:
            self._destroying(entity)
            self._lift(entity)
        self._world.delete(entity)

    def get(self, entity: int, kind: type[T]) -> T:
        found = self.find(entity, kind)
        if found is None:
            what = self.name(entity) if Identity in self._rows.get(entity, ()) else f"Entity {entity}"
            raise LookupError(f"{what} has no {kind.__name__}. Use match.find if it may be missing.")
        return found

    def find(self, entity: int, kind: type[T]) -> T | None:
        row = self._rows.get(entity)
        return row.get(kind) if row else None

    def set(self, entity: int, *components: object) -> None:
        for component in components:
            self._world.put(entity, self._registered(component))

    def update(self, entity: int, kind: type, /, **changes: object) -> None:
        """Set the entity's component anew, with some fields changed."""
        self.set(entity, replace(self.get(entity, kind), **changes))

    def unset(self, entity: int, kind: type) -> None:
        self._world.discard(entity, kind)

    def having(self, kind: type[T]) -> list[tuple[int, T]]:
        """Every entity with this component, oldest first."""
        return self._world.having(kind)

    def content(self, table: str) -> Mapping[str, Any]:
        """A content table's rows, by id."""
        if table not in self.ruleset.content:
            raise LookupError(f"There is no content table '{table}'. {suggest(table, self.ruleset.content)}")
        return self.ruleset.content[table]

    def _registered(self, value: T) -> T:
        if type(value) not in self.ruleset.tags:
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
        self._zones[name] = self.spawn(ZoneInfo(name, Visibility(visibility), owner), Contents())
        return self._zones[name]

    def zone(self, name: Zone) -> int:
        """The entity for a zone's components."""
        try:
            return self._zones[name]
        except KeyError:
            raise LookupError(f"There is no zone '{name}'. {suggest(str(name), self._zones)}") from None

    def add_card(self, zone: Zone, name: str, *components: object, title: str = "", pool: str = "") -> Card:
        """A new card on top of `zone`. Moves spell it `name`; a re-deal swaps it only with cards of its `pool`."""
        self.zone(zone)
        card = self.spawn(_identity(name, title, pool), *components)
        self._lay(card, zone, (0,) * len(self.seats), under=False)
        return card

    def identify(self, card: Card, name: str, *, title: str = "", pool: str = "") -> None:
        """Give a card another name, title and pool, as a game's own re-deal must for a card that it invents."""
        self._place(card)
        self.set(card, _identity(name, title, pool))

    def cards(self, zone: Zone) -> tuple[Card, ...]:
        """A zone's cards in the order they came: the last is on top."""
        contents: Contents = self._rows[self.zone(zone)][Contents]
        return contents.cards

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
        self.zone(zone)
        before = self._lift(card)
        self._lay(card, zone, before.handles, under)
        self._moved(card, before)

    def move_all(self, source: Zone, target: Zone, *, under: bool = False) -> None:
        """Move a zone's cards one by one, in the order they lie."""
        for card in self.cards(source):
            self.move(card, target, under=under)

    def deal(self, source: Zone, target: Zone, count: int = 1) -> tuple[Card, ...]:
        """Move up to `count` cards from the top of `source`, one by one, and return them."""
        dealt = self.cards(source)[::-1][: max(count, 0)]
        for card in dealt:
            self.move(card, target)
        return dealt

    def shuffle(self, zone: Zone, stream: str = "shuffle") -> None:
        """Shuffle a zone; seats that can't see into it lose track of its cards. The first takes the staged deal."""
        order = self.chance(stream).shuffled(self.cards(zone))
        staged = [self._take_named(name, order, zone) for name in self.take_staged()]
        order += reversed(staged)
        self._world.put(self.zone(zone), Contents(tuple(order)))
        info = self._info(zone)
        for card in order:
            handles = self._place(card).handles
            if any(handles) and info.visibility is not Visibility.EVERYONE:
                kept = tuple(handle if _opens(info, seat) else 0 for seat, handle in enumerate(handles, 1))
                self._world.put(card, Place(zone, kept))
        self._shuffled(zone)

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
        for seat in self.seats:
            self.peek(seat, card)

    # Chance

    def chance(self, stream: str) -> Chance:
        """The match's rolls under this name. Streams are independent: a roll in one changes no other."""

        def count() -> int:
            dice: Dice = self._rows[TABLE][Dice]
            counters = dict(dice.counters)
            used = counters.get(stream, 0)
            counters[stream] = used + 1
            self._world.put(TABLE, Dice(dice.seed, tuple(sorted(counters.items()))))
            return used

        return Chance(f"{self._rows[TABLE][Dice].seed}/{stream}", count)

    # The whole state

    def snapshot(self) -> Snapshot:
        return self._world.snapshot()

    def restore(self, snapshot: Snapshot) -> None:
        self._world.restore(snapshot)
        self._zones = {info.name: entity for entity, info in self._world.having(ZoneInfo)}

    def close(self) -> None:
        """Delete the match's esper world."""
        self._world.close()

    def _moved(self, card: Card, before: Place) -> None:
        raise NotImplementedError

    def _destroying(self, card: Card) -> None:
        raise NotImplementedError

    def _shuffled(self, zone: Zone) -> None:
        raise NotImplementedError

    def _place(self, card: Card) -> Place:
        try:
            place: Place = self._rows[card][Place]
        except KeyError:
            raise LookupError(f"{card!r} is not a card of this match.") from None
        return place

    def _info(self, zone: Zone) -> ZoneInfo:
        info: ZoneInfo = self._rows[self.zone(zone)][ZoneInfo]
        return info

    def _shows(self, place: Place, seat: Seat) -> bool:
        return seat in place.shown_to or _opens(self._info(place.zone), seat)

    def _lift(self, card: Card) -> Place:
        place = self._place(card)
        cards = self.cards(place.zone)
        index = cards.index(card)
        self._world.put(self._zones[place.zone], Contents(cards[:index] + cards[index + 1 :]))
        return place

    def _lay(self, card: Card, zone: Zone, handles: tuple[int, ...], under: bool) -> None:
        cards, info = self.cards(zone), self._info(zone)
        self._world.put(self._zones[zone], Contents((card, *cards) if under else (*cards, card)))
        if info.visibility is Visibility.OWNER:  # a card can't be followed into another seat's hand
            handles = tuple(handle if seat == info.owner else 0 for seat, handle in enumerate(handles, 1))
        self._world.put(card, Place(zone, self._issue(handles, (seat for seat in self.seats if _opens(info, seat)))))

    def _issue(self, handles: tuple[int, ...], seats: Iterable[Seat]) -> tuple[int, ...]:
        """Handles count up per seat as it learns of cards, so they say nothing of what it hasn't seen."""
        learners = [seat - 1 for seat in seats if not handles[seat - 1]]
        if not learners:
            return handles
        issued, result = list(self._rows[TABLE][Handles].issued), list(handles)
        for index in learners:
            result[index] = issued[index] = issued[index] + 1
        self._world.put(TABLE, Handles(tuple(issued)))
        return tuple(result)


def _identity(name: str, title: str, pool: str) -> Identity:
    if not isinstance(name, str) or name.split() != [name]:
        raise ValueError(f"A card's name is typed in moves, so it must be one word of text, not {name!r}.")
    return Identity(name, title, pool)


def _opens(zone: ZoneInfo, seat: Seat) -> bool:
    return zone.visibility is Visibility.EVERYONE or (zone.visibility is Visibility.OWNER and zone.owner == seat)
