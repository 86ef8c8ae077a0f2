"""Wiring: how a plugin adds, orders, replaces and removes a game's systems."""

import enum
import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from types import FunctionType, ModuleType
from typing import Any, Literal, TypedDict, TypeVar, Unpack

from cardwright.errors import BadFile, suggest
from cardwright.protocol.options import Option, Preset
from cardwright.protocol.values import shape_of
from cardwright.rules.wiring.vocabulary import Vocabulary

F = TypeVar("F", bound=Callable[..., Any])
Function = Callable[..., Any]
Role = Literal[
    "on", "alter", "offer", "veto", "modify", "score", "evaluate", "stat", "fact", "card_fact", "redeal", "define",
    "cheat", "explain", "diagram", "refuse", "shortcut", "features",
]  # fmt: skip
Channel = tuple[Role, Any]
_ARGUMENTS = {
    **dict.fromkeys(("on", "alter"), "match, event"),
    **dict.fromkeys(("offer", "score", "evaluate", "features", "fact", "redeal", "refuse", "shortcut"), "match, seat"),
    "veto": "match, move",
    "explain": "match, words",
    "card_fact": "match, card",
    "stat": "match",
    "diagram": "view",
}
_YIELDING = ("offer", "score", "diagram", "define", "refuse")


class Cancel(enum.Enum):
    CANCEL = "cancel"


CANCEL = Cancel.CANCEL
"""Return it from an `alter` system to stop the event from happening."""


DERIVED = "__derived__"  # an attribute of the functions that `@derived` makes


class Order(TypedDict, total=False):
    name: str
    before: str
    after: str


@dataclass(frozen=True, slots=True)
class System:
    name: str
    plugin: str
    run: Function
    before: str = ""
    after: str = ""
    key: str = ""  # what a stat or a fact is published as, or the word that is defined
    per_seat: bool = False

    @property
    def described(self) -> str:
        """As the subject of a sentence about its fault."""
        code = getattr(inspect.unwrap(self.run), "__code__", None)
        where = f" at {code.co_filename}, line {code.co_firstlineno}," if code else ""
        return f"The system {self.name} of the plugin {self.plugin}{where}"


Channels = dict[Channel, list[System]]


@dataclass(frozen=True)
class ContentFile:
    table: str
    path: str
    row: type | None


@dataclass
class Wiring:
    """All that one plugin asked of one game, to be applied when a ruleset is built."""

    plugin: str
    manifest: str = ""  # its path, if it sets options
    edits: list[Callable[[Channels], None]] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)
    presets: list[Preset] = field(default_factory=list)
    defaults: dict[str, object] = field(default_factory=dict)
    content: list[ContentFile] = field(default_factory=list)
    new_ranges: list[Option] = field(default_factory=list)
    fixed: list[str] = field(default_factory=list)
    dropped_presets: list[str] = field(default_factory=list)
    values: list[type | ModuleType] = field(default_factory=list)
    withdrawn: list[type] = field(default_factory=list)
    overrides: list[tuple[str, str]] = field(default_factory=list)  # "replaces" or "removes", and a system


