"""Whom a player may choose for a target, and whom it then affects."""

from collections.abc import Iterable

from cardwright.kit.effects.data import Condition
from cardwright.kit.effects.state import enemies_of, friends_of, is_alive
from cardwright.kit.effects.words import CONDITIONS, Target
from cardwright.protocol.values import Card
from cardwright.rules.match import Match
from cardwright.rules.state import Dice


def holds(match: Match, condition: Condition | None, actor: Card, target: Card | None) -> bool:
    """Whether a condition is met, for this actor and target."""
    if condition is None:
        return True
    subjects = enemies_of(match, actor) if condition.of == "enemy" else [actor if condition.of == "self" else target]
    check = CONDITIONS(match, condition.test)
    return any(check(match, condition, who) for who in subjects if who is not None)


def passing(match: Match, where: Condition | None, combatants: Iterable[Card]) -> list[Card]:
    return [who for who in combatants if where is None or CONDITIONS(match, where.test)(match, where, who)]


def choices(match: Match, target: Target, actor: Card) -> list[Card]:
    if target.among:
        return [who for who in target.among(match, actor) if is_alive(match, who)]
    dice, friends = match.get(match.table, Dice), friends_of(match, actor)
    reached = {who: tuple(target(match, actor, who)) for who in (*enemies_of(match, actor), *friends)}
    if match.get(match.table, Dice) is not dice:  # trying a target out must use up no roll
        match.set(match.table, dice)
    # One such as "its neighbours" never affects the chosen combatant itself.
    return [who for who in reached if who in reached[who]] or [who for who in reached if reached[who]]


def shared_choices(options: list[list[Card]]) -> list[Card]:
    """A card is aimed once: at whoever suits all its targets, or else at whoever suits any."""
    anyone = list(dict.fromkeys(who for some in options for who in some))
    return [who for who in anyone if all(who in some for some in options)] or anyone


def affected(match: Match, target: Target, actor: Card, chosen: Card | None, where: Condition | None) -> Iterable[Card]:
    """A trigger's other party, or the choice made for another of a card's targets, may not suit this one."""
    if target.among and (chosen is None or is_alive(match, chosen)):
        if not (suitable := passing(match, where, choices(match, target, actor))):
            return ()
        chosen = chosen if chosen in suitable else suitable[0]
    reached = passing(match, where, target(match, actor, chosen))
    return [match.chance("effects").choice(reached)] if target.random and len(reached) > 1 else reached
