"""The shell: the autoload through which the engine's screens open each other, and reach the Platform."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, cast

from cardwright.app.platform import Editor, OwnServer, Platform
from cardwright.app.plugins.catalog import SceneCatalog
from cardwright.app.shell.dialogs import Dialogs
from cardwright.app.shell.plugins import Plugins
from cardwright.app.shell.preferences import Preferences
from cardwright.app.shell.unsaved import UnsavedNotice
from cardwright.loading.edition import edition
from cardwright.loading.registry import Registry
from cardwright.play.codes import link_of
from cardwright.play.saving.autosaver import Autosaver
from cardwright.protocol.setup import MatchSetup
from cardwright.scene import InputEvent, Node, Overlay, SceneTree, Signal, is_action
from cardwright.scene.events import FilesDropped

if TYPE_CHECKING:
    from cardwright.play.hosting.host import Host
    from cardwright.play.hosting.replay_host import ReplayHost


class Shell(Node):
    files_dropped = Signal()  # (paths)

    def __init__(self, tree: SceneTree, platform: Platform, catalog: SceneCatalog, *, dev: bool = False) -> None:
        super().__init__("Shell")
        self.platform, self.dev, self.dialogs = platform, dev, Dialogs(tree)
        self.settings = Preferences(tree, platform, self.dialogs)
        self.plugins = Plugins(tree, platform, self.settings, catalog, dev)
        self.watch = platform.watch(self.registry, everything=dev) if platform.attended else None
        self.autosaver = Autosaver(platform.storage, self.registry)
        self.last_game = ""
        self.own_server: OwnServer | None = None
        self.editor: Editor | None = None  # while it is open it takes the launcher's place, and no match is saved
        self.at_launcher = self.game_without_match = False
        self._unsaved = UnsavedNotice(self.autosaver, self.dialogs)
        self._quitting: Node | None = None
        self._turn: Node | None = None

    @property
    def tree(self) -> SceneTree:
        return cast(SceneTree, super().tree)

    @property
    def registry(self) -> Registry:
        return self.plugins.registry

    def ready(self) -> None:
        self.tree.screen_requested.connect(self._open_screen)
        self.tree.fitted.connect(self._ask_to_turn)
        self.tree.copied.connect(self.platform.copy)
        self.tree.loops_changed.connect(self.settings.play_loops)
        online = edition().is_served or not edition().id  # an exported game has no server
        about = {"title": edition().title, "page": self.platform.is_page, "online": online, "edits": not edition().id}
        self.tree.root.provide(app=about)
        self.add_child(self._unsaved)
        self.equip(self.plugins.catalog)
        if self.platform.attended:
            self.platform.storage.tidy()

    def exit(self) -> None:
        self.plugins.bots.close()
        self.autosaver.close()
        if self.watch:
            self.watch.close()
        if self.own_server:
            self.own_server.close()

    def input(self, event: InputEvent) -> bool:
        if is_action(event, "full_screen"):
            self.settings.change(full_screen=not self.settings.current.full_screen)
        elif is_action(event, "back") and not self.tree.overlays and self.game_without_match:
            self.dialogs.ask("Leave the game?", "", {"Stay": None, "Leave": self.open_launcher})
        elif isinstance(event, FilesDropped) and not self.editor:
            self.files_dropped.emit(event.paths)
        else:
            return False
        return True

    def equip(self, catalog: SceneCatalog) -> None:
        self.autosaver.registry = catalog.registry
        self.plugins.equip(catalog)

    def finish_loading(self) -> None:
        """The launcher may have been drawn from the last launch's outlines. Call this before it gets any input."""
        if self.registry.outlines:
            changed = self.registry.complete()
            self.equip(SceneCatalog(self.registry) if changed else self.plugins.catalog)
            if changed:
                self.open_launcher()

    def scene(self, scene: str, /, **data: object) -> Node:
        return self.tree.instantiate(f"res://cardwright/scenes/{scene}.toml", **data)

    def overlay(self, scene: str, /, **data: object) -> Node:
        return self.tree.push_overlay(self.scene(scene, **data))

    def open_launcher(self) -> None:
        if self.editor:
            self.editor.show()
            return
        self.leave_room()
        scene = "title" if self.plugins.has_title_screen else "launcher"
        self.change_scene(f"res://cardwright/scenes/{scene}.toml", self.plugins.house_style())
        self.at_launcher = True
        self.autosaver.leave()
        self._unsaved.follow()

    def open_game(self, game: str, mods: Iterable[str] | None = None) -> None:
        """A game's set-up screen, or the first scene of one that has no match."""
        self.last_game = game
        if self.registry.games[game].seats == 0:
            ruleset = self.registry.ruleset(game, self.plugins.mods_in_use(game) if mods is None else mods)
            self.change_scene(self.registry.table_scene(ruleset), ruleset.plugins)
            self.game_without_match = True
        else:
            self.change_scene("res://cardwright/scenes/setup.toml", self.plugins.house_style(), game=game)

    def open_match(self, host: "Host") -> None:
        self.leave_room()
        self.last_game = host.setup.game
        self.change_scene("res://cardwright/scenes/match.toml", host.ruleset.plugins, host=host)
        if self.platform.attended:
            self.platform.set_link(self.link_of(host.setup))
            host.bots, host.saver = self.plugins.bots, None if self.editor else self.autosaver
            host.save()
            self.autosaver.wait()
            self._unsaved.follow()

    def leave_room(self) -> None:
        """Hang up, if online. The seat is kept."""
        if stay := self.find("Stay"):
            stay.free()

    def link_of(self, setup: MatchSetup) -> str:
        return link_of(self.registry, setup, self.plugins.usual_mods(setup.game))

    def open_replay(self, host: "ReplayHost", leave: Callable[[], None] | None = None, **more: object) -> None:
        self.last_game, leave = host.setup.game, leave or self.open_launcher
        self.change_scene("res://cardwright/scenes/replay.toml", host.ruleset.plugins, host=host, leave=leave, **more)

    def _open_screen(self, name: str) -> None:
        if name == "launcher":
            self.open_launcher()
        else:
            self.overlay(name, game=self.last_game)

    def change_scene(self, scene: str, plugins: Iterable[str], /, **data: object) -> None:
        before, self.plugins.on_screen = self.tree.library, tuple(plugins)
        # The layers that are leaving mustn't be laid out again, with a library that may lack their pictures.
        leaving = [layer for layer in (self.tree.scene, *self.tree.overlays) if layer and layer.visible]
        try:
            for layer in leaving:
                layer.visible = False
            self.tree.use(self.plugins.catalog.library(self.plugins.on_screen))
            self.tree.change_scene(self.tree.instantiate(scene, **data))
        except BaseException:
            self.tree.use(before)
            for layer in leaving:
                layer.visible = True
            raise
        self.at_launcher = self.game_without_match = False
        self.platform.set_link("")

    def _ask_to_turn(self) -> None:
        if self._turn:
            self._turn.free()
        asks = (self.tree.shape, self.tree.layout) == ("upright", "wide")
        self._turn = self.tree.autoload("Turn", self.scene("turn")) if asks else None

    def show_rules(self, game: str) -> None:
        self.overlay("rules", game=game)

    def quit(self) -> None:
        """Every way of closing the window comes through here."""
        if not self.platform.attended or self._quitting in self.tree.overlays:
            return
        if self.editor:
            self.editor.leave(self.quit)
            return
        self.autosaver.retry()
        if problem := self.autosaver.wait():
            self._unsaved.show_banner()
            text = f"Your latest moves have not been saved, and will be lost.\n\n{problem}"
            choices = {"Stay": None, "Quit anyway": self.platform.quit}
            self._quitting = self.dialogs.ask("Quit without saving?", text, choices)
        else:
            self.platform.quit()


class Screen(Node):
    """A script of one of the engine's scenes."""

    @property
    def shell(self) -> Shell:
        return self.get("/Shell", Shell)


class Dialog(Overlay):
    """A script of one of the engine's overlays."""

    def prepare(self) -> None:
        super().prepare()
        self.shell = self.get("/Shell", Shell)  # kept, since its handlers act after closing it