class Rules:
    """One plugin's handle on one game's rules.

    A method that takes `*systems` is a decorator when given none. A system is called `plugin.function`, or
    `plugin.name` with `name=`; it runs last unless `before=` or `after=` names another in the same list.
    """

    def __init__(self, wiring: Wiring) -> None:
        self._wiring = wiring

    def on(self, event: type, *systems: Function, **order: Unpack[Order]) -> Callable[[F], F]:
        """Run `system(match, event)` when this event or move takes effect."""
        return self._add(("on", shape_of(event).cls), systems, order)

    def alter(self, event: type, *systems: Function, **order: Unpack[Order]) -> Callable[[F], F]:
        """Before the event takes effect, `system(match, event)` returns a changed one, `CANCEL`, or None."""
        return self._add(("alter", shape_of(event).cls), systems, order)

    def offer(self, *systems: Function, **order: Unpack[Order]) -> Callable[[F], F]:
        """`system(match, seat)` yields moves for the seat whose turn it is."""
        return self._add(("offer", None), systems, order)

    def answer(self, question: type, *systems: Function, **order: Unpack[Order]) -> Callable[[F], F]:
        """`system(match, seat, question)` yields the moves that answer a question put by `match.ask`."""
        return self._add(("offer", shape_of(question).cls), systems, order)

    def veto(self, move: type, *systems: Function, **order: Unpack[Order]) -> Callable[[F], F]:
        """`system(match, move)` returns the reason why an offered move is refused, or None."""
        return self._add(("veto", shape_of(move).cls), systems, order)

    def explain(self, *systems: Function, **order: Unpack[Order]) -> Callable[[F], F]:
        """`system(match, words)` says why a typed move that was never offered is refused, or None. Lower case."""
        return self._add(("explain", None), systems, order)

    def refuse(self, *systems: Function, **order: Unpack[Order]) -> Callable[[F], F]:
        """`system(match, seat)` yields (move, reason) for moves that aren't offered, but that a person might try.

        It does what offering and vetoing them would do, and bots don't pay for it.
        """
        return self._add(("refuse", None), systems, order)

    def shortcut(self, label: str, system: Function) -> None:
        """Add a button that plays move after move, for as long as `system(match, seat)` returns a legal one."""
        self._add(("shortcut", None), (system,), {}, key=label)

    def values(self, *values: type | ModuleType) -> None:
        """Register components, events and moves for this game, as a kit does with its own."""
        self._wiring.values += values

    def modify(self, value: Function, *systems: Function, **order: Unpack[Order]) -> Callable[[F], F]:
        """`system(match, value, *arguments)` returns a derived value, changed."""
        if not hasattr(value, DERIVED):
            raise TypeError(f"Only a @derived function can be modified, and {value!r} is not one.")
        return self._add(("modify", value), systems, order)

    def score(self, *systems: Function, **order: Unpack[Order]) -> Callable[[F], F]:
        """`system(match, seat)` yields (reason, points). A seat's score is their sum; the end screen lists them."""
        return self._add(("score", None), systems, order)

    def evaluate(self, *systems: Function, **order: Unpack[Order]) -> Callable[[F], F]:
        """`system(match, seat)` says how well a seat stands, for bots. Several add up; with none, the score serves."""
        return self._add(("evaluate", None), systems, order)

    def features(self, *systems: Function, **order: Unpack[Order]) -> Callable[[F], F]:
        """`system(match, seat)` returns names with numbers that tell how a seat stands, for `train` to weigh."""
        return self._add(("features", None), systems, order)

    def redeal(self, *systems: Function, **order: Unpack[Order]) -> Callable[[F], F]:
        """`system(copy, seat)` invents whatever else `seat` can't know, after its unknown cards are permuted."""
        return self._add(("redeal", None), systems, order)

    def stat(self, key: str, system: Function, *, per_seat: bool = False) -> None:
        """Publish the number `system(match)` to everyone; or `system(match, seat)` as `key_1`, `key_2` and so on."""
        self._add(("stat", None), (system,), {"name": key}, key=key, per_seat=per_seat)

    def fact(self, key: str, system: Function, *, per_seat: bool = False) -> None:
        """Put `system(match, seat)` in that seat's view, for scenes to bind as `facts.key`.

        With `per_seat`, everyone sees each seat's, as `key_1`, `key_2` and so on.
        """
        self._add(("fact", None), (system,), {"name": key}, key=key, per_seat=per_seat)

    def card_fact(self, key: str, system: Function) -> None:
        """Put `system(match, card)` on each card that a seat can see, unless None, for faces to bind as `card.key`."""
        self._add(("card_fact", None), (system,), {"name": f"card_{key}"}, key=key)

    def diagram(self, *systems: Function, **order: Unpack[Order]) -> Callable[[F], F]:
        """`system(view)` yields (label, text) rows for the terminal, in place of the stats and zones that it reads."""
        return self._add(("diagram", None), systems, order)

    def define(self, vocabulary: Vocabulary[F], word: str, meaning: F) -> None:
        """Let content files use `word`. A later plugin's meaning wins."""
        self._add(("define", vocabulary), (meaning,), {"name": f"{vocabulary.__name__}_{word}"}, key=word)

    def cheat(self, event: type, **choices: Callable[[Any], Iterable[object]]) -> None:
        """Offer an event on the panel of `--dev`. A field named here is chosen from `function(match)`."""
        shape = shape_of(event)
        if unknown := choices.keys() - shape.kinds.keys():
            raise TypeError(f"{event.__name__} has no field '{min(unknown)}'. {suggest(min(unknown), shape.kinds)}")

        def fields(match: Any) -> dict[str, list[object] | None]:
            return {name: list(choices[name](match)) if name in choices else None for name in shape.kinds}

        self._add(("cheat", event), (fields,), {"name": f"cheat_{shape.verb}"})

    def replace(self, name: str, system: Function) -> None:
        """Run `system` in place of the one with this name, which it takes over."""
        self._wiring.overrides.append(("replaces", name))

        def edit(channels: Channels) -> None:
            plugin = self._wiring.plugin
            for channel, systems in channels.items():
                for old in (old for old in systems if old.name == name):
                    try:
                        _check_fit(system, channel, old.per_seat)
                    except TypeError as error:
                        raise BadFile(f"The plugin {plugin} can't replace '{name}': {error}") from None
            for systems in _lists_holding(name, channels, plugin):
                systems[:] = [replace(old, run=system, plugin=plugin) if old.name == name else old for old in systems]

        self._wiring.edits.append(edit)

    def remove(self, name: str | type) -> None:
        """Stop running the system with this name; or, given a move's class, stop offering that move."""
        if not isinstance(name, str):
            if shape_of(name).role != "move":
                raise TypeError(f"{name.__name__} is no move. Cancel an event with rules.alter, or unset a component.")
            self._wiring.withdrawn.append(name)
            return
        self._wiring.overrides.append(("removes", name))

        def edit(channels: Channels) -> None:
            for systems in _lists_holding(name, channels, self._wiring.plugin):
                # The empty place stays, so that other plugins' `before` and `after` still find it.
                systems[:] = [replace(old, run=removed) if old.name == name else old for old in systems]

        self._wiring.edits.append(edit)

    def option(self, option: Option) -> None:
        """Add an option to another plugin's game. It is read and set as `plugin.name`."""
        self._wiring.options.append(replace(option, name=f"{self._wiring.plugin}.{option.name}"))

    def replace_option(self, option: Option) -> None:
        """Give the option of this name another default, range or description."""
        self._wiring.new_ranges.append(option)

    def remove_option(self, name: str) -> None:
        """Fix an option at its default."""
        self._wiring.fixed.append(name)

    def preset(self, preset: Preset) -> None:
        """Add a preset, or replace the one of that name."""
        self._wiring.presets.append(preset)

    def remove_preset(self, name: str) -> None:
        """Stop offering a preset, if there is one of that name."""
        self._wiring.dropped_presets.append(name)

    def content(self, table: str, path: str, row: type | None = None) -> None:
        """Merge a TOML file or a spreadsheet into a table. The plugin that starts one gives its rows' dataclass."""
        self._wiring.content.append(ContentFile(table, path, row))

    def _add(self, channel: Channel, functions: tuple[Function, ...], order: Order, **more: Any) -> Callable[[F], F]:
        if unknown := order.keys() - Order.__annotations__:
            raise TypeError(f"There is no argument '{min(unknown)}'. {suggest(min(unknown), Order.__annotations__)}")

        def add(function: F) -> F:
            name = order.get("name") or getattr(function, "__name__", "")
            if not callable(function) or not name or name == "<lambda>":
                raise TypeError(f"A system must be a named function, or be given name=; this is {function!r}.")
            _check_fit(function, channel, more.get("per_seat", False))

            def edit(channels: Channels) -> None:
                plugin, before, after = self._wiring.plugin, order.get("before", ""), order.get("after", "")
                system = System(f"{plugin}.{name}", plugin, function, before, after, **more)
                _insert(system, channels.setdefault(channel, []))

            self._wiring.edits.append(edit)
            return function

        for function in functions:
            add(function)
        return add


