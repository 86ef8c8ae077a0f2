"""esper's own calls, made to work on a match.

All matches take turns in one of esper's contexts. Its tables hold nothing: they pass each read and write on to the
match that is entered, so a change is checked, noticed and undone like any other.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NoReturn, Protocol, TypeVar

import esper

from cardwright.esper_lock import lock
from cardwright.rules.board.world import MatchWorld
from cardwright.rules.state import BOOKKEEPING, Paused

T = TypeVar("T")
_CONTEXT = "cardwright.match"


class Entities(Protocol):
    world: MatchWorld

    def spawn(self, *components: object) -> int: ...
    def destroy(self, entity: int) -> None: ...
    def find(self, entity: int, kind: type[Any]) -> Any: ...
    def set(self, entity: int, *components: object) -> None: ...
    def unset(self, entity: int, kind: type) -> None: ...
    def having(self, kind: type[Any]) -> list[tuple[int, Any]]: ...


class _Entered:
    __slots__ = ("match",)
    match: Entities


entered = _Entered()
entered.match = None  # type: ignore[assignment]


def enter(match: Entities) -> object:
    """Point esper's calls at this match. Returns what `leave` needs; nothing, if they pointed there already."""
    if entered.match is match and esper.current_world is _CONTEXT:
        return None
    lock.acquire()
    before, entered.match = (esper.current_world, entered.match), match
    if esper.current_world is not _CONTEXT:
        esper.switch_world(_CONTEXT)
    return before


def leave(before: Any) -> None:
    outer, entered.match = before
    if esper.current_world is not outer:
        esper.switch_world(outer)
    lock.release()


def inside(match: Entities, function: Callable[..., T], /, *arguments: Any, **named: Any) -> T:
    """Call what may run a match's systems, as a bot does with its re-deal."""
    outer = enter(match)
    try:
        return function(*arguments, **named)
    finally:
        if outer:
            leave(outer)


def _rows() -> dict[int, dict[type, Any]]:
    return entered.match.world.rows


def _check_writable(kind: type, component: object) -> None:
    if kind is Paused or kind in BOOKKEEPING:
        raise TypeError(
            f"{kind.__name__} is the engine's own component, so esper can't add or remove it. "
            "Use the match's methods, such as add_card and move."
        )
    if type(component) is not kind:
        raise TypeError(f"A component is saved under its own class, so leave out type_alias={kind.__name__}.")


class _Row(Mapping[type, Any]):
    """One entity's components."""

    def __init__(self, entity: int) -> None:
        self._entity = entity

    def __getitem__(self, kind: type) -> Any:
        if (component := entered.match.find(self._entity, kind)) is None:
            raise KeyError(f"Entity {self._entity} has no {kind.__name__}")
        return component

    def __iter__(self) -> Iterator[type]:
        return iter([kind for kind in _rows()[self._entity] if kind is not Paused])

    def __len__(self) -> int:
        return len(list(iter(self)))

    def __setitem__(self, kind: type, component: object) -> None:
        _check_writable(kind, component)
        entered.match.set(self._entity, component)

    def pop(self, kind: type, *default: object) -> object:
        if default and kind not in self:
            return default[0]
        _check_writable(kind, component := self[kind])
        entered.match.unset(self._entity, kind)
        return component


class _Rows(Mapping[int, _Row]):
    def __getitem__(self, entity: int) -> _Row:
        if entity not in _rows():
            raise KeyError(f"There is no entity {entity!r} in this match")
        return _Row(entity)

    def __iter__(self) -> Iterator[int]:
        return (entity for entity in list(_rows()) if entity in _rows())  # the caller may delete as it goes

    def __len__(self) -> int:
        return len(_rows())

    def __setitem__(self, _: int, components: dict[type, object]) -> None:
        for kind, component in components.items():
            _check_writable(kind, component)
        entered.match.spawn(*components.values())

    def __delitem__(self, entity: int) -> None:
        entered.match.destroy(entity)


class _Holders:
    """The entities that have a component, oldest first. They are looked up, so there is nothing to keep up to date."""

    def __init__(self, kind: type) -> None:
        self._kind = kind

    def __iter__(self) -> Iterator[int]:
        return (entity for entity, _ in entered.match.having(self._kind))

    def __len__(self) -> int:
        return sum(self._kind in row for row in _rows().values())

    def add(self, entity: int) -> None:
        pass

    discard = add


class _Index:
    def __contains__(self, kind: type) -> bool:
        return True

    def __getitem__(self, kind: type) -> _Holders:
        return _Holders(kind)

    get = __getitem__

    def __delitem__(self, kind: type) -> None:
        pass

    def clear(self) -> NoReturn:
        esper._entity_count = _COUNTER  # type: ignore[assignment]  # clear_database has just replaced it
        raise TypeError("The table, the players and the zones last the whole match. Delete entities one by one.")


class _Counter:
    def __next__(self) -> int:
        """It is taken when the entity is stored."""
        return entered.match.world.next_entity


class _Dead(frozenset[int]):
    """A match has no frames to put a deletion off to, so it happens at once."""

    def add(self, entity: int) -> None:
        if entity in _rows():
            entered.match.destroy(entity)


class _NoCache(dict[Any, Any]):
    def __setitem__(self, key: object, value: object) -> None:
        pass


class _Refused:
    def __init__(self, reason: str) -> None:
        self._reason = reason

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError(self._reason)

    append = get = pop = __contains__ = __iter__ = _refuse


_COUNTER = _Counter()
_PROCESSORS = _Refused("A match runs systems, and no processors. Add a system with rules.on.")
_HANDLERS = _Refused("esper's events can't be saved or undone. Use match.emit and rules.on.")
_tables: Any = (
    _COUNTER, _Index(), _Rows(), _Dead(), _NoCache(), _NoCache(), _PROCESSORS, _PROCESSORS, False, {}, _HANDLERS,
)  # fmt: skip
esper._context_map[_CONTEXT] = _tables
