"""The match screen: it runs a session, and shows it on the game's table."""

from collections.abc import Callable
from functools import partial

from cardwright.app.table_screen import TableScreen
from cardwright.errors import PluginFault, Refused
from cardwright.play.records import Record
from cardwright.play.session import STALLED, Session, Steps
from cardwright.play.setup import MatchSetup
from cardwright.rules.views.viewer import offers_to, view_of
from cardwright.scene.buttons import Button
from cardwright.scene.clock import Alarm
from cardwright.scene.events import InputEvent, is_action
from cardwright.scene.overlay import Overlay
from cardwright.scene.signals import handler
from cardwright.scene.visuals import Sprite
from cardwright.table.card import Card

_POLL_SECONDS = 0.05
_END = "res://cardwright/scenes/end.toml"


class MatchScreen(TableScreen):
    def ready(self) -> None:
        self.session: Session = self.data.pop("session")
        session = self.session
        mover = session.match.to_move
        self.viewer = mover if mover in session.people else session.viewers[0]
        self._next: Alarm | None = None
        self._show_state()

        self.lay_table(session.match, attended=bool(self.shell.desktop and session.people))
        if self.shell.desktop:
            self.table.move_chosen.connect(self._play)
            self.table.settled.connect(self._when_settled)
            self._save(wait=True)
        self.show_afresh()
        if self.shell.desktop and len(session.people) > 1 and mover in session.people:
            self._hand_over()

    def exit(self) -> None:
        self.shell.thinker.cancel()

    def input(self, event: InputEvent) -> bool:
        """The table has had its turn at the key, to put a picked card back."""
        if is_action(event, "back"):
            self.pause()
        return is_action(event, "back")

    @property
    def setup(self) -> MatchSetup:
        return self.session.setup

    @property
    def record(self) -> Record | None:
        return self.shell.keeper.record(self.session)

    def log(self, seat: int) -> list[list[str]]:
        return self.session.log(seat)

    @property
    def may_undo(self) -> bool:
        return len(self.session.people) == 1

    def show_afresh(self) -> None:
        match = self.session.match
        self._show_state()
        offers = offers_to(match, self.viewer) if self.viewer in self.session.people else ()
        self.table.jump(view_of(match, self.viewer), offers)

    # Changing the match

    def _play(self, text: str) -> None:
        self._change(partial(self.session.play, text))

    @handler
    def undo(self) -> None:
        self._change(self.session.undo)

    @handler
    def redo(self) -> None:
        self._change(self.session.redo)

    def cheat(self, tag: str, fields: dict[str, object]) -> None:
        self._change(partial(self.session.cheat, tag, fields))

    def concede(self) -> None:
        for overlay in self.tree.overlays[::-1]:  # the menu, and the curtain if it is down
            if isinstance(overlay, Overlay):
                overlay.close()
        self._change(partial(self.session.concede, self.viewer))

    def _change(self, change: Callable[[], Steps | None]) -> None:
        session, match = self.session, self.session.match
        try:
            steps = change()
        except Refused as refusal:
            self.table.refuse(str(refusal))
            return
        except PluginFault as error:
            self.show_afresh()
            self._stop_waiting()
            self.shell.report("That move was taken back", error)
            return
        self._stop_waiting()
        self._save()
        if steps is None:
            self.show_afresh()
            return
        self._show_state()
        offers = offers_to(match, self.viewer) if self.viewer in session.people else ()
        self.table.play(steps[self.viewer], session.view(self.viewer), offers)

    def _save(self, *, wait: bool = False) -> None:
        if self.session.people:
            self.shell.save(self.session, wait=wait)

    # What follows a move

    def _when_settled(self) -> None:
        session = self.session
        self._stop_waiting()
        if session.match.result:
            self.after(0.1, partial(self.tree.library.preload, _END))  # in a frame of its own
            self._soon(0.5, self.show_result)
        elif session.stalled:
            choices = {"Close": None, **({"Undo": self.undo} if self.may_undo and session.can_undo else {})}
            self._soon(0, partial(self.shell.ask, "The match has stalled", STALLED, choices))
        elif session.bot_to_move:
            self._soon(0, self._ask_bot)
        elif session.match.to_move != self.viewer:
            self._soon(0.6, self._hand_over)

    def _soon(self, seconds: float, action: Callable[[], object]) -> None:
        """Act after a beat, once no menu is open."""

        def when_active() -> None:
            if self.tree.is_active(self):
                action()
            else:
                self._next = self.after(0.3, when_active)

        self._next = self.after(seconds / self.tree.speed, when_active)

    def _stop_waiting(self) -> None:
        self.shell.thinker.cancel()
        if self._next:
            self._next.cancel()

    def _ask_bot(self) -> None:
        try:
            if not self.shell.thinker.thinking:
                self.shell.thinker.ask(self.session)
                self._soon(0.35, self._ask_bot)  # a move that follows at once is hard to see
            elif (move := self.shell.thinker.answer()) is not None:
                self._play(move)
            else:
                self._next = self.after(_POLL_SECONDS, partial(self._soon, 0, self._ask_bot))
        except PluginFault as error:
            self.shell.report("The bot could not move", error)

    @handler
    def hint(self) -> None:
        self.table.skip()
        if not self.table.offers:
            self.table.refuse(self.table.why_no_moves())
        elif not self.shell.thinker.thinking:
            self.table.await_hint()
            self._await_hint(asking=True)

    def _await_hint(self, asking: bool = False) -> None:
        try:
            if asking:
                self.shell.thinker.ask(self.session, "expert")
            move = self.shell.thinker.answer()
        except PluginFault as error:
            self.table.drop_hint()
            self.shell.report("There is no hint", error)
            return
        if move is not None:
            self.session.assisted = True
            self._save()
            if self.tree.focus.node:  # the player has gone on, and may be about to press Enter
                self.tree.presses.surprise()
            self.table.suggest(move)
        elif self.shell.thinker.thinking:
            self._next = self.after(_POLL_SECONDS, partial(self._soon, 0, self._await_hint))

    def _hand_over(self) -> None:
        seat = self.session.match.to_move or self.viewer
        curtain = self.shell.overlay("curtain", player=self.names[seat - 1])
        assert isinstance(curtain, Overlay)
        self.viewer = seat
        curtain.get("%Back", Card).back = self.table.back
        if backdrop := self.session.match.ruleset.game.backdrop:
            sprite = curtain.get("Backdrop", Sprite)
            sprite.texture, sprite.tint = backdrop, "#606060"
        curtain.closed.connect(self.show_afresh)
        curtain.get("%Menu", Button).pressed.connect(self.pause)

    @handler
    def show_result(self) -> None:
        self.shell.overlay("end", screen=self)

    # The toolbar and the log

    def _show_state(self) -> None:
        session, seat = self.session, self.session.match.to_move
        turn = "" if seat is None or len(self.names) == 1 else f"{self.names[seat - 1]} to move"
        if len(self.names) == 1 and not session.people:
            turn = f"Played by the {session.setup.seats[0]} bot"
        self.provide(
            match={
                "title": session.match.ruleset.game.title,
                "turn": turn.replace("You to move", "Your move"),
                "may_hint": bool(session.people) and seat is not None,
                "may_undo": self.may_undo,
                "can_undo": self.may_undo and session.can_undo,
                "can_redo": self.may_undo and session.can_redo,
                "over": session.match.result is not None,
            }
        )
        self.fill_log()

    @handler
    def pause(self) -> None:
        self.shell.overlay("pause", screen=self)
