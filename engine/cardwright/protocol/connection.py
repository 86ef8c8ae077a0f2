"""A connection: one seat's line to a match. It keeps what the host has told that seat."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol

from cardwright.protocol import messages
from cardwright.protocol.changes import changed
from cardwright.protocol.messages import ChangedStep, Details, Log, Progress, Reply, Request, Welcome
from cardwright.protocol.views import Offer, Preview, Step, View


class Transport(Protocol):
    """Carries messages in order. A host in the same process replies at once; a remote one, at a later poll."""

    @property
    def busy(self) -> bool:
        """Whether a reply is on its way."""

    def send(self, request: Request) -> Sequence[Reply]: ...
    def poll(self) -> Sequence[Reply]: ...
    def close(self) -> None: ...


class Played(NamedTuple):
    """The connection has a new view and offers, reached by these steps; or by a jump, if they are None."""

    steps: tuple[Step, ...] | None


class Answered(NamedTuple):
    """A preview, the log or the details, which were not ready when they were asked for, have come."""


News = Played | Answered | messages.Hint | messages.Refusal | messages.Failure


class Connection:
    """`welcome`, `view` and `progress` are there once the host's first replies have come."""

    welcome: Welcome
    view: View
    progress: Progress

    def __init__(self, transport: Transport) -> None:
        self.offers: tuple[Offer, ...] = ()
        self.listener: Callable[[News], None] = lambda _: None
        self._transport = transport
        self._previews: dict[str, Preview | None] = {}  # None while it is on its way
        self._log: list[tuple[str, ...]] | None = None
        self._details: list[Details | None] = []
        self.poll()

    @property
    def busy(self) -> bool:
        return self._transport.busy

    def send(self, request: Request) -> None:
        self._receive(self._transport.send(request))

    def poll(self) -> None:
        self._receive(self._transport.poll(), late=True)

    def close(self) -> None:
        self._transport.close()

    # Each of these asks the host when it must, and gives None or nothing until the answer is in.

    def preview(self, text: str) -> Preview | None:
        if text not in self._previews:
            self._previews[text] = None
            self.send(messages.AskPreview(text))
        return self._previews.get(text)

    def log(self) -> Log:
        if self._log is None:
            self._log = []
            self.send(messages.AskLog())
        return tuple(self._log)

    def details(self) -> Details | None:
        if not self._details:
            self._details.append(None)
            self.send(messages.AskDetails())
        return self._details[-1] if self._details else None

    def _receive(self, replies: Iterable[Reply], *, late: bool = False) -> None:
        for reply in replies:
            match reply:
                case Welcome():
                    self.welcome, self.offers, self._log = reply, (), None  # it may be starting over
                case messages.Update(changes, view, offers, progress):
                    steps, last = _steps(getattr(self, "view", None), changes or ())
                    self.view, self.offers, self.progress = changed(last, view), changed(self.offers, offers), progress
                    self._previews, self._details = {}, []
                    self.listener(Played(None if changes is None else steps))
                case messages.Previewed(text, changes, complete):
                    self._previews[text] = Preview(_steps(self.view, changes)[0], self.view, complete)
                case messages.Logged(kept, moves):
                    self._log = [*(self._log or ())[:kept], *moves]
                case Details():
                    self._details = [reply]
                case _:
                    self.listener(reply)
            if late and isinstance(reply, messages.Previewed | messages.Logged | Details):
                self.listener(Answered())


def _steps(view: Any, changes: Iterable[ChangedStep]) -> tuple[tuple[Step, ...], Any]:
    """Whole steps, and the view that they end on."""
    steps = []
    for event, line, transfers, change in changes:
        view = changed(view, change)
        steps.append(Step(event, line, transfers, view))
    return tuple(steps), view
