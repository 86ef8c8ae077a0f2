"""The match screen: the people's moves go up a connection, and what comes down is shown on the game's table."""

from collections.abc import Callable
from functools import partial

from cardwright.app.screens.table import TableScreen
from cardwright.errors import PluginFault
from cardwright.play.hosting.host import Host
from cardwright.protocol import messages
from cardwright.protocol.connection import News, Played
from cardwright.protocol.messages import HUMAN, STALLED
from cardwright.scene import Button, InputEvent, Overlay, Sprite, handler, is_action
from cardwright.scene.timing.alarms import Alarm
from cardwright.table import Card

_END = "res://cardwright/scenes/end.toml"


class MatchScreen(TableScreen):
    def ready(self) -> None:
        self.host: Host = self.data.pop("host")
        self._next: Alarm | None = None
        self.listen_to(self.host.connect(self.host.seat_in_charge))
        self.lay_table(attended=bool(self.shell.platform.attended and self.people))
        if self.shell.platform.attended:
            self.table.move_chosen.connect(self.play)
            self.table.settled.connect(self._when_settled)
        self.show_afresh()
        if self.shell.platform.attended and len(self.people) > 1 and self.connection.view.to_move in self.people:
            self._hand_over()

    def input(self, event: InputEvent) -> bool:
        """The table has had its turn at the key, to put a picked card back."""
        if is_action(event, "back"):
            self.pause()
        return is_action(event, "back")

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.connection.welcome.players, 1) if player == HUMAN]

    @property
    def can_undo(self) -> bool:
        return len(self.people) == 1 and self.connection.progress.can_undo

    # Up the connection

    def play(self, text: str) -> None:
        self.send(messages.Play(text))

    @handler
    def undo(self) -> None:
        self.send(messages.Undo())

    @handler
    def redo(self) -> None:
        self.send(messages.Redo())

    def concede(self) -> None:
        for overlay in self.tree.overlays[::-1]:  # the menu, and the curtain if it is down
            if isinstance(overlay, Overlay):
                overlay.close()
        self.send(messages.Concede())

    @handler
    def hint(self) -> None:
        self.table.skip_then(self._ask_for_hint)

    def _ask_for_hint(self) -> None:
        if not self.table.offers:
            self.table.refuse(self.table.why_no_moves())
        elif not self.connection.busy:
            self.table.await_hint()
            self.send(messages.AskHint())

    # Down the connection

    def hear(self, news: News) -> None:
        match news:
            case Played():
                self._stop_waiting()
            case messages.Refusal(reason):
                self.table.refuse(reason)
            case messages.Failure(heading, text, frames):
                self.show_afresh()
                self._stop_waiting()
                self.shell.dialogs.report(heading, PluginFault(text, frames))
            case messages.Hint(text):
                if self.tree.focus.node:  # the player has gone on, and may be about to press Enter
                    self.tree.presses.surprise()
                self.table.suggest(text)
        super().hear(news)

    def _when_settled(self) -> None:
        view = self.connection.view
        if view.result:
            self.tree.jobs.add(self, partial(self.shell.tree.library.preload, _END))
            self._soon(0.5, self.show_result)
        elif self.connection.progress.stalled:
            choices = {"Close": None, **({"Undo": self.undo} if self.can_undo else {})}
            self._soon(0, partial(self.shell.dialogs.ask, "The match has stalled", STALLED, choices))
        elif view.to_move not in self.people:
            self._soon(0, partial(self.send, messages.Ready(), 0.35))  # a move that follows at once is hard to see
        elif view.to_move != self.viewer:
            self._soon(0.6, self._hand_over)

    def _soon(self, seconds: float, action: Callable[[], object]) -> None:
        """Act after a beat, once no menu is open."""

        def when_active() -> None:
            if self.tree.is_active(self):
                action()
            else:
                self._next = self.after(0.3, when_active)

        self._stop_waiting()
        self._next = self.after(seconds / self.tree.speed, when_active)

    def _stop_waiting(self) -> None:
        if self._next:
            self._next.cancel()

    def _hand_over(self) -> None:
        self.listen_to(self.host.connect(self.connection.view.to_move or self.viewer))
        curtain = self.shell.overlay("curtain", player=self.names[self.viewer - 1])
        assert isinstance(curtain, Overlay)
        curtain.get("%Back", Card).back = self.table.back
        if backdrop := self.game.backdrop:
            sprite = curtain.get("Backdrop", Sprite)
            sprite.texture, sprite.tint = backdrop, "#606060"
        curtain.closed.connect(self.show_afresh)
        curtain.get("%Menu", Button).pressed.connect(self.pause)

    # The toolbar and the menus

    def show_state(self) -> None:
        connection, seat, alone = self.connection, self.connection.view.to_move, len(self.people) == 1
        turn = "" if seat is None or len(self.names) == 1 else f"{self.names[seat - 1]} to move"
        if len(self.names) == 1 and not self.people:
            turn = f"Played by the {connection.welcome.players[0]} bot"
        self.provide(
            match={
                "title": self.game.title,
                "turn": turn.replace("You to move", "Your move"),
                "may_hint": bool(self.people) and seat is not None,
                "may_undo": alone,
                "can_undo": self.can_undo,
                "can_redo": alone and connection.progress.can_redo,
                "over": connection.view.result is not None,
            }
        )
        super().show_state()

    @handler
    def show_result(self) -> None:
        self.shell.overlay("end", screen=self)

    @handler
    def pause(self) -> None:
        self.shell.overlay("pause", screen=self)
