"""The screen of a match that this machine hosts."""

from functools import partial

from cardwright.app.screens.playing import PlayScreen
from cardwright.play.daily import day_in_words
from cardwright.play.hosting.host import Host
from cardwright.protocol import messages
from cardwright.protocol.messages import HUMAN, STALLED
from cardwright.scene import Button, Label, Overlay, Sprite, handler
from cardwright.scene.timing.alarms import Alarm
from cardwright.table import Card

_RECAPPED = 8  # lines
_END = "res://cardwright/scenes/end.toml"


class MatchScreen(PlayScreen):
    def ready(self) -> None:
        self.host: Host = self.data.pop("host")
        self._left_at: dict[int, int] = {}  # how many moves had been made when each seat handed over
        self._fading: Alarm | None = None
        self.listen_to(self.host.connect(self.host.seat_in_charge))
        self.lay_table(attended=bool(self.shell.platform.attended and self.people))
        if self.shell.platform.attended:
            self.table.move_chosen.connect(self.play)
            self.table.settled.connect(self._when_settled)
        self.show_afresh()
        if self.shell.platform.attended and len(self.people) > 1 and self.connection.view.to_move in self.people:
            self._hand_over()

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.connection.welcome.players, 1) if player == HUMAN]

    @property
    def may_undo(self) -> bool:
        return len(self.people) == 1

    @property
    def can_undo(self) -> bool:
        return self.may_undo and self.connection.progress.can_undo

    def given_names(self) -> dict[int, str]:
        return dict(zip(self.people, self.shell.settings.current.names, strict=False))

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

    def _hand_over(self) -> None:
        self._left_at[self.viewer], self.get("Recap").visible = self.connection.progress.moves, False
        self.listen_to(self.host.connect(self.connection.view.to_move or self.viewer))
        curtain = self.shell.overlay("curtain", player=self.names[self.viewer - 1])
        assert isinstance(curtain, Overlay)
        curtain.get("%Back", Card).back = self.table.back
        if backdrop := self.game.backdrop:
            sprite = curtain.get("Backdrop", Sprite)
            sprite.texture, sprite.tint = backdrop, "#606060"
        curtain.closed.connect(self.show_afresh)
        curtain.closed.connect(self._recap)
        curtain.get("%Menu", Button).pressed.connect(self.pause)

    def _recap(self) -> None:
        """What happened while this player waited. It goes by itself, or at their first move."""
        missed = self.connection.log()[self._left_at.get(self.viewer, 0) :]
        lines, label = [self.with_names(line) for move in missed for line in move], self.get("Recap", Label)
        label.text, label.visible = " ".join(["…"] * (len(lines) > _RECAPPED) + lines[-_RECAPPED:]), bool(lines)
        if self._fading:
            self._fading.cancel()
        self._fading = self.after(3 + len(label.text) / 25, label.hide)

    def play(self, text: str) -> None:
        self.get("Recap").hide()
        super().play(text)

    # The toolbar and the menus

    def show_state(self) -> None:
        connection, seat, alone = self.connection, self.connection.view.to_move, self.may_undo
        turn = "" if seat is None or len(self.names) == 1 else f"{self.names[seat - 1]} to move"
        if len(self.names) == 1 and not self.people:
            turn = f"Played by the {connection.welcome.players[0]} bot"
        self.provide(
            match={
                "title": f"Daily, {day_in_words(self.host.daily)}" if self.host.daily else self.game.title,
                "goal": self.game.goal,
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
