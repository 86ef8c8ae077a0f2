"""What a match here and an online one share: moves go up a connection, and refusals and hints come down."""

from collections.abc import Callable

from cardwright.app.screens.table import TableScreen
from cardwright.errors import PluginFault
from cardwright.protocol import messages
from cardwright.protocol.connection import News, Played
from cardwright.scene import InputEvent, Overlay, handler, is_action
from cardwright.scene.timing.alarms import Alarm


class PlayScreen(TableScreen):
    _next: Alarm | None = None

    @property
    def people(self) -> list[int]:
        """The seats that are played at this screen."""
        raise NotImplementedError

    def input(self, event: InputEvent) -> bool:
        """The table has had its turn at the key, to put a picked card back."""
        if is_action(event, "back"):
            self.pause()
        return is_action(event, "back")

    def pause(self) -> None:
        raise NotImplementedError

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
