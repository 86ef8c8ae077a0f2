"""Taking turns."""

from collections.abc import Container

from cardwright.rules.match import Match
from cardwright.rules.values import Seat


def pass_turn(match: Match, among: Container[Seat] | None = None) -> Seat:
    """Give the turn to the next seat clockwise, or to the next of those `among`, and return it."""
    following: list[int] = [*match.seats[match.turn :], *match.seats[: match.turn]]
    seat = next((seat for seat in following if among is None or seat in among), None)
    if seat is None:
        raise ValueError("No seat is left to take the turn.")
    match.turn = seat
    return seat
