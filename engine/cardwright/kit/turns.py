"""Taking turns."""

from collections.abc import Container

from cardwright.rules.match import Match
from cardwright.rules.values import Seat


def pass_turn(match: Match, among: Container[Seat] | None = None) -> Seat:
    """Give the turn to the next seat clockwise, or to the next of those `among`, and return it."""
    seat, count = match.turn, len(match.seats)
    for _ in match.seats:
        seat = seat % count + 1
        if among is None or seat in among:
            match.turn = seat
            return seat
    raise ValueError("No seat is left to take the turn.")
