"""The score, and how the general bots judge a position."""

from collections import Counter
from collections.abc import Iterator

from cardwright import Match, Seat
from match3_solitaire.rules.grid import LANES
from match3_solitaire.rules.values import filled, long_swaps, needs, open_places


def score_places(match: Match, seat: Seat) -> Iterator[tuple[str, int]]:
    yield "Places filled", filled(match)
    if match.result and seat in match.result.winners:
        yield "Long swaps unspent", long_swaps(match)


def prospects(match: Match, seat: Seat) -> float:
    """It is good to have long swaps in hand, and open lanes that hold a pair and share few cells."""
    if match.result:
        return (100 if seat in match.result.winners else -100) + match.score(seat)
    places = open_places(match)
    pairs = sum(needs(match)[place] is not None for place in places)
    sharing = Counter(cell for place in places for cell in LANES[place])
    crowding = sum(lanes * (lanes - 1) for lanes in sharing.values())
    return 1.5 * long_swaps(match) + (6 * pairs - 3 * crowding) / len(places) - 0.5 * filled(match)
