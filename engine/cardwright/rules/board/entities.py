"""A match's entities and components, its turn and its chance."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from functools import lru_cache, partial
from typing import Any, TypeVar

from msgspec import Struct

from cardwright.errors import suggest
from cardwright.protocol.events import Result
from cardwright.protocol.frozen import replaced
from cardwright.protocol.values import Seat, shape_of
from cardwright.rules.board.esper_calls import enter, leave
from cardwright.rules.board.world import MatchWorld, Snapshot
from cardwright.rules.chance import Chance
from cardwright.rules.state import TABLE, Contents, Dice, Identity, Paused, Place, Turn, ZoneInfo
from cardwright.rules.wiring.ruleset import Ruleset

T = TypeVar("T")


class Entities:
    """The first of the layers that make a `Match`: `Entities`, `Zones`, `Board`, `Position`, `Match`."""

    def __init__(self, ruleset: Ruleset, options: Mapping[str, Any], seats: range, world: MatchWorld) -> None:
        self.table = TABLE  # on the instance, which is quicker to read
        self.ruleset = ruleset
        self.options = options
        self.seats = seats
        self.world = world
        self._rows = world.rows
        self._zones = world.zones
        self._tags = ruleset.tags

    def player(self, seat: Seat) -> int:
        """The entity for a seat's components."""
        if seat not in self.seats:
            raise LookupError(f"There is no seat {seat}: this match has {len(self.seats)}, counted from 1.")
        return TABLE + seat

    def spawn(self, *components: object) -> int:
        """A new entity that is neither a card, a zone nor a player."""
        return self.world.new_entity({type(component): self.validated(component) for component in components})

    def destroy(self, entity: int) -> None:
        """Take a card or a spawned entity out of the match."""
        row = self._rows[entity]
        if entity <= TABLE + len(self.seats) or ZoneInfo in row:
            raise ValueError("The table, the players and the zones last the whole match.")
        if Place in row:
            if self.world.queue and self.world.queue.observer:
                self.world.queue.observer.destroying(entity)
            home = self._rows[self._zones[row[Place].zone]]
            home[Contents] = Contents(tuple(filter(entity.__ne__, home[Contents].cards)))
        del self._rows[entity]
        self.world.version += 1

    def get(self, entity: int, kind: type[T]) -> T:
        """An entity's component of this class. It is an error if there is none."""
        try:
            return self._rows[entity][kind]  # type: ignore[no-any-return]
        except KeyError:
            what = identity.name if (identity := self.find(entity, Identity)) else f"Entity {entity}"
            raise LookupError(f"{what} has no {kind.__name__}. Use match.find if it may be missing.") from None

    def find(self, entity: int, kind: type[T]) -> T | None:
        """An entity's component of this class, or None."""
        try:
            return self._rows[entity].get(kind)
        except KeyError:
            return None

    def set(self, entity: int, *components: object) -> None:
        """Give an entity these components, in place of any of the same class."""
        row = self._rows[entity]
        for component in components:
            if (kind := type(component)) not in self._tags or self.world.checking:
                self.validated(component)
            row[kind] = component
        self.world.version += 1

    def update(self, entity: int, kind: type, /, **changes: object) -> None:
        """Set the entity's component anew, with some fields changed."""
        changed = replaced(self.get(entity, kind), changes)
        self._rows[entity][kind] = self.validated(changed) if self.world.checking else changed
        self.world.version += 1

    def unset(self, entity: int, kind: type) -> None:
        """Take a component off an entity, if it has one."""
        if self._rows[entity].pop(kind, None) is not None:
            self.world.version += 1

    def having(self, kind: type[T]) -> list[tuple[int, T]]:
        """Every entity with this component, oldest first."""
        return [(entity, row[kind]) for entity, row in self._rows.items() if kind in row]

    def content(self, table: str) -> Mapping[str, Any]:
        """A content table's rows, by id."""
        try:
            return self.ruleset.content[table]
        except KeyError:
            raise LookupError(f"There is no content table '{table}'. {suggest(table, self.ruleset.content)}") from None

    def validated(self, value: T) -> T:
        """Raises TypeError for a value that couldn't be saved."""
        if type(value) not in self._tags:
            name = shape_of(value).cls.__name__
            if isinstance(value, type):
                raise TypeError(f"{name} is a class. Write {name}(...).")
            raise TypeError(f"{name} is not registered, so it couldn't be saved. Add it in cardwright_components.")
        if self.world.checking:
            shape_of(value).check(value)
        return value

    # The turn and chance

    @property
    def turn(self) -> Seat:
        """Whose turn it is. Systems set it."""
        return self._rows[TABLE][Turn].seat  # type: ignore[no-any-return]

    @turn.setter
    def turn(self, seat: Seat) -> None:
        if seat not in self.seats:
            self.player(seat)
        self._rows[TABLE][Turn] = Turn(seat)
        self.world.version += 1

    @property
    def to_move(self) -> Seat | None:
        """The seat that must decide now: the one being asked, else the one whose turn it is."""
        table = self._rows[TABLE]
        if Result in table:
            return None
        return (table[Paused].asked if Paused in table else table[Turn]).seat  # type: ignore[no-any-return]

    @property
    def result(self) -> Result | None:
        """How the match ended, or None while it goes on."""
        return self._rows[TABLE].get(Result)

    def chance(self, stream: str) -> Chance:
        """The match's rolls under this name. Streams are independent: a roll in one changes no other."""
        return Chance(f"{self._rows[TABLE][Dice].seed}/{stream}", partial(self._count_roll, stream))

    def _count_roll(self, stream: str) -> int:
        table = self._rows[TABLE]
        used, counters = _counted(table[Dice].counters, stream)
        table[Dice] = Dice(table[Dice].seed, counters)
        self.world.version += 1
        return used

    # The whole state

    def snapshot(self) -> Snapshot:
        """A copy of the whole state, for `restore`."""
        return self.world.snapshot()

    def restore(self, snapshot: Snapshot) -> None:
        """Put the match back as it was at a snapshot."""
        self.world.restore(snapshot)

    def close(self) -> None:
        """Empty the match's world."""
        self._rows.clear()
        self.world.version += 1

    def guarded(self, passing: tuple[type[Exception], ...] = ()) -> AbstractContextManager[None]:
        """Run plugin code in this match's world, and turn what it raises into a `PluginFault` that names it."""
        return _Guard(self, passing)


class _Guard(Struct, gc=False):
    _match: Entities
    _passing: tuple[type[Exception], ...]
    _outer: object = None

    def __enter__(self) -> None:
        self._outer = enter(self._match)

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if self._outer:
            leave(self._outer)
        if error is not None and isinstance(error, Exception | SystemExit) and not isinstance(error, self._passing):
            raise self._match.ruleset.blame(error) from None


@lru_cache(maxsize=1024)
def _counted(counters: tuple[tuple[str, int], ...], stream: str) -> tuple[int, tuple[tuple[str, int], ...]]:
    used = dict(counters).get(stream, 0)
    return used, tuple(sorted((dict(counters) | {stream: used + 1}).items()))
