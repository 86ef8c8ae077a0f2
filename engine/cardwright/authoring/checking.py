"""`cardwright check`: a plugin's manifest, hooks, scenes, assets and rules, and then its own tests."""

import dis
import inspect
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from cardwright.app.main import assemble
from cardwright.app.plugins.catalog import SceneCatalog
from cardwright.app.plugins.validation import drop_faulty, open_scene
from cardwright.authoring.checks.dependencies import faults_in_dependencies
from cardwright.authoring.checks.styles import faults_in_looks
from cardwright.authoring.checks.teaching import faults_in_teaching
from cardwright.authoring.checks.text import faults_in_text
from cardwright.authoring.mod_files import contents
from cardwright.desktop.pictures.images import check_image
from cardwright.desktop.platform import Windowless
from cardwright.desktop.sound.decoding import read_sound
from cardwright.desktop.text import shaping
from cardwright.errors import BadCall, BadFile, CardwrightError, PluginFault, suggest
from cardwright.loading import experts
from cardwright.loading.discovery.plugins import Plugin, read_plugin
from cardwright.loading.discovery.sources import MANIFEST, files_in, sources_at
from cardwright.loading.files.names import unportable
from cardwright.loading.files.reading import read_toml
from cardwright.loading.files.resources import ENGINE, PICTURES, PREFIX, SOUNDS
from cardwright.loading.hooks.registrars import LazyBot
from cardwright.loading.index import EXPERTS
from cardwright.loading.registry import Registry, find_sources
from cardwright.scene import Node
from cardwright.scene.files.library import import_class
from cardwright.testing import check_conformance
from cardwright.testing.runs import check_across_runs

_MATCHLESS_SECONDS = 2
_MOST_TARGETS = 2  # of a mod that only changes how every game looks


class Finding(NamedTuple):
    subject: str
    fault: str = ""


def registry_around(path: Path, *, mods: bool = True) -> tuple[Registry, list[Plugin]]:
    """The usual plugins, with those in this folder or zip in place of any others of the same id."""
    path = path.absolute()
    if not (given := sources_at(path.parent if path.name.casefold() == MANIFEST else path)):
        raise BadCall(f"{path} holds no plugin. Name a mod's folder or zip, or its id.")
    usual = find_sources(mods=mods)
    installed = {source.folder.resolve(): source for source in usual if source.package}
    given = [installed.get(source.folder.resolve(), source) for source in given]
    ids = {read_plugin(source).id for source in given}
    registry = Registry([*(source for source in usual if read_plugin(source).id not in ids), *given])
    return registry, [plugin for plugin in registry.plugins if plugin.source in given]


def check(registry: Registry, plugin: Plugin, *, effort: int = 1) -> Iterator[Finding]:
    """What was checked, as it is done. Nothing further is tried after a fault in the plugin's files."""
    drop_faulty(registry, check_image, [plugin])
    if plugin.error:
        yield Finding("loading", plugin.error)
        return
    faults = [Finding("files", fault) for fault in _faults_in_files(registry, plugin)]
    faults += [Finding("bots", fault) for fault in _faults_in_bots(plugin)]
    faults += [Finding("dependencies", fault) for fault in faults_in_dependencies(registry, plugin)]
    faults += [Finding("scenes", fault) for fault in faults_in_looks(registry, plugin)]
    faults += [] if faults else [Finding("tutorials and achievements", f) for f in faults_in_teaching(registry, plugin)]
    yield from faults
    if faults:
        return
    yield Finding("manifest, hooks, scenes and assets")
    for name in (name for name in plugin.manifest.after if name not in (ENGINE, *registry.loaded)):
        hint = suggest(name, registry.loaded.keys() - {plugin.id})
        yield Finding(f"{name} is not loaded, so changes to it are skipped. {hint * hint.startswith('Did')}".strip())
    for game, mods in _rulesets(registry, plugin):
        try:
            played = _play(registry, game, mods, effort)
            if plugin.has_code and registry.games[game].seats != 0:
                check_across_runs(registry, game, mods, 200 * effort)
            yield Finding(played)
        except CardwrightError as error:
            yield Finding(game, f"{getattr(error, 'frames', '')}{error}")
    if not plugin.source.package and any(file.match("test_*.py") for file in files_in(plugin.source.folder)):
        yield _run_tests(plugin.source.folder)


