"""Shadows of Aethelgard, a solo roguelite deckbuilder. The rules are in rules.md, and the numbers in content/.

Combatants, cards and their events come from `cardwright.kit.effects`.
"""

from aethelgard.expedition.rules import wiring as _expedition
from aethelgard.rules import cheats as _cheats
from aethelgard.rules import components as _components
from aethelgard.rules import events as _events
from aethelgard.rules.components import (
    DECK,
    DISCARD,
    DRAW,
    ENEMIES,
    ENERGY,
    GOLD,
    HAND,
    HERO,
    PLAYED,
    RELICS,
    SHOP,
    Combat,
    Enemy,
    Hero,
    Relic,
    Run,
    Skill,
    Stage,
)
from aethelgard.rules.descent import add_enemy, add_relic, add_skill
from aethelgard.rules.events import (
    AbilityUsed,
    Appeared,
    Attacked,
    Buy,
    CombatStarted,
    CombatWon,
    End,
    EnemyStep,
    Enter,
    Leave,
    PortalOpened,
    RoomEntered,
    RoundEnded,
    RoundStarted,
    ShopOpened,
    Slain,
    Stopped,
    Upgrade,
    Upkeep,
    VoidDrained,
)
from aethelgard.rules.values import (
    attack,
    bounty,
    bulwark,
    card_price,
    energy_per_round,
    hand_size,
    hero,
    might,
    starting_energy,
    stopped_by,
    upgrade_price,
    void_drain,
)
from aethelgard.rules.wiring import GAME, wire
from cardwright import Bots, Components, Games, Nodes, Scenes, Systems, hookimpl

__all__ = [
    "DECK", "DISCARD", "DRAW", "ENEMIES", "ENERGY", "GOLD", "HAND", "HERO", "PLAYED", "RELICS", "SHOP", "AbilityUsed",
    "Appeared", "Attacked", "Buy", "Combat", "CombatStarted", "CombatWon", "End", "Enemy", "EnemyStep", "Enter", "Hero",
    "Leave", "PortalOpened", "Relic", "RoomEntered", "RoundEnded", "RoundStarted", "Run", "ShopOpened", "Skill",
    "Slain", "Stage", "Stopped", "Upgrade", "Upkeep", "VoidDrained", "add_enemy", "add_relic", "add_skill", "attack",
    "bounty", "bulwark", "card_price", "energy_per_round", "hand_size", "hero", "might", "starting_energy",
    "stopped_by", "upgrade_price", "void_drain",
]  # fmt: skip


@hookimpl
def cardwright_components(components: Components) -> None:
    components.add(_components, _events, _cheats)


@hookimpl
def cardwright_games(games: Games) -> None:
    games.add(GAME)
    games.add(_expedition.GAME)


@hookimpl
def cardwright_systems(systems: Systems) -> None:
    wire(systems.of(GAME.id))
    _expedition.wire(systems.of(_expedition.GAME.id))


@hookimpl
def cardwright_bots(bots: Bots) -> None:
    bots.add(GAME.id, "expert", ".expert.bot:expert")
    bots.add(_expedition.GAME.id, "expert", ".expedition.expert.bot:expert")


@hookimpl
def cardwright_nodes(nodes: Nodes) -> None:
    nodes.script("table", ".table:DescentTable")
    nodes.script("fighter", ".table.fighters:Fighter")
    nodes.script("lineup", ".table.fighters:Lineup")
    nodes.script("skill", ".table.cards:SkillCard")
    nodes.script("ware", ".table.cards:Ware")
    nodes.script("relic", ".table.cards:RelicToken")
    nodes.script("rack", ".table.cards:Rack")
    nodes.script("shop", ".table.shop:Shop")
    nodes.script("shelf", ".table.shop:Shelf")
    nodes.script("metal_button", ".table.widgets:MetalButton")
    nodes.script("metal_move", ".table.widgets:MetalMove")
    nodes.script("pips", ".table.widgets:Pips")
    nodes.script("map", ".table.floor_map:FloorMap")
    nodes.script("expedition_table", ".expedition.table.script:ExpeditionTable")
    nodes.script("expedition_card", ".expedition.table.cards:DeckCard")
    nodes.script("expedition_lineup", ".expedition.table.cards:Ranks")
    nodes.script("expedition_map", ".expedition.table.chart:ChartView")


@hookimpl
def cardwright_scenes(scenes: Scenes) -> None:
    scenes.table(GAME.id, "scenes/table.toml")
    scenes.table(_expedition.GAME.id, "expedition/scenes/table.toml")
    for action, key in {"play_card": "p", "end_turn": "e", "show_deck": "d", "show_map": "m"}.items():
        scenes.action(action, key)
