"""What Expedition publishes for screens, beside the first game's facts or in their place."""

from collections import Counter

from aethelgard.expedition.rules import deck, values
from aethelgard.expedition.rules.components import SPOILS, Curio, Phase, Price, Upgraded
from aethelgard.expedition.rules.events import Choose
from aethelgard.expedition.rules.market import removal_price
from aethelgard.expedition.rules.rows import ChoiceRow, MoveRow
from aethelgard.expedition.rules.sites import limit_choosing
from aethelgard.expedition.rules.values import coming_move, journey, phase, present_event
from aethelgard.rules import facts
from aethelgard.rules.components import DECK, SHOP, Enemy, Relic, Skill
from aethelgard.rules.facts import Data
from aethelgard.rules.values import floors, hero, run, stopped_by
from cardwright import Card, Match, Rules, Seat
from cardwright.kit import effects
from cardwright.kit.effects import Origin

_ASSETS = "res://aethelgard/assets/"
_PLAIN_FRAME = f"{_ASSETS}frames/plain.svg"


def intent(match: Match, enemy: Card) -> Data | None:
    """`blows` is its attack, as "4×2", and `aim` an icon for the sort of thing that it will do besides."""
    if not match.find(enemy, Enemy):
        return None
    attack, move = facts.intent(match, enemy), coming_move(match, enemy) or MoveRow(title="Attack", attack=1)
    words = effects.effects_text(match, move.effects, Origin(enemy))
    summons = f"Summon a {match.content('enemies')[move.summons].title}." if move.summons else ""
    hushed = stopped_by(match, enemy, "ability") if words or summons else None
    hushed_by = match.content("statuses")[hushed].title if hushed else ""
    blows = f"{attack['damage']}×{move.hits}" if move.hits > 1 else str(attack["damage"])
    foiled = f" Foiled by {attack['foiled_by']}." if attack["foiled_by"] else ""
    parts = [f"Attack for {blows}, at {attack['reach']} reach.{foiled}" if move.attack else "", words, summons]
    told = " ".join(filter(None, (*parts, hushed_by and f"{hushed_by} stops its effects."))) or "Nothing, yet."
    plan = {"title": "" if move.attack else move.title, "words": f"{move.title}: {told}", "hushed_by": hushed_by}
    plan["aim"] = (aim := _aim(move)) and f"{_ASSETS}expedition/icons/{aim}.svg"
    return attack | plan | ({"blows": blows} if move.attack else {"blows": "", "damage": 0, "foiled_by": hushed_by})


def _aim(move: MoveRow) -> str:
    if move.summons:
        return "summon"
    if any(effect.target in ("enemy", "all_enemies") for effect in move.effects):
        return "curse"
    if any(effect.behaviour != effects.BLOCK for effect in move.effects):
        return "empower"
    return "guard" if move.effects else "" if move.attack else "wait"


def _relic(match: Match, name: str) -> Data:
    row = match.content("relics")[name]
    text = effects.triggers_text(match, row.triggers, hero(match)).replace("found, once", "found")
    return {"title": row.title, "icon": row.icon, "text": text}


def text(match: Match, card: Card) -> str | None:
    if match.find(card, Curio) or match.find(card, Relic):
        return str(_relic(match, match.name(card))["text"])
    words = facts.card_text(match, card)
    if words and match.find(card, Skill) and values.rarity(match, match.name(card)).cursed:
        return words.replace("Once a combat.", "Play to be rid of it for this combat.")
    return words


def art(match: Match, card: Card) -> str | None:
    return _relic(match, match.name(card))["icon"] if match.find(card, Curio) else facts.card_art(match, card)


def frame(match: Match, card: Card) -> object:
    if not match.find(card, Skill):
        return None
    return _PLAIN_FRAME if values.rarity(match, match.name(card)).cursed else facts.FACE["frame"](match, card)


def _forged(match: Match, card: Card) -> Data | None:
    """What upgrading would make of its face, while that is on offer."""
    if phase(match) not in (Phase.REST, Phase.FORGE) or match.zone_of(card) != DECK:
        return None
    if match.find(card, Upgraded) or not (row := deck.forging(match, match.name(card))):
        return None
    words = effects.effects_text(
        match, row.effects or effects.card_effects(match, card), Origin(hero(match), card=card)
    )
    return {"text": words, "cost": effects.card_cost(match, card) if row.cost is None else row.cost}


def _owned(match: Match) -> list[tuple[str, Card]]:
    """The hero's cards by title, which tells an upgraded one from the rest and says nothing of the draw pile."""
    held = (card for card, _ in match.having(Skill) if match.zone_of(card) not in (SHOP, SPOILS))
    return sorted((match.title(card), card) for card in held)


def deck_list(match: Match, _: Seat) -> dict[str, int]:
    return dict(Counter(title for title, _ in _owned(match)))


def deck_cards(match: Match, _: Seat) -> dict[str, Data]:
    return {
        title: facts.face(match, card) | {"frame": frame(match, card), "text": text(match, card)}
        for title, card in dict(_owned(match)).items()
    }


def _kinds(match: Match, _: Seat) -> dict[str, Data]:
    boss = match.content("enemies")[floors(match)[run(match).floor - 1].boss].title
    return {
        kind: {"title": row.title.replace("{boss}", boss), "icon": row.icon, "text": row.text}
        for kind, row in match.content("rooms").items()
    }


def _terms(match: Match, choice: ChoiceRow) -> str:
    costs = [f"Pay {choice.gold} Gold."] * bool(choice.gold) + [f"Lose {choice.blood} HP."] * bool(choice.blood)
    return " ".join([*costs, effects.effects_text(match, choice.effects, Origin(hero(match)))]).strip()


def _event(match: Match, _: Seat) -> Data | None:
    if (now := phase(match)) not in (Phase.EVENT, Phase.OUTCOME):
        return None
    row, rows = present_event(match), match.content("choices")
    if now is Phase.OUTCOME:
        return {"title": row.title, "art": row.art, "text": rows[journey(match).choice].outcome, "choices": []}
    choices = [
        {"id": name, "label": rows[name].label, "text": _terms(match, rows[name])}
        | {"refused": bool(limit_choosing(match, Choose(name)))}
        for name in row.choices
    ]
    return {"title": row.title, "art": row.art, "text": row.text, "choices": choices}


def publish(rules: Rules) -> None:
    rules.replace("aethelgard.stage", lambda match, _: phase(match).value)
    rules.replace("aethelgard.upgrades", lambda match, _: [])
    rules.replace("aethelgard.deck_list", deck_list)
    rules.replace("aethelgard.deck_cards", deck_cards)
    rules.fact("room_kinds", _kinds)
    rules.fact("event", _event)
    rules.fact("found", lambda match, _: [_relic(match, name) for name in journey(match).found])
    rules.fact("rest_heal", lambda match, _: values.rest_heal(match))
    rules.fact("removal_price", lambda match, _: removal_price(match))

    for fact in (intent, text, art, frame):
        rules.replace(f"aethelgard.card_{fact.__name__}", fact)
    rules.replace("aethelgard.card_price", lambda match, card: (tag := match.find(card, Price)) and tag.gold)
    rules.card_fact("forged", _forged)
