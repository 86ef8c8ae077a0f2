"""The replay viewer: a finished or saved match, on the game's own table."""

from collections.abc import Callable

from cardwright.app.screens.saved_games import start_match
from cardwright.app.screens.table import TableScreen
from cardwright.play.hosting.replay_host import ReplayHost
from cardwright.play.review import Slip
from cardwright.protocol.messages import Forward, Seek
from cardwright.scene import InputEvent, KeyPressed, handler, is_action
from cardwright.scene.timing.alarms import Alarm

_BEAT = 0.7


class ReplayScreen(TableScreen):
    def ready(self) -> None:
        self.host: ReplayHost = self.data.pop("host")
        self._leave: Callable[[], None] = self.data.pop("leave")
        self.open_cards = self._running = False
        self._next: Alarm | None = None
        slip: Slip | None = self.data.pop("slip", None)
        self.listen_to(self.host.connect(slip.seat if slip else 1))
        self.lay_table(attended=False)
        self.table.settled.connect(self._when_settled)
        self.show_afresh()
        if slip:
            self.seek(slip.moves_before)
            self.table.suggest(slip.better)

    @property
    def at_end(self) -> bool:
        return self.connection.progress.moves == self.connection.progress.playable

    def input(self, event: InputEvent) -> bool:
        if isinstance(event, KeyPressed) and event.key in ("home", "end"):
            self.seek(0 if event.key == "home" else self.connection.progress.playable)
        elif is_action(event, "back"):
            self.leave()
        else:
            return False
        return True

    @handler
    def step(self) -> None:
        self._stop()
        self.table.skip_then(self._step)

    def _step(self) -> None:
        self.table.go_on()
        self._forward()

    @handler
    def back(self) -> None:
        self.seek(self.connection.progress.moves - 1)

    @handler
    def seek(self, index: float) -> None:
        self._stop()
        self.send(Seek(round(index)))

    @handler
    def toggle_autoplay(self) -> None:
        if self._running:
            self._stop()
        else:
            if self.at_end:
                self.seek(0)
            self._running = True
            self._forward()
        self.show_state()

    @handler
    def next_viewpoint(self) -> None:
        """Each seat in turn, and then the first with every card shown."""
        starting_again = self.viewer == len(self.names) or self.open_cards
        self.open_cards = starting_again and not self.open_cards
        self.listen_to(self.host.connect(1 if starting_again else self.viewer + 1, open_cards=self.open_cards))
        self.table.sweep()
        self.show_afresh()

    @handler
    def take_over(self) -> None:
        self._stop()
        self.show_state()
        start_match(self.shell, self.host.take_over(self.viewer))

    @handler
    def leave(self) -> None:
        self._leave()

    def _forward(self) -> None:
        if not self.at_end:
            self.send(Forward())
        self._running &= not self.at_end
        self.show_state()

    def _when_settled(self) -> None:
        if self._next:
            self._next.cancel()
        if self._running:
            self._next = self.after(_BEAT / min(self.tree.speed, 4), self._forward)

    def _stop(self) -> None:
        self._running = False
        if self._next:
            self._next.cancel()

    def show_state(self) -> None:
        progress = self.connection.progress
        seen_by = "all cards" if self.open_cards else f"seat {self.viewer}" if len(self.names) > 1 else ""
        self.provide(
            match={
                "title": self.game.title,
                "turn": " · ".join(filter(None, (f"Move {progress.moves} of {progress.recorded}", seen_by))),
            },
            replay={
                "index": progress.moves,
                "length": max(progress.playable, 1),
                "at_end": self.at_end,
                "over": self.connection.view.result is not None,
                "icon": f"res://cardwright/assets/icons/{'pause' if self._running else 'play'}.svg",
                "problem": progress.problem if self.at_end else "",
            },
        )
        super().show_state()
