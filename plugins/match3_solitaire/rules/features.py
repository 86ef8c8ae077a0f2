"""What the expert weighs: how the empty places' lanes lie, and how near each is to being claimed."""

from collections import Counter
from functools import cache, lru_cache
from itertools import combinations

from cardwright import Match, Seat, Zone
from match3_solitaire.rules.grid import CELLS, GRID, LANES, PLACES
from match3_solitaire.rules.values import suit

_BESIDE = {cell: [other for other in CELLS if GRID.share_a_side(cell, other)] for cell in CELLS}
_SHARED = {(one, other): len({*LANES[one]} & {*LANES[other]}) for one in PLACES for other in PLACES if one != other}
_MOST_CROSSINGS = 3


def features(match: Match, seat: Seat) -> dict[str, float]:
    """A cell that has yet to be refilled has no suit."""
    suits = {cell: suit(match, card) if (card := match.top(cell)) and match.knows(seat, card) else "" for cell in CELLS}
    shape, lanes = _shape(tuple([place for place in PLACES if not match.top(place)]))
    found, free = shape.copy(), 0
    for place, (first, second, third), crossed in lanes:
        state, wanted, donors = _lane(place, suits[first], suits[second], suits[third])
        for donor in donors:
            if suits[donor] == wanted:
                state += ", with a donor beside it"
                break
        for name in (state, crossed + state):
            found[name] = found.get(name, 0) + 1
        free += state == "ready" or state.startswith("paired and 0 fresh,")
    found["free claims"] = free
    return found


@cache
def _lane(place: Zone, *suits: str) -> tuple[str, str, list[Zone]]:
    """Its state; and if it is one short, the suit that it wants and the cells beside the gap."""
    lane, fresh = LANES[place], suits.count("")
    pair = next((each for each in suits if each and suits.count(each) > 1), "")
    odd = [cell for cell, its in zip(lane, suits, strict=True) if its != pair]
    if not pair or not odd:
        return "ready" if pair else f"unpaired and {fresh} fresh", "", []
    return f"paired and {fresh} fresh", pair, [cell for cell in _BESIDE[odd[0]] if cell not in lane]


@lru_cache(maxsize=20_000)
def _shape(places: tuple[Zone, ...]) -> tuple[dict[str, float], list[tuple[Zone, tuple[Zone, ...], str]]]:
    """The last four claims get no refill, so they need lanes that share no cell."""
    through = Counter(cell for place in places for cell in LANES[place])
    found: dict[str, float] = dict(
        Counter(f"cells of {len(_BESIDE[c])} sides in {n} lanes" for c, n in through.items())
    )
    found["empty places"] = len(places)
    found["ways to finish"] = sum(map(set(places).issuperset, _finishes()))
    found["lines open at both ends"] = sum(_SHARED[pair] == 2 for pair in combinations(places, 2))
    crossings = (sum(_SHARED.get((place, other), 0) > 0 for other in places) for place in places)
    crossed = (f"crossed by {min(count, _MOST_CROSSINGS)}, " for count in crossings)
    return found, list(zip(places, map(LANES.__getitem__, places), crossed, strict=True))


@cache
def _finishes() -> list[tuple[Zone, ...]]:
    return [four for four in combinations(PLACES, 4) if not any(map(_SHARED.get, combinations(four, 2)))]
