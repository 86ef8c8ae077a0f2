"""What the game publishes for screens: stats, facts, and the facts on each kind of card."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from aethelgard.rules import values
from aethelgard.rules.components import ENEMIES, ENERGY, GOLD, SHOP, Enemy, Hero, Relic, Skill
from aethelgard.rules.rounds import abilities
from aethelgard.rules.rows import CardRow, UpgradeRow
from aethelgard.rules.shop import next_level_price, price_of
from aethelgard.rules.values import combat, enemy_row, floors, hero, hero_row, run, stopped_by
from cardwright import Card, Match, Rules, Seat
from cardwright.kit import effects
from cardwright.kit.effects import BLOCK, Combatant, Hit, Triggers, health, resource, statuses

_VOID_WARNING = 3  # rounds before the drain
Data = dict[str, Any]


def intent(match: Match, enemy: Card) -> Data:
    """The attack that would come if the turn ended now, with what its ability would add."""
    held, target = Counter(statuses(match, enemy)), hero(match)
    for trigger in () if stopped_by(match, enemy, "ability") else abilities(match, enemy):
        if trigger.every == 1 and effects.holds(match, trigger.when, enemy, target):
            for effect in trigger.effects:
                if (effect.behaviour, effect.target, effect.when) == ("apply", "self", None):
                    held[effect.status] += effect.amount
    damage = values.attack(match, enemy, held)
    guards = (guarded.status for guarded in effects.guards_against(match, Hit(enemy, target, damage)))
    missed = next((status for status in guards if match.content("statuses")[status].guard == "distance"), None)
    foiled = stopped_by(match, enemy, "attack") or missed
    return {
        "damage": damage,
        "reach": enemy_row(match, enemy).reach,
        "foiled_by": match.content("statuses")[foiled].title if foiled else "",
    }


def _status(match: Match, status: str, who: Card) -> Data:
    row = match.content("statuses")[status]
    return {"id": status, "title": row.title, "icon": row.icon, "text": effects.status_text(match, status, who)}


def _statuses(match: Match, who: Card) -> list[Data]:
    rows = match.content("statuses")
    return [
        _status(match, status, who) | {"stacks": count if rows[status].stacks else None}
        for status, count in statuses(match, who).items()
    ]


def _keywords(match: Match, card: Card) -> list[Data]:
    named = (BLOCK if effect.behaviour == "block" else effect.status for effect in effects.card_effects(match, card))
    return [_status(match, status, hero(match)) for status in dict.fromkeys(named) if status]


def _row(match: Match, card: Card) -> CardRow:
    row: CardRow = match.content("cards")[match.name(card)]
    return row


FACE: dict[str, Callable[[Match, Card], object]] = {
    "cost": effects.card_cost,
    "type": lambda match, card: _row(match, card).type,
    "hero": lambda match, card: _row(match, card).hero,
    "frame": lambda match, card: match.content("heroes")[_row(match, card).hero].frame,
}


def _ability_text(match: Match, enemy: Card) -> str:
    """With a word on any status that changes its attack, since that is gone again before it could be looked up."""
    triggers, rows = enemy_row(match, enemy).triggers, match.content("statuses")
    named = dict.fromkeys(effect.status for trigger in triggers for effect in trigger.effects if effect.status)
    notes = [f"Each {rows[status].title} is {rows[status].attack:+} attack." for status in named if rows[status].attack]
    return " ".join([effects.triggers_text(match, triggers, enemy), *notes])


def card_text(match: Match, card: Card) -> str | None:
    if match.find(card, Skill):
        return effects.card_text(match, card, hero(match))
    if match.find(card, Enemy):
        return _ability_text(match, card)
    if match.find(card, Relic):
        return effects.triggers_text(match, match.content("relics")[match.name(card)].triggers, hero(match))
    return hero_row(match).description if match.find(card, Hero) else None


def card_art(match: Match, card: Card) -> str | None:
    if match.find(card, Skill):
        return _row(match, card).art
    if match.find(card, Relic):
        return str(match.content("relics")[match.name(card)].icon)
    return sprites["idle"] if (sprites := _sprites(match, card)) else None


def _sprites(match: Match, card: Card) -> dict[str, str] | None:
    if match.find(card, Enemy):
        return dict(vars(enemy_row(match, card).art))
    if match.find(card, Hero):
        return vars(hero_row(match).art) | {"portrait": hero_row(match).portrait}
    return None


def _charge(match: Match, relic: Card) -> str:
    """How near each counting trigger is to firing, as "2/3"."""
    held = (match.find(relic, Triggers) or Triggers()).held
    return " ".join(f"{one.heard % one.trigger.every}/{one.trigger.every}" for one in held if one.trigger.every > 1)


def _upgrade_text(row: UpgradeRow) -> str:
    gifts = {
        f"+{row.max_health} max HP.": row.max_health,
        f"Heal {row.heal} HP.": row.heal,
        f"+{row.block} Block as each round starts.": row.block,
        f"+{row.damage} damage from cards, to each enemy hit.": row.damage,
    }
    return " ".join(text for text, amount in gifts.items() if amount)


def _upgrades(match: Match, _: Seat) -> list[Data]:
    return [
        {"id": name, "title": row.title, "icon": row.icon, "text": _upgrade_text(row), "levels": row.levels}
        | {"level": values.levels(match).get(name, 0), "price": next_level_price(match, name)}
        for name, row in match.content("upgrades").items()
    ]


def _floors(match: Match, _: Seat) -> list[Data]:
    return [
        {"title": row.title, "backdrop": row.backdrop, "rooms": row.rooms}
        | {"boss": match.content("enemies")[row.boss].title}
        for row in floors(match)
    ]


def _deck_list(match: Match, _: Seat) -> dict[str, int]:
    """Sorted, so that it says nothing of the draw pile's order."""
    owned = (match.name(card) for card, _ in match.having(Skill) if match.zone_of(card) != SHOP)
    return dict(sorted(Counter(owned).items()))


