"""What the table and the terminal are told, beyond the components."""

from collections.abc import Iterator
from typing import Any

from cardwright import Card, Match, Rules, Seat, View
from cardwright.kit import effects

from . import land
from .judgement import odds
from .state import FOES, HERO, MANA, Fight, Journey, Sight, Spell, hero, journey


def publish(rules: Rules) -> None:
    rules.stat("health", lambda match: effects.health(match, hero(match)))
    rules.stat("block", lambda match: effects.stacks(match, hero(match), effects.BLOCK))
    rules.stat("mana", lambda match: effects.resource(match, hero(match), MANA))
    rules.stat("daylight", lambda match: journey(match).daylight)
    rules.fact("packs", packs_in_sight)
    rules.card_fact("spell", spell)
    rules.card_fact("creature", creature)
    rules.diagram(draw_in_text)


def packs_in_sight(match: Match, _: Seat) -> list[dict[str, Any]]:
    packs, monsters = match.content("packs"), match.content("monsters")
    return [
        {
            "number": roamer.number,
            "spot": roamer.spot,
            "hunting": roamer.hunting,
            "title": packs[roamer.pack].title,
            "art": monsters[packs[roamer.pack].members[0]].art,
            "odds": odds(match, roamer.pack),
        }
        for roamer in match.get(match.table, Sight).roamers
    ]


def spell(match: Match, card: Card) -> dict[str, Any] | None:
    if not match.find(card, Spell):
        return None
    row = match.content("cards")[match.name(card)]
    text = row.description or effects.card_text(match, card, hero(match))
    return {"cost": effects.card_cost(match, card), "text": text, "art": row.art}


def creature(match: Match, card: Card) -> dict[str, Any] | None:
    if not (body := match.find(card, effects.Health)):
        return None
    shown = {"health": body.points, "most": body.most, "block": effects.stacks(match, card, effects.BLOCK)}
    if card == hero(match):
        return shown | {"attack": "", "art": "res://wilds/assets/figures/wanderer.svg"}
    row = match.content("monsters")[match.name(card)]
    return shown | {"attack": f"{row.attack.amount}–{row.attack.up_to or row.attack.amount}", "art": row.art}


def draw_in_text(view: View) -> Iterator[tuple[str, str]]:
    sight, trip, zones = view.table.find(Sight), view.table.find(Journey), dict(view.zones)
    assert sight and trip
    body = zones[HERO].cards[0].facts["creature"]
    yield "Health", f"{view.stats['health']} of {body['most']}, block {view.stats['block']}"
    yield "Daylight", str(view.stats["daylight"])
    mana = view.stats["mana"]
    for position, foe in ((foe.find(effects.Combatant), foe) for foe in zones[FOES].cards):
        words = "health {health}, block {block}, deals {attack}".format_map(foe.facts["creature"])
        yield f"Foe {position and position.position}", f"{foe.title}: {words}"
    for zone in ("hand", "reward"):
        for card in zones[zone].cards:
            yield zone.title(), "{name} ({cost} mana): {text}".format(name=card.name, **card.facts["spell"])
    if view.table.find(Fight):
        yield "Mana", f"{mana}, with {len(zones['draw'].cards)} cards to draw"
        return
    yield "Deck", " ".join(card.name for card in zones["deck"].cards)
    tiles = land.marked(sight.tiles.replace(land.UNKNOWN, " "), trip.spot, "@")
    for letter, pack in zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ", view.facts["packs"], strict=False):
        tiles = land.marked(tiles, pack["spot"], letter)
        yield letter, f"{pack['title']}: {pack['odds']}{', and hunting you' * pack['hunting']}"
    for start in range(0, len(tiles), land.WIDTH):
        yield "" if start else "Map", f"|{' '.join(tiles[start : start + land.WIDTH])}|"
    yield "Key", '@ you, # tree, ~ water, " bracken, $ cache, + spring'
