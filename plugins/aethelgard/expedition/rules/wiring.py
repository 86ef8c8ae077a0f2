"""Expedition's declaration, and the one place where it changes the first game's rules."""

from collections.abc import Callable

from aethelgard.expedition.rules import (
    cheats,
    components,
    deck,
    events,
    facts,
    foes,
    market,
    rewards,
    rows,
    sites,
    terminal,
    travel,
    vocabulary,
)
from aethelgard.expedition.rules.events import (
    Arrived,
    Choose,
    Cleanse,
    EventMet,
    FloorReached,
    Forge,
    Go,
    Onward,
    Purge,
    Rest,
    Schemed,
    Take,
)
from aethelgard.rules import wiring as first
from aethelgard.rules.events import Appeared, CombatWon, EnemyStep, Leave, Slain, Upgrade
from aethelgard.rules.values import printed_attack
from cardwright import Game, Option, Preset, Rules
from cardwright.kit.effects import Hit, card_cost, card_effects

_HARDSHIPS = (
    "Start here.",
    "Enemies have more HP.",
    "They also hit harder.",
    "You also heal less.",
    "Enemies are stronger still, and you set out with a curse.",
)

GAME = Game(
    id="expedition",
    title="Aethelgard: Expedition",
    description="Choose your own way down to the Void, past elites, campfires and shops, and build a deck as you go.",
    extends=first.GAME.id,
    minutes=40,
    rules="expedition/rules.md",
    cover="assets/expedition/cover.svg",
    options=(
        Option("difficulty", "1", "Each adds a hardship to the last. Start at 1.", choices_from="difficulties"),
        Option("energy_per_round", 4, "The Energy you regain as each round ends.", maximum=99),
    ),
    difficulties=tuple(Preset(str(level), words, {"difficulty": level}) for level, words in enumerate(_HARDSHIPS, 1)),
)

_CHANGED_TABLES = ("cards", "statuses", "heroes", "relics", "enemies", "floors")
_TABLES = {
    "forging": rows.ForgingRow,
    "rarities": rows.RarityRow,
    "moves": rows.MoveRow,
    "patterns": rows.PatternRow,
    "rooms": rows.RoomRow,
    "choices": rows.ChoiceRow,
    "events": rows.EventRow,
    "wares": rows.WareRow,
    "difficulties": rows.DifficultyRow,
}
_REPLACED: dict[str, Callable[..., object]] = {
    "set_out": travel.set_out,
    "fill_room": foes.fill_room,
    "make_attack": foes.make_attack,
    "move_on": rewards.give_reward,
    "open_shop": market.open_shop,
    "offer_wares": market.offer_wares,
    "limit_buying": market.limit_buying,
    "buy_card": market.buy_ware,
    "picture": terminal.picture,
    "explain": terminal.explain,
}


def wire(rules: Rules) -> None:
    rules.values(components, events, cheats)
    for table in _CHANGED_TABLES:
        rules.content(table, f"expedition/content/{table}.toml")
    for table, row in _TABLES.items():
        rules.content(table, f"expedition/content/{table}.toml", row)
    vocabulary.define_words(rules)
    _set_aside(rules)
    for name, system in _REPLACED.items():
        rules.replace(f"aethelgard.{name}", system)

    rules.offer(rewards.offer_cards, sites.offer_choices, deck.offer_picks, travel.offer_ways)
    rules.on(FloorReached, travel.draw_map)
    rules.on(Go, travel.go)
    rules.on(Arrived, foes.open_door, market.enter_shop, sites.enter_site)
    rules.on(Onward, travel.clear_room, travel.return_to_map)

    rules.on(Appeared, foes.harden, foes.plan_move)
    rules.modify(printed_attack, foes.planned_attack)
    rules.on(EnemyStep, foes.scheme, before="aethelgard.end_step")
    rules.on(EnemyStep, foes.plan_move)
    rules.on(Schemed, foes.carry_out)
    rules.on(Hit, foes.feel_blow)
    rules.on(Slain, foes.count_kill, before="aethelgard.remove_enemy")

    rules.on(CombatWon, deck.drop_fleeting, before="aethelgard.pack_up")
    rules.on(CombatWon, rewards.prevail, before="aethelgard.move_on")
    rules.on(Take, rewards.take_card, travel.clear_room, travel.return_to_map)

    rules.modify(card_cost, deck.forged_cost)
    rules.modify(card_effects, deck.forged_effects)
    rules.on(Forge, deck.forge, deck.end_pick)
    rules.on(Purge, deck.purge, deck.end_pick)
    rules.veto(Cleanse, market.limit_cleansing)
    rules.on(Cleanse, market.cleanse)

    rules.on(Rest, sites.rest, travel.return_to_map)
    rules.on(EventMet, sites.meet_event)
    rules.veto(Choose, sites.limit_choosing)
    rules.on(Choose, sites.make_choice)

    facts.publish(rules)
    cheats.wire(rules)


def _set_aside(rules: Rules) -> None:
    """The first game's shop, and the settings that the difficulties take the place of."""
    for part in ("aethelgard.hide_sold_out", Leave, Upgrade):
        rules.remove(part)
    for preset in first.GAME.presets:
        rules.remove_preset(preset.name)
    for option in ("energy_per_round", "control_resistance", "void_round", "loot_limit", "boss_attack", "rest_heal"):
        rules.remove_option(option)
