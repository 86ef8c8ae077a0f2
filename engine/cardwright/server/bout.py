"""A room's match: which moves it takes, and what each seat is told of it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cardwright.errors import Refused
from cardwright.play.history import CONCEDE, Entry
from cardwright.play.session import Session, Steps
from cardwright.protocol import messages, rooms
from cardwright.protocol.endpoint import Endpoint
from cardwright.protocol.messages import HUMAN, Progress, Request
from cardwright.protocol.views import Preview, Step, plain
from cardwright.rules.match import Match
from cardwright.rules.state import TABLE, Paused
from cardwright.rules.views.preview import preview
from cardwright.rules.views.sealed import answers_given, asked_later
from cardwright.rules.views.viewer import offers_to, view_of
from cardwright.server import events
from cardwright.server.guest import Guest
from cardwright.server.roster import Roster

STALE = "The match has moved on since then."


def receipt_for(move: rooms.Move) -> str:
    return f"{move.match} {move.at} {CONCEDE if move.text is None else plain(move.text)}"


class Bout:
    """All of its methods run plugins' code."""

    busy = False

    def __init__(self, session: Session, roster: Roster) -> None:
        self.session, self._roster = session, roster
        self._later: tuple[int, dict[int, Match]] = (-1, {})
        session.show_to(())

    @property
    def moves(self) -> int:
        return len(self.session.history.entries)

    @property
    def is_over(self) -> bool:
        return self.session.match.result is not None

    @property
    def waited_for(self) -> tuple[int, ...]:
        mover = self.session.match.to_move
        return () if mover is None or self.session.stalled else (mover, *self._choosing())

    def event_for(self, seat: int, move: rooms.Move) -> events.Moved | events.Sealed:
        """Others' sealed choices change nothing that a seat can see, so they don't make its move stale."""
        match, receipt = self.session.match, receipt_for(move)
        if move.match != self._roster.match:
            raise Refused(STALE)
        if self.is_over:
            raise Refused("The match is over.")
        if move.text is None:
            return events.Moved(seat, CONCEDE, receipt)
        later = self._choosing().get(seat)
        if seat != match.to_move and not later:
            raise Refused("It is not your turn.")
        since = self.session.history.entries[max(0, move.at) :]
        if move.at > self.moves or len(since) > answers_given(match) or any(entry.seat == seat for entry in since):
            raise Refused(STALE)
        return (events.Sealed if later else events.Moved)(seat, (later or match).parse(move.text)[0], receipt)

    def play(self, event: events.Moved) -> Steps:
        return self.session.apply(Entry(event.seat, event.text))

    def take_back(self) -> None:
        self.session.rewind(self.moves - 1)
        self.session.history.undone.clear()

    def show_to(self, guests: Iterable[Guest]) -> None:
        """Those that have no endpoint get one, and the whole view."""
        session = self.session
        session.setup = replace(session.setup, seats=self._roster.players)
        session.show_to({guest.seat for guest in guests})
        for guest in (guest for guest in guests if not guest.endpoint):
            guest.endpoint = Endpoint(self, session.setup.welcome(guest.seat))
            self.update(guest.endpoint, None)

    def update(self, endpoint: Endpoint, steps: Sequence[Step] | None) -> None:
        session, seat = self.session, endpoint.seat
        later = self._choosing().get(seat)
        view = view_of(later, seat) if later else session.view(seat)
        offers = () if seat in self._roster.sealed else offers_to(later, seat) if later else session.offers(seat)
        endpoint.update(steps, view, offers, Progress(self.moves, stalled=session.stalled))

    def bot_for(self, seat: int) -> str:
        return "" if (player := self._roster.places[seat - 1].player) == HUMAN else player

    # For its endpoints

    def handle(self, endpoint: Endpoint, request: Request) -> None:
        session, seat = self.session, endpoint.seat
        if isinstance(request, messages.AskLog):
            endpoint.follow_log(partial(session.log, seat))
        elif isinstance(request, messages.AskPreview):
            answer = Preview((), session.view(seat), complete=False)
            if seat == session.match.to_move:
                with suppress(Refused):
                    answer = preview(session.match, request.text)
            endpoint.tell_preview(request.text, answer)

    def poll(self) -> None: ...
    def hang_up(self, endpoint: Endpoint) -> None: ...

    def _choosing(self) -> dict[int, Match]:
        """The people who may make a sealed choice before its turn, and have yet to."""
        match = self.session.match
        if Paused not in match.world.rows[TABLE]:
            return {}
        if self._later[0] != match.world.version:
            self._later = match.world.version, asked_later(match)
        later = self._later[1].items()
        return {seat: copy for seat, copy in later if seat not in self._roster.sealed and not self.bot_for(seat)}
