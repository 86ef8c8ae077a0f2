"""The score, and how the engine's bots judge a position."""

from collections.abc import Iterator

from cardwright import Match, Seat
from ravenstorm.rules.cards import might
from ravenstorm.rules.components import Round, Spoils, Victories, other
from ravenstorm.rules.values import control

_MATCH_WORTH = 100
_PRIZE_WORTH = 0.01


def score_matches(match: Match, seat: Seat) -> Iterator[tuple[str, int]]:
    yield "Matches won", len(match.get(match.player(seat), Victories).margins)


def prospects(match: Match, seat: Seat) -> float:
    """Within a round only captures count, so that `greedy` is the greedy style. A lead outlasts its board."""
    return _worth(match, seat) - _worth(match, other(seat))


def _worth(match: Match, seat: Seat) -> float:
    margins, prizes = match.get(match.player(seat), Victories).margins, match.get(match.player(seat), Spoils).prizes
    held = 0 if match.get(match.table, Round).decided else control(match, seat)
    kept = sum(might(troop.attack, troop.health, troop.armour, len(troop.edges)) for troop in prizes)
    return _MATCH_WORTH * len(margins) + sum(margins) + held + _PRIZE_WORTH * kept
