"""esper worlds, for scenes and for matches.

Only this module and `esper_calls` touch esper's private names or switch its current world.
"""

import itertools
import threading
import weakref
from typing import Any, NamedTuple, Self, TypeVar

import esper
from msgspec import Struct

T = TypeVar("T")
Rows = dict[int, dict[type, Any]]

# esper's current world is a module global, so only one thread at a time may be inside any world.
lock = threading.RLock()
_serials = itertools.count(1)


class Snapshot(NamedTuple):
    """A world's whole state. Components are immutable, so copying the rows is enough."""

    rows: Rows
    next_entity: int


class World:
    """A scene tree's world. `with world:` makes it esper's current world, and puts the previous one back afterwards."""

    def __init__(self, purpose: str) -> None:
        self.name = f"cardwright.{purpose}.{next(_serials)}"
        self.version = 0
        self._outer: list[str] = []
        self._delete = weakref.finalize(self, esper._context_map.pop, self.name, None)
        with self:
            # Reading through these needs no switch of worlds.
            self.rows: Rows = esper._entities
            self._holders: dict[type, set[int]] = esper._components

    def __enter__(self) -> Self:
        if not self._delete.alive:
            raise RuntimeError("This world has been closed.")
        lock.acquire()
        self._outer.append(esper.current_world)
        if esper.current_world != self.name:
            esper.switch_world(self.name)
        return self

    def __exit__(self, *_: object) -> None:
        outer = self._outer.pop()
        if esper.current_world != outer:
            esper.switch_world(outer)
        lock.release()

    def create(self, *components: object) -> int:
        with self:
            entity = esper.create_entity(*components)
        self.version += 1
        return entity

    def delete(self, entity: int) -> None:
        with self:
            esper.delete_entity(entity, immediate=True)
        self.version += 1

    def put(self, entity: int, component: object) -> None:
        with self:
            esper.add_component(entity, component)
        self.version += 1

    def discard(self, entity: int, kind: type) -> None:
        if kind in self.rows[entity]:
            with self:
                esper.remove_component(entity, kind)
            self.version += 1

    def having(self, kind: type[T]) -> list[tuple[int, T]]:
        """Sorted by entity: esper's own order depends on history."""
        return [(entity, self.rows[entity][kind]) for entity in sorted(self._holders.get(kind, ()))]

    def close(self) -> None:
        self._delete()


class MatchWorld(Struct, eq=False):
    """A world that costs next to nothing to make, copy and change, since bots make thousands a second.

    Its rows are the whole of it. `esper_calls` shows them to esper while the match's systems run.
    """

    rows: Rows
    next_entity: int
    version: int = 0

    def __next__(self) -> int:
        """A new entity's number."""
        self.next_entity += 1
        self.version += 1
        return self.next_entity - 1

    def put(self, entity: int, component: object) -> None:
        self.rows[entity][type(component)] = component
        self.version += 1

    def discard(self, entity: int, kind: type) -> None:
        if self.rows[entity].pop(kind, None) is not None:
            self.version += 1

    def snapshot(self) -> Snapshot:
        return Snapshot(copied(self.rows), self.next_entity)

    def restore(self, snapshot: Snapshot) -> None:
        self.rows.clear()
        self.rows.update(zip(snapshot.rows, map(dict.copy, snapshot.rows.values())))  # noqa: B905
        self.next_entity = snapshot.next_entity
        self.version += 1


def copied(rows: Rows) -> Rows:
    return {entity: row.copy() for entity, row in rows.items()}
