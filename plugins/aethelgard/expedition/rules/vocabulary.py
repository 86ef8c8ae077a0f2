"""The words that Expedition's content adds."""

from aethelgard.expedition.rules import deck, rewards
from aethelgard.expedition.rules.components import Fleeting, Phase
from aethelgard.expedition.rules.events import Burdened, Felled, Found, Prevailed, Rested, Struck
from aethelgard.expedition.rules.foes import CROWD
from aethelgard.expedition.rules.values import journey, phase
from aethelgard.rules.components import DECK, DISCARD
from aethelgard.rules.descent import add_skill
from aethelgard.rules.values import hero, might
from cardwright import Card, Match, Rules
from cardwright.kit import effects
from cardwright.kit.effects import Act, Behaviour, Check, Condition, Effect, Health, Hit, Moment, Origin, stacks


def hit_twice(match: Match, act: Act) -> None:
    for _ in range(2):
        match.emit(Hit(act.origin.actor, act.target, act.amount))


def bash(match: Match, act: Act) -> None:
    match.emit(Hit(act.origin.actor, act.target, act.amount + stacks(match, act.origin.actor, effects.BLOCK)))


def double(match: Match, act: Act) -> None:
    match.emit(effects.StatusGained(act.target, act.effect.status, stacks(match, act.target, act.effect.status)))


def spend(match: Match, act: Act) -> None:
    """The card waits where the whole deck lies between combats."""
    if act.origin.card:
        match.move(act.origin.card, DECK)


def burden(match: Match, act: Act) -> None:
    fighting = phase(match) is Phase.COMBAT
    for _ in range(act.amount):
        card = add_skill(match, DISCARD if fighting else DECK, act.effect.card)
        match.set(card, *[Fleeting()] * fighting)
        match.emit(Burdened(card))


def toughen(match: Match, act: Act) -> None:
    match.update(act.target, Health, most=match.get(act.target, Health).most + act.amount)
    match.emit(effects.Healed(act.target, act.amount))


def find_relic(match: Match, act: Act) -> None:
    for name in rewards.roll_relics(match, act.amount):
        rewards.gain_relic(match, name)


def offer_cards(match: Match, _: Act) -> None:
    if phase(match) is Phase.OUTCOME:
        rewards.lay_out_cards(match)


def _picking(pick: Phase, words: str) -> Behaviour:
    def ask(match: Match, act: Act) -> None:
        deck.ask_for(match, *journey(match).picks, *[pick] * act.amount)

    return Behaviour(ask, words)


def is_bloodied(match: Match, _: Condition, who: Card) -> bool:
    life = match.get(who, Health)
    return 2 * life.points <= life.most


def has_room(match: Match, _: Condition, who: Card) -> bool:
    return len(effects.friends_of(match, who)) < CROWD


def add_wrath(match: Match, bonus: int) -> int:
    """Statuses that change an enemy's attack change the hero's cards alike."""
    rows, held = match.content("statuses"), effects.statuses(match, hero(match))
    return bonus + sum([int(rows[status].attack) * count for status, count in held.items()])


def add_might_to_blows(match: Match, amount: int, _: int, effect: Effect, origin: Origin) -> int:
    return amount + might(match) if origin.card and effect.behaviour in ("hit_twice", "bash") else amount


_BEHAVIOURS = {
    "hit_twice": Behaviour(hit_twice, "deal {amount} damage{to} twice"),
    "bash": Behaviour(bash, "deal {amount} damage{to}, plus your Block"),
    "double": Behaviour(double, "double {target}'s {status}", "double your {status}", needs="status"),
    "spend": Behaviour(spend, "once a combat"),
    "burden": Behaviour(burden, "add {card} to your deck", needs="card"),
    "toughen": Behaviour(toughen, "gain {amount} max HP"),
    "find_relic": Behaviour(find_relic, "gain {amount} relic{s}"),
    "offer_cards": Behaviour(offer_cards, "choose one of three cards"),
    "forge": _picking(Phase.FORGE, "upgrade {amount} card{s}"),
    "purge": _picking(Phase.PURGE, "remove {amount} card{s} from your deck"),
}
_CONDITIONS = {
    "bloodied": Check(is_bloodied, "if {target} is at half HP or less", "at half HP or less"),
    "hale": Check(lambda *asked: not is_bloodied(*asked), "if {target} is above half HP", "above half HP"),
    "room": Check(has_room, "if there is room"),
}
_MOMENTS = {
    "found": (Found, "relic", "when found"),
    "rest": (Rested, "rest", "when you rest"),
    "victory": (Prevailed, "combat won", "after each combat"),
    "kill": (Felled, "kill", "when an enemy dies"),
}


def define_words(rules: Rules) -> None:
    for word, behaviour in _BEHAVIOURS.items():
        rules.define(effects.BEHAVIOURS, word, behaviour)
    for word, check in _CONDITIONS.items():
        rules.define(effects.CONDITIONS, word, check)
    for word, (event, noun, each) in _MOMENTS.items():
        effects.define_moment(rules, word, event, Moment(lambda moment: (moment.who, None), noun, each))
    effects.define_moment(rules, "struck", Struck, Moment(lambda blow: (blow.who, blow.by), "blow", "when attacked"))
    rules.modify(might, add_wrath)
    rules.modify(effects.effect_amount, add_might_to_blows)
