"""Every seat of a match on a wire of its own, and the promises about what comes down it."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from cardwright.errors import CardwrightError, PluginFault
from cardwright.play.history import History
from cardwright.play.hosting.host import Host
from cardwright.play.session import Session
from cardwright.protocol import messages
from cardwright.protocol.connection import News
from cardwright.protocol.wire import Wire, settle
from cardwright.rules.chance import Chance
from cardwright.rules.match import Match
from cardwright.rules.state import Identity, Place
from cardwright.rules.views.redeal import redeal
from cardwright.rules.views.steps import Narrator
from cardwright.rules.views.viewer import offers_to, view_of


class WiredHost(Host):
    """`traffic` has all that has been sent to each seat."""

    def __init__(self, session: Session) -> None:
        self.traffic: dict[int, list[bytes]] = {seat: [] for seat in session.match.seats}
        packages = [plugin.package for plugin in session.registry.applied(session.match.ruleset.plugins)]
        super().__init__(session, lambda endpoint: Wire(endpoint, packages, self.traffic[endpoint.seat]))


class Audience:
    def __init__(self, session: Session) -> None:
        self.host = WiredHost(session)
        self.connections = {seat: self.host.connect(seat) for seat in session.match.seats}
        for connection in self.connections.values():
            connection.listener = _raise_trouble

    def send(self, seat: int, request: messages.Request) -> None:
        self.connections[seat].send(request)
        for connection in (self.connections[seat], *self.connections.values()):
            settle(connection)

    def play(self, text: str, chance: Chance) -> None:
        """Make a move. Each seat must come to have its view, and be sent the name of no card that stays hidden."""
        match, traffic = self.host.session.match, self.host.traffic
        with match.copy() as before, match.copy() as rehearsal:
            sent = {seat: len(traffic[seat]) for seat in traffic}
            self.send(match.to_move or 0, messages.Play(text))
            rehearsal.play(text, secrets := _Secrets(rehearsal))
            for seat, connection in self.connections.items():
                if (connection.view, connection.offers) != (view_of(match, seat), offers_to(match, seat)):
                    raise CardwrightError(
                        f"seat {seat}'s messages don't add up to its view (is a fact changed in place?)"
                    )
                named = secrets.names[seat].intersection(_strings(traffic[seat][sent[seat] :]))
                if named and named - self._said_anyway(before, seat, text, chance):
                    raise CardwrightError(
                        f"a message tells seat {seat} the name of a hidden card (type its field Card)"
                    )

    def _said_anyway(self, before: Match, seat: int, text: str, chance: Chance) -> set[str]:
        """What the seat would be told if the hidden cards lay otherwise, such as a list of all that its deck holds."""
        session = self.host.session
        with redeal(before, seat, chance, Match) as other:
            host = WiredHost(Session(session.registry, session.setup, other, History(other.snapshot(), [])))
            watching, moving = host.connect(seat), host.connect(other.to_move or seat)
            if text not in other.spellings():  # then nothing can be told from it
                return {before.name(card) for card, _ in before.having(Identity)}
            moving.send(messages.Play(text))
            settle(moving)
            settle(watching)
            return set(_strings(host.traffic[seat]))


class _Secrets(Narrator):
    """Watches a move for the names of the cards that each seat knows of at no point in it."""

    def __init__(self, match: Match) -> None:
        super().__init__(match, ())
        self.names = {seat: {identity.name for _, identity in match.having(Identity)} for seat in match.seats}
        self.end()

    def moved(self, card: int, before: Place, index: int) -> None:
        self._forget([card])

    def end(self) -> None:
        self._forget(card for card, _ in self.match.having(Place))

    def _forget(self, cards: Iterable[int]) -> None:
        for card in cards:
            for names, handle in zip(self.names.values(), self.match.world.place(card).handles, strict=True):
                if handle:
                    names.discard(self.match.name(card))


def _raise_trouble(news: News) -> None:
    if isinstance(news, messages.Failure):
        raise PluginFault(news.text, news.frames)
    if isinstance(news, messages.Refusal):
        raise CardwrightError(news.reason)


def _strings(traffic: Iterable[bytes]) -> Iterator[str]:
    values: list[Any] = [json.loads(data) for data in traffic]
    while values:
        if isinstance(value := values.pop(), str):
            yield value
        elif isinstance(value, dict | list):
            values += value.values() if isinstance(value, dict) else value
