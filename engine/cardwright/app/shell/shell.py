"""The shell: the autoload through which the engine's screens reach each other and the player's files."""

import sys
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Protocol, cast

import msgspec

from cardwright.app.plugins.blame import blame, named_in
from cardwright.app.plugins.catalog import SceneCatalog
from cardwright.app.shell.save_watch import SaveWatch
from cardwright.app.shell.settings import SPEEDS, Settings, SettingsFile
from cardwright.desktop.text import shaping
from cardwright.errors import BadFile, CardwrightError
from cardwright.loading.discovery.plugins import Plugin
from cardwright.loading.files.resources import ENGINE
from cardwright.loading.registry import Registry
from cardwright.loading.watching import Watch
from cardwright.play.hosting.bot_process import BotProcess
from cardwright.play.hosting.host import Host
from cardwright.play.hosting.replay_host import ReplayHost
from cardwright.play.saving import background
from cardwright.play.saving.autosaver import Autosaver
from cardwright.play.saving.records import Records
from cardwright.play.saving.storage import sweep_own_folders
from cardwright.scene import Button, InputEvent, Node, Overlay, Processor, SceneTree, is_action
from cardwright.scene.events import ACTIONS, FilesDropped
from cardwright.scene.files.library import import_class

Choices = Mapping[str, Callable[[], object] | None]


class Desktop(Protocol):
    def apply(self, settings: Settings) -> None: ...
    def forget_files(self) -> None: ...
    def show_folder(self, folder: Path) -> None: ...
    def copy(self, text: str) -> None: ...
    def quit(self) -> None: ...


