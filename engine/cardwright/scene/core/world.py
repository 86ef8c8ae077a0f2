"""A scene tree's esper world."""

import itertools
import weakref
from typing import Any, Self, TypeVar

import esper

from cardwright.esper_lock import lock

T = TypeVar("T")
_serials = itertools.count(1)


class World:
    """`with world:` makes it esper's current world, and puts the previous one back afterwards."""

    def __init__(self, purpose: str) -> None:
        self.name = f"cardwright.{purpose}.{next(_serials)}"
        self.version = 0
        self._outer: list[str] = []
        self._delete = weakref.finalize(self, esper._context_map.pop, self.name, None)
        with self:
            # Reading through these needs no switch of worlds.
            self.rows: dict[int, dict[type, Any]] = esper._entities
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
