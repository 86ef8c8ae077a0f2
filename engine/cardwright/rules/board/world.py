"""A match's rows, and the engine's own ways into them. Rules use the methods of `Match`."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import compress
from operator import ne
from typing import Any, NamedTuple

from cardwright.protocol.events import Visibility
from cardwright.protocol.values import Card, Seat, Zone
from cardwright.rules.board.queue import EventQueue
from cardwright.rules.state import TABLE, Clues, Handles, Place, ZoneInfo

Rows = dict[int, dict[type, Any]]
EVERYONE, OWNER, NOBODY, OTHERS = Visibility  # an enum's members are slow to look up


class Snapshot(NamedTuple):
    """A world's whole state. Components are immutable, so copying the rows is enough."""

    rows: Rows
    next_entity: int


@dataclass(slots=True, eq=False)
class MatchWorld:
    """It costs next to nothing to make, copy and change, since bots make thousands a second."""

    rows: Rows
    next_entity: int
    zones: dict[Zone, int]
    version: int = 0  # goes up at every change
    queue: EventQueue | None = None  # while a move is resolved
    checking: bool = False  # playouts skip the check of each value's types
    vetoes: Any = None  # those that the offer system now running must pass
    remembered: dict[object, tuple[int, Any]] = field(default_factory=dict)  # each with the version that it holds for

    def new_entity(self, row: dict[type, Any]) -> int:
        self.rows[entity := self.next_entity] = row
        self.next_entity += 1
        self.version += 1
        return entity

    def put(self, entity: int, component: object) -> None:
        self.rows[entity][type(component)] = component
        self.version += 1

    def discard(self, entity: int, kind: type) -> None:
        if self.rows[entity].pop(kind, None) is not None:
            self.version += 1

    def snapshot(self) -> Snapshot:
        return Snapshot(copied(self.rows), self.next_entity)

    def restore(self, snapshot: Snapshot, zones: dict[Zone, int] | None = None) -> None:
        self.rows.clear()
        self.rows.update(zip(snapshot.rows, map(dict.copy, snapshot.rows.values())))  # noqa: B905
        if self.zones != zones:
            self.zones.clear()
            self.zones.update(zones or zones_in(self.rows))
        self.next_entity = snapshot.next_entity
        self.version += 1

    def revert(self, snapshot: Snapshot, changed: Iterable[int] | None = None) -> None:
        """As `restore`, and quicker if little has changed; quicker still if told which rows have."""
        rows, wanted = self.rows, snapshot.rows
        if self.next_entity != snapshot.next_entity or len(rows) != len(wanted):
            return self.restore(snapshot)
        try:
            for entity in differing(wanted, rows) if changed is None else changed:
                rows[entity].clear()
                rows[entity] |= wanted[entity]
        except KeyError:  # each has lost an entity that the other has
            return self.restore(snapshot)
        self.version += 1
        return None

    def copy(self) -> "MatchWorld":
        return MatchWorld(copied(self.rows), self.next_entity, self.zones.copy())

    def place(self, card: Card) -> Place:
        try:
            place: Place = self.rows[card][Place]
        except KeyError:
            raise LookupError(f"{card!r} is not a card of this match.") from None
        return place

    def info(self, zone: Zone) -> ZoneInfo:
        info: ZoneInfo = self.rows[self.zones[zone]][ZoneInfo]
        return info

    def shows(self, place: Place, seat: Seat) -> bool:
        if place.face_down or seat in place.shown_to:
            return seat in place.shown_to
        zone = self.rows[self.zones[place.zone]][ZoneInfo]
        return zone.visibility is EVERYONE or zone.visibility is (OWNER if zone.owner == seat else OTHERS)

    def owner_of(self, entity: int) -> Seat | None:
        """The seat that sees an entity's secret components."""
        row = self.rows[entity]
        if Place in row or ZoneInfo in row:
            return self.info(row[Place].zone if Place in row else row[ZoneInfo].name).owner
        return entity - TABLE if 0 < entity - TABLE <= len(self.rows[TABLE][Handles].issued) else None


def copied(rows: Rows) -> Rows:
    return dict(zip(rows, map(dict.copy, rows.values())))  # noqa: B905 - a keyword would slow it


def differing(rows: Rows, others: Rows) -> list[int]:
    return list(compress(rows, map(ne, rows.values(), map(others.get, rows))))


def zones_in(rows: Rows) -> dict[Zone, int]:
    return {row[ZoneInfo].name: entity for entity, row in rows.items() if ZoneInfo in row}


def opens(zone: ZoneInfo, seat: Seat) -> bool:
    return zone.visibility is EVERYONE or zone.visibility is (OWNER if zone.owner == seat else OTHERS)


def is_held(zone: ZoneInfo) -> bool:
    """Whether it is a hand whose owner could reorder it unseen, so that no other seat can follow a card through it."""
    return zone.visibility is OWNER and zone.kind == "hand"


def play_alike(first: Snapshot, second: Snapshot) -> bool:
    """Whether two states are the same but for what the seats remember, which earlier versions kept less of."""

    def bare(row: dict[type, Any]) -> dict[type, Any]:
        kept = {kind: value for kind, value in row.items() if kind not in (Handles, Clues)}
        return kept | ({Place: (row[Place].zone, row[Place].face_down)} if Place in row else {})

    if first.next_entity != second.next_entity or first.rows.keys() != second.rows.keys():
        return False
    return all(bare(row) == bare(second.rows[entity]) for entity, row in first.rows.items())