def _deck_cards(match: Match, _: Seat) -> dict[str, Data]:
    """The face of each card in the deck, for a browser: those in the draw pile have no views."""
    copies = {match.name(card): card for card, _ in match.having(Skill) if match.zone_of(card) != SHOP}
    return {name: face(match, card) for name, card in sorted(copies.items())}


def face(match: Match, card: Card) -> Data:
    words = {"title": match.title(card), "text": card_text(match, card), "art": card_art(match, card)}
    return words | {key: fact(match, card) for key, fact in FACE.items()}


def _void_in(match: Match, _: Seat) -> int | None:
    """Rounds until the drain, once it is near: 0 if it comes at the end of this one."""
    waits = range(_VOID_WARNING + 1) if match.cards(ENEMIES) else ()
    return next((wait for wait in waits if values.void_drain(match, combat(match).round + wait)), None)


def _on(kind: type, fact: Callable[[Match, Card], object]) -> Callable[[Match, Card], object]:
    return lambda match, card: fact(match, card) if match.find(card, kind) else None


def _for_sale(fact: Callable[[Match, Card], object]) -> Callable[[Match, Card], object]:
    return lambda match, card: fact(match, card) if match.zone_of(card) == SHOP else None


def publish(rules: Rules) -> None:
    rules.stat("hp", lambda match: health(match, hero(match)))
    rules.stat("energy", lambda match: resource(match, hero(match), ENERGY))
    rules.stat("block", lambda match: effects.stacks(match, hero(match), BLOCK))
    rules.stat("gold", lambda match: resource(match, hero(match), GOLD))
    rules.stat("floor", lambda match: run(match).floor)
    rules.stat("room", lambda match: run(match).room)
    rules.stat("round", lambda match: combat(match).round)
    rules.stat("enemy_hp", lambda match: sum(health(match, enemy) for enemy in match.cards(ENEMIES)))

    rules.fact("stage", lambda match, _: run(match).stage.value)
    rules.fact("floors", _floors)
    rules.fact("max_energy", lambda match, _: effects.resource_limit(match, hero(match), ENERGY))
    rules.fact("hand_size", lambda match, _: values.hand_size(match))
    rules.fact("card_back", lambda match, _: hero_row(match).back)
    rules.fact("deck_list", _deck_list)
    rules.fact("deck_cards", _deck_cards)
    rules.fact("upgrades", _upgrades)
    rules.fact("void_in", _void_in)
    rules.fact("void_drain", lambda match, _: values.void_drain(match, combat(match).round))

    rules.card_fact("text", card_text)
    rules.card_fact("art", card_art)
    for key, fact in FACE.items():
        rules.card_fact(key, _on(Skill, fact))
    rules.card_fact("keywords", _on(Skill, _keywords))
    rules.card_fact("price", _for_sale(price_of))
    rules.card_fact("owned", _for_sale(lambda match, card: values.copies_owned(match, match.name(card))))
    rules.card_fact("sprites", _sprites)
    rules.card_fact("statuses", _on(Combatant, _statuses))
    rules.card_fact("intent", _on(Enemy, intent))
    rules.card_fact("charge", _on(Relic, _charge))
