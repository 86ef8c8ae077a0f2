"""The registry: every plugin that was found, what the loaded ones registered, and the rulesets built from them."""

from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from cardwright.bots import greedy, random, search
from cardwright.bots.decision import Bot
from cardwright.errors import BadCall, BadFile, CardwrightError, as_id, fault, suggest
from cardwright.kit import PlayingCard
from cardwright.loading.cache import Passes
from cardwright.loading.discovery.manifest import version_range
from cardwright.loading.discovery.plugins import Plugin, read_plugins
from cardwright.loading.discovery.sources import Source, folder_sources, installed_sources
from cardwright.loading.discovery.switches import hold_back
from cardwright.loading.files import folders
from cardwright.loading.files.resources import ENGINE, Resources, key_of
from cardwright.loading.hooks.file_checks import check_files
from cardwright.loading.hooks.importing import forget_changed
from cardwright.loading.hooks.registrars import Contribution
from cardwright.loading.hooks.runner import contribute
from cardwright.loading.rulesets.content import load_content
from cardwright.protocol.game import Game, inherit
from cardwright.rules.wiring.blame import RowEdit
from cardwright.rules.wiring.ruleset import Ruleset
from cardwright.rules.wiring.systems import Wiring

DEFAULT_TABLE = "res://cardwright/scenes/default_table.toml"
BOTS: dict[str, Bot] = {"random": random, "greedy": greedy, "search": search, "expert": search}


def find_sources(*, mods: bool = True) -> list[Source]:
    return hold_back([*installed_sources(), *(folder_sources(folders.mod_folders()) if mods else ())])


