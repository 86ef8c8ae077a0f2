"""Importing one plugin's code and calling its hooks."""

import importlib
import importlib.util
import sys
from contextlib import redirect_stdout
from types import ModuleType

import pluggy

from cardwright.errors import BadFile, fault, suggest
from cardwright.loading import hooks
from cardwright.loading.discovery import Plugin
from cardwright.loading.registrars import Bots, Components, Contribution, Games, Nodes, Scenes, Systems
from cardwright.loading.resources import find_entry

MODS_PACKAGE = "cardwright_mods"
_REGISTRARS = {
    "components": Components,
    "games": Games,
    "systems": Systems,
    "bots": Bots,
    "nodes": Nodes,
    "scenes": Scenes,
}
_HOOKS = [f"cardwright_{name}" for name in _REGISTRARS]


def contribute(plugin: Plugin) -> Contribution:
    contribution = Contribution(plugin.id, plugin.source.package or f"{MODS_PACKAGE}.{plugin.id}")
    for game, defaults in plugin.manifest.options.items():
        contribution.wiring(game).defaults.update(defaults)
    with redirect_stdout(sys.stderr):
        try:
            module = _import(plugin, contribution.package)
        except (Exception, SystemExit) as error:
            raise fault(f"Importing the plugin {plugin.id}", error) from None
        if module:
            _call_hooks(module, contribution)
    return contribution


def _import(plugin: Plugin, package: str) -> ModuleType | None:
    if plugin.source.package:
        return importlib.import_module(package)
    init = find_entry(plugin.source.folder, "__init__.py")
    spec = init and importlib.util.spec_from_file_location(package, init, submodule_search_locations=[str(init.parent)])
    if not spec or not spec.loader:
        return None
    parent = sys.modules.setdefault(MODS_PACKAGE, ModuleType(MODS_PACKAGE))
    parent.__path__ = []
    for name in [name for name in sys.modules if f"{name}.".startswith(f"{package}.")]:
        del sys.modules[name]
    module = sys.modules[package] = importlib.util.module_from_spec(spec)
    setattr(parent, plugin.id, module)
    spec.loader.exec_module(module)
    return module


def _call_hooks(module: ModuleType, contribution: Contribution) -> None:
    # A manager per plugin: in a shared one, a plugin that raises skips the rest and goes unnamed.
    manager = pluggy.PluginManager("cardwright")
    manager.add_hookspecs(hooks)
    for name, value in vars(module).items():
        marked = manager.parse_hookimpl_opts(module, name) is not None
        if marked and name not in _HOOKS:
            raise BadFile(f"{module.__file__}: there is no hook '{name}'. {suggest(name, _HOOKS)}")
        if name in _HOOKS and callable(value) and not marked:
            raise BadFile(f"{module.__file__}: {name} would never be called. Put @hookimpl above it.")
    try:
        manager.register(module, contribution.plugin)
    except pluggy.PluginValidationError as error:
        raise BadFile(f"{module.__file__}: {' '.join(str(error).split())}") from None
    for argument, registrar in _REGISTRARS.items():
        try:
            getattr(manager.hook, f"cardwright_{argument}")(**{argument: registrar(contribution)})
        except (Exception, SystemExit) as error:
            raise fault(f"The hook cardwright_{argument} of the plugin {contribution.plugin}", error) from None