def _check_fit(function: Function, channel: Channel, per_seat: bool) -> None:
    role, subject = channel
    if inspect.iscoroutinefunction(function):
        raise TypeError(f"{function.__name__} is async, so it would never run. Make it a plain function.")
    if role not in _YIELDING and inspect.isgeneratorfunction(function):
        fix = "Call match.emit(event) in place of yield." if role == "on" else "Use return."
        raise TypeError(f"{function.__name__} yields, so it would never run. {fix}")
    given = _ARGUMENTS.get(role, "") + (
        ", question" if role == "offer" and subject else ", seat" * (per_seat and role == "stat")
    )
    count = given.count(",") + 1
    if not given or (type(function) is FunctionType and function.__code__.co_argcount == count):
        return
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        raise TypeError(f"{getattr(function, '__name__', function)} must take the arguments ({given}).") from None
    except ValueError:  # some built-ins have no signature
        pass


def removed(*_: object) -> None:
    """Marks the place of a removed system until the ruleset is complete."""


def _lists_holding(name: str, channels: Channels, plugin: str) -> list[list[System]]:
    lists = [systems for systems in channels.values() if any(system.name == name for system in systems)]
    if not lists:
        known = [system.name for systems in channels.values() for system in systems]
        raise BadFile(f"The plugin {plugin} changes the system '{name}', which doesn't exist. {suggest(name, known)}")
    return lists


def _insert(system: System, systems: list[System]) -> None:
    names = [other.name for other in systems]
    if system.name in names:
        raise BadFile(f"The plugin {system.plugin} adds '{system.name}' twice. Give one of them name=.")
    for neighbour in filter(None, (system.before, system.after)):
        if neighbour not in names:
            raise BadFile(
                f"The plugin {system.plugin} orders '{system.name}' against '{neighbour}', "
                f"which is not in the same list. {suggest(neighbour, names)}"
            )
    index = names.index(system.before) if system.before else len(systems)
    if system.after:
        limit, index = index, names.index(system.after) + 1
        if index > limit:
            raise BadFile(f"'{system.name}' can't run both after '{system.after}' and before '{system.before}'.")
        while index < limit and systems[index].after == system.after:  # earlier plugins keep their lead
            index += 1
    systems.insert(index, system)
