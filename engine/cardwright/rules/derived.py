"""Derived values: named queries that mods can modify."""

import inspect
from collections.abc import Callable
from functools import cached_property, update_wrapper, wraps
from types import NoneType, UnionType
from typing import Any, Concatenate, ParamSpec, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from cardwright.errors import PluginFault
from cardwright.rules.board.esper_calls import entered, inside
from cardwright.rules.match import Match
from cardwright.rules.wiring.systems import DERIVED, Function, System

P = ParamSpec("P")
T = TypeVar("T")


# A bot reads millions of values that nothing modifies, and a function with the base's own parameters is by far the
# quickest way to pass those on.
_READER = """
def read(match, {parameters}):
    if entered.match is match and read not in match.ruleset.modified:
        return base(match, {parameters})
    return modified(match, {parameters})
"""


class _Derived:
    def __init__(self, base: Function) -> None:
        self._base = base
        parameters = list(inspect.signature(base).parameters.values())[1:]
        names = {"entered": entered, "base": base, "modified": self._modified}
        taken = {*names, "match", "read"}
        plain = all(
            p.kind is p.POSITIONAL_OR_KEYWORD and p.default is p.empty and p.name not in taken for p in parameters
        )
        exec(_READER.format(parameters=", ".join(p.name for p in parameters) if plain else "*args, **kwargs"), names)
        self.read: Function = update_wrapper(cast(Function, names["read"]), base)
        vars(self.read)[DERIVED] = True

    def _modified(self, match: Match, /, *args: object, **kwargs: object) -> object:
        if entered.match is not match:
            return inside(match, self.read, match, *args, **kwargs)
        value = self._base(match, *args, **kwargs)
        for modifier in match.ruleset.channels[("modify", self.read)]:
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
        name = self.read.__name__
        raise PluginFault(f"{modifier.described} returned {value!r} for {name}, which must be {wanted}. {fix}")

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


def derived(base: Callable[Concatenate[Match, P], T]) -> Callable[Concatenate[Match, P], T]:
    """Make `base(match, ...)` a value that `rules.modify` can change wherever it is read."""
    return _Derived(base).read


def remembered(function: Callable[[Match], T]) -> Callable[[Match], T]:
    """Work `function(match)` out once, and again only after the match has changed. Don't change what it returns."""

    @wraps(function)
    def read(match: Match) -> T:
        world = match.world
        if (known := world.remembered.get(read)) is None or known[0] != world.version:
            known = world.remembered[read] = (world.version, function(match))
        return known[1]

    return read
