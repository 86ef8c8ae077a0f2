"""The one place where the kit's systems are wired into a game."""

from cardwright.kit.effects import (
    cards,
    combat,
    creature_words,
    creatures,
    events,
    resolution,
    standard,
    state,
    triggers,
)
from cardwright.kit.effects.words import Moment
from cardwright.rules.wiring.systems import Rules

VALUES = (state, events)
"""The kit's components, events and moves. `wire` registers them."""

_MOMENTS = {
    "turn_start": (events.TurnStarted, Moment(lambda turn: (turn.who, None), "turn", "each turn")),
    "turn_end": (events.TurnEnded, Moment(lambda turn: (turn.who, None), "end of turn", "as each turn ends")),
    "card_played": (events.CardPlayed, Moment(lambda played: (played.who, played.target), "card played")),
    "damaged": (events.Damaged, Moment(lambda hurt: (hurt.target, hurt.source), "wound", "when wounded")),
    "death": (events.Died, Moment(lambda died: (died.target, died.source), "death", "on dying")),
}


def wire(rules: Rules, *, with_creatures: bool = False) -> None:
    """Give a game the kit's systems and words. Call it first: the game's own systems then see each change made.

    `with_creatures` adds summoning and attacks, and puts each card's numbers and text on the default face.
    """
    rules.values(*VALUES)
    standard.define_words(rules)

    rules.veto(events.Play, cards.limit_cost)
    rules.on(events.Play, cards.pay_for_card)
    rules.on(events.CardPlayed, *[creatures.summon_played] * with_creatures, cards.resolve_card)
    rules.on(events.Drawing, cards.refill_draw_pile, cards.draw_card)
    rules.on(events.Reshuffled, cards.reshuffle)
    rules.answer(events.Discarding, cards.offer_discards)
    rules.on(events.Discard, cards.discard_card)

    rules.on(events.Triggered, triggers.fire)
    rules.on(events.Resolving, resolution.resolve_effect)

    for change in (events.Hit, events.Damaged, events.Healed, events.StatusGained, events.Gained):
        rules.alter(change, combat.spare_the_dead)
    rules.on(events.Hit, combat.land_hit)
    rules.on(events.Guarded, combat.wear_guard)
    rules.on(events.Damaged, combat.lose_health)
    rules.alter(events.Healed, combat.limit_healing)
    rules.on(events.Healed, combat.gain_health)
    rules.alter(events.StatusGained, combat.resist_status)
    rules.on(events.StatusGained, combat.gain_status)
    rules.on(events.StatusLost, combat.lose_status)
    rules.alter(events.Gained, combat.limit_gain)
    rules.on(events.Gained, combat.gain_resource)
    rules.on(events.Spent, combat.spend_resource)

    for word, (event, moment) in _MOMENTS.items():
        triggers.define_moment(rules, word, event, moment)
    if with_creatures:
        _wire_creatures(rules)


def _wire_creatures(rules: Rules) -> None:
    rules.values(creatures)
    creature_words.define_words(rules)
    creature_words.show_cards(rules)
    rules.veto(events.Play, creatures.limit_creatures)
    rules.veto(creatures.Attack, creatures.limit_attacks)
    rules.on(creatures.Attack, creatures.spend_attack)
    attacking = Moment(lambda attack: (attack.attacker, attack.target), "attack", "on attacking")
    triggers.define_moment(rules, "attack", creatures.Attack, attacking)
    rules.on(creatures.Attack, creatures.clash)
    rules.on(creatures.Clashed, creatures.trade_hits)
    rules.alter(creatures.Strengthened, combat.spare_the_dead)
    rules.on(creatures.Strengthened, creatures.strengthen)
    rules.on(events.TurnStarted, creatures.rouse_creatures)
    rules.on(events.TurnEnded, creatures.rest_creatures)
    rules.on(events.Died, creatures.bury)
