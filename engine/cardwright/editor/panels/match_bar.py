"""The bar that chooses what the viewport shows: a game, a seed, a seat, a moment, a sample card and a screen."""

from functools import partial

from cardwright.editor.panels.common import bench_of
from cardwright.editor.preview.stage import SCREENS
from cardwright.scene import Button, Cell, HBox, Menu, MenuItem, Slider, TextField, handler
from cardwright.scene.timing.alarms import Alarm
from cardwright.scene.viewport import Layout

_SETTLE_SECONDS = 0.25


class MatchBar(HBox):
    def ready(self) -> None:
        self._bench, self._sample = bench_of(self), bench_of(self).sample
        self._settling: Alarm | None = None
        self._seed = self.get("%Seed", TextField)
        for signal in (self._seed.submitted, self._seed.focus_exited):
            signal.connect(self._take_seed)
        for layout in SCREENS:
            self.get(f"%{layout.title()}", Button).pressed.connect(partial(self._show_as, layout))

    def refresh(self) -> None:
        bench, sample, project = self._bench, self._sample, self._bench.project
        kind, game = bench.preview.kind if bench.preview else "", project.registry.games[project.game]
        slider, self._seed.text = self.get("%Moment", Slider), str(sample.seed)
        slider.maximum, slider.value = sample.length, sample.moment
        shown = {
            "match": kind == "match" and game.seats != 0,
            "face": kind == "face",
            "screen": kind in ("match", "sketch"),
        }
        words = {"game": game.title, "games": len(project.games) > 1, "seats": sample.seats > 1, "card": sample.card}
        self.provide(sample={**shown, **words, "seat": sample.seat, "moment": sample.moment})
        for layout in SCREENS:
            self.get(f"%{layout.title()}").style = "flat_on" if layout == bench.layout else "flat"

    @handler
    def choose_game(self) -> None:
        project = self._bench.project
        titles = {game: project.registry.games[game].title for game in project.games}
        items = [MenuItem(Cell(title), partial(self._bench.choose_game, game)) for game, title in titles.items()]
        Menu(items).open(self.get("%Game"))

    @handler
    def choose_card(self) -> None:
        rows = self._bench.project.ruleset.printed
        cells = (Cell(str(rows(name).get("title") or name), note=name) for name in self._sample.names)
        items = [MenuItem(cell, partial(self._change, "card", cell.note)) for cell in cells]
        Menu(items, 300).open(self.get("%Card"))

    @handler
    def next_seat(self) -> None:
        self._change("seat", self._sample.seat % self._sample.seats + 1)

    @handler
    def seek(self, moment: float) -> None:
        """The table is laid once the knob has rested."""
        self.provide(sample={**self.data["sample"], "moment": int(moment)})
        if self._settling:
            self._settling.cancel()
        self._settling = self.after(_SETTLE_SECONDS, partial(self._change, "moment", int(moment)))

    def _take_seed(self) -> None:
        if not (text := self._seed.text.strip()).isdecimal():
            self._seed.text = str(self._sample.seed)
            self._bench.said.emit("A seed is a whole number.", True)
        elif int(text) != self._sample.seed:
            self._change("seed", int(text))

    def _show_as(self, layout: Layout) -> None:
        self._bench.layout = layout
        self._bench.rebuild()

    def _change(self, name: str, value: object) -> None:
        setattr(self._sample, name, value)
        self._bench.rebuild()
