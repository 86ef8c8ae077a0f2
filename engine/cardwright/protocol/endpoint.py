"""The host's end of a connection: what one seat has been sent, and what waits for it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from cardwright.protocol.changes import difference
from cardwright.protocol.messages import ChangedStep, Logged, Previewed, Progress, Reply, Request, Update, Welcome
from cardwright.protocol.views import Offer, Preview, Step, View


class Exchange(Protocol):
    """A host, as its endpoints see it."""

    @property
    def busy(self) -> bool: ...
    def handle(self, endpoint: "Endpoint", request: Request) -> None: ...
    def poll(self) -> None: ...
    def hang_up(self, endpoint: "Endpoint") -> None: ...


class Endpoint:
    """It is also the transport for a connection in the same process."""

    def __init__(self, host: Exchange, welcome: Welcome, *, open_cards: bool = False) -> None:
        self.seat, self.open_cards = welcome.seat, open_cards
        self._host = host
        self._replies: list[Reply] = [welcome]
        self._view: View | None = None
        self._offers: tuple[Offer, ...] = ()
        self._log: Callable[[], Sequence[Sequence[str]]] | None = None
        self._logged = 0

    # For the host

    def tell(self, reply: Reply) -> None:
        self._replies.append(reply)

    def update(self, steps: Sequence[Step] | None, view: View, offers: tuple[Offer, ...], progress: Progress) -> None:
        self._send_log()
        changes = None if steps is None else self._changes(steps)
        last = steps[-1].view if steps else self._view
        self.tell(Update(changes, difference(last, view), difference(self._offers, offers), progress))
        self._view, self._offers = view, offers

    def tell_preview(self, text: str, preview: Preview) -> None:
        self.tell(Previewed(text, self._changes(preview.steps), preview.complete))

    def follow_log(self, log: Callable[[], Sequence[Sequence[str]]]) -> None:
        self._log, self._logged = log, 0
        self._send_log()

    def _send_log(self) -> None:
        """Between two updates a log only grows or only shrinks."""
        if self._log:
            log = self._log()
            self.tell(Logged(kept := min(self._logged, len(log)), tuple(map(tuple, log[kept:]))))
            self._logged = len(log)

    def _changes(self, steps: Iterable[Step]) -> tuple[ChangedStep, ...]:
        changes, view = [], self._view
        for step in steps:
            changes.append(ChangedStep(step.event, step.line, step.transfers, difference(view, step.view)))
            view = step.view
        return tuple(changes)

    # For the connection

    @property
    def busy(self) -> bool:
        return bool(self._replies) or self._host.busy

    def send(self, request: Request) -> list[Reply]:
        self._host.handle(self, request)
        return self.take()

    def poll(self) -> list[Reply]:
        self._host.poll()
        return self.take()

    def close(self) -> None:
        self._host.hang_up(self)

    def take(self) -> list[Reply]:
        replies, self._replies = self._replies, []
        return replies
