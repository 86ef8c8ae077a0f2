"""Scores that are kept over several rounds, and ending a match on them."""

from collections.abc import Iterator
from dataclasses import dataclass

from cardwright.kit.turns import round_number
from cardwright.protocol.values import Seat, component
from cardwright.rules.match import Match


@dataclass(frozen=True)
class ScoreLine:
    """Points that a seat won or lost in a round, and why."""

    round: int
    seat: Seat
    reason: str
    points: int


@component
class ScoreSheet:
    """On the table: every score written so far. The default table shows it, a row for each round."""

    lines: tuple[ScoreLine, ...] = ()


def write_score(match: Match, seat: Seat, reason: str, points: int) -> None:
    """Put points on the score sheet for this round. For a team's points, name any one of its seats."""
    match.player(seat)
    sheet = match.find(match.table, ScoreSheet) or ScoreSheet()
    match.set(match.table, ScoreSheet((*sheet.lines, ScoreLine(round_number(match), seat, reason, points))))


def sheet_score(match: Match, seat: Seat) -> Iterator[tuple[str, int]]:
    """A score system that adds up the sheet. Wire it with `rules.score(sheet_score)`."""
    totals: dict[str, int] = {}
    for line in (match.find(match.table, ScoreSheet) or ScoreSheet()).lines:
        if line.seat == seat:
            totals[line.reason] = totals.get(line.reason, 0) + line.points
    yield from totals.items()


def leaders(match: Match) -> list[Seat]:
    """The seats with the highest score."""
    scores = {seat: match.score(seat) for seat in match.seats}
    return [seat for seat, score in scores.items() if score == max(scores.values())]
