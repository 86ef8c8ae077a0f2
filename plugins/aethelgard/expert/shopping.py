"""The shop: each ware is judged by how much it betters the odds of the combats ahead, for its price."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from aethelgard.expert import weights
from aethelgard.expert.gists import Kind
from aethelgard.expert.outlook import Outlook, Terms, Totals, excess

_LONGEST = 30  # rounds, if the Void sets no limit


@dataclass(frozen=True, slots=True, eq=False)
class Room:
    kind: Kind
    hp: int
    foes: int
    boss: bool


@dataclass(frozen=True, slots=True)
class Prospect:
    deck: Totals
    terms: Terms
    hp: int
    most: int


class _Forecast(NamedTuple):
    """A room, in HP."""

    loss: float
    spread: float
    regained: float


def choose_ware(
    now: Prospect, rooms: Sequence[Room], gold: int, wares: Mapping[str, tuple[int, Prospect]]
) -> str | None:
    """Each ware is given with its price and what it leads to. Returns the one to buy next, or None to keep the Gold."""
    before, prices = _odds(now, rooms), {key: price for key, (price, _) in wares.items()}
    merits = {key: (_odds(after, rooms) - before) / (max(price, 0) + 0.5) for key, (price, after) in wares.items()}
    best = max((key for key in merits if prices[key] <= gold), key=merits.__getitem__, default=None)
    if best is None or merits[best] <= (0 if len(rooms) == 1 else weights.LEAST_MERIT * -before):
        return None
    dearer = max((merit for key, merit in merits.items() if prices[key] > gold), default=0)
    return best if rooms[0].boss or merits[best] >= weights.SAVING * dearer else None


def _odds(prospect: Prospect, rooms: Sequence[Room]) -> float:
    """Roughly the logarithm of the chance of outlasting every room, and of killing each boss in time."""
    outlook, terms = Outlook(prospect.deck, prospect.terms), prospect.terms
    forecasts = {room: _forecast(outlook, room) for room in set(rooms)}
    hp, odds, weight = float(prospect.hp), 0.0, 1.0
    for room in rooms:
        loss, spread, regained = forecasts[room]
        odds += weight * (1 if room.boss else weights.ORDINARY_ROOM) * _log_chance((hp - loss) / spread)
        hp = min(prospect.most, max(hp - loss, 0.4 * hp) + regained + terms.rest)
        if room.boss:
            dealt = outlook.dealt(room.kind, (terms.void_round or _LONGEST) * weights.RACE_LENGTH)
            odds += weight * _log_chance((dealt - room.hp) / weights.RACE_SPREAD)
            weight, hp = weight * weights.NEXT_FLOOR, max(hp, 0.7 * prospect.most)
    return odds / (1 + weights.LOOT * (len(rooms) - 1) * bool(prospect.deck.boon.loot))


def _forecast(outlook: Outlook, room: Room) -> _Forecast:
    kind, loss, variance, regained = room.kind, 0.0, 0.0, 0.0
    for foes in range(room.foes, 0, -1):
        rounds = min(25, outlook.rounds(kind, room.hp, foes))
        weakened = weights.WEAKEN_USE * outlook.deck.weaken * outlook.pace * min(rounds, 15)
        attack = max(min(1, kind.attack), kind.attack + 0.7 * kind.fury * (1 - outlook.hushed / 2) - weakened)
        wounds = outlook.wounds(attack, foes)
        loss += rounds * excess(wounds, outlook.healing * weights.HEAL_OFFSET)
        variance += rounds * wounds * attack
        regained += rounds * max(0, outlook.healing - wounds)
    return _Forecast(loss, 3 + weights.SPREAD * math.sqrt(variance), regained)


def _log_chance(margin: float) -> float:
    """Of coming out above 0, when the expected outcome is this many standard deviations above it."""
    return -math.log1p(math.exp(-1.7 * margin)) if margin > -20 else 1.7 * margin
