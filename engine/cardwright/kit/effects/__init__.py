"""Cards as data: effects, triggers and statuses, and the combatants that they act on. See docs/effects.md."""

from cardwright.kit.effects.aiming import holds
from cardwright.kit.effects.cards import card_cost, card_effects, draw, is_creature, needs_target, plays
from cardwright.kit.effects.combat import guards_against
from cardwright.kit.effects.creatures import (
    Attack, Strengthened, Summoned, attack_of, attacks, creatures_of, leave_play, summon, summon_copy,
)  # fmt: skip
from cardwright.kit.effects.data import (
    BLOCK, Act, Amount, CardRow, Condition, Count, CreatureRow, DeckRow, Effect, Origin, ResourceRow, StatusRow,
    Trigger,
)  # fmt: skip
from cardwright.kit.effects.events import (
    CardPlayed, Damaged, Died, Discard, Discarding, Drawing, Drew, Gained, Guarded, Healed, Hit, Play, Reshuffled,
    Resisted, Resolving, Spent, StatusGained, StatusLost, Triggered, TurnEnded, TurnStarted,
)  # fmt: skip
from cardwright.kit.effects.resolution import effect_amount, resolve
from cardwright.kit.effects.state import (
    Combatant, Creature, Deck, Health, Held, Resources, Statuses, Triggers, add_combatant, enemies_of, friends_of,
    health, is_alive, leader_of, resource, resource_limit, set_resource, stacks, statuses,
)  # fmt: skip
from cardwright.kit.effects.text import card_text, effects_text, status_text, triggers_text
from cardwright.kit.effects.triggers import define_moment, hold, release
from cardwright.kit.effects.wiring import VALUES, wire
from cardwright.kit.effects.words import (
    BEHAVIOURS, CONDITIONS, GUARDS, MOMENTS, TARGETS, Behaviour, Check, Guard, Moment, Target,
)  # fmt: skip

__all__ = [
    "BEHAVIOURS", "BLOCK", "CONDITIONS", "GUARDS", "MOMENTS", "TARGETS", "VALUES", "Act", "Amount", "Attack",
    "Behaviour", "CardPlayed", "CardRow", "Check", "Combatant", "Condition", "Count", "Creature", "CreatureRow",
    "Damaged", "Deck", "DeckRow", "Died", "Discard", "Discarding", "Drawing", "Drew", "Effect", "Gained", "Guard",
    "Guarded", "Healed", "Health", "Held", "Hit", "Moment", "Origin", "Play", "Reshuffled", "Resisted", "Resolving",
    "ResourceRow", "Resources", "Spent", "StatusGained", "StatusLost", "StatusRow", "Statuses", "Strengthened",
    "Summoned", "Target", "Trigger", "Triggered", "Triggers", "TurnEnded", "TurnStarted", "add_combatant", "attack_of",
    "attacks", "card_cost", "card_effects", "card_text", "creatures_of", "define_moment", "draw", "effect_amount",
    "effects_text", "enemies_of", "friends_of", "guards_against", "health", "hold", "holds", "is_alive", "is_creature",
    "leader_of", "leave_play", "needs_target", "plays", "release", "resolve", "resource", "resource_limit",
    "set_resource", "stacks", "status_text", "statuses", "summon", "summon_copy", "triggers_text", "wire",
]  # fmt: skip
