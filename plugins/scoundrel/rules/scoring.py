"""The two ways to score, and how bots judge a position."""

from collections.abc import Iterable, Iterator

from cardwright import Card, Match, Seat
from scoundrel.rules.components import DUNGEON, ROOM, WEAPON, Beaten, Monster, Potion, Room
from scoundrel.rules.values import health, max_health, value, weapon_reach


def score_monsters(match: Match, seat: Seat) -> Iterator[tuple[str, int]]:
    if match.options["scoring"] != "monsters":
        return
    left = _unfaced(match)
    if _won(match, seat):
        yield "Monsters defeated", sum(value(match, card) for card, _ in match.having(Beaten))
        yield "Monsters left", -sum(_values(match, left, Monster))
        yield "Best potion left", max(_values(match, left, Potion), default=0)
    else:
        yield "Monsters not defeated", -sum(_values(match, left, Monster))


def score_health(match: Match, seat: Seat) -> Iterator[tuple[str, int]]:
    if match.options["scoring"] != "health":
        return
    if _won(match, seat):
        yield "Health", health(match)
        if health(match) == max_health(match) and (potion := match.get(match.table, Room).just_drunk):
            yield "Last potion, at full health", potion
    else:
        yield "Health below zero", min(health(match), 0)
        yield "Monsters still face down", -sum(_values(match, match.cards(DUNGEON), Monster))


def prospects(match: Match, seat: Seat) -> float:
    """Health, plus rough worths in health of the weapon and of the potions and monsters still to come."""
    if match.result:
        return (1000 if _won(match, seat) else -1000) + match.score(seat)
    left, weapon, reach = _unfaced(match), match.top(WEAPON), weapon_reach(match)
    edge = value(match, weapon) * (14 if reach is None else min(reach, 14)) / 14 if weapon else 0
    return health(match) + 2 * edge + 0.7 * sum(_values(match, left, Potion)) - 0.6 * sum(_values(match, left, Monster))


def _won(match: Match, seat: Seat) -> bool:
    return match.result is not None and seat in match.result.winners


def _unfaced(match: Match) -> tuple[Card, ...]:
    return match.cards(ROOM) + match.cards(DUNGEON)


def _values(match: Match, cards: Iterable[Card], role: type) -> list[int]:
    return [value(match, card) for card in cards if match.find(card, role)]
