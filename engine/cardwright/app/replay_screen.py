"""The replay viewer: a finished or saved match, on the game's own table."""

from collections.abc import Callable

from cardwright.app.saved_games import start_match
from cardwright.app.table_screen import TableScreen
from cardwright.play.replay import Replay
from cardwright.play.setup import MatchSetup
from cardwright.protocol.views import View
from cardwright.rules.views.viewer import view_of
from cardwright.scene.clock import Alarm
from cardwright.scene.events import InputEvent, KeyPressed, is_action
from cardwright.scene.signals import handler

_BEAT = 0.7


class ReplayScreen(TableScreen):
    def ready(self) -> None:
        self.replay: Replay = self.data.pop("replay")
        self._leave: Callable[[], None] = self.data.pop("leave")
        self.viewer, self._open_cards, self._running = 1, False, False
        self._next: Alarm | None = None
        self._show_state()
        self.lay_table(self.replay.match, attended=False)
        self.table.settled.connect(self._when_settled)
        self._show_afresh()

    @property
    def setup(self) -> MatchSetup:
        return self.replay.setup

    def log(self, seat: int) -> list[list[str]]:
        return self.replay.log(seat)

    def input(self, event: InputEvent) -> bool:
        if isinstance(event, KeyPressed) and event.key in ("home", "end"):
            self.seek(0 if event.key == "home" else self.replay.length)
        elif is_action(event, "back"):
            self.leave()
        else:
            return False
        return True

    @handler
    def step(self) -> None:
        self._stop()
        self.table.skip()
        self.table.go_on()
        self._forward()

    @handler
    def back(self) -> None:
        self.seek(self.replay.index - 1)

    @handler
    def seek(self, index: float) -> None:
        self._stop()
        self.replay.seek(round(index))
        self._show_afresh()

    @handler
    def toggle_autoplay(self) -> None:
        if self._running:
            self._stop()
        else:
            if self.replay.index == self.replay.length:
                self.seek(0)
            self._running = True
            self._forward()
        self._show_state()

    @handler
    def next_viewpoint(self) -> None:
        """Each seat in turn, and then the first with every card shown."""
        last = self.viewer == len(self.setup.seats)
        self.viewer, self._open_cards = (
            (1, not self._open_cards) if last or self._open_cards else (self.viewer + 1, False)
        )
        self.table.sweep()
        self._show_afresh()

    @handler
    def take_over(self) -> None:
        self._stop()
        self._show_state()
        start_match(self.shell, self.replay.take_over(self.viewer))

    @handler
    def leave(self) -> None:
        self._leave()

    def _forward(self) -> None:
        if self.replay.index < self.replay.length:
            steps = self.replay.forward(self.viewer, open_cards=self._open_cards)
            self.table.play(steps[self.viewer], self._view(), ())
        self._running &= self.replay.index < self.replay.length
        self._show_state()

    def _when_settled(self) -> None:
        if self._next:
            self._next.cancel()
        if self._running:
            self._next = self.after(_BEAT / min(self.tree.speed, 4), self._forward)

    def _stop(self) -> None:
        self._running = False
        if self._next:
            self._next.cancel()

    def _view(self) -> View:
        return view_of(self.replay.match, self.viewer, open_cards=self._open_cards)

    def _show_afresh(self) -> None:
        self.table.jump(self._view(), ())
        self._show_state()

    def _show_state(self) -> None:
        replay, result = self.replay, self.replay.match.result
        seen_by = "all cards" if self._open_cards else f"seat {self.viewer}" if len(self.setup.seats) > 1 else ""
        at_end = replay.index == replay.length
        changed = "The rules have changed since this match was saved: its moves now lead somewhere else."
        self.provide(
            match={
                "title": replay.match.ruleset.game.title,
                "turn": " · ".join(filter(None, (f"Move {replay.index} of {len(replay.moves)}", seen_by))),
            },
            replay={
                "index": replay.index,
                "length": max(replay.length, 1),
                "at_end": at_end,
                "over": result is not None,
                "icon": f"res://cardwright/assets/icons/{'pause' if self._running else 'play'}.svg",
                "problem": (replay.problem or ("" if replay.ends_as_saved else changed)) if at_end else "",
            },
        )
        self.fill_log()
