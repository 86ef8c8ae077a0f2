"""From an effect to its behaviour: targets, conditions and amounts."""

from collections.abc import Iterable

from cardwright.kit.effects.aiming import affected, holds
from cardwright.kit.effects.data import Act, Effect, Origin
from cardwright.kit.effects.events import Resolving
from cardwright.kit.effects.state import Combatant, is_alive, leader_of
from cardwright.kit.effects.words import BEHAVIOURS, TARGETS
from cardwright.protocol.values import Card
from cardwright.rules.derived import derived
from cardwright.rules.match import Match


def resolve(match: Match, effects: Iterable[Effect], origin: Origin) -> None:
    """Emit effects in order. Each is over, deaths and all, before the next finds its targets."""
    for effect in effects:
        match.emit(Resolving(effect, origin))


@derived
def effect_amount(match: Match, printed: int, effect: Effect, origin: Origin) -> int:
    """What an effect's number comes to, in play and in card text."""
    return printed * origin.stacks if effect.per_stack else printed


def resolve_effect(match: Match, resolving: Resolving) -> None:
    effect, origin = resolving.effect, resolving.origin
    if not match.find(origin.actor, Combatant):
        return
    aim = TARGETS(match, effect.target)
    if aim.chosen and origin.chosen is None and origin.card == origin.actor:  # a creature played with nobody to aim at
        return
    behaviour = BEHAVIOURS(match, effect.behaviour)
    for reached in affected(match, aim, origin.actor, origin.chosen, effect.where):
        target = leader_of(match, reached) if behaviour.for_leader else reached
        if is_alive(match, target) and (printed := _printed(match, effect, origin, target)) is not None:
            amount = max(0, effect_amount(match, printed, effect, origin))
            behaviour(match, Act(effect, origin, target, amount))


def _printed(match: Match, effect: Effect, origin: Origin, target: Card) -> int | None:
    if not holds(match, effect.when, origin.actor, target):
        return effect.otherwise
    return effect.amount if effect.up_to is None else match.chance("effects").between(effect.amount, effect.up_to)
