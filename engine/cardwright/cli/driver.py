"""A match played a line at a time, for `run` and `run --json`."""

import sys

from cardwright.errors import CardwrightError, PluginFault, Refused
from cardwright.loading.discovery import hangs
from cardwright.play.hosting.host import Host
from cardwright.protocol import messages
from cardwright.protocol.connection import Connection, News
from cardwright.protocol.messages import STALLED, Request
from cardwright.protocol.views import plain


def legal_moves(connection: Connection) -> list[str]:
    return [offer.text for offer in connection.offers if not (offer.reason or offer.repeat)]


class Driver:
    """Applies typed lines, and lets the bots reply."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self._connections: dict[int, Connection] = {}

    @property
    def connection(self) -> Connection:
        """That of the seat whose knowledge is shown."""
        if (seat := self.host.seat_in_charge) not in self._connections:
            self._connections[seat] = self.host.connect(seat)
        self._connections[seat].poll()
        return self._connections[seat]

    def let_bots_move(self) -> None:
        while (now := self.connection).view.to_move not in (None, *self.host.people) and not now.progress.stalled:
            self._send(messages.Ready())

    def hint(self) -> str:
        """As a sentence."""
        try:
            hints = (news.text for news in self._send(messages.AskHint()) if isinstance(news, messages.Hint))
        except PluginFault as fault:
            return f"There is no hint. {fault}"
        return f"The expert would play: {next(hints)}"

    def enter(self, line: str) -> str:
        """Returns the reason if the line is refused."""
        if not (command := plain(line)):
            return ""
        played, request = self.connection.progress.moves, messages.Play(line)
        taking_back = {"undo": messages.Undo(), "redo": messages.Redo()}
        try:
            is_move = command in map(plain, legal_moves(self.connection))
            self._send(request if is_move else taking_back.get(command, request))  # type: ignore[arg-type]
            self.let_bots_move()
        except Refused as refusal:
            return str(refusal)
        except PluginFault as fault:
            print(f"{fault.frames}{fault}", file=sys.stderr)
            if self.connection.progress.moves > played:  # a bot's reply failed, and only a person's turn can be shown
                self._send(messages.Undo())
            return f"The move was taken back. {fault}"
        return ""

    def finish(self) -> None:
        if (progress := self.connection.progress).stalled and not progress.can_undo:
            raise CardwrightError(STALLED)

    def _send(self, request: Request) -> list[News]:
        connection, heard = self.connection, list[News]()
        connection.listener = heard.append
        with hangs.watching():
            connection.send(request)
            connection.poll()
        for news in heard:
            if isinstance(news, messages.Refusal):
                raise Refused(news.reason)
            if isinstance(news, messages.Failure):
                raise PluginFault(news.text, news.frames)
        return heard
