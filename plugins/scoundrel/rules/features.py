"""What the expert weighs: the hero, what is left in the dungeon, and what is likely to come next."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from cardwright import Card, Match, PluginFault, Seat
from scoundrel.rules.components import DUNGEON, ROOM, WEAPON, Health, Monster, Potion, Room, Weapon
from scoundrel.rules.events import Drink
from scoundrel.rules.values import health, max_health, value, weapon_reach

_SOON = 7  # cards, once their order is known


def features(match: Match, seat: Seat) -> dict[str, float]:
    """A room's cards that have yet to be turned up count as the dungeon's."""
    room, points, knows = match.get(match.table, Room), health(match), match.knows
    kept = [card for card in match.cards(ROOM) if knows(seat, card)]
    left = [card for card in match.cards(ROOM) + match.cards(DUNGEON)[::-1] if card not in kept]
    unknown = sum([not knows(seat, card) for card in left])
    count = min(max(unknown, _SOON), len(left))
    odd = _odd_potions(match.ruleset, *match.options.items())
    here, soon, later = _sorted(match, kept, odd), _sorted(match, left[:count], odd), _sorted(match, left[count:], odd)
    monsters, potions, weapons = (first + second for first, second in zip(soon, later, strict=True))

    edge, reach = value(match, weapon) if (weapon := match.top(WEAPON)) else 0, weapon_reach(match)
    slain = [each for each in monsters + here[0] if edge and (reach is None or each <= reach)]
    strongest = max(slain, default=0)
    blows, blows_here = ([max(n - edge, 0) if n <= strongest else n for n in some[0]] for some in (soon, here))
    share = 1 / max(count * points, 1)  # of the hero's health, for each card
    return {
        "cards": len(left),
        "unknown cards": unknown,
        "room to heal": max_health(match) - points,
        "weapon": edge,
        "strongest it can slay": strongest,
        "damage it saves": sum([min(each, edge) for each in slain]),
        "monsters": sum(monsters),
        "five strongest monsters": sum(sorted(monsters)[-5:]),
        "potions": sum(potions),
        "weapons": sum(weapons),
        "best weapon": max(weapons, default=0),
        "better weapons": sum([each - edge for each in weapons if each > edge]),
        "monsters soon": round(20 * sum(soon[0]) * share),
        "blows soon": round(40 * sum(blows) * share),
        "potions soon": round(60 * sum(soon[1]) * share),
        "weapons soon": round(60 * sum(soon[2]) * share),
        "fatal soon": round(20 * sum([blow >= points for blow in blows]) / max(count, 1)),
        "last monster": sum(_sorted(match, left[unknown:][-1:], odd)[0]),
        "cards here": len(kept),
        "monsters here": sum(here[0]),
        "blows here": sum(blows_here),
        "potion here": 0 if room.potions else max(here[1], default=0),
        "weapon here": max(here[2], default=0),
    }


def _sorted(match: Match, cards: list[Card], odd: dict[str, int]) -> tuple[list[int], ...]:
    """The values of the monsters, the potions and the weapons."""
    find = match.find
    worth = (lambda match, card: odd.get(match.name(card), value(match, card))) if odd else value
    return tuple([worth(match, card) for card in cards if find(card, role)] for role in (Monster, Potion, Weapon))


@lru_cache(maxsize=16)
def _odd_potions(ruleset: Any, *options: tuple[str, object]) -> dict[str, int]:
    """Those that a mod makes heal other than their value, with what they do heal. It is found by drinking each."""
    odd, opening = {}, Match.start(ruleset, options=dict(options))
    for card, _ in opening.having(Potion):
        with suppress(PluginFault), (trial := opening.copy()).guarded():  # a fault is reported if it is really drunk
            trial.move(card, ROOM)
            trial.set(trial.player(1), Health(low := max(1, max_health(trial) // 4)))
            usual = min(value(trial, card), max_health(trial) - low)
            if Drink(card) in trial.moves():
                trial.advance(Drink(card))
            if (healed := max(0, health(trial) - low)) != usual:
                odd[trial.name(card)] = healed
    return odd
