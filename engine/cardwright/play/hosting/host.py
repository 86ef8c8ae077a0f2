"""The host: it runs a match for the seats that connect, has the bots move, and saves."""

import datetime
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Protocol, Self

from cardwright.bots.decision import RESIGN
from cardwright.errors import PluginFault, Refused
from cardwright.loading.registry import Registry
from cardwright.play.codes import code_of
from cardwright.play.saving import saves
from cardwright.play.session import Session, Steps
from cardwright.protocol import messages
from cardwright.protocol.connection import Connection, Transport
from cardwright.protocol.endpoint import Endpoint
from cardwright.protocol.messages import HUMAN, Details, Failure, Hint, Progress, Record, Refusal, Request
from cardwright.protocol.setup import MatchSetup
from cardwright.protocol.views import Preview, Step
from cardwright.rules.views.preview import preview
from cardwright.rules.wiring.ruleset import Ruleset


class Bots(Protocol):
    """Somewhere for a bot to think."""

    thinking: bool

    def ask(self, session: Session, bot: str = "") -> None: ...
    def answer(self) -> str | None: ...
    def cancel(self) -> None: ...


class Saver(Protocol):
    def save(self, session: Session) -> None: ...
    def record(self, session: Session) -> Record | None: ...


class BotsInProcess:
    """They answer at once, and everything waits for them."""

    thinking = True

    def ask(self, session: Session, bot: str = "") -> None:
        self._move = session.bot_move(bot)

    def answer(self) -> str:
        return self._move

    def cancel(self) -> None:
        pass


