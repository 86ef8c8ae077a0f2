"""The game in words: its picture in a terminal, and the reasons for refusing a typed move."""

from collections.abc import Iterator, Sequence

from aethelgard.rules.components import DECK, DISCARD, DRAW, ENEMIES, HAND, HERO, PLAYED, RELICS, SHOP, Stage
from aethelgard.rules.descent import card_named
from aethelgard.rules.values import hero, run
from cardwright import CardView, Match, View
from cardwright.kit.effects import Combatant, Discard, Health, needs_target, plays

Rows = Iterator[tuple[str, str]]
_STAGES = {"play": Stage.COMBAT, "end": Stage.COMBAT, "buy": Stage.SHOP, "upgrade": Stage.SHOP, "leave": Stage.SHOP}


def picture(view: View) -> Rows:
    yield from standing(view)
    if view.facts["stage"] == Stage.SHOP:
        wares = view.zones[SHOP].cards
        prices = [f"{card.facts['price']:>2} Gold, own {card.facts['owned']}  {skill_line(card)}" for card in wares]
        yield from listed("Cards", prices)
        yield from listed("Upgrades", [_upgrade(**upgrade) for upgrade in view.facts["upgrades"]])


def standing(view: View) -> Rows:
    """It reads every stat and zone of the game's own, so that the terminal lists only what a mod has added."""
    stats = {name: view.stats[name] for name in ("floor", "room", "round", "energy", "gold", "hp", "block", "enemy_hp")}
    zones = {name: view.zones[name].cards for name in (HERO, RELICS, ENEMIES, HAND, PLAYED, DRAW, DISCARD, DECK, SHOP)}
    stage, floor = view.facts["stage"], view.facts["floors"][int(stats["floor"]) - 1]
    when = f"round {stats['round']}" if stage == Stage.COMBAT else f"the {stage}"
    yield f"Floor {stats['floor']}", f"{floor['title']}, room {stats['room']} of {len(floor['rooms']) + 1}, {when}"
    energy = [f"{stats['energy']} Energy"] if stage == Stage.COMBAT else []
    yield "You", _combatant(zones[HERO][0], *energy, f"{stats['gold']} Gold")
    for relic in zones[RELICS]:
        yield "Relic", f"{relic.title}: {relic.facts['text']} {relic.facts['charge']}"
    if stage == Stage.COMBAT:
        yield from _enemies(zones[ENEMIES])
        yield from listed("Hand", [skill_line(card) for card in zones[HAND]])
        yield "Piles", f"{len(zones[DRAW])} to draw, {len(zones[PLAYED])} played, {len(zones[DISCARD])} discarded"
        if (wait := view.facts["void_in"]) is not None:
            now = f"It takes {view.facts['void_drain']} HP as this round ends."
            yield "The Void", f"It starts to drain you in round {stats['round'] + wait}." if wait else now


def listed(label: str, lines: Sequence[str]) -> Rows:
    for index, line in enumerate(lines or ["-"]):
        yield "" if index else label, line


def _enemies(enemies: Sequence[CardView]) -> Rows:
    for enemy in enemies:
        intent, place = enemy.facts["intent"], enemy.find(Combatant)
        foiled = f", foiled by {intent['foiled_by']}" if intent["foiled_by"] else ""
        attack = f"attacks for {intent['damage']} ({intent['reach']} reach{foiled})"
        yield f"Enemy {place.position if place else ''}", _combatant(enemy, intent.get("words", attack))
        if enemy.facts["text"]:
            yield "", enemy.facts["text"]


def _combatant(card: CardView, *more: str) -> str:
    life = card.find(Health) or Health(0, 0)
    held = [f"{status['title']} {status['stacks'] or ''}".strip() for status in card.facts["statuses"]]
    return ", ".join([card.title, f"{life.points}/{life.most} HP", *more, *held])


def skill_line(card: CardView) -> str:
    return f"{card.name}  {card.title:<13} ({card.facts['cost']})  {card.facts['text']}"


def _upgrade(*, id: str, level: int, levels: int, price: int | None, text: str, **_: object) -> str:
    return f"{'--' if price is None else price:>2} Gold, {level} of {levels}  {id:<8}  {text}"


def explain(match: Match, words: list[str]) -> str | None:
    verb, stage = words[0], run(match).stage
    if any(isinstance(move, Discard) for move in match.moves()):
        return f"First choose a card to discard: {', '.join(match.legal())}."
    if verb == "enter" and stage is not Stage.PORTAL:
        return "The Victory Portal opens only when the last boss is dead."
    if verb == "discard":
        return "You can discard only when a card tells you to."
    if _STAGES.get(verb, stage) is not stage:
        return {
            Stage.COMBAT: "The shop opens only between combats.",
            Stage.SHOP: "There is no combat in the shop. Type 'leave' to go on.",
            Stage.PORTAL: "Only the portal is left. Type 'enter'.",
        }[stage]
    name = card_named(match, words[1]) if len(words) > 1 else None
    if verb == "buy" and name and name not in map(match.name, match.cards(SHOP)):
        return f"The shop has no more copies of {match.content('cards')[name].title} for you."
    return _explain_play(match, name, aimed=len(words) > 2) if verb == "play" and name else None


def _explain_play(match: Match, name: str, *, aimed: bool) -> str | None:
    title = match.content("cards")[name].title
    card = next((card for card in match.cards(HAND) if match.name(card) == name), None)
    if card is None:
        return f"{title} is not in your hand."
    if not needs_target(match, card):
        return f"{title} takes no target. Type 'play {name}'." if aimed else None
    aimed_plays = (play for play in plays(match, hero(match)) if play.card == card)
    ways = [f"'play {' '.join(map(str, play.words(match)))}'" for play in aimed_plays]
    return f"{title} needs a living target. Type {' or '.join(ways)}." if ways else f"{title} has no target now."
