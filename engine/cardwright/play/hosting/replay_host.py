"""A host for a match that has been played, which moves through it as it is asked to."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Self

from cardwright.loading.registry import Registry
from cardwright.play.hosting.host import Host
from cardwright.play.replay import Replay
from cardwright.play.saving import saves
from cardwright.play.session import Session
from cardwright.protocol import messages
from cardwright.protocol.connection import Connection
from cardwright.protocol.endpoint import Endpoint
from cardwright.protocol.messages import HUMAN, Progress, Refusal, Request
from cardwright.protocol.views import Step
from cardwright.rules.views.viewer import offers_to, view_of

_ELSEWHERE = "The rules have changed since this match was saved: its moves now lead somewhere else."


class ReplayHost:
    """It has one viewer at a time. With `offering`, that seat is told its moves, though it can make none."""

    busy = False

    def __init__(self, replay: Replay, *, offering: bool = False) -> None:
        self.replay, self.setup, self.ruleset = replay, replay.setup, replay.match.ruleset
        self._offering = offering

    @classmethod
    def of(cls, host: Host) -> Self:
        return cls(Replay(host.session))

    @classmethod
    def of_save(cls, registry: Registry, save: bytes, *, offering: bool = False) -> Self:
        return cls(Replay(saves.restore(registry, saves.parse(save, "The replay"), "The replay")), offering=offering)

    @classmethod
    def of_the_win(cls, host: Host) -> Self:
        """The moves that proved a deal winnable."""
        session = Session.start(host.session.registry, replace(host.setup, seats=(HUMAN,)))
        for text in host.session.proof:
            session.play(text)
        return cls(Replay(session))

    def take_over(self, seat: int) -> Host:
        return Host(self.replay.take_over(seat))

    def connect(self, seat: int, *, open_cards: bool = False) -> Connection:
        self._update(endpoint := Endpoint(self, self.setup.welcome(seat), open_cards=open_cards), None)
        return Connection(endpoint)

    def handle(self, endpoint: Endpoint, request: Request) -> None:
        replay = self.replay
        match request:
            case messages.Forward() if replay.index < replay.length:
                self._update(endpoint, replay.forward(endpoint.seat, open_cards=endpoint.open_cards)[endpoint.seat])
            case messages.Seek(moves):
                replay.seek(moves)
                self._update(endpoint, None)
            case messages.AskLog():
                endpoint.follow_log(partial(replay.log, endpoint.seat))
            case _:
                endpoint.tell(Refusal("That can't be done in a replay."))

    def poll(self) -> None:
        pass

    def hang_up(self, endpoint: Endpoint) -> None:
        pass

    def _update(self, endpoint: Endpoint, steps: Sequence[Step] | None) -> None:
        replay, match = self.replay, self.replay.match
        problem = replay.problem or ("" if replay.ends_as_saved else _ELSEWHERE)
        progress = Progress(replay.index, recorded=len(replay.moves), playable=replay.length, problem=problem)
        offers = offers_to(match, endpoint.seat) if self._offering else ()
        endpoint.update(steps, view_of(match, endpoint.seat, open_cards=endpoint.open_cards), offers, progress)
