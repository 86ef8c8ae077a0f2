"""The launcher: a shelf with a cover for every registered game."""

import math
from functools import partial
from typing import Any

from cardwright.app.screens.covers import game_data
from cardwright.app.shell.shell import Screen
from cardwright.protocol.game import Game
from cardwright.scene import Button, InputEvent, PointerMoved, Vec, handler
from cardwright.scene.timing.alarms import Alarm

_PER_SHELF = 5
_LOOK_SECONDS = 0.7
_REST_SECONDS = 0.15
_REST_ON_THE_WAY = 0.8  # from the chosen cover down to its buttons


class Cover(Button):
    def mark(self, *, chosen: bool) -> None:
        self.autofocus = chosen
        self.tween().to("position", (0, -12 if chosen else 0), 0.15, on=self.get("Box"))


class Launcher(Screen):
    _resting: Alarm | None = None
    _left_at: Vec | None = None  # where the pointer last was on the chosen cover

    def ready(self) -> None:
        registry = self.shell.registry
        self._games = sorted(registry.games.values(), key=self._place_on_shelf)
        kept = self.shell.autosaver.saved
        saved = {game.id: min((save.age for save in kept(game.id)), default=math.inf) for game in self._games}
        newest = min(saved, key=lambda game: saved[game], default="")
        self._first = self.shell.last_game if self.shell.last_game in saved else newest
        self._page = list(saved).index(self._first) // _PER_SHELF if saved else 0
        count = sum(plugin.faulty for plugin in registry.plugins)
        self.provide(
            any_games=bool(self._games),
            many_games=len(self._games) > _PER_SHELF,
            failures=f"{count} mod{'s' * (count > 1)} failed to load" if count else "",
            game=game_data(Game("", "No games are installed")) | {"saved": False},
        )
        self._fill_shelf()
        if self.shell.platform.attended:
            self.after(0.2, self._look_after_mods)  # once the first frame is up

    def input(self, event: InputEvent) -> None:
        """The pointer chooses a cover by resting on it. One that it only crosses changes nothing."""
        if not isinstance(event, PointerMoved):
            return
        if self._resting:
            self._resting.cancel()
        cover = next((cover for cover in self.below(Cover) if cover.contains(event.position)), None)
        if cover and cover.name == self._selected.id:
            self._left_at = event.position
        elif cover:
            (x, y), (from_x, from_y) = event.position, self._left_at or event.position
            on_the_way = y - from_y > abs(x - from_x) / 4
            self._resting = cover.after(_REST_ON_THE_WAY if on_the_way else _REST_SECONDS, partial(self._rest, cover))

    def _rest(self, cover: Cover) -> None:
        pointer = self.tree.pointer
        if pointer.hovered and cover in pointer.hovered.lineage() and not self.tree.focus.showing:
            cover.grab_focus()
            self._left_at = pointer.position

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

    def _fill_shelf(self) -> None:
        covers, games = self.get("%Covers"), self._games[self._page * _PER_SHELF :][:_PER_SHELF]
        covers.clear()
        self.provide(more_games=f"{len(self._games) - len(games)} more")
        width = 236 if len(self._games) <= 3 else 172
        first = self._first if any(game.id == self._first for game in games) else games and games[0].id
        for game in games:
            data = game_data(game) | {"saved": bool(self.shell.autosaver.saved(game.id))}
            cover = self.shell.scene("cover", game=data, title_size=round(width / 8.4))
            assert isinstance(cover, Button)
            cover.name, cover.size = game.id, (width, width * 1.4)
            cover.focus_entered.connect(partial(self._select, game, data))
            resume = partial(self._resume, game.id)
            cover.pressed.connect(resume if data["saved"] else partial(self.shell.open_game, game.id))
            cover.get("%Badge", Button).pressed.connect(resume)
            covers.add_child(cover)
            if game.id == first:
                self._select(game, data)

    def _place_on_shelf(self, game: Game) -> tuple[bool, str]:
        return not self.shell.registry.maker(game.id).source.package, game.title.casefold()

    def _select(self, game: Game, data: dict[str, Any]) -> None:
        self._selected, self._left_at = game, None
        for cover in self.below(Cover):
            cover.mark(chosen=cover.name == game.id)
        self.provide(game=data)
        self.get("%New").style = "" if data["saved"] else "primary"

    def _resume(self, game: str) -> None:
        from cardwright.app.screens.saved_games import continue_game

        continue_game(self.shell, game)

    def _turn_page(self, by: int) -> None:
        self._page = (self._page + by) % -(-len(self._games) // _PER_SHELF)
        self._fill_shelf()

    @handler
    def earlier(self) -> None:
        self._turn_page(-1)

    @handler
    def later(self) -> None:
        self._turn_page(1)

    @handler
    def new_game(self) -> None:
        self.shell.open_game(self._selected.id)

    @handler
    def resume(self) -> None:
        self._resume(self._selected.id)

    @handler
    def rules(self) -> None:
        self.shell.show_rules(self._selected.id)

    @handler
    def records(self) -> None:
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
