"""The first screen: what the launcher and a single game's title screen share."""

from functools import partial
from typing import Any

from cardwright.app.screens.covers import game_data
from cardwright.app.screens.difficulty import Difficulty
from cardwright.app.shell.shell import Screen
from cardwright.errors import as_title
from cardwright.protocol.game import Game
from cardwright.scene import Sprite, handler

_LOOK_SECONDS = 0.7


class FrontScreen(Screen):
    _selected: Game

    def prepare(self) -> None:
        count = sum(plugin.faulty for plugin in self.shell.registry.plugins)
        self.provide(failures=f"{count} mod{'s' * (count > 1)} failed to load" if count else "")
        self.provide(difficulty={"names": (), "index": 0, "note": ""})
        if self.shell.watch:
            self.after(0.2, self._look_after_mods)  # once the first frame is up

    def _about(self, game: Game) -> dict[str, Any]:
        return game_data(game) | {"saved": bool(self.shell.autosaver.saved(game.id))}

    def _select(self, game: Game, data: dict[str, Any]) -> None:
        self._selected = game
        self.provide(game=data)
        self._show_difficulty()

    def _show_difficulty(self) -> None:
        difficulty = Difficulty(self.shell.settings, self._selected)
        names = tuple(f"Difficulty: {as_title(level.name)}" for level in difficulty.levels)
        note = difficulty.levels[difficulty.index].description if names else ""
        self.provide(difficulty={"names": names, "index": difficulty.index, "note": note})

    def _look_after_mods(self, first: bool = True) -> None:
        from cardwright.app.screens import mod_manager

        shell = self.shell
        if first:
            mod_manager.ask_about_hangs(shell)
        if shell.watch and not shell.dev:  # which watches on every screen
            undisturbed = all(isinstance(overlay, mod_manager.ModManager) for overlay in self.tree.overlays)
            if undisturbed and (changed := shell.watch.changes()):
                mod_manager.refresh_launcher(shell, changed)
            else:
                self.after(_LOOK_SECONDS, partial(self._look_after_mods, False))

    def _resume(self, game: str) -> None:
        from cardwright.app.screens.saved_games import continue_game

        continue_game(self.shell, game)

    @handler
    def new_game(self) -> None:
        self.shell.open_game(self._selected.id)

    @handler
    def choose_difficulty(self, index: int) -> None:
        Difficulty(self.shell.settings, self._selected).choose(index)
        self._show_difficulty()

    @handler
    def resume(self) -> None:
        self._resume(self._selected.id)

    @handler
    def rules(self) -> None:
        self.shell.show_rules(self._selected.id)

    @handler
    def daily(self) -> None:
        self.shell.overlay("daily", game=self._selected.id)

    @handler
    def friends(self) -> None:
        self.shell.overlay("friends", playing=self._selected)

    @handler
    def records(self) -> None:
        self.shell.last_game = self._selected.id if hasattr(self, "_selected") else ""
        self.shell.overlay("records")

    @handler
    def settings(self) -> None:
        self.shell.overlay("settings")

    @handler
    def mods(self) -> None:
        self.shell.overlay("mods")

    @handler
    def quit(self) -> None:
        self.shell.quit()

    @handler
    def open_save(self) -> None:
        self.shell.platform.ask_for_file()


class TitleScreen(FrontScreen):
    def ready(self) -> None:
        (game,) = self.shell.plugins.games
        self._select(game, data := self._about(game))
        self.get("%Continue" if data["saved"] else "%Play").autofocus = True
        if game.backdrop:
            self.get("Backdrop", Sprite).texture = game.backdrop
