"""A game's options and presets, once each plugin in turn has added to them and changed them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from cardwright.errors import BadCall, BadFile, as_id, suggest
from cardwright.protocol.game import Game
from cardwright.protocol.options import Option, OptionValue, Preset, parse_options
from cardwright.rules.wiring.systems import Wiring

Content = Mapping[str, Mapping[str, Any]]


def gather_options(
    game: Game, wirings: Iterable[Wiring], content: Content
) -> tuple[dict[str, Option], dict[str, Preset], dict[str, OptionValue]]:
    """The options, the presets, and the values of the options that have been taken away."""
    options = {option.name: _with_choices(option, content) for option in game.options}
    presets = {preset.name: preset for preset in game.presets}
    if isinstance(game.seats, str) and game.seats not in options:
        raise BadFile(f"{game.id} counts its seats by an unknown option. {suggest(game.seats, options)}")
    if isinstance(game.teams, str) and game.teams not in options:
        raise BadFile(f"{game.id} counts its teams by an unknown option. {suggest(game.teams, options)}")
    for difficulty in game.difficulties:
        # A variant may have narrowed an option, and is then offered only those of its game's that still fit.
        values = {name: v for name, v in difficulty.values.items() if not game.extends or as_id(name) not in options}
        try:
            parse_options(options, values)
        except BadCall as error:
            raise BadFile(f"{game.id} declares the difficulty '{difficulty.name}' wrongly. {error}") from None
    taken_away = []
    for wiring in wirings:
        try:
            for name in (*(option.name for option in wiring.new_ranges), *wiring.fixed):
                if name not in options:
                    raise BadCall(f"There is no option '{name}'. {suggest(name, options)}")
            options |= {o.name: _with_choices(o, content) for o in (*wiring.options, *wiring.new_ranges)}
            if wiring.new_ranges:
                presets = {name: preset for name, preset in presets.items() if _fits(preset, options)}
            presets = {name: preset for name, preset in presets.items() if name not in wiring.dropped_presets}
            presets |= {preset.name: preset for preset in wiring.presets}
            taken_away += wiring.fixed
            defaults = {name: option.default for name, option in options.items()} | wiring.defaults
            for name, value in parse_options(options, defaults).items():
                options[name] = replace(options[name], default=value)
            for preset in presets.values():
                parse_options(options, preset.values)
        except BadCall as error:
            where = wiring.manifest or f"The plugin {wiring.plugin}"
            raise BadFile(f"{where} sets the options of {game.id} wrongly. {error}") from None
    fixed = {name: options.pop(name).default for name in dict.fromkeys(taken_away)}
    for name, preset in presets.items():
        presets[name] = replace(preset, values={k: v for k, v in preset.values.items() if as_id(k) not in fixed})
    return options, presets, fixed


def _with_choices(option: Option, content: Content) -> Option:
    if not option.choices_from:
        return option
    if option.choices_from not in content:
        hint = suggest(option.choices_from, content)
        raise BadFile(f"The option {option.name} takes its choices from an unknown content table. {hint}")
    return replace(option, choices=tuple(content[option.choices_from]))


def _fits(preset: Preset, options: Mapping[str, Option]) -> bool:
    try:
        parse_options(options, preset.values)
    except BadCall:
        return False
    return True