class Registry:
    """Another process rebuilds the same registry from `sources`."""

    def __init__(
        self,
        sources: Iterable[Source],
        find: Callable[[], Iterable[Source]] | None = None,
        *,
        trusting: bool = False,
        already_checked: Container[Source] = (),
    ) -> None:
        """Skips checks for `already_checked` plugins and, if `trusting`, for files that passed at an earlier launch."""
        self.sources = tuple(sources)
        self._passes = Passes(self.sources) if trusting else None
        self.plugins = read_plugins(self.sources)
        self.loaded: dict[str, Plugin] = {}
        self.games: dict[str, Game] = {}
        self._find = find
        self._makers: dict[str, str] = {}
        self._rulesets: dict[tuple[str, frozenset[str]], Ruleset] = {}
        readable = [plugin for plugin in self.plugins if not plugin.error]
        self._roots: dict[str, Path] = {ENGINE: folders.engine_data()} | {p.id: p.source.folder for p in readable}
        self.resources = Resources(self._roots)
        forget_changed(readable)
        trusted = bool(self._passes and self._passes.has("rules"))
        for plugin in readable:
            self._load(plugin, trusted)
        # A mod needn't name the game it changes in `requires`, so changes are checked once all games are in.
        self._check_each(self._link_games)
        self.check_once(
            "rules", partial(self._check_each, self._verify_games, self._verify_changes, but=already_checked)
        )

    @classmethod
    def discover(cls, *, mods: bool = True, trusting: bool = False) -> "Registry":
        return cls(find_sources(mods=mods), partial(find_sources, mods=mods), trusting=trusting)

    def check_once(self, name: str, check: Callable[[], None]) -> None:
        """Run a check that drops faulty plugins, unless these files are known to pass it."""
        if not (self._passes and self._passes.has(name)):
            count = len(self.loaded)
            check()
            if self._passes and len(self.loaded) == count == sum(p.state in ("loaded", "failed") for p in self.plugins):
                self._passes.add(name)

    def refreshed(self, already_checked: Container[Source] = ()) -> "Registry":
        """A registry of the files as they are now."""
        return Registry(self._find() if self._find else self.sources, self._find, already_checked=already_checked)

    @property
    def contributions(self) -> list[Contribution]:
        return self.applied(self.loaded)

    def applied(self, plugins: Iterable[str]) -> list[Contribution]:
        return [contribution for name in plugins if (contribution := self.loaded[name].contribution)]

    def game(self, typed: str) -> Game:
        if as_id(typed) not in self.games:
            self._refuse_failed(as_id(typed))
            raise BadCall(f"There is no game '{typed}'. {suggest(typed, self.games)}")
        return self.games[as_id(typed)]

    def plugin(self, typed: str) -> Plugin:
        """A loaded plugin, or else a failed one."""
        found = self.loaded.get(as_id(typed)) or next((p for p in self.plugins if as_id(p.id) == as_id(typed)), None)
        if found is None:
            raise BadCall(f"There is no plugin '{typed}'. {suggest(typed, (plugin.id for plugin in self.plugins))}")
        return found

    def maker(self, game: str) -> Plugin:
        return self.loaded[self._makers[game]]

    def owner(self, path: Path) -> Plugin | None:
        """The loaded plugin that a file lies in."""
        path = path.resolve()
        return next((p for p in self.loaded.values() if path.is_relative_to(p.source.folder.resolve())), None)

    def lineage(self, game: str) -> list[str]:
        """The game that a variant comes from, then each that extends it, down to this one."""
        games = [game]
        while base := self.games[games[0]].extends:
            where = f"The variant {games[0]} in {self.maker(games[0]).source.shown}"
            if base not in self.games:
                raise BadFile(f"{where} extends the unknown game '{base}'. {suggest(base, self.games)}")
            if base in games:
                raise BadFile(f"{where} extends itself, in a loop. Remove one link.")
            games.insert(0, base)
        return games

    def mods_for(self, game: str) -> list[Plugin]:
        """The plugins that change this game when switched on."""
        lineage, needed = set(self.lineage(game)), self._needed(game)
        found = {c.plugin for c in self.contributions if c.touched_games & lineage}
        for _ in range(2):  # a mod may restyle one that loads after it
            for c in self.contributions:
                required = self.loaded[c.plugin].manifest.requires.keys() & found
                # A plugin with games of its own changes the look of those alone.
                if not c.games and (c.restyled & {ENGINE, *needed, *found} or required - set(needed)):
                    found.add(c.plugin)
        return [plugin for plugin in self.loaded.values() if plugin.id in found and plugin.id not in needed]

    def ruleset(self, game: str, mods: Iterable[str] = ()) -> Ruleset:
        """A game with these mods, and the mods that they require."""
        key = (self.game(game).id, frozenset(map(as_id, mods)))
        if key not in self._rulesets:
            self._rulesets[key] = self._build(*key)
        return self._rulesets[key]

    def bots(self, ruleset: Ruleset) -> dict[str, Bot]:
        bots: dict[str, Bot | None] = dict(BOTS)
        for contribution, game in self.layers(ruleset):
            bots |= contribution.bots.get(game, {})
        return {name: chosen for name, bot in bots.items() if (chosen := bot or BOTS.get(name))}

    def table_scene(self, ruleset: Ruleset) -> str:
        scenes = [c.tables[game] for c, game in self.layers(ruleset) if game in c.tables]
        return scenes[-1] if scenes else DEFAULT_TABLE

    def layers(self, ruleset: Ruleset) -> list[tuple[Contribution, str]]:
        """Each plugin of a ruleset with each game of its lineage, in the order that their changes apply."""
        return self._layers(ruleset.game.id, ruleset.plugins)

    def resources_with(self, plugins: Iterable[str]) -> Resources:
        """The resources with these plugins' replacements and patches."""
        applied = self.applied(plugins)
        return self.resources.overlaid(
            [pair for c in applied for pair in c.replacements], [pair for c in applied for pair in c.patches]
        )

    def drop(self, name: str, error: object) -> None:
        """Fail a loaded plugin, and those that require it or extend its games."""
        if (plugin := self.loaded.pop(name, None)) is None:
            return
        plugin.fail(error)
        del self._roots[name]
        self._rulesets.clear()
        games = [game for game, maker in self._makers.items() if maker == name]
        for game in games:
            del self.games[game], self._makers[game]
        for other in self.contributions:
            extends = any(game.extends in games for game in other.games.values())
            if other.plugin in self.loaded and (extends or name in self.loaded[other.plugin].manifest.requires):
                self.loaded[other.plugin].needs_one_off = plugin.needs_one_off
                self.drop(other.plugin, _requirement_failed(other.plugin, plugin))

    # Loading

    def _load(self, plugin: Plugin, trusted: bool) -> None:
        try:
            self._check_requirements(plugin)
            contribution = contribute(plugin, trusted=trusted)
            for game in sorted(contribution.games.keys() & self.games.keys()):
                if plugin.source.package and not self.maker(game).source.package:  # a mod gives way to a package
                    self.drop(self._makers[game], _clash(self._makers[game], plugin.id, f"game {game}"))
                elif game in self.games:
                    raise _clash(plugin.id, self._makers[game], f"game {game}")
            for other in self.contributions:
                for name in contribution.node_types.keys() & other.node_types.keys():
                    raise _clash(plugin.id, other.plugin, f"node type {name}")
        except (CardwrightError, OSError) as error:
            plugin.fail(error)
            del self._roots[plugin.id]
            return
        plugin.contribution = contribution
        self.loaded[plugin.id] = plugin
        self.games |= contribution.games
        self._makers |= dict.fromkeys(contribution.games, plugin.id)

    def _check_each(self, *checks: Callable[[Plugin, Contribution], None], but: Container[Source] = ()) -> None:
        for check in checks:
            for plugin in [plugin for plugin in self.loaded.values() if plugin.source not in but]:
                self._or_drop(plugin, check)

    def _or_drop(self, plugin: Plugin, check: Callable[[Plugin, Contribution], None]) -> None:
        try:
            if plugin.contribution:
                check(plugin, plugin.contribution)
        except CardwrightError as error:
            self.drop(plugin.id, error)
        except Exception as error:  # it registered something of the wrong shape
            self.drop(plugin.id, fault(f"Building the rules of the plugin {plugin.id}", error))

    def _link_games(self, plugin: Plugin, contribution: Contribution) -> None:
        if missing := set(plugin.manifest.after) - {ENGINE, *self.loaded}:
            _leave_out(missing, contribution.touched_games - self.games.keys(), contribution)
        for game in sorted(contribution.touched_games - self.games.keys()):
            self._refuse_if_off(plugin, game)
            raise BadFile(f"{plugin.source.shown} changes the unknown game '{game}'. {suggest(game, self.games)}")
        for name in (*(game.extends for game in contribution.games.values()), *contribution.restyled):
            self._refuse_if_off(plugin, name)
        for game in contribution.games:
            base, *variants = self.lineage(game)
            for variant in variants:
                self.games[variant], base = inherit(self.games[variant], self.games[base]), variant

    def _verify_games(self, plugin: Plugin, contribution: Contribution) -> None:
        check_files(plugin, contribution, self.resources)
        for game in contribution.games.values():
            if not game.extends:
                self.ruleset(game.id)

    def _verify_changes(self, plugin: Plugin, contribution: Contribution) -> None:
        for game in sorted({*contribution.games, *contribution.touched_games}):
            self.ruleset(game, [] if plugin.id in self._needed(game) else [plugin.id])

    def _check_requirements(self, plugin: Plugin) -> None:
        where = f"{plugin.manifest_path}: {plugin.id} requires"
        for name, versions in plugin.manifest.requires.items():
            if name == ENGINE:
                version = folders.engine_version()
            elif name in self.loaded:
                version = self.loaded[name].manifest.version
            elif name in (known := [other.id for other in self.plugins]):
                self._refuse_if_off(plugin, name)
                raise BadFile(_requirement_failed(plugin.id, self.plugin(name)))
            else:
                raise BadFile(f"{where} {name}, which is not installed. {suggest(name, known)}")
            if version not in version_range(versions):
                raise BadFile(f"{where} {name} {versions}, but {version} is installed. Update one.")

    def _refuse_if_off(self, plugin: Plugin, needed: str) -> None:
        if needed not in self.loaded and any(other.id == needed and other.state == "off" for other in self.plugins):
            plugin.needs_one_off = True
            raise BadFile(f"{plugin.id} requires {needed}, which is switched off. Switch that on.")

    def _refuse_failed(self, name: str) -> None:
        for plugin in self.plugins if name not in self.loaded else ():
            if as_id(plugin.id) == name:
                raise BadFile(f"The plugin {name} is not loaded. {plugin.error}")

    # Rulesets

    def with_requirements(self, names: Iterable[str]) -> list[str]:
        found = set(names)
        for plugin in reversed(self.loaded.values()):
            if plugin.id in found:
                found |= plugin.manifest.requires.keys()
        return [name for name in self.loaded if name in found]

    def _needed(self, game: str) -> list[str]:
        makers = (self._makers[link] for link in self.lineage(game))
        return list(dict.fromkeys(name for maker in makers for name in self.with_requirements([maker])))

    def _layers(self, game: str, plugins: Iterable[str]) -> list[tuple[Contribution, str]]:
        lineage = self.lineage(game)
        return [(contribution, link) for contribution in self.applied(plugins) for link in lineage]

    def _build(self, game: str, mods: frozenset[str]) -> Ruleset:
        needed = self._needed(game)
        available = [plugin.id for plugin in self.mods_for(game)] if mods else []
        for mod in sorted(mods):
            self._refuse_failed(mod)
            if mod not in self.loaded:
                raise BadCall(f"There is no mod '{mod}'. {suggest(mod, available)}")
            # A save names the libraries that its mods require, too.
            if mod not in (*available, *self.with_requirements([*needed, *(mods & set(available))])):
                raise BadCall(f"The mod {mod} doesn't change {game}. Leave it out.")
        extra = tuple(name for name in self.with_requirements(mods) if name not in needed)
        base = self._needed(self.lineage(game)[0])
        # A variant comes before the mods, but for those that it asks to follow.
        early = (mod for name in needed if name not in base for mod in self.loaded[name].manifest.after if mod in extra)
        plugins = tuple(dict.fromkeys([*base, *self.with_requirements(early), *needed, *extra]))
        for name in plugins:
            for rival in sorted(set(self.loaded[name].manifest.conflicts) & set(plugins)):
                raise BadCall(f"The mods {name} and {rival} conflict. Use only one of them.")
        absent = {name: set(self.loaded[name].manifest.after) - set(plugins[:n]) for n, name in enumerate(plugins)}
        layers = (c.wirings[link] for c, link in self._layers(game, plugins) if link in c.wirings)
        wirings = [_without_options_of(absent[wiring.plugin], wiring) for wiring in layers]
        tags: dict[type, str] = {PlayingCard: f"{ENGINE}.PlayingCard"}
        for contribution in self.applied(plugins):
            tags = tags | {cls: tag for cls, tag in contribution.tags.items() if cls not in tags}
        edits: list[RowEdit] = []
        lenient, resources = {name for name in plugins if absent[name]}, self.resources_with(plugins)
        changers = tuple(dict.fromkeys(wiring.plugin for wiring in wirings if wiring.plugin not in base))
        try:
            ruleset = Ruleset.build(
                self.games[game], wirings, tags, lambda bare: load_content(bare, wirings, resources, lenient, edits)
            )
        except BadFile as error:  # a row that a mod removes may be missed in a file of the game's
            told = str(error)
            if not changers or any(
                self.loaded[name].is_named_in(told) or f"plugin {name} " in told for name in changers
            ):
                raise
            raise BadFile(f"The mod {' or '.join(changers)} changes something that the game needs. {told}") from None
        edits = [edit for edit in edits if edit.plugin in changers]
        return replace(ruleset, plugins=plugins, mods=extra, changers=changers, edits=tuple(edits))


def _leave_out(plugins: set[str], games: set[str], contribution: Contribution) -> None:
    """Forget what a mod changes in plugins that it would follow, and in their games, since they aren't loaded."""
    for game in games:
        for changes in (contribution.wirings, contribution.bots, contribution.tables):
            changes.pop(game, None)
    for pairs in (contribution.patches, contribution.replacements):
        pairs[:] = [(target, own) for target, own in pairs if key_of(target)[0] not in plugins]


def _without_options_of(plugins: set[str], wiring: Wiring) -> Wiring:
    def kept(values: Mapping[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in values.items() if as_id(name).partition(".")[0] not in plugins}

    presets = [replace(preset, values=kept(preset.values)) for preset in wiring.presets]
    return replace(wiring, defaults=kept(wiring.defaults), presets=presets)


def _clash(plugin: str, first: str, what: str) -> BadFile:
    return BadFile(f"{plugin} adds the {what}, as {first} does. Give it another id.")


def _requirement_failed(plugin: str, requirement: Plugin) -> str:
    if requirement.state == "off":
        return f"{plugin} requires {requirement.id}, which is switched off. Switch that on."
    return f"{plugin} requires {requirement.id}, which failed to load. Mend that first."
