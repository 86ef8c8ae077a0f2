"""The registry: every plugin that was found, what the loaded ones registered, and the rulesets built from them."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from cardwright.bots import greedy, random, search
from cardwright.bots.decision import Bot
from cardwright.errors import BadCall, BadFile, CardwrightError, as_id, fault, suggest
from cardwright.kit import PlayingCard
from cardwright.loading import folders
from cardwright.loading.content import load_content
from cardwright.loading.discovery import Plugin, Source, folder_sources, installed_sources, read_plugins
from cardwright.loading.importing import contribute
from cardwright.loading.manifest import version_range
from cardwright.loading.registrars import Contribution
from cardwright.loading.resources import ENGINE, Resources
from cardwright.rules.game import Game
from cardwright.rules.ruleset import Ruleset

DEFAULT_TABLE = "res://cardwright/scenes/default_table.toml"
BOTS: dict[str, Bot] = {"random": random, "greedy": greedy, "search": search, "expert": search}


class Registry:
    """Another process rebuilds the same registry from `sources`."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self.sources = tuple(sources)
        self.plugins = read_plugins(self.sources)
        self.loaded: dict[str, Plugin] = {}
        self.games: dict[str, Game] = {}
        self._makers: dict[str, str] = {}
        self._rulesets: dict[tuple[str, frozenset[str]], Ruleset] = {}
        self._roots: dict[str, Path] = {ENGINE: folders.engine_data()}
        self._roots |= {plugin.id: plugin.source.folder for plugin in self.plugins if not plugin.error}
        self.resources = Resources(self._roots)
        for plugin in self.plugins:
            if not plugin.error:
                self._load(plugin)
        # A mod needn't name the game it changes in `requires`, so changes are checked once all games are in.
        for plugin in list(self.loaded.values()):
            self._verify(plugin)

    @classmethod
    def discover(cls, *, mods: bool = True) -> "Registry":
        return cls([*installed_sources(), *(folder_sources(folders.mod_folders()) if mods else ())])

    @property
    def contributions(self) -> list[Contribution]:
        return [plugin.contribution for plugin in self.loaded.values() if plugin.contribution]

    def game(self, typed: str) -> Game:
        if as_id(typed) not in self.games:
            self._refuse_failed(as_id(typed))
            raise BadCall(f"There is no game '{typed}'. {suggest(typed, self.games)}")
        return self.games[as_id(typed)]

    def maker(self, game: str) -> Plugin:
        return self.loaded[self._makers[game]]

    def mods_for(self, game: str) -> list[Plugin]:
        """The plugins that change this game when switched on."""
        needed = self._with_requirements([self._makers[game]])
        return [self.loaded[c.plugin] for c in self.contributions if game in c.touched_games and c.plugin not in needed]

    def ruleset(self, game: str, mods: Iterable[str] = ()) -> Ruleset:
        """A game with these mods, and the mods that they require."""
        key = (self.game(game).id, frozenset(map(as_id, mods)))
        if key not in self._rulesets:
            self._rulesets[key] = self._build(*key)
        return self._rulesets[key]

    def bots(self, ruleset: Ruleset) -> dict[str, Bot]:
        bots = dict(BOTS)
        for contribution in self._applied(ruleset.plugins):
            bots |= contribution.bots.get(ruleset.game.id, {})
        return bots

    def table_scene(self, ruleset: Ruleset) -> str:
        scenes = [c.tables[ruleset.game.id] for c in self._applied(ruleset.plugins) if ruleset.game.id in c.tables]
        return scenes[-1] if scenes else DEFAULT_TABLE

    def drop(self, plugin: str, error: object) -> None:
        """Fail a loaded plugin, and those that require it."""
        if plugin in self.loaded:
            self._drop(self.loaded[plugin], error)

    def _load(self, plugin: Plugin) -> None:
        try:
            self._check_requirements(plugin)
            contribution = contribute(plugin)
            for game in contribution.games.keys() & self.games.keys():
                first, second = self.maker(game), plugin
                if plugin.source.package and not first.source.package:  # a mod gives way to an installed game
                    first, second = second, first
                clash = BadFile(f"{second.id} adds the game {game}, as {first.id} does. Give it another id.")
                if second is plugin:
                    raise clash
                self._drop(second, clash)
            for other in self.contributions:
                for name in contribution.node_types.keys() & other.node_types.keys():
                    raise BadFile(f"{plugin.id} adds the node type {name}, as {other.plugin} does. Rename it.")
        except CardwrightError as error:
            self._drop(plugin, error)
            return
        plugin.contribution = contribution
        self.loaded[plugin.id] = plugin
        self.games |= contribution.games
        self._makers |= dict.fromkeys(contribution.games, plugin.id)

    def _verify(self, plugin: Plugin) -> None:
        if (contribution := plugin.contribution) is None:
            return
        try:
            for game in sorted({*contribution.games, *contribution.touched_games}):
                if game not in self.games:
                    where = plugin.source.folder
                    raise BadFile(f"{where} changes the unknown game '{game}'. {suggest(game, self.games)}")
                self.ruleset(game, [] if game in contribution.games else [plugin.id])
            pages = (path for game in contribution.games.values() for path in (game.rules, game.cover) if path)
            for path in (*pages, *contribution.tables.values(), *contribution.autoloads.values()):
                self.resources.path(path)
        except CardwrightError as error:
            self._drop(plugin, error)
        except Exception as error:  # it registered something of the wrong shape
            self._drop(plugin, fault(f"Building the rules of the plugin {plugin.id}", error))

    def _drop(self, plugin: Plugin, error: object) -> None:
        plugin.fail(error)
        self.loaded.pop(plugin.id, None)
        self._roots.pop(plugin.id, None)
        self._rulesets.clear()
        for game in [game for game, maker in self._makers.items() if maker == plugin.id]:
            del self.games[game], self._makers[game]
        for other in list(self.loaded.values()):
            if plugin.id in other.manifest.requires:
                self._drop(other, _requirement_failed(other.id, plugin.id))

    def _check_requirements(self, plugin: Plugin) -> None:
        for name, versions in plugin.manifest.requires.items():
            if name not in self.loaded:
                if name in (known := [other.id for other in self.plugins]):
                    raise BadFile(_requirement_failed(plugin.id, name))
                raise BadFile(f"{plugin.id} requires {name}, which is not installed. {suggest(name, known)}")
            if (version := self.loaded[name].manifest.version) not in version_range(versions):
                raise BadFile(f"{plugin.id} requires {name} {versions}, but {version} is installed. Update one.")

    def _refuse_failed(self, name: str) -> None:
        if name not in self.loaded:
            for plugin in self.plugins:
                if as_id(plugin.id) == name:
                    raise BadFile(f"The plugin {name} failed to load. {plugin.error}")

    def _with_requirements(self, names: Iterable[str]) -> set[str]:
        found = set(names)
        for plugin in reversed(self.loaded.values()):
            if plugin.id in found:
                found |= plugin.manifest.requires.keys()
        return found

    def _applied(self, names: Iterable[str]) -> list[Contribution]:
        return [contribution for name in names if (contribution := self.loaded[name].contribution)]

    def _build(self, game: str, mods: frozenset[str]) -> Ruleset:
        for mod in sorted(mods):
            self._refuse_failed(mod)
            if mod not in self.loaded:
                raise BadCall(f"There is no mod '{mod}'. {suggest(mod, (p.id for p in self.mods_for(game)))}")
            if not any(game in c.touched_games for c in self._applied(self._with_requirements([mod]))):
                raise BadCall(f"The mod {mod} doesn't change {game}. Leave it out.")
        needed = self._with_requirements([self._makers[game]])
        extra = self._with_requirements(mods) - needed
        plugins = tuple(name for group in (needed, extra) for name in self.loaded if name in group)
        for name in plugins:
            for rival in set(self.loaded[name].manifest.conflicts) & set(plugins):
                raise BadCall(f"The mods {name} and {rival} conflict. Use only one of them.")
        applied = self._applied(plugins)
        wirings = [contribution.wirings[game] for contribution in applied if game in contribution.wirings]
        tags: dict[type, str] = {PlayingCard: f"{ENGINE}.PlayingCard"}
        for contribution in applied:
            tags = tags | {cls: tag for cls, tag in contribution.tags.items() if cls not in tags}
        ruleset = Ruleset.build(self.games[game], wirings, tags)
        return replace(
            ruleset,
            content=load_content(ruleset, wirings, self.resources),
            plugins=plugins,
            mods=tuple(name for name in plugins if name in extra),
        )


def _requirement_failed(plugin: str, requirement: str) -> str:
    return f"{plugin} requires {requirement}, which failed to load. Mend that first."
