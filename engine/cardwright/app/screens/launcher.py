"""The launcher: a shelf with a cover for every registered game."""

import math
from functools import partial
from typing import Any

from cardwright.app.screens.covers import game_data
from cardwright.app.screens.front import FrontScreen
from cardwright.protocol.game import Game
from cardwright.scene import Button, InputEvent, PointerMoved, Vec, handler, prop
from cardwright.scene.timing.alarms import Alarm

_REST_SECONDS = 0.15
_REST_ON_THE_WAY = 0.8  # from the chosen cover down to its buttons


class Cover(Button):
    def mark(self, *, chosen: bool) -> None:
        self.autofocus = chosen
        self.tween().to("position", (0, -12 if chosen else 0), 0.15, on=self.get("Box"))


class Launcher(FrontScreen):
    per_shelf: int = prop(5)
    cover_width: float = prop(172)

    _just_chosen = False
    _resting: Alarm | None = None
    _left_at: Vec | None = None  # where the pointer last was on the chosen cover

    def ready(self) -> None:
        self._games = sorted(self.shell.plugins.games, key=self._place_on_shelf)
        kept = self.shell.autosaver.saved
        saved = {game.id: min((save.age for save in kept(game.id)), default=math.inf) for game in self._games}
        newest = min(saved, key=lambda game: saved[game], default="")
        self._first = self.shell.last_game if self.shell.last_game in saved else newest
        self.provide(any_games=bool(self._games), game=game_data(Game("", "No games are installed")) | {"saved": False})
        self._show_first()

    def changed(self, name: str) -> None:
        if name in ("per_shelf", "cover_width") and self.tree_state.was_ready and self._games:
            self._first = self._selected.id
            self._show_first()

    def _show_first(self) -> None:
        self._page = [game.id for game in self._games].index(self._first) // self.per_shelf if self._games else 0
        self._fill_shelf()

    def input(self, event: InputEvent) -> None:
        """The pointer chooses a cover by resting on it. One that it only crosses changes nothing."""
        if not isinstance(event, PointerMoved) or event.touch:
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

    def _fill_shelf(self) -> None:
        covers, games = self.get("%Covers"), self._games[self._page * self.per_shelf :][: self.per_shelf]
        covers.clear()
        self.provide(more_games=f"{len(self._games) - len(games)} more", many_games=len(games) < len(self._games))
        width = 236 if len(self._games) <= 3 and self.tree.layout == "wide" else self.cover_width
        first = self._first if any(game.id == self._first for game in games) else games and games[0].id
        for game in games:
            data = self._about(game)
            cover = self.shell.scene("cover", game=data, title_size=max(round(width / 8.4), 18))
            assert isinstance(cover, Button)
            cover.name, cover.size = game.id, (width, width * 1.4)
            cover.focus_entered.connect(partial(self._select, game, data))
            cover.pressed.connect(partial(self._open, game, data))
            cover.get("%Badge", Button).pressed.connect(partial(self._resume, game.id))
            covers.add_child(cover)
            if game.id == first:
                self._select(game, data)
        self._just_chosen = False

    def _open(self, game: Game, data: dict[str, Any]) -> None:
        """A finger's first tap only chooses the game, as the pointer does by resting."""
        if not (self.tree.pointer.is_touch and self._just_chosen):
            (self._resume if data["saved"] else self.shell.open_game)(game.id)
        self._just_chosen = False

    def _place_on_shelf(self, game: Game) -> tuple[bool, bool, str]:
        return not self.shell.registry.maker(game.id).source.package, bool(game.extends), game.title.casefold()

    def _select(self, game: Game, data: dict[str, Any]) -> None:
        self._just_chosen, self._left_at = game is not getattr(self, "_selected", None), None
        super()._select(game, data)
        for cover in self.below(Cover):
            cover.mark(chosen=cover.name == game.id)

    def _turn_page(self, by: int) -> None:
        self._page = (self._page + by) % -(-len(self._games) // self.per_shelf)
        self._fill_shelf()

    @handler
    def earlier(self) -> None:
        self._turn_page(-1)

    @handler
    def later(self) -> None:
        self._turn_page(1)
