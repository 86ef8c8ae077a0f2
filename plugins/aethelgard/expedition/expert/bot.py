"""The expert. It tries each move on the real rules, and judges the position that comes of it."""

import math
from contextlib import suppress

from aethelgard.expedition.expert.outlook import rates, route_worth, standing
from aethelgard.expedition.expert.sparring import Yard, yard_for
from aethelgard.expedition.expert.tactics import Turn
from aethelgard.expedition.rules.components import Phase
from aethelgard.expedition.rules.values import chart, here, phase, rooms_after
from aethelgard.rules.components import GOLD
from aethelgard.rules.values import combat, hero
from cardwright import Decision, Match, PluginFault
from cardwright.bots import search
from cardwright.kit.effects import health, resource

_STEPS = 16
_LOOKS = 3  # re-deals, for an event that may roll


def expert(decision: Decision) -> str:
    if len(decision.legal) == 1:
        return decision.legal[0]
    with decision.redeal() as match:
        yard = yard_for(decision.ruleset, match.options["hero"])
        with match.guarded():
            if (now := phase(match)) is Phase.MAP:
                return _route(match, decision.legal)
            turn = Turn(yard, rates(match, yard)[0], combat(match).round, {})
    if now is Phase.COMBAT:
        return search(decision, _STEPS, turn.judge, turn.order, weigh=False)
    totals = dict.fromkeys(decision.legal, 0.0)
    for _ in range(_LOOKS if now is Phase.EVENT else 1):
        with decision.redeal() as match:
            worths = _try_each(match, yard)
        totals = {text: total + worths.get(text, -math.inf) for text, total in totals.items()}
    return max(totals, key=totals.__getitem__)


def _route(match: Match, legal: tuple[str, ...]) -> str:
    life, gold = health(match, hero(match)), resource(match, hero(match), GOLD)
    ways = rooms_after(chart(match), here(chart(match)))
    worths = {f"go {room.lane}": route_worth(match, room, life, gold) for room in ways}
    return max(legal, key=lambda text: worths.get(text, -math.inf))


def _try_each(match: Match, yard: Yard, *, follow: bool = True) -> dict[str, float]:
    """Each move's worth, once the picks that it leads to have been made as well as they can be."""
    start, worths = match.snapshot(), {}
    for text, move in list(match.legal().items()):
        with suppress(PluginFault), match.guarded():  # it is reported if the move is ever really made
            match.advance(move)
            while follow and not match.result and phase(match) in (Phase.FORGE, Phase.PURGE, Phase.REWARD):
                picks = _try_each(match, yard, follow=False)
                match.advance(match.legal()[max(match.legal(), key=lambda pick: picks.get(pick, -math.inf))])
            worths[text] = standing(match, yard)
        match.restore(start)
    return worths
