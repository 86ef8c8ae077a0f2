"""A plugin's own game, declared with no hooks."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import replace
from types import ModuleType
from typing import Any

from cardwright.errors import BadFile, as_title
from cardwright.loading.contribution import Contribution
from cardwright.loading.discovery.plugins import Plugin
from cardwright.loading.files.resources import PICTURES, find_entry, in_plugin
from cardwright.loading.hooks.registrars import Components, Games
from cardwright.protocol.frozen import replaced
from cardwright.protocol.game import Game
from cardwright.protocol.options import Option, Preset
from cardwright.rules.wiring.systems import Rules, Wiring

_PAGES = {"rules": (".md",), "cover": PICTURES, "backdrop": PICTURES}


class _OwnRules(Rules):
    """It is filled in as its module is imported, which is before anything says which plugin that is."""

    def __init__(self, game: Game, module: str) -> None:
        super().__init__(Wiring(""))
        self.game, self.module = game, module

    def option(self, option: Option) -> None:
        self.game = replace(self.game, options=(*self.game.options, option))

    def contribute(self, plugin: Plugin, into: Contribution) -> None:
        manifest, self._wiring.plugin = plugin.manifest, plugin.id
        title = as_title(plugin.id) if manifest.name == plugin.id else manifest.name
        Games(into).add(replace(self.game, id=plugin.id, title=title, description=manifest.description))
        parts = {name: part.copy() for name, part in vars(self._wiring).items() if isinstance(part, list | dict)}
        into.wirings[plugin.id] = Wiring(plugin.id, **parts)  # type: ignore[arg-type]  # hooks may add to it


def new_game(
    *,
    seats: int | str = 1,
    teams: int | str | tuple[tuple[int, ...], ...] = 0,
    minutes: int | None = None,
    options: tuple[Option, ...] = (),
    presets: tuple[Preset, ...] = (),
    designer: str = "",
    default_bots: Mapping[int, str] | Callable[[Mapping[str, Any]], Mapping[int, str]] | None = None,
    extends: str = "",
    goal: str = "",
    difficulties: tuple[Preset, ...] = (),
) -> Rules:
    """Declare this plugin's game, and return its rules. Write `rules = new_game(...)` at the top of `__init__.py`.

    Its id, title and description are those in `plugin.toml`, and the arguments are those of `Game`. Every component,
    event and move that the plugin defines is registered, and `rules.md` and `cover.svg` are used if they exist.
    """
    game = Game("", "", "", designer, seats, minutes, options, presets, extends=extends, teams=teams, goal=goal)
    game = replace(game, default_bots=default_bots or {}, difficulties=difficulties)
    return _OwnRules(game, sys._getframe(1).f_globals["__name__"])  # noqa: SLF001


def take_unlisted(plugin: Plugin, module: ModuleType, into: Contribution) -> None:
    """What a plugin defines without naming it in a hook: its game, and its values."""
    modules = [each for name, each in sorted(sys.modules.items()) if f"{name}.".startswith(f"{module.__name__}.")]
    found = (value for each in modules for value in vars(each).values() if isinstance(value, _OwnRules))
    games = {id(rules): rules for rules in found if f"{rules.module}.".startswith(f"{module.__name__}.")}
    if len(games) > 1:
        raise BadFile(f"{module.__file__} calls new_game twice. Add further games with the hook cardwright_games.")
    for rules in games.values():
        rules.contribute(plugin, into)
    if games or not hasattr(module, "cardwright_components"):
        Components(into).add(*modules)


def find_pages(plugin: Plugin, into: Contribution) -> None:
    """A plugin's one game takes the rules page and the pictures that lie in its folder under the usual names."""
    for game in into.games.values() if len(into.games) == 1 else ():
        for key, suffixes in _PAGES.items():
            name = next((key + end for end in suffixes if find_entry(plugin.source.folder, key + end)), "")
            if name and not getattr(game, key):
                into.games[game.id] = replaced(into.games[game.id], {key: in_plugin(plugin.id, name)})
