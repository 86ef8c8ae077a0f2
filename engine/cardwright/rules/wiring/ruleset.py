"""A ruleset: one game with a list of plugins applied, as an immutable value."""

import inspect
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import MappingProxyType
from typing import Any

from cardwright.errors import BadCall, PluginFault, as_id, fault, suggest
from cardwright.protocol.faces import PRINTED
from cardwright.protocol.game import Game
from cardwright.protocol.options import Option, OptionValue, Preset, option_text, parse_options
from cardwright.protocol.values import Shape, shape_of
from cardwright.rules import state
from cardwright.rules.wiring import blame
from cardwright.rules.wiring.blame import RowEdit
from cardwright.rules.wiring.options import Content, gather_options
from cardwright.rules.wiring.systems import Channel, Channels, Function, Role, System, Wiring, removed

ENGINE_TAGS: dict[type, str] = {cls: f"cardwright.{cls.__name__}" for cls in (*state.BOOKKEEPING, *state.EVENTS)}


@dataclass(frozen=True, eq=False)
class Ruleset:
    game: Game
    channels: Mapping[Channel, tuple[System, ...]]
    tags: Mapping[type, str]  # each value class, and the name it is saved under
    options: Mapping[str, Option]
    presets: Mapping[str, Preset]
    content: Content = field(default_factory=dict)
    plugins: tuple[str, ...] = ()
    mods: tuple[str, ...] = ()  # those of `plugins` that the game doesn't need
    fixed: Mapping[str, OptionValue] = field(default_factory=dict)  # options that a mod has taken away
    withdrawn: frozenset[type] = frozenset()  # moves that are never offered
    changers: tuple[str, ...] = ()  # the mods and variants that change the first game's rules
    edits: tuple[RowEdit, ...] = ()  # what those wrote in its content

    # Every move reads these, and a plain attribute is much quicker to read than a cached property.
    handlers: dict[type, tuple[int, tuple[System, ...]]] = field(init=False)  # how many alter it, and all its systems
    modified: frozenset[Function] = field(init=False)  # the derived values that some system modifies
    offering: tuple[System, ...] = field(init=False)
    scoring: tuple[System, ...] = field(init=False)
    vetoes: dict[type, tuple[System, ...]] = field(init=False)  # for each move that may be offered
    openings: dict[object, Any] = field(init=False, default_factory=dict)  # see setup_cache.py

    def __post_init__(self) -> None:
        alterers = {event: self.systems("alter", event) for role, event in self.channels if role in ("alter", "on")}
        vars(self).update(
            handlers={event: (len(first), first + self.systems("on", event)) for event, first in alterers.items()},
            modified=frozenset(value for (role, value), some in self.channels.items() if role == "modify" and some),
            offering=self.systems("offer"),
            scoring=self.systems("score"),
            vetoes={move: self.systems("veto", move) for move in self.tags if move not in self.withdrawn},
        )

    @classmethod
    def build(
        cls,
        game: Game,
        wirings: Sequence[Wiring],
        tags: Mapping[type, str],
        read_content: "Callable[[Ruleset], Content] | None" = None,
    ) -> "Ruleset":
        channels: Channels = {}
        for wiring in wirings:
            for edit in wiring.edits:
                edit(channels)
        live = {channel: tuple(s for s in systems if s.run is not removed) for channel, systems in channels.items()}
        withdrawn = frozenset(move for wiring in wirings for move in wiring.withdrawn)
        bare = cls(game, live, {**ENGINE_TAGS, **tags}, {}, {}, withdrawn=withdrawn)
        content = read_content(bare) if read_content else {}
        options, presets, fixed = gather_options(game, wirings, content)
        return replace(
            bare, content=content, options=MappingProxyType(options), presets=MappingProxyType(presets), fixed=fixed
        )

    def systems(self, role: Role, subject: object = None) -> tuple[System, ...]:
        return self.channels.get((role, subject), ())

    @cached_property
    def vetoes_without(self) -> dict[Function, dict[type, tuple[System, ...]]]:
        """For each veto that is in force, all the others."""
        return {
            left_out.run: self.vetoes | {move: tuple(veto for veto in vetoes if veto is not left_out)}
            for move, vetoes in self.vetoes.items()
            for left_out in vetoes
        }

    @cached_property
    def bare_verbs(self) -> dict[type, str]:
        """The text of each move that has no arguments."""
        return {shape.cls: shape.verb for shape in self.shapes("move") if not (shape.kinds or shape.words)}

    @cached_property
    def naming_cards(self) -> frozenset[type]:
        """The plugins' components that have a `Card` in them."""
        return frozenset(shape.cls for shape in self.shapes("component") if shape.mapper) - ENGINE_TAGS.keys()

    @cached_property
    def defaults(self) -> Mapping[str, OptionValue]:
        return MappingProxyType({name: option.default for name, option in self.options.items()} | dict(self.fixed))

    def printed(self, name: str) -> Mapping[str, Any]:
        """What goes on the face of a card with this name, from its row in the table `cards`."""
        if name not in self._printed:
            row = self.content.get("cards", {}).get(name)
            fields = ((key, getattr(row, key, None)) for key in PRINTED)
            self._printed[name] = {key: value for key, value in fields if isinstance(value, str | int) and value != ""}
        return self._printed[name]

    @cached_property
    def _printed(self) -> dict[str, dict[str, Any]]:
        return {}

    def words(self, vocabulary: object) -> Mapping[str, Function]:
        return self.meanings.get(vocabulary, {})

    def resolve_options(self, preset: str | None, given: Mapping[str, object]) -> dict[str, OptionValue]:
        """Every option's value: `given` wins over the preset, which wins over the defaults."""
        values = dict(self.defaults)
        if preset is None and not given:
            return values
        if preset is not None:
            if as_id(preset) not in self.presets:
                raise BadCall(f"{self.game.title} has no preset '{preset}'. {suggest(preset, self.presets)}")
            values |= parse_options(self.options, self.presets[as_id(preset)].values)
        free = {name: value for name, value in given.items() if as_id(name) not in self.fixed}
        for name in given.keys() - free.keys():
            if option_text(given[name]) != (fixed := option_text(self.fixed[as_id(name)])):
                raise BadCall(f"A mod has fixed the option {name} at {fixed}. Leave it out.")
        return values | parse_options(self.options, free)

    def changed_options(self, options: Mapping[str, Any]) -> dict[str, str]:
        """Those that differ from the defaults, as text."""
        return {name: option_text(value) for name, value in options.items() if value != self.defaults[name]}

    def seat_count(self, options: Mapping[str, Any]) -> int:
        return int(options[self.game.seats]) if isinstance(self.game.seats, str) else self.game.seats

    def shapes(self, role: str) -> list[Shape]:
        """The registered components, events or moves."""
        return [shape for shape in map(shape_of, self.tags) if shape.role == role]

    def blame(self, error: BaseException) -> PluginFault:
        """Name the innermost system that `error` passed through, or the mod that it tripped on.

        Found afterwards, so that calls cost nothing.
        """
        if isinstance(error, PluginFault):
            return error
        culprit, values = None, []
        for frame, _ in traceback.walk_tb(error.__traceback__):
            # One that was called wrongly, or gave back the wrong thing, has no frame: it is the caller's variable.
            held = (frame.f_locals.get(name) for name in ("veto", "modifier", "system"))
            calling = next((system for system in held if isinstance(system, System)), None)
            culprit = self._systems_by_code.get(frame.f_code) or calling or culprit
            own = [value for value in frame.f_locals.values() if value is not self] if culprit else []
            values += [*own, *blame.card_names(frame.f_locals.get("match"), own)]
        if culprit and (culprit.plugin in self.changers or not self.changers):
            return fault(f"The system {culprit.name} of the plugin {culprit.plugin}", error)
        if edits := blame.edits_behind(values, self.edits, self.content):
            return fault(f"{blame.described(edits)} holds what the rules can't use. They", error)
        return fault(self._as_changed, error)

    def blame_loop(self, events: Sequence[object], emitters: Sequence[System]) -> str:
        """Who keeps these events going, as the subject of a sentence."""
        edits = blame.edits_behind(events, self.edits, self.content)
        system = next((system for system in reversed(emitters) if system.plugin in self.changers), None)
        if edits and not (system and {edit.plugin for edit in edits} == {system.plugin}):
            return blame.described(edits) + (f" or the system {system.name}," if system else "")
        if system or (emitters and not self.changers):
            return (system or emitters[-1]).described
        return self._as_changed

    @property
    def _as_changed(self) -> str:
        if self.changers:
            return f"The mod {' or '.join(self.changers)}, by its changes to the rules,"
        return f"The rules of {self.game.title}"

    @cached_property
    def _systems_by_code(self) -> dict[object, System]:
        systems = (system for systems in self.channels.values() for system in systems)
        return {getattr(inspect.unwrap(system.run), "__code__", None): system for system in systems}

    @cached_property
    def meanings(self) -> dict[object, dict[str, Function]]:
        defined = ((subject, systems) for (role, subject), systems in self.channels.items() if role == "define")
        return {vocabulary: {system.key: system.run for system in systems} for vocabulary, systems in defined}
