"""The shell: the autoload through which the engine's screens reach each other and the player's files."""

import secrets
import sys
from collections.abc import Callable, Mapping
from functools import partial
from typing import Protocol

import msgspec

from cardwright.app.settings import SPEEDS, Settings, settings_path
from cardwright.errors import BadFile, CardwrightError, PluginFault, fault
from cardwright.loading.registry import Registry
from cardwright.play.autosave import Autosave
from cardwright.play.records import Records
from cardwright.play.session import Session
from cardwright.play.storage import read_or_keep_aside, write_json
from cardwright.play.thinker import Thinker
from cardwright.scene.buttons import Button
from cardwright.scene.events import InputEvent, is_action
from cardwright.scene.node import Node
from cardwright.scene.overlay import Overlay

Choices = Mapping[str, Callable[[], object] | None]


class Desktop(Protocol):
    def apply(self, settings: Settings) -> None: ...
    def quit(self) -> None: ...


class Shell(Node):
    """With no `desktop` it only shows things, for a screenshot or a check: nothing is played or written."""

    def __init__(self, registry: Registry, desktop: Desktop | None = None) -> None:
        super().__init__("Shell")
        self.registry, self.desktop = registry, desktop
        self.thinker = Thinker(registry)
        self.settings, self._warning = read_or_keep_aside(settings_path(), Settings) if desktop else (Settings(), "")
        self.last_game = ""
        self._game_without_match = self._failed = False

    def ready(self) -> None:
        self._apply_settings()

    def exit(self) -> None:
        self.thinker.close()

    def input(self, event: InputEvent) -> bool:
        if is_action(event, "full_screen"):
            self.change_settings(full_screen=not self.settings.full_screen)
        elif is_action(event, "back") and not self.tree.overlays and self._game_without_match:
            self.ask("Leave the game?", "", {"Stay": None, "Leave": self.open_launcher})
        else:
            return False
        return True

    # Screens

    def scene(self, scene: str, /, **data: object) -> Node:
        return self.tree.instantiate(f"res://cardwright/scenes/{scene}.toml", **data)

    def overlay(self, scene: str, /, **data: object) -> Node:
        return self.tree.push_overlay(self.scene(scene, **data))

    def open_launcher(self) -> None:
        self.tree.change_scene(self.scene("launcher"))
        self._game_without_match = False

    def open_game(self, game: str) -> None:
        """A game's set-up screen, or the first scene of one that has no match."""
        self.last_game = game
        if self.registry.games[game].seats == 0:
            self.tree.change_scene(self.registry.table_scene(self.registry.ruleset(game)))
            self._game_without_match = True
        else:
            self.tree.change_scene(self.scene("setup", game=game))

    def open_match(self, session: Session) -> None:
        self.last_game = session.setup.game
        session.record_id = session.record_id or secrets.token_hex(8)
        self.tree.change_scene(self.scene("match", session=session))

    def start(self, session: Session) -> None:
        """Open a new match, asking first if it would replace an autosave."""
        game = session.match.ruleset.game
        if not (session.people and Autosave(self.registry, game.id).holds_progress()):
            self.open_match(session)
            return
        if self.tree.scene is None:
            self.open_launcher()
        self.ask(
            "Start a new game?",
            f"You have a game of {game.title} in progress. A new one will replace it.",
            {
                "Cancel": None,
                "Continue that game": partial(self.resume, game.id),
                "Start new game": partial(self.open_match, session),
            },
        )

    def resume(self, game: str) -> None:
        autosave = Autosave(self.registry, game)
        try:
            self.open_match(autosave.load())
        except BadFile as error:
            earlier = autosave.last_good()
            offer = {"Open the last good autosave": partial(self.open_match, earlier)} if earlier else {}
            self.ask("This game can't be continued", str(error), {"Close": None, **offer})

    def show_rules(self, game: str) -> None:
        self.overlay("rules", game=game)

    # Messages

    def ask(self, title: str, text: str, choices: Choices) -> None:
        """A dialog with a button for each choice. The first has the focus, and the last is the prominent one."""
        dialog = self.scene("message", title=title, text=text)
        assert isinstance(dialog, Overlay)
        for number, (label, action) in enumerate(choices.items(), 1):
            button = Button(label, text=label, style="primary" if number == len(choices) else "", autofocus=number == 1)
            dialog.get("%Buttons").add_child(button).pressed.connect(dialog.close)
            if action:
                button.pressed.connect(action)
        self.tree.push_overlay(dialog)

    def report(self, title: str, error: CardwrightError, choices: Choices | None = None) -> None:
        print(f"{getattr(error, 'frames', '')}{error}", file=sys.stderr)
        self.ask(title, str(error), choices or {"Close": None})

    def report_warnings(self) -> None:
        if warnings := "\n\n".join(filter(None, (self._warning, Records().warning))):
            self.report("Starting from the defaults", BadFile(warnings))

    def recover(self, error: BaseException) -> None:
        """After a fault in a frame, go back to the launcher and say what happened. The autosave is intact."""
        problem = error if isinstance(error, CardwrightError) else self.blame(error)
        if self._failed:  # the launcher itself can't be shown
            raise problem
        self._failed = True
        self.open_launcher()
        self.report("Something went wrong", problem)
        self.after(0.5, partial(setattr, self, "_failed", False))

    def blame(self, error: BaseException) -> PluginFault:
        frames = fault("", error).frames
        named = [name for name, plugin in self.registry.loaded.items() if str(plugin.source.folder) in frames]
        if not named:
            sys.excepthook(type(error), error, error.__traceback__)
        return fault(f"A script of the plugin {named[-1]}" if named else "Cardwright", error)

    # Settings

    def change_settings(self, **changes: object) -> None:
        self.settings = msgspec.structs.replace(self.settings, **changes)
        self._apply_settings()
        try:
            if self.desktop:
                write_json(settings_path(), self.settings)
        except BadFile as error:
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