class Host:
    """`route` may put something between each endpoint and its connection, as a network does."""

    def __init__(self, session: Session, route: Callable[[Endpoint], Transport] = lambda endpoint: endpoint) -> None:
        self.session = session
        self.bots: Bots = BotsInProcess()
        self.saver: Saver | None = None
        self._route = route
        self._endpoints: list[Endpoint] = []
        self._thinking: tuple[Endpoint, bool] | None = None  # who waits for a bot, and whether for a hint
        session.record_id = session.record_id or secrets.token_hex(8)

    @classmethod
    def start(cls, registry: Registry, setup: MatchSetup, proof: Sequence[str] = (), opponent: str = HUMAN) -> Self:
        session = Session.start(registry, setup, opponent)
        session.proof = tuple(proof)
        return cls(session)

    @property
    def setup(self) -> MatchSetup:
        return self.session.setup

    @property
    def ruleset(self) -> Ruleset:
        return self.session.match.ruleset

    @property
    def daily(self) -> datetime.date | None:
        return self.session.daily

    @property
    def shelf(self) -> str:
        return self.session.shelf

    @property
    def people(self) -> list[int]:
        return self.session.people

    @property
    def differences(self) -> list[str]:
        """Between the rules that a loaded match was saved under and today's."""
        return self.session.differences

    @property
    def seat_in_charge(self) -> int:
        """Whose view one screen shows: the person to move, or else the first."""
        mover = self.session.match.to_move
        return mover if mover in self.people else self.session.viewers[0]

    def to_bytes(self) -> bytes:
        return saves.to_bytes(self.session)

    def same_deal(self) -> "Host":
        return Host.start(self.session.registry, self.setup, self.session.proof)

    def connect(self, seat: int) -> Connection:
        self._update(endpoint := Endpoint(self, self.setup.welcome(seat)), None)
        self._endpoints.append(endpoint)
        return Connection(self._route(endpoint))

    def save(self) -> None:
        if self.saver:
            self.saver.save(self.session)

    # For its endpoints

    @property
    def busy(self) -> bool:
        return self._thinking is not None

    def handle(self, endpoint: Endpoint, request: Request) -> None:
        session, seat = self.session, endpoint.seat
        match request:
            case messages.Play(text):
                self._change(endpoint, partial(self._play, seat, text))
            case messages.Undo():
                self._change(endpoint, session.undo)
            case messages.Redo():
                self._change(endpoint, session.redo)
            case messages.Concede():
                self._change(endpoint, partial(session.concede, seat))
            case messages.Cheat(event, fields):
                self._change(endpoint, partial(session.cheat, event, fields))
            case messages.Ready():
                if session.bot_to_move and not self._thinking and session.patience.has_run_out(session.match):
                    self._change(endpoint, session.resign)
                elif session.bot_to_move:
                    self._think(endpoint, hint=False)
            case messages.AskHint() if self._may_move(seat):
                self._think(endpoint, hint=True)
            case messages.AskPreview(text):
                endpoint.tell_preview(text, self._preview(seat, text))
            case messages.AskLog():
                endpoint.follow_log(partial(session.log, seat))
            case messages.AskDetails():
                record = self.saver.record(session) if self.saver and session.match.result else None
                code = code_of(session.registry, self.setup)
                endpoint.tell(Details(self.setup.seed, code, bool(session.proof), record))
            case _:
                endpoint.tell(Refusal("That can't be done now."))

    def poll(self) -> None:
        """Take a bot's answer, if it has one."""
        if not self._thinking:
            return
        endpoint, hint = self._thinking
        if not self.bots.thinking:  # they have been given other work meanwhile
            self._thinking = None
            self._think(endpoint, hint=hint)
            return
        try:
            if (move := self.bots.answer()) is None:
                return
        except PluginFault as error:
            self._give_up(endpoint, hint, error)
            return
        self._thinking = None
        if move == RESIGN:
            if hint:
                endpoint.tell(Failure("There is no hint", "The expert can see no way forward from here.", ""))
            else:
                self._change(endpoint, self.session.resign)
        elif hint:
            self.session.assisted = True
            self.save()
            endpoint.tell(Hint(move))
        else:
            self._change(endpoint, partial(self.session.play, move))

    def hang_up(self, endpoint: Endpoint) -> None:
        self._endpoints.remove(endpoint)
        if self._thinking and self._thinking[0] is endpoint:
            self._stop_thinking()

    def _may_move(self, seat: int) -> bool:
        return seat == self.session.match.to_move and seat in self.people

    def _play(self, seat: int, text: str) -> Steps:
        if not self._may_move(seat) and not self.session.match.result:
            raise Refused("It is not your turn.")
        return self.session.play(text)

    def _preview(self, seat: int, text: str) -> Preview:
        """A request may have crossed with a move."""
        if self._may_move(seat):
            with suppress(Refused):
                return preview(self.session.match, text)
        return Preview((), self.session.view(seat), complete=False)

    def _change(self, endpoint: Endpoint, change: Callable[[], Steps | None]) -> None:
        try:
            steps = change()
        except Refused as refusal:
            endpoint.tell(Refusal(str(refusal)))
        except PluginFault as error:
            endpoint.tell(Failure("That move was taken back", str(error), error.frames))
        else:
            self._stop_thinking()
            self.save()
            for each in self._endpoints:
                self._update(each, None if steps is None else steps[each.seat])

    def _update(self, endpoint: Endpoint, steps: Sequence[Step] | None) -> None:
        session = self.session
        offers = session.offers(endpoint.seat) if self._may_move(endpoint.seat) else ()
        progress = Progress(len(session.history.entries), session.can_undo, session.can_redo, session.stalled)
        endpoint.update(steps, session.view(endpoint.seat), offers, progress)

    def _think(self, endpoint: Endpoint, *, hint: bool) -> None:
        if not self._thinking:
            self._thinking = endpoint, hint
            try:
                self.bots.ask(self.session, "expert" if hint else "")
            except PluginFault as error:
                self._give_up(endpoint, hint, error)

    def _give_up(self, endpoint: Endpoint, hint: bool, error: PluginFault) -> None:
        self._thinking = None
        endpoint.tell(Failure("There is no hint" if hint else "The bot could not move", str(error), error.frames))

    def _stop_thinking(self) -> None:
        if self._thinking:
            self.bots.cancel()
        self._thinking = None
