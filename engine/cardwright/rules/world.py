"""One esper world. The only module that touches esper's private names or switches its current world."""

import itertools
import threading
import weakref
from typing import Any, NamedTuple, Self, TypeVar

import esper

T = TypeVar("T")
Rows = dict[int, dict[type, Any]]

# esper's current world is a module global, so only one thread at a time may be inside any world.
_lock = threading.RLock()
_serials = itertools.count(1)


class Snapshot(NamedTuple):
    """A world's whole state. Components are immutable, so copying the rows is enough."""

    rows: Rows
    next_entity: int


class World:
    """`with world:` makes it esper's current world, and puts the previous one back afterwards."""

    def __init__(self, purpose: str) -> None:
        self.name = f"cardwright.{purpose}.{next(_serials)}"
        self.version = 0
        self._next_entity = 1
        self._outer: list[str] = []
        self._delete = weakref.finalize(self, esper._context_map.pop, self.name, None)
        with self:
            # Reading through these needs no switch of worlds.
            self.rows: Rows = esper._entities
            self._holders: dict[type, set[int]] = esper._components

    def __enter__(self) -> Self:
        if not self._delete.alive:
            raise RuntimeError("This world has been closed.")
        _lock.acquire()
        self._outer.append(esper.current_world)
        if esper.current_world != self.name:
            esper.switch_world(self.name)
        return self

    def __exit__(self, *_: object) -> None:
        outer = self._outer.pop()
        if esper.current_world != outer:
            esper.switch_world(outer)
        _lock.release()

    def create(self, *components: object) -> int:
        with self:
            entity = esper.create_entity(*components)
        self._next_entity = entity + 1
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

    def snapshot(self) -> Snapshot:
        return Snapshot({entity: row.copy() for entity, row in self.rows.items()}, self._next_entity)

    def restore(self, snapshot: Snapshot) -> None:
        with self:
            esper.clear_database()
            esper._entity_count = itertools.count(snapshot.next_entity)
            for entity, row in snapshot.rows.items():
                self.rows[entity] = row.copy()
                for kind in row:
                    self._holders.setdefault(kind, set()).add(entity)
        self._next_entity = snapshot.next_entity
        self.version += 1

    def close(self) -> None:
        self._delete()
