"""Looking things up among the loaded plugins: games, their mods and bots, and who owns a file."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from cardwright.errors import BadCall, BadFile, as_id, suggest
from cardwright.loading.contribution import Contribution
from cardwright.loading.discovery.plugins import Plugin
from cardwright.loading.files import folders
from cardwright.loading.files.resources import ENGINE, Resources
from cardwright.protocol.game import Game

if TYPE_CHECKING:
    from cardwright.rules.wiring.ruleset import Ruleset

EXPERTS = "experts"  # the folder of weights, in a plugin and among the user's files
DEFAULT_TABLE = "res://cardwright/scenes/default_table.toml"


class PluginIndex:
    def __init__(self, plugins: list[Plugin]) -> None:
        self.plugins = plugins  # all that were found
        self.loaded: dict[str, Plugin] = {}
        self.games: dict[str, Game] = {}
        self._makers: dict[str, str] = {}
        self._roots = {ENGINE: folders.engine_data()} | {p.id: p.source.folder for p in plugins if not p.error}
        self.resources = Resources(self._roots)

    @property
    def contributions(self) -> list[Contribution]:
        return self.applied(self.loaded)

    def applied(self, plugins: Iterable[str]) -> list[Contribution]:
        return [contribution for name in plugins if (contribution := self.loaded[name].contribution)]

    def game(self, typed: str) -> Game:
        if as_id(typed) not in self.games:
            self.refuse_failed(as_id(typed))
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
        lineage, needed = set(self.lineage(game)), self.needed(game)
        found = {c.plugin for c in self.contributions if c.touched_games & lineage}
        for plugin in (self.loaded[c.plugin] for c in self.contributions if not c.games):
            found |= {plugin.id for each in lineage if (plugin.source.folder / EXPERTS / f"{each}.json").is_file()}
        for _ in range(2):  # a mod may restyle one that loads after it
            for c in self.contributions:
                required = self.loaded[c.plugin].manifest.requires.keys() & found
                # A plugin with games of its own changes the look of those alone.
                if not c.games and (c.restyled & {ENGINE, *needed, *found} or required - set(needed)):
                    found.add(c.plugin)
        return [plugin for plugin in self.loaded.values() if plugin.id in found and plugin.id not in needed]

    def table_scene(self, ruleset: "Ruleset") -> str:
        scenes = [c.tables[game] for c, game in self.layers(ruleset) if game in c.tables]
        return scenes[-1] if scenes else DEFAULT_TABLE

    def layers(self, ruleset: "Ruleset") -> list[tuple[Contribution, str]]:
        """Each plugin of a ruleset with each game of its lineage, in the order that their changes apply."""
        return self.layers_of(ruleset.game.id, ruleset.plugins)

    def resources_with(self, plugins: Iterable[str]) -> Resources:
        """The resources with these plugins' replacements and patches."""
        applied = self.applied(plugins)
        return self.resources.overlaid(
            [pair for c in applied for pair in c.replacements], [pair for c in applied for pair in c.patches]
        )

    def refuse_failed(self, name: str) -> None:
        for plugin in self.plugins if name not in self.loaded else ():
            if as_id(plugin.id) == name:
                raise BadFile(f"The plugin {name} is not loaded. {plugin.error}")

    def with_requirements(self, names: Iterable[str]) -> list[str]:
        found = set(names)
        for plugin in reversed(self.loaded.values()):
            if plugin.id in found:
                found |= plugin.manifest.requires.keys()
        return [name for name in self.loaded if name in found]

    def needed(self, game: str) -> list[str]:
        makers = (self._makers[link] for link in self.lineage(game))
        return list(dict.fromkeys(name for maker in makers for name in self.with_requirements([maker])))

    def layers_of(self, game: str, plugins: Iterable[str]) -> list[tuple[Contribution, str]]:
        lineage = self.lineage(game)
        return [(contribution, link) for contribution in self.applied(plugins) for link in lineage]
