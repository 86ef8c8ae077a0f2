"""How a run stands between combats, in HP."""

import math
from collections import Counter

from aethelgard.expedition.expert import weights
from aethelgard.expedition.expert.sparring import Yard
from aethelgard.expedition.rules.components import Room, Upgraded
from aethelgard.expedition.rules.values import chart, rest_heal, rooms_after
from aethelgard.rules.components import GOLD, RELICS, Skill
from aethelgard.rules.values import energy_per_round, floors, hero, hero_row, run
from cardwright import Match
from cardwright.kit.effects import Health, resource

_OWN_ZONES = ("deck", "draw", "hand", "played", "discard")


def rates(match: Match, yard: Yard) -> tuple[float, float]:
    """The damage that the deck deals in a round, and the HP that it saves."""
    own = [card for card, _ in match.having(Skill) if match.zone_of(card) in _OWN_ZONES]
    copies, starters = Counter[str](), hero_row(match).deck
    damage = guard = cost = slots = 0.0
    for name, plain in sorted((match.name(card), not match.find(card, Upgraded)) for card in own):
        gain = yard.card(name, not plain)
        often = weights.ONCE if gain.is_spent else 1
        use = often * (1 if name in starters else weights.COPY ** copies[name])
        damage, guard = damage + use * gain.damage, guard + use * (gain.health + weights.LOOT * gain.gold)
        cost, slots = cost - often * gain.energy, slots + often * (1 - weights.COPY ** copies[name] * gain.cards)
        copies[name] += 1
    paying, drawing = max(0, cost) / max(1, energy_per_round(match)), max(0, slots) / hero_row(match).hand_size
    rounds = max(1, (paying**4 + drawing**4) ** 0.25)  # to get through the deck: the slower of the two, smoothly
    return max(1, damage / rounds), guard / rounds


def safety(health: float) -> float:
    """Each HP is worth more, the fewer there are."""
    return -weights.CAUTION * math.exp((weights.SAFE - health) / weights.CAUTION)


def standing(match: Match, yard: Yard) -> float:
    if match.result:
        return math.inf if match.result.winners else -math.inf
    who, now, (damage, guard) = hero(match), run(match), rates(match, yard)
    life, ahead = match.get(who, Health), sum(len(floor.rooms) + 1 for floor in floors(match)[now.floor - 1 :])
    ahead -= now.room
    means = weights.RELIC * len(match.cards(RELICS)) + weights.GOLD * resource(match, who, GOLD) * (ahead > 4)
    strength = weights.STRENGTH * (math.log(damage) + weights.GUARD * guard) + means * 0.6
    return safety(life.points) + weights.MAX_HP * life.most + strength * (ahead + weights.LEAST_ROOMS)


def route_worth(match: Match, room: Room, health: float, gold: float) -> float:
    """Of the best way from this room to the boss, by what each kind of room usually gives and costs."""
    if not room.exits:
        return 1.5 * safety(health - 10)
    holds = match.content("rooms")[room.kind].holds
    worth = weights.ROOM_GAINS[holds] + weights.SPENDING * gold * (holds == "shop")
    health -= weights.ROOM_WOUNDS.get(holds, 0) * (0.4 + 0.4 * run(match).floor)
    gold = 0 if holds == "shop" else gold + weights.ROOM_WOUNDS.get(holds, 0) * 1.5
    outcomes = [(worth + 0.4 * safety(health + 15) * (holds in weights.ROOM_WOUNDS), health)]
    if holds == "rest":
        outcomes.append((0, min(match.get(hero(match), Health).most, health + rest_heal(match))))
    after = rooms_after(chart(match), room)
    return float(max(gain + route_worth(match, other, left, gold) for gain, left in outcomes for other in after))
