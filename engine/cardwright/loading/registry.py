"""The registry: it loads the plugins that were found, drops the faulty ones, and keeps their rulesets.

The launcher's first frame needs no rules, so what imports them is imported where it is used.
"""

from collections.abc import Callable, Container, Iterable
from functools import partial
from typing import TYPE_CHECKING

from cardwright.errors import BadFile, CardwrightError, as_id, fault, suggest
from cardwright.loading.cache import LaunchCache
from cardwright.loading.contribution import Contribution
from cardwright.loading.discovery.manifest import version_range
from cardwright.loading.discovery.plugins import Plugin, read_plugins
from cardwright.loading.discovery.sources import Source, folder_sources, installed_sources
from cardwright.loading.discovery.switches import hold_back
from cardwright.loading.files import folders
from cardwright.loading.files.resources import ENGINE, key_of
from cardwright.loading.hooks.importing import forget_changed
from cardwright.loading.index import PluginIndex
from cardwright.protocol.game import inherit

if TYPE_CHECKING:
    from cardwright.bots.decision import Bot
    from cardwright.rules.wiring.ruleset import Ruleset


def find_sources(*, mods: bool = True) -> list[Source]:
    return hold_back([*installed_sources(), *(folder_sources(folders.mod_folders()) if mods else ())])


class Registry(PluginIndex):
    """Another process rebuilds the same registry from `sources`."""

    def __init__(
        self,
        sources: Iterable[Source],
        find: Callable[[], Iterable[Source]] | None = None,
        *,
        trusting: bool = False,
        already_checked: Container[Source] = (),
        hurried: bool = False,
    ) -> None:
        """Skips checks for `already_checked` plugins and, if `trusting`, for files that passed at an earlier launch.

        If `hurried` too, it may hold only `outlines` from that launch, and have imported no plugin, until `complete`.
        """
        self.sources, self._find = tuple(sources), find
        super().__init__(read_plugins(self.sources))
        self._cache = LaunchCache(self.sources) if trusting else None
        self._rulesets: dict[tuple[str, frozenset[str]], Ruleset] = {}
        self.outlines = self._cache.outlines() if self._cache and hurried else {}
        self._load_all(already_checked)

    def complete(self) -> bool:
        """Import the plugins, if that has been put off. Returns whether they registered anything unforeseen."""
        foreseen, self.outlines = self.outlines, {}
        if foreseen:
            self.loaded, self.games, self._makers = {}, {}, {}
            self._load_all(())
        outlines = {contribution.plugin: contribution.outline() for contribution in self.contributions}
        if self._cache and outlines != foreseen:
            self._cache.keep_outlines({} if any(plugin.faulty for plugin in self.plugins) else outlines)
        return bool(foreseen) and outlines != foreseen

    @classmethod
    def discover(cls, *, mods: bool = True, trusting: bool = False, hurried: bool = False) -> "Registry":
        return cls(find_sources(mods=mods), partial(find_sources, mods=mods), trusting=trusting, hurried=hurried)

    def check_once(self, name: str, check: Callable[[], None]) -> None:
        """Run a check that drops faulty plugins, unless these files are known to pass it."""
        if not (self._cache and self._cache.has(name)):
            count = len(self.loaded)
            check()
            if self._cache and len(self.loaded) == count == sum(p.state in ("loaded", "failed") for p in self.plugins):
                self._cache.add(name)

    def refreshed(self, already_checked: Container[Source] = ()) -> "Registry":
        """A registry of the files as they are now."""
        return Registry(self._find() if self._find else self.sources, self._find, already_checked=already_checked)

    def ruleset(self, game: str, mods: Iterable[str] = ()) -> "Ruleset":
        """A game with these mods, and the mods that they require."""
        from cardwright.loading.rulesets.building import build_ruleset

        assert not self.outlines
        key = (self.game(game).id, frozenset(mod if "=" in mod else as_id(mod) for mod in mods))
        if key not in self._rulesets:
            self._rulesets[key] = build_ruleset(self, *key)
        return self._rulesets[key]

    def bots(self, ruleset: "Ruleset") -> "dict[str, Bot]":
        from cardwright.loading.experts import bots_for

        return bots_for(self, ruleset)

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

    def _load_all(self, already_checked: Container[Source]) -> None:
        readable = [plugin for plugin in self.plugins if not plugin.error]
        forget_changed(readable)
        trusted = bool(self._cache and self._cache.has("rules"))
        for plugin in readable:
            self._load(plugin, trusted)
        # A mod needn't name the game it changes in `requires`, so changes are checked once all games are in.
        self._check_each(self._link_games)
        verify = partial(self._check_each, self._verify_games, self._verify_changes, but=already_checked)
        self.check_once("rules", verify)

    def _load(self, plugin: Plugin, trusted: bool) -> None:
        try:
            self._check_requirements(plugin)
            contribution = self.outlines.get(plugin.id) or _contribute(plugin, trusted)
            for game in sorted(contribution.games.keys() & self.games.keys()):
                if game not in self.games:
                    continue
                first = self.maker(game)
                if plugin.is_example != first.is_example and not (plugin.source.package or first.source.package):
                    example = plugin if plugin.is_example else first
                    self.plugins.remove(example)
                    self.drop(example.id, "A player's own game has its id.")
                    if example is plugin:
                        return
                elif plugin.source.package and not first.source.package:  # a mod gives way to a package
                    self.drop(self._makers[game], _clash(self._makers[game], plugin.id, f"game {game}"))
                else:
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
        from cardwright.loading.hooks.file_checks import check_files

        check_files(plugin, contribution, self.resources)
        for game in contribution.games.values():
            if not game.extends:
                self.ruleset(game.id)

    def _verify_changes(self, plugin: Plugin, contribution: Contribution) -> None:
        for game in sorted({*contribution.games, *contribution.touched_games}):
            self.ruleset(game, [] if plugin.id in self.needed(game) else [plugin.id])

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


def _contribute(plugin: Plugin, trusted: bool) -> Contribution:
    from cardwright.loading.hooks.runner import contribute

    return contribute(plugin, trusted=trusted)


def _leave_out(plugins: set[str], games: set[str], contribution: Contribution) -> None:
    """Forget what a mod changes in plugins that it would follow, and in their games, since they aren't loaded."""
    for game in games:
        for changes in (
            contribution.wirings,
            contribution.bots,
            contribution.tables,
            contribution.tutorials,
            contribution.achievements,
        ):
            changes.pop(game, None)
    for pairs in (contribution.patches, contribution.replacements):
        pairs[:] = [(target, own) for target, own in pairs if key_of(target)[0] not in plugins]


def _clash(plugin: str, first: str, what: str) -> BadFile:
    return BadFile(f"{plugin} adds the {what}, as {first} does. Give it another id.")


def _requirement_failed(plugin: str, requirement: Plugin) -> str:
    if requirement.state == "off":
        return f"{plugin} requires {requirement.id}, which is switched off. Switch that on."
    return f"{plugin} requires {requirement.id}, which failed to load. Mend that first."
