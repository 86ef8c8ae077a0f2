"""The words that every game with effects starts with. A plugin's own are written the same way."""

from collections.abc import Callable, Iterable

from cardwright.kit.effects.cards import draw
from cardwright.kit.effects.data import BLOCK, ENEMY, SELF, Act, Condition
from cardwright.kit.effects.events import Discarding, Gained, Healed, Hit, StatusGained, StatusLost
from cardwright.kit.effects.state import Combatant, Deck, enemies_of, friends_of, health, resource, stacks
from cardwright.kit.effects.words import BEHAVIOURS, CONDITIONS, GUARDS, TARGETS, Behaviour, Check, Guard, Target
from cardwright.protocol.values import Card
from cardwright.rules.match import Match
from cardwright.rules.wiring.systems import Rules

# Targets


def _one_enemy(match: Match, actor: Card, chosen: Card | None) -> tuple[Card, ...]:
    """With nobody to choose, as for a monster or a trigger whose other party is no enemy, the first."""
    friendly = chosen and (its := match.find(chosen, Combatant)) and its.side == match.get(actor, Combatant).side
    return enemies_of(match, actor)[:1] if chosen is None or friendly else (chosen,)


def one_of(among: Callable[[Match, Card], Iterable[Card]], words: str) -> Target:
    return Target(lambda _, __, chosen: (chosen,) if chosen else (), words, chosen=True, among=among)


def all_of(among: Callable[[Match, Card], Iterable[Card]], words: str, *, random: bool = False) -> Target:
    return Target(lambda match, actor, _: among(match, actor), words, random=random)


def everyone(match: Match, actor: Card) -> tuple[Card, ...]:
    return (*enemies_of(match, actor), *friends_of(match, actor))


_TARGETS = {
    SELF: Target(lambda _, actor, __: (actor,), "yourself"),
    ENEMY: Target(_one_enemy, "the enemy", chosen=True),
    "all_enemies": all_of(enemies_of, "each enemy"),
    "random_enemy": all_of(enemies_of, "a random enemy", random=True),
    "friend": one_of(friends_of, "a friend"),
    "all_friends": all_of(friends_of, "each friend"),
    "random_friend": all_of(friends_of, "a random friend", random=True),
    "any": one_of(everyone, "any target"),
    "everyone": all_of(everyone, "everyone"),
}

# Behaviours


def _damage(match: Match, act: Act) -> None:
    match.emit(Hit(act.origin.actor, act.target, act.amount, status=act.origin.status))


def _lose_health(match: Match, act: Act) -> None:
    match.emit(Hit(act.origin.actor, act.target, act.amount, direct=True, status=act.origin.status))


def _heal(match: Match, act: Act) -> None:
    match.emit(Healed(act.target, act.amount))


def _block(match: Match, act: Act) -> None:
    match.emit(StatusGained(act.target, BLOCK, act.amount))


def _draw(match: Match, act: Act) -> None:
    draw(match, act.target, act.amount)


def _discard(match: Match, act: Act) -> None:
    if deck := match.find(act.target, Deck):
        for _ in range(min(act.amount, len(match.cards(deck.hand)))):
            match.ask(deck.seat, Discarding(act.target), "Choose a card to discard.")


def _apply(match: Match, act: Act) -> None:
    match.emit(StatusGained(act.target, act.effect.status, act.amount))


def _remove(match: Match, act: Act) -> None:
    if count := min(act.amount, stacks(match, act.target, act.effect.status)):
        match.emit(StatusLost(act.target, act.effect.status, count))


def _clear(match: Match, act: Act) -> None:
    if count := stacks(match, act.target, act.effect.status):
        match.emit(StatusLost(act.target, act.effect.status, count))


def _gain(match: Match, act: Act) -> None:
    match.emit(Gained(act.target, act.effect.resource, act.amount))


_BEHAVIOURS = {
    "damage": Behaviour(_damage, "deal {amount} damage{to}", "take {amount} damage"),
    "lose_health": Behaviour(_lose_health, "{target} loses {amount} HP", "lose {amount} HP"),
    "heal": Behaviour(_heal, "{target} heals {amount} HP", "heal {amount} HP"),
    BLOCK: Behaviour(_block, "{target} gains {amount} Block", "gain {amount} Block"),
    "draw": Behaviour(_draw, "{target} draws {amount} card{s}", "draw {amount} card{s}", for_leader=True),
    "discard": Behaviour(_discard, "{target} discards {amount} card{s}", "discard {amount} card{s}", for_leader=True),
    "apply": Behaviour(_apply, "apply {stacks}{to}", "gain {stacks}", needs="status"),
    "remove": Behaviour(_remove, "{target} loses {stacks}", "lose {stacks}", needs="status"),
    "clear": Behaviour(_clear, "remove {target}'s {status}", "lose all {status}", needs="status"),
    "gain": Behaviour(
        _gain, "{target} gains {amount} {resource}", "gain {amount} {resource}", "resource", for_leader=True
    ),
}

# Conditions


def _healthy(match: Match, condition: Condition, who: Card) -> bool:
    return health(match, who) >= condition.amount


def _has(match: Match, condition: Condition, who: Card) -> bool:
    return stacks(match, who, condition.status) >= condition.amount


def _lacks(match: Match, condition: Condition, who: Card) -> bool:
    return not stacks(match, who, condition.status)


def _rich(match: Match, condition: Condition, who: Card) -> bool:
    return resource(match, who, condition.resource) >= condition.amount


_CONDITIONS = {
    "health_at_least": Check(_healthy, "if {target} has {amount} HP or more", "at {amount} HP or more"),
    "health_below": Check(lambda *asked: not _healthy(*asked), "if {target} is below {amount} HP", "below {amount} HP"),
    "has": Check(_has, "if {target} has {enough}", "with {enough}", needs="status"),
    "lacks": Check(_lacks, "if {target} has no {status}", "with no {status}", needs="status"),
    "resource_at_least": Check(
        _rich, "if {target} has {amount} {resource} or more", "with {amount} {resource} or more", needs="resource"
    ),
    "resource_below": Check(
        lambda *asked: not _rich(*asked),
        "if {target} has under {amount} {resource}",
        "with under {amount} {resource}",
        needs="resource",
    ),
}

# Guards

_GUARDS = {
    "cancel": Guard(lambda _, hit, __: (hit.amount, 1), rank=10),
    "halve": Guard(lambda _, hit, __: (hit.amount - hit.amount // 2, 0), rank=20),
    "reduce": Guard(lambda _, __, held: (held, 0), rank=30),
    "absorb": Guard(lambda _, hit, held: (min(hit.amount, held),) * 2, rank=40),
}


def define_words(rules: Rules) -> None:
    for word, target in _TARGETS.items():
        rules.define(TARGETS, word, target)
    for word, behaviour in _BEHAVIOURS.items():
        rules.define(BEHAVIOURS, word, behaviour)
    for word, check in _CONDITIONS.items():
        rules.define(CONDITIONS, word, check)
    for word, guard in _GUARDS.items():
        rules.define(GUARDS, word, guard)
