"""Derived values: named queries that mods can modify."""

from collections.abc import Callable
from functools import update_wrapper
from typing import TYPE_CHECKING, Concatenate, Generic, ParamSpec, TypeVar

if TYPE_CHECKING:
    from cardwright.rules.match import Match
    from cardwright.rules.systems import Channel

P = ParamSpec("P")
T = TypeVar("T")


class Derived(Generic[P, T]):
    def __init__(self, base: Callable[Concatenate["Match", P], T]) -> None:
        self._base = base
        self._channel: Channel = ("modify", self)
        self.__name__ = base.__name__
        update_wrapper(self, base)

    def __call__(self, match: "Match", /, *args: P.args, **kwargs: P.kwargs) -> T:
        value = self._base(match, *args, **kwargs)
        for modifier in match.ruleset.channels.get(self._channel, ()):
            value = modifier.run(match, value, *args, **kwargs)
        return value


def derived(base: Callable[Concatenate["Match", P], T]) -> Derived[P, T]:
    """Make `base(match, ...)` a value that `rules.modify` can change wherever it is read."""
    return Derived(base)
