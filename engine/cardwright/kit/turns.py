"""Turns, phases and rounds."""

from collections.abc import Callable, Container, Iterable
from functools import wraps
from typing import Any

from cardwright.protocol.values import Seat, component, event
from cardwright.rules.match import Match
from cardwright.rules.state import TABLE, Turn

Offering = Callable[[Match, Seat], Iterable[Any]]


@component
class TurnOrder:
    """On the table, once play stops going simply clockwise. A seat is in `skipping` once for each turn it must miss."""

    clockwise: bool = True
    skipping: tuple[Seat, ...] = ()


@component
class Out:
    """On a player who has been eliminated."""


@component
class Phase:
    """On the table: the part of a turn or a round that is being played."""

    name: str


@component
class Round:
    """On the table: the number of this round, or hand, and the seat that dealt it."""

    number: int
    dealer: Seat


@event
class PhaseBegan:
    """`begin_phase` has been called."""

    name: str


@event(log="{dealer} deals round {number}.")
class RoundBegan:
    """A round, or a hand, is starting. It is already the turn of the seat after the dealer."""

    number: int
    dealer: Seat


def seats_in(match: Match) -> list[Seat]:
    """The seats that have not been eliminated."""
    return [seat for seat in match.seats if Out not in match.world.rows[TABLE + seat]]


def seats_from(match: Match, first: Seat) -> list[Seat]:
    """The seats that are still in, in the order of play, starting at `first`."""
    rows, count = match.world.rows, len(match.seats)
    step = -1 if TurnOrder in rows[TABLE] and not _order(match).clockwise else 1
    return [seat for n in range(count) if Out not in rows[TABLE + (seat := (first - 1 + n * step) % count + 1)]]


def next_seat(match: Match, seat: Seat) -> Seat:
    """The seat that is still in and comes after this one."""
    return next((other for other in seats_from(match, seat) if other != seat), seat)


def pass_turn(match: Match, among: Container[Seat] | None = None) -> Seat:
    """Give the turn to the next seat, or to the next of those `among`, and return it.

    It follows the direction of play, and passes over seats that are out or must miss a turn.
    """
    rows = match.world.rows
    table = rows[TABLE]
    seat: Seat = table[Turn].seat % len(match.seats) + 1
    if among is not None or TurnOrder in table or Out in rows[TABLE + seat]:
        seat = _next_to_play(match, among)
    table[Turn] = Turn(seat)
    match.world.version += 1
    return seat


def reverse_play(match: Match) -> None:
    """Make the turn go round the other way."""
    match.set(TABLE, TurnOrder(not _order(match).clockwise, _order(match).skipping))


def skip_turn(match: Match, seat: Seat) -> None:
    """Make a seat miss its next turn."""
    match.player(seat)
    match.set(TABLE, TurnOrder(_order(match).clockwise, (*_order(match).skipping, seat)))


def eliminate(match: Match, seat: Seat) -> None:
    """Take a seat out of play: it gets no more turns or cards, until `restore_seats`."""
    match.set(match.player(seat), Out())


def restore_seats(match: Match) -> None:
    """Bring every eliminated seat back in, and go clockwise again, as for a new round."""
    match.unset(TABLE, TurnOrder)
    for seat in match.seats:
        match.unset(match.player(seat), Out)


def phase(match: Match) -> str:
    """The name of the phase, or an empty string in a game that has begun none."""
    now = match.find(TABLE, Phase)
    return now.name if now else ""


def begin_phase(match: Match, name: str) -> None:
    """Start a phase, and emit `PhaseBegan`."""
    match.set(TABLE, Phase(name))
    match.emit(PhaseBegan(name))


def during(name: str) -> Callable[[Offering], Offering]:
    """A decorator for an offer system, which then offers its moves only in the phase of this name."""

    def decorate(system: Offering) -> Offering:
        @wraps(system)
        def offer(match: Match, seat: Seat) -> Iterable[Any]:
            return system(match, seat) if phase(match) == name else ()

        return offer

    return decorate


def round_number(match: Match) -> int:
    """The number of the round, counted from 1; or 0 before the first."""
    now = match.find(TABLE, Round)
    return now.number if now else 0


def next_round(match: Match, counter: type[Any] = Round, began: type[Any] = RoundBegan, *details: object) -> None:
    """Start a round: the deal passes on, the seat after the dealer gets the turn, and `RoundBegan` is emitted.

    The last seat deals first. A game with rounds of its own gives its `counter` component and its `began` event:
    then this only emits `began(number, *details)`, numbered one after the table's `counter`.
    """
    now = match.find(TABLE, counter)
    number = now.number + 1 if now else 1
    if counter is Round:
        dealer = next_seat(match, now.dealer) if now else match.seats[-1]
        match.set(TABLE, Round(number, dealer))
        match.turn, details = next_seat(match, dealer), (dealer,)
    match.emit(began(number, *details))


def _order(match: Match) -> TurnOrder:
    return match.find(TABLE, TurnOrder) or TurnOrder()


def _next_to_play(match: Match, among: Container[Seat] | None) -> Seat:
    waiting = [seat for seat in seats_from(match, match.turn) if among is None or seat in among]
    if not waiting:
        raise ValueError("No seat is left to take the turn.")
    place, skipping = int(waiting[0] == match.turn), [*_order(match).skipping]
    while (seat := waiting[place % len(waiting)]) in skipping:
        skipping.remove(seat)
        match.update(TABLE, TurnOrder, skipping=tuple(skipping))
        place += 1
    return seat
