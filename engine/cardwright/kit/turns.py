"""Turns and rounds."""

from collections.abc import Container
from typing import Any

from cardwright.protocol.values import Seat
from cardwright.rules.match import Match
from cardwright.rules.state import TABLE, Turn


def pass_turn(match: Match, among: Container[Seat] | None = None) -> Seat:
    """Give the turn to the next seat clockwise, or to the next of those `among`, and return it."""
    table, count = match.world.rows[TABLE], len(match.seats)
    seat: Seat = table[Turn].seat % count + 1
    if among is not None:
        staying = [other for other in match.seats if other in among]
        if not staying:
            raise ValueError("No seat is left to take the turn.")
        seat = next((other for other in staying if other >= seat), staying[0])
    table[Turn] = Turn(seat)
    match.world.version += 1
    return seat


def next_round(match: Match, counter: type[Any], began: type[Any], *details: object) -> None:
    """Emit `began(number, *details)`, numbered one after the table's `counter` component, or else 1."""
    now = match.find(match.table, counter)
    match.emit(began(now.number + 1 if now else 1, *details))
