"""Scoundrel's declaration, and the one place where its systems are wired."""

from cardwright import Game, Option, Preset, Rules, Setup
from scoundrel.rules import scoring, systems, values
from scoundrel.rules.components import CardRow
from scoundrel.rules.events import (
    Avoid,
    Damaged,
    Defeated,
    Died,
    Drank,
    Drink,
    Entered,
    Equip,
    Escaped,
    Faced,
    Fight,
    Healed,
    Slay,
)
from scoundrel.rules.features import features

GAME = Game(
    id="scoundrel",
    title="Scoundrel",
    description="Fight through a dungeon of 44 cards, room by room, with a weapon that dulls at every kill.",
    designer="Zach Gage and Kurt Bieg",
    goal="Get through the dungeon alive",
    minutes=10,
    cover="assets/cover.svg",
    options=(
        Option("max_health", 20, "Your starting and highest health.", minimum=1, maximum=999),
        Option(
            "weapon_rule",
            "lower",
            "What a used weapon can slay, against its last kill.",
            choices=("lower", "lower_or_equal"),
        ),
        Option(
            "ending",
            "short_room",
            "Win with two cards left, or face those too in a final room.",
            choices=("short_room", "full_clear"),
        ),
        Option(
            "scoring",
            "monsters",
            "Score by the monsters you defeat, or by the health you keep.",
            choices=("monsters", "health"),
        ),
    ),
    presets=(
        Preset(
            "default",
            "The rules of the later video game version.",
            {"max_health": 20, "weapon_rule": "lower", "ending": "short_room", "scoring": "monsters"},
        ),
        Preset(
            "classic",
            "The designers' own rules.",
            {"max_health": 20, "weapon_rule": "lower_or_equal", "ending": "full_clear", "scoring": "health"},
        ),
    ),
    difficulties=(
        Preset("easy", "Start with 30 health.", {"max_health": 30}),
        Preset("normal", "The rules of the later video game version.", {}),
        Preset("hard", "Start with 15 health.", {"max_health": 15}),
    ),
)


def wire(rules: Rules) -> None:
    rules.content("cards", "content/cards.toml", CardRow)
    rules.on(Setup, systems.build_dungeon, systems.start)

    rules.offer(systems.offer_avoid, systems.offer_cards)
    rules.veto(Avoid, systems.limit_avoiding)
    rules.veto(Slay, systems.limit_weapon)

    rules.on(Avoid, systems.avoid)
    rules.on(Equip, systems.equip, systems.face)
    rules.on(Drink, systems.drink, systems.face)
    rules.on(Fight, systems.fight, systems.face)
    rules.on(Slay, systems.fight, systems.face)

    rules.on(Entered, systems.deal_room)
    rules.on(Drank, systems.heal)
    rules.on(Healed, systems.gain_health)
    rules.on(Damaged, systems.lose_health, systems.check_death)
    rules.on(Defeated, systems.bury)
    rules.on(Faced, systems.count_faced, systems.leave_room)
    rules.on(Died, systems.lose)
    rules.on(Escaped, systems.win)

    rules.score(scoring.score_monsters, scoring.score_health)
    rules.evaluate(scoring.prospects)
    rules.features(features)

    rules.stat("health", values.health)
    rules.fact("max_health", lambda match, _: values.max_health(match))
    rules.fact("room_size", lambda match, _: values.room_size(match))
    rules.fact("weapon_reach", lambda match, _: values.weapon_reach(match))
    rules.card_fact("value", values.value)