def _faults_in_files(registry: Registry, plugin: Plugin) -> Iterator[str]:
    folder, own = plugin.source.folder, plugin.contribution
    files = [path for path, why in contents(plugin).items() if not why]
    yield from (f"{folder}: {sentence}" for sentence in unportable(f.relative_to(folder).as_posix() for f in files))
    shaping.use_plugins(registry.loaded[name].source.folder for name in _played_with(registry, plugin))
    for file in files:
        try:
            registry.resources.locate(f"{PREFIX}{plugin.id}/{file.relative_to(folder).as_posix()}")
            suffix = file.suffix.casefold()
            if suffix in PICTURES:
                check_image(file)
            elif suffix in SOUNDS:
                read_sound(file)
            elif suffix == ".toml":
                read_toml(file)
            yield from faults_in_text(registry, file)
        except BadFile as error:
            yield str(error)
    for location in (*own.node_types.values(), *own.scripts.values()) if own else ():
        try:
            for name, base in _collisions(import_class(location, Node)):
                yield f"{location} sets {name}, which {base} keeps for its own use. Give yours another name."
        except CardwrightError as error:
            yield str(error)


def _faults_in_bots(plugin: Plugin) -> Iterator[str]:
    assert plugin.contribution
    for bot in (bot for bots in plugin.contribution.bots.values() for bot in bots.values()):
        try:
            if isinstance(bot, LazyBot):
                bot.load()
        except PluginFault as error:
            yield f"{error.frames}{error}"
    for path in sorted((plugin.source.folder / EXPERTS).glob("*.json")):
        try:
            experts.read_weights(path)
        except BadFile as error:
            yield str(error)


def _played_with(registry: Registry, plugin: Plugin) -> Iterable[str]:
    """The plugins whose fonts it can count on."""
    makers = [registry.maker(game).id for game in registry.games if plugin in registry.mods_for(game)]
    return registry.with_requirements([plugin.id, *makers])


def _collisions(cls: type) -> list[tuple[str, str]]:
    """The private names that a plugin's node class sets and the engine's bases set too."""
    engine = {base: base.__module__.startswith(f"{ENGINE}.") for base in cls.__mro__[:-1]}
    own = {name for base, is_engines in engine.items() if not is_engines for name in _private_names(base)}
    taken = {name: base.__name__ for base, is_engines in engine.items() if is_engines for name in _private_names(base)}
    return [(name, taken[name]) for name in sorted(own & taken.keys())]


def _private_names(cls: type) -> set[str]:
    methods = [member for member in vars(cls).values() if inspect.isfunction(member)]
    stored = (step.argval for method in methods for step in dis.get_instructions(method) if step.opname == "STORE_ATTR")
    return {name for name in (*stored, *(method.__name__ for method in methods)) if re.match(r"_[a-z]", name)}


def _rulesets(registry: Registry, plugin: Plugin) -> list[tuple[str, tuple[str, ...]]]:
    assert plugin.contribution
    changed = [g.id for g in registry.games.values() if plugin in registry.mods_for(g.id)]
    direct = [game for game in changed if game in plugin.contribution.touched_games] or changed[:_MOST_TARGETS]
    found = [*((game, ()) for game in plugin.contribution.games), *((game, (plugin.id,)) for game in direct)]
    for game, mods in tuple(found):
        if followed := [mod.id for mod in registry.mods_for(game) if mod.id in plugin.manifest.after]:
            found.append((game, (*followed, *mods)))
    return found


def _play(registry: Registry, game: str, mods: tuple[str, ...], effort: int) -> str:
    ruleset, label = registry.ruleset(game, mods), f"{game} with {', '.join(mods)}" if len(mods) > 1 else game
    library = SceneCatalog(registry).library(ruleset.plugins)
    for scene in (target for c in registry.applied(mods) for target, _ in c.patches) if len(mods) > 1 else ():
        open_scene(library, scene)  # alone, what it changes in the others' nodes was skipped
    if ruleset.game.seats == 0:
        shell = assemble(registry, Windowless())
        with closing(shell.tree):
            try:
                shell.open_game(game, mods)
                for _ in range(30 * _MATCHLESS_SECONDS):
                    shell.tree.frame(1 / 30)
            except (Exception, SystemExit) as error:
                raise shell.plugins.blame(error) from None
        return f"{label}: its first scene runs"
    moves = check_conformance(
        game, mods, seeds=range(effort), most_moves=20, further_moves=500 * effort, registry=registry
    )
    for preset in ruleset.presets:
        moves += check_conformance(game, mods, preset=preset, seeds=(), further_moves=60 * effort, registry=registry)
    return f"{label}: {moves:,} moves of random matches"


def _run_tests(folder: Path) -> Finding:
    command = [sys.executable, "-m", "pytest", "-q", "--tb=short", "-p", "no:cacheprovider", "--rootdir=.", "."]
    done = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    report = (done.stdout + done.stderr).strip()
    if done.returncode not in (0, 5):  # 5 is for no tests
        return Finding("its tests", report)
    return Finding(f"its tests: {done.stdout.strip().rpartition(chr(10))[2].partition(' in ')[0]}")
