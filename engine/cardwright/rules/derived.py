"""Derived values: named queries that mods can modify."""

from collections.abc import Callable
from functools import cached_property, update_wrapper
from types import NoneType, UnionType
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, Union, get_args, get_origin, get_type_hints

from cardwright.errors import PluginFault
from cardwright.rules.board.esper_calls import entered, inside
from cardwright.rules.match import Match
from cardwright.rules.wiring.systems import Channel, Modifiable, System

P = ParamSpec("P")
T = TypeVar("T")


class Derived(Modifiable, Generic[P, T]):
    def __init__(self, base: Callable[Concatenate[Match, P], T]) -> None:
        self._base = base
        self._channel: Channel = ("modify", self)
        self.__name__ = base.__name__
        update_wrapper(self, base)

    def __call__(self, match: Match, /, *args: P.args, **kwargs: P.kwargs) -> T:
        if entered.match is not match:
            return inside(match, self, match, *args, **kwargs)
        value = self._base(match, *args, **kwargs)
        for modifier in match.ruleset.channels.get(self._channel, ()):
            before, value = value, modifier.run(match, value, *args, **kwargs)
            if type(value) is not type(before):
                self._check(modifier, value)
        return value

    def _check(self, modifier: System, value: object) -> None:
        """Here, or the fault would be blamed on whichever system used the value, if it showed at all."""
        if isinstance(value, self._classes) if self._classes else value is not None:
            return
        wanted = " or ".join("None" if cls is NoneType else cls.__name__ for cls in self._classes) or "a value"
        fix = "Return the value, even when it is unchanged." if value is None else "Convert it."
        raise PluginFault(f"{modifier.described} returned {value!r} for {self.__name__}, which must be {wanted}. {fix}")

    @cached_property
    def _classes(self) -> tuple[type, ...]:
        """Those that the function is declared to return; none, if it doesn't say."""
        try:
            hint = get_type_hints(self._base).get("return", Any)
        except (NameError, TypeError):
            return ()
        parts = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
        classes = [get_origin(part) or part for part in parts]
        if Any in classes or not all(isinstance(cls, type) for cls in classes):
            return ()
        return (*classes, int) if float in classes and int not in classes else tuple(classes)


def derived(base: Callable[Concatenate[Match, P], T]) -> Derived[P, T]:
    """Make `base(match, ...)` a value that `rules.modify` can change wherever it is read."""
    return Derived(base)
