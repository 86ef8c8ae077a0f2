"""The words that a game with creatures adds, and what its cards show."""

from collections.abc import Callable, Iterable
from itertools import product

from cardwright.kit.effects.cards import card_cost, card_effects, is_creature
from cardwright.kit.effects.creatures import Strengthened, attack_of, leave_play, summon, summon_copy
from cardwright.kit.effects.data import CARDS, STATUSES, Act, Condition, Origin
from cardwright.kit.effects.events import Damaged
from cardwright.kit.effects.standard import all_of, everyone, one_of
from cardwright.kit.effects.state import Creature, Deck, Health, enemies_of, friends_of, health, leader_of, statuses
from cardwright.kit.effects.text import effects_text, triggers_text
from cardwright.kit.effects.words import BEHAVIOURS, CONDITIONS, TARGETS, Behaviour, Check, Target
from cardwright.protocol.values import Card
from cardwright.rules.match import Match
from cardwright.rules.wiring.systems import Rules

Among = Callable[[Match, Card], Iterable[Card]]


def _creatures(among: Among, *, others: bool = False) -> Among:
    return lambda match, actor: [
        who for who in among(match, actor) if match.find(who, Creature) and not (others and who == actor)
    ]


def _enemy_heroes(match: Match, actor: Card) -> list[Card]:
    return [who for who in enemies_of(match, actor) if not match.find(who, Creature)]


def _targets() -> dict[str, Target]:
    targets = {
        "hero": all_of(lambda match, actor: [leader_of(match, actor)], "your hero"),
        "enemy_hero": all_of(_enemy_heroes, "the enemy hero"),
    }
    sides: dict[str, Among] = {"": everyone, "enemy ": enemies_of, "friendly ": friends_of}
    for (side, among), other in product(sides.items(), ("", "other ")):
        noun, found = f"{other}{side}creature", _creatures(among, others=bool(other))
        word = noun.replace(" ", "_")
        if not (other and side == "enemy "):
            targets[f"all_{word}s"] = all_of(found, f"each {noun}")
            targets[f"random_{word}"] = all_of(found, f"a random {noun}", random=True)
        if not other:
            targets[word] = one_of(found, f"{'an' if side == 'enemy ' else 'a'} {noun}")
    return targets


def _summon(match: Match, act: Act) -> None:
    for _ in range(act.amount):
        summon(match, act.target, act.effect.card)


def _copy(match: Match, act: Act) -> None:
    for _ in range(act.amount):
        summon_copy(match, leader_of(match, act.origin.actor), act.target)


def _destroy(match: Match, act: Act) -> None:
    match.emit(Damaged(act.origin.actor, act.target, health(match, act.target)))


def _recall(match: Match, act: Act) -> None:
    if creature := match.find(act.target, Creature):
        deck = match.get(creature.leader, Deck)
        leave_play(match, act.target, deck.hand if len(match.cards(deck.hand)) < deck.hand_limit else deck.discard)


def _change(attack: int, life: int, words: str) -> Behaviour:
    def change(match: Match, act: Act) -> None:
        match.emit(Strengthened(act.target, attack * act.amount, life * act.amount))

    return Behaviour(change, f"give {{target}} {words}", f"gain {words}")


_BEHAVIOURS = {
    "summon": Behaviour(_summon, "summon {card} for {target}", "summon {card}", needs="card", for_leader=True),
    "copy": Behaviour(_copy, "summon a copy of {target}", "summon a copy of this"),
    "destroy": Behaviour(_destroy, "destroy {target}", "destroy this"),
    "recall": Behaviour(_recall, "return {target} to its owner’s hand", "return this to your hand"),
    "strengthen": _change(1, 0, "+{amount} attack"),
    "weaken": _change(-1, 0, "−{amount} attack"),
    "toughen": _change(0, 1, "+{amount} health"),
    "grow": _change(1, 1, "+{amount}/+{amount}"),
}


def _strong(match: Match, condition: Condition, who: Card) -> bool:
    return attack_of(match, who) >= condition.amount


def _wounded(match: Match, _: Condition, who: Card) -> bool:
    return (life := match.find(who, Health)) is not None and life.points < life.most


_CONDITIONS = {
    "attack_at_least": Check(_strong, "if {target} has {amount}+ attack", "with {amount}+ attack"),
    "attack_below": Check(
        lambda *asked: not _strong(*asked), "if {target} has under {amount} attack", "with under {amount} attack"
    ),
    "wounds": Check(_wounded, "if {target} is wounded", "with a wound"),
}


def define_words(rules: Rules) -> None:
    for word, target in _targets().items():
        rules.define(TARGETS, word, target)
    for word, behaviour in _BEHAVIOURS.items():
        rules.define(BEHAVIOURS, word, behaviour)
    for word, check in _CONDITIONS.items():
        rules.define(CONDITIONS, word, check)


def show_cards(rules: Rules) -> None:
    rules.card_fact("cost", _cost)
    rules.card_fact("attack", lambda match, card: attack_of(match, card) if match.find(card, Creature) else None)
    rules.card_fact("health", lambda match, card: health(match, card) if match.find(card, Health) else None)
    rules.card_fact("text", _text)


def _cost(match: Match, card: Card) -> int | str:
    """A card in play shows none."""
    return "" if match.find(card, Health) or match.name(card) not in match.content(CARDS) else card_cost(match, card)


def _text(match: Match, card: Card) -> str:
    """In play, what it has now, and no longer what it did on arriving."""
    row, in_play = match.content(CARDS).get(match.name(card)), bool(match.find(card, Health))
    owner = match.owner(match.zone_of(card))
    who = card if in_play else next((who for who, deck in match.having(Deck) if deck.seat == owner), card)
    held = statuses(match, card) if in_play else dict.fromkeys(getattr(row, "keywords", ()), 1)
    parts = [f"{match.content(STATUSES)[status].title}{f' {n}' * (n > 1)}." for status, n in held.items()]
    if row and not in_play and (text := effects_text(match, card_effects(match, card), Origin(who, card=card))):
        parts.append(f"On arrival: {text[:1].lower()}{text[1:]}" if is_creature(match, card) else text)
    return " ".join(filter(None, (*parts, triggers_text(match, getattr(row, "triggers", ()), who))))
