"""The plugins that the window is running with."""

from cardwright.app.platform import Platform
from cardwright.app.plugins.blame import blame
from cardwright.app.plugins.catalog import SceneCatalog
from cardwright.app.shell.preferences import Preferences
from cardwright.errors import CardwrightError
from cardwright.loading.discovery.plugins import Plugin
from cardwright.loading.edition import edition
from cardwright.loading.files.resources import ENGINE
from cardwright.protocol.game import Game
from cardwright.scene import Node, Processor, SceneTree
from cardwright.scene.events import ACTIONS
from cardwright.scene.files.library import import_class


class Plugins:
    def __init__(
        self, tree: SceneTree, platform: Platform, settings: Preferences, catalog: SceneCatalog, dev: bool
    ) -> None:
        self.registry, self.catalog, self.bots = catalog.registry, catalog, platform.bots(catalog.registry)
        self.on_screen: tuple[str, ...] = ()  # those behind the last screen that was asked for
        self._tree, self._platform, self._settings, self._dev = tree, platform, settings, dev
        self._autoloads: list[Node] = []
        self._processors: list[type[Processor]] = []

    def equip(self, catalog: SceneCatalog) -> None:
        """Take on a registry's actions, autoloads and processors, in place of the last one's."""
        tree, registry = self._tree, catalog.registry
        while self._autoloads:
            self._autoloads.pop().free()
        while self._processors:
            tree.remove_processor(self._processors.pop())
        if registry is not self.registry:
            self.bots.close()
            self.bots = self._platform.bots(registry)
        self.registry, self.catalog = registry, catalog
        self._platform.use_plugins(plugin.source.folder for plugin in registry.loaded.values())
        tree.use(catalog.library())
        tree.input_map.defaults = {**ACTIONS, **({"inspector": ("f12",)} if self._dev else {}), **catalog.actions}
        self._settings.apply()
        for contribution in registry.contributions:
            try:
                processors = [(import_class(place, Processor), order) for place, order in contribution.processors]
                for name, path in contribution.autoloads.items():
                    self._autoloads.append(tree.autoload(name, path))
                for processor, priority in processors:
                    tree.add_processor(processor, priority)
                    self._processors.append(processor)
            except (Exception, SystemExit) as error:
                registry.drop(contribution.plugin, self.blame(error))
                self.equip(SceneCatalog(registry))
                return

    def in_use(self, mod: Plugin) -> bool:
        """Whether a mod's switch on the set-up screen starts on. Unattended, only mods that are named apply."""
        return self._platform.attended and self._settings.current.mods.get(mod.id, _starts_on(mod))

    def mods_in_use(self, game: str) -> list[str]:
        return [mod.id for mod in self.registry.mods_for(game) if self.in_use(mod)]

    def has_tutorial(self, game: str) -> bool:
        in_play = self.registry.applied({*self.registry.needed(game), *self.mods_in_use(game)})
        return any(game in each.tutorials for each in in_play)

    def usual_mods(self, game: str) -> list[str]:
        """Those in use for a player who has switched none."""
        return [mod.id for mod in self.registry.mods_for(game) if _starts_on(mod)]

    @property
    def games(self) -> list[Game]:
        return [game for game in self.registry.games.values() if game.id not in edition().hidden]

    @property
    def has_title_screen(self) -> bool:
        """An export of one game has, in place of the launcher."""
        return bool(edition().id) and len(self.games) == 1

    def house_style(self) -> list[str]:
        """The mods in use that change the engine's own look, and so the launcher's too."""
        restyling = (c.plugin for c in self.registry.contributions if ENGINE in c.restyled and not c.games)
        return [name for name in restyling if self.in_use(self.registry.loaded[name])]

    def blame(self, error: BaseException) -> CardwrightError:
        return blame(error, self.registry, self.on_screen)


def _starts_on(mod: Plugin) -> bool:
    return mod.manifest.enabled or mod.id in edition().mods
