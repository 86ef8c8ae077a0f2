"""Whom a player may choose for a target, and whom it then affects."""

from collections.abc import Iterable

from cardwright.kit.effects.state import Combatant, enemies_of, is_alive
from cardwright.kit.effects.words import Target
from cardwright.protocol.values import Card
from cardwright.rules.match import Match
from cardwright.rules.state import Dice


def choices(match: Match, target: Target, actor: Card) -> list[Card]:
    if target.among:
        return [who for who in target.among(match, actor) if is_alive(match, who)]
    side, dice = match.get(actor, Combatant).side, match.get(match.table, Dice)
    friends = [who for who, its in match.having(Combatant) if its.side == side and is_alive(match, who)]
    reached = {who: tuple(target(match, actor, who)) for who in (*enemies_of(match, actor), *friends)}
    if match.get(match.table, Dice) is not dice:  # trying a target out must use up no roll
        match.set(match.table, dice)
    # One such as "its neighbours" never affects the chosen combatant itself.
    return [who for who in reached if who in reached[who]] or [who for who in reached if reached[who]]


def shared_choices(options: list[list[Card]]) -> list[Card]:
    """A card is aimed once: at whoever suits all its targets, or else at whoever suits any."""
    anyone = list(dict.fromkeys(who for some in options for who in some))
    return [who for who in anyone if all(who in some for some in options)] or anyone


def affected(match: Match, target: Target, actor: Card, chosen: Card | None) -> Iterable[Card]:
    """A trigger's other party, or the choice made for another of a card's targets, may not suit this one."""
    if target.among and (chosen is None or is_alive(match, chosen)):
        if not (suitable := choices(match, target, actor)):
            return ()
        chosen = chosen if chosen in suitable else suitable[0]
    return target(match, actor, chosen)
