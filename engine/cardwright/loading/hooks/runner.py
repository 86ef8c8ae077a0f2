"""Calling one plugin's hooks."""

import inspect
import sys
from contextlib import redirect_stdout
from dataclasses import replace
from types import ModuleType

import pluggy

from cardwright.errors import BadFile, fault, suggest
from cardwright.loading.contribution import Contribution
from cardwright.loading.discovery import hangs
from cardwright.loading.discovery.plugins import Plugin
from cardwright.loading.discovery.sources import files_in
from cardwright.loading.hooks import specs
from cardwright.loading.hooks.from_manifest import declare
from cardwright.loading.hooks.importing import import_plugin, package_of
from cardwright.loading.hooks.own_game import find_pages, take_unlisted
from cardwright.loading.hooks.registrars import Bots, Components, Games, Nodes, Scenes, Systems

_REGISTRARS = {kind.__name__.lower(): kind for kind in (Components, Games, Systems, Bots, Nodes, Scenes)}
_HOOKS = [f"cardwright_{name}" for name in _REGISTRARS]


def contribute(plugin: Plugin, *, trusted: bool = False) -> Contribution:
    contribution = Contribution(plugin.id, package_of(plugin), trusted)
    if plugin.has_code:
        with redirect_stdout(sys.stderr), hangs.watching():
            try:
                module = import_plugin(plugin)
            except (Exception, SystemExit) as error:
                raise fault(f"Importing the plugin {plugin.id}", error) from None
            try:
                take_unlisted(plugin, module, contribution)
            except (TypeError, ValueError) as error:
                raise fault(f"Registering what the plugin {plugin.id} defines", error) from None
            _call_hooks(module, contribution)
            _add_games_values(contribution)
            find_pages(plugin, contribution)
    else:
        for file in files_in(plugin.source.folder):
            if file.parent == plugin.source.folder and ".py" in file.suffixes and not _is_for_pytest(file.name):
                raise BadFile(f"{file} would never run. A plugin's code starts in __init__.py: rename it, or add one.")
    declare(plugin.manifest, plugin.manifest_path, contribution)
    return contribution


def _add_games_values(contribution: Contribution) -> None:
    """What a variant registers for itself must not turn up among the moves of the game that it extends."""
    shared = set(contribution.tags)
    for game, wiring in contribution.wirings.items():
        Components(own := replace(contribution, tags={})).add(*wiring.values)
        Components(contribution).add(*own.tags)
        for cls in own.tags.keys() - shared:
            contribution.only_for.setdefault(cls, set()).add(game)


def _is_for_pytest(name: str) -> bool:
    return name.startswith("test_") or name == "conftest.py"


def _call_hooks(module: ModuleType, contribution: Contribution) -> None:
    # A manager per plugin: in a shared one, a plugin that raises skips the rest and goes unnamed.
    manager = pluggy.PluginManager("cardwright")
    manager.add_hookspecs(specs)
    functions = {name: value for name, value in vars(module).items() if inspect.isroutine(value) or name in _HOOKS}
    for name, value in functions.items():
        marked = manager.parse_hookimpl_opts(module, name) is not None
        if marked and name not in _HOOKS:
            raise BadFile(f"{module.__file__}: there is no hook '{name}'. {suggest(name, _HOOKS)}")
        if name in _HOOKS and callable(value) and not marked:
            raise BadFile(f"{module.__file__}: {name} would never be called. Put @hookimpl above it.")
    hooked = ModuleType(module.__name__)  # pluggy is slow to look through all that a game exports
    vars(hooked).update({name: value for name, value in functions.items() if name in _HOOKS})
    try:
        manager.register(hooked, contribution.plugin)
    except pluggy.PluginValidationError as error:
        raise BadFile(f"{module.__file__}: {' '.join(str(error).split())}") from None
    for argument, registrar in _REGISTRARS.items():
        try:
            getattr(manager.hook, f"cardwright_{argument}")(**{argument: registrar(contribution)})
        except (Exception, SystemExit) as error:
            raise fault(f"The hook cardwright_{argument} of the plugin {contribution.plugin}", error) from None