class Shell(Node):
    """With no `desktop` it only shows things, for a screenshot or a check: nothing is played or written."""

    def __init__(
        self, registry: Registry, catalog: SceneCatalog, desktop: Desktop | None = None, *, dev: bool = False
    ) -> None:
        super().__init__("Shell")
        self.registry, self.catalog, self.desktop, self.dev = registry, catalog, desktop, dev
        self.watch = Watch(registry, everything=dev) if desktop else None
        self.bots = BotProcess(registry)
        self.autosaver = Autosaver(registry)
        self._save_watch = SaveWatch(self.autosaver, self.report)
        self._settings_file = SettingsFile() if desktop else None
        self.settings = self._settings_file.saved if self._settings_file else Settings()
        self._quitting: Node | None = None
        self.last_game = ""
        self.game_without_match = self._failed = False
        self._dressing: tuple[str, ...] = ()  # the plugins behind the last screen that was asked for
        self._autoloads: list[Node] = []
        self._processors: list[type[Processor]] = []

    @property
    def tree(self) -> SceneTree:
        return cast(SceneTree, super().tree)

    def ready(self) -> None:
        self.tree.screen_requested.connect(self._open_screen)
        self.add_child(self._save_watch)
        self.equip(self.registry, self.catalog)
        if self.desktop:
            background.submit(sweep_own_folders)

    def exit(self) -> None:
        self.bots.close()
        self.autosaver.close()

    def input(self, event: InputEvent) -> bool:
        if is_action(event, "full_screen"):
            self.change_settings(full_screen=not self.settings.full_screen)
        elif is_action(event, "back") and not self.tree.overlays and self.game_without_match:
            self.ask("Leave the game?", "", {"Stay": None, "Leave": self.open_launcher})
        elif isinstance(event, FilesDropped):
            from cardwright.app.screens.mod_manager import offer_to_install

            offer_to_install(self, event.paths)
        else:
            return False
        return True

    # Plugins

    def equip(self, registry: Registry, catalog: SceneCatalog) -> None:
        """Take on a registry's actions, autoloads and processors, in place of the last one's."""
        tree = self.tree
        while self._autoloads:
            self._autoloads.pop().free()
        while self._processors:
            tree.remove_processor(self._processors.pop())
        if registry is not self.registry:
            self.bots.close()
            self.bots = BotProcess(registry)
        self.registry, self.catalog, self.autosaver.registry = registry, catalog, registry
        shaping.use_plugins(plugin.source.folder for plugin in registry.loaded.values())
        tree.use(catalog.library())
        tree.input_map.defaults = {**ACTIONS, **({"inspector": ("f12",)} if self.dev else {}), **catalog.actions}
        self._apply_settings()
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
                self.equip(registry, SceneCatalog(registry))
                return

    def in_use(self, mod: Plugin) -> bool:
        """Whether a mod's switch on the set-up screen starts on. Without a desktop, only mods that are named apply."""
        return self.desktop is not None and self.settings.mods.get(mod.id, mod.manifest.enabled)

    def mods_in_use(self, game: str) -> list[str]:
        return [mod.id for mod in self.registry.mods_for(game) if self.in_use(mod)]

    # Screens

    def scene(self, scene: str, /, **data: object) -> Node:
        return self.tree.instantiate(f"res://cardwright/scenes/{scene}.toml", **data)

    def overlay(self, scene: str, /, **data: object) -> Node:
        return self.tree.push_overlay(self.scene(scene, **data))

    def open_first(self, opening: "Callable[[Shell], None]") -> None:
        """The window's first screen, or else the launcher with what went wrong."""
        try:
            opening(self)
        except (Exception, SystemExit) as error:
            self.recover(error)
        self.report_warnings()

    def open_launcher(self) -> None:
        self._change_scene("res://cardwright/scenes/launcher.toml", self._house_style())
        self.autosaver.leave()
        self._save_watch.follow()

    def open_game(self, game: str, mods: Iterable[str] | None = None) -> None:
        """A game's set-up screen, or the first scene of one that has no match."""
        self.last_game = game
        if self.registry.games[game].seats == 0:
            ruleset = self.registry.ruleset(game, self.mods_in_use(game) if mods is None else mods)
            self._change_scene(self.registry.table_scene(ruleset), ruleset.plugins)
            self.game_without_match = True
        else:
            self._change_scene("res://cardwright/scenes/setup.toml", self._house_style(), game=game)

    def open_match(self, host: Host) -> None:
        self.last_game = host.setup.game
        self._change_scene("res://cardwright/scenes/match.toml", host.ruleset.plugins, host=host)
        if self.desktop:
            host.bots, host.saver = self.bots, self.autosaver
            host.save()
            self.autosaver.wait()
            self._save_watch.follow()

    def open_replay(self, host: ReplayHost, leave: Callable[[], None] | None = None) -> None:
        self.last_game, leave = host.setup.game, leave or self.open_launcher
        self._change_scene("res://cardwright/scenes/replay.toml", host.ruleset.plugins, host=host, leave=leave)

    def _open_screen(self, name: str) -> None:
        if name == "launcher":
            self.open_launcher()
        else:
            self.overlay(name, game=self.last_game)

    def _change_scene(self, scene: str, plugins: Iterable[str], /, **data: object) -> None:
        before, self._dressing = self.tree.library, tuple(plugins)
        # The layers that are leaving mustn't be laid out again, with a library that may lack their pictures.
        leaving = [layer for layer in (self.tree.scene, *self.tree.overlays) if layer and layer.visible]
        try:
            for layer in leaving:
                layer.visible = False
            self.tree.use(self.catalog.library(self._dressing))
            self.tree.change_scene(self.tree.instantiate(scene, **data))
        except BaseException:
            self.tree.use(before)
            for layer in leaving:
                layer.visible = True
            raise
        self.game_without_match = False

    def _house_style(self) -> list[str]:
        """The mods in use that change the engine's own look, and so the launcher's too."""
        restyling = (c.plugin for c in self.registry.contributions if ENGINE in c.restyled and not c.games)
        return [name for name in restyling if self.in_use(self.registry.loaded[name])]

    def show_rules(self, game: str) -> None:
        self.overlay("rules", game=game)

    def quit(self) -> None:
        """Every way of closing the window comes through here."""
        if not self.desktop or self._quitting in self.tree.overlays:
            return
        self.autosaver.retry()
        if problem := self.autosaver.wait():
            self._save_watch.show_banner()
            text = f"Your latest moves have not been saved, and will be lost.\n\n{problem}"
            self._quitting = self.ask("Quit without saving?", text, {"Stay": None, "Quit anyway": self.desktop.quit})
        else:
            self.desktop.quit()

    # Messages

    def ask(self, title: str, text: str, choices: Choices, safe: str = "") -> Node:
        """A dialog with a button for each choice. The `safe` one, or the first, has the focus; the last stands out."""
        dialog = self.scene("message", title=title, text=text)
        assert isinstance(dialog, Overlay)
        for number, (label, action) in enumerate(choices.items(), 1):
            style = "primary" if number == len(choices) else ""
            button = Button(label, text=label, style=style, autofocus=label == (safe or next(iter(choices))))
            dialog.get("%Buttons").add_child(button).pressed.connect(dialog.close)
            if action:
                button.pressed.connect(action)
        return self.tree.push_overlay(dialog)

    def report(self, title: str, error: CardwrightError, choices: Choices | None = None) -> None:
        print(f"{getattr(error, 'frames', '')}{error}", file=sys.stderr)
        self.ask(title, str(error), choices or {"Close": None})

    def report_warnings(self) -> None:
        warnings = (self._settings_file.warning if self._settings_file else "", Records().warning)
        if text := "\n\n".join(filter(None, warnings)):
            self.report("Part of a file could not be used", BadFile(text))

    def recover(self, error: BaseException) -> None:
        """After a fault in a frame, go back to the launcher and say what happened. The autosave is intact."""
        problem = self.blame(error)
        if self._failed:  # the launcher itself can't be shown, until the mod at fault is left out
            told = f"{error}{problem}{getattr(problem, 'frames', '')}"
            named = [plugin.id for plugin in named_in(told, self.registry)] or self._house_style()
            if not named:
                raise problem
            self.registry.drop(named[-1], problem)
            self.equip(self.registry, SceneCatalog(self.registry))
        self._failed = True
        try:
            self.open_launcher()
            self.report("Something went wrong", problem)
        except (Exception, SystemExit) as again:
            self.recover(again)
            return
        self.after(0.5, partial(setattr, self, "_failed", False))

    def blame(self, error: BaseException) -> CardwrightError:
        return blame(error, self.registry, self._dressing)

    # Settings

    def change_settings(self, **changes: object) -> None:
        before, self.settings = self.settings, msgspec.structs.replace(self.settings, **changes)
        self._apply_settings()
        if file := self._settings_file:
            try:
                file.save(self.settings)
            except BadFile as error:
                if file.saved == before:  # and not again at each step of a slider
                    self.report("The settings could not be saved", error)

    def _apply_settings(self) -> None:
        tree, settings = self.tree, self.settings
        tree.speed = SPEEDS[settings.speed]
        tree.input_map.rebound = dict(settings.keys)
        tree.root.provide(settings=msgspec.to_builtins(settings), keys=tree.input_map.titles())
        if self.desktop:
            self.desktop.apply(settings)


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
