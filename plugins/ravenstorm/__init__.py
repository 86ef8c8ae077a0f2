"""Forfend: Ravenstorm, a game of captures and cascades on a board of sixteen tiles. The rules are in rules.md."""

from cardwright import Bots, Components, Games, Nodes, Scenes, Systems, hookimpl
from ravenstorm import bots as _bots
from ravenstorm import components as _components
from ravenstorm import events as _events
from ravenstorm.cards import print_card, read_troop
from ravenstorm.components import (
    OPPONENT,
    PLAYER,
    Blocked,
    Cascade,
    Clan,
    Fielded,
    Owner,
    Rival,
    Round,
    Run,
    Seen,
    Slot,
    Spoils,
    Troop,
    Victories,
    aside,
    deck,
    hand,
    other,
)
from ravenstorm.events import (
    Absorbed,
    BoardCleared,
    Captured,
    Claimed,
    Hit,
    Keep,
    MatchBegan,
    MatchWon,
    Place,
    PrizeDue,
    Regathered,
    RoundBegan,
    RoundTied,
    RoundWon,
    ShardTaken,
    Strikes,
    Wounded,
)
from ravenstorm.grid import EDGES, TILES, Edge, neighbour, opposite
from ravenstorm.values import (
    attack,
    attack_edges,
    control,
    damage,
    deck_size,
    free_tiles,
    full_armour,
    full_health,
    hand_size,
    new_troop,
    ties_per_shuffle,
)
from ravenstorm.wiring import GAME, wire

__all__ = [
    "EDGES",
    "OPPONENT",
    "PLAYER",
    "TILES",
    "Absorbed",
    "Blocked",
    "BoardCleared",
    "Captured",
    "Cascade",
    "Claimed",
    "Clan",
    "Edge",
    "Fielded",
    "Hit",
    "Keep",
    "MatchBegan",
    "MatchWon",
    "Owner",
    "Place",
    "PrizeDue",
    "Regathered",
    "Rival",
    "Round",
    "RoundBegan",
    "RoundTied",
    "RoundWon",
    "Run",
    "Seen",
    "ShardTaken",
    "Slot",
    "Spoils",
    "Strikes",
    "Troop",
    "Victories",
    "Wounded",
    "aside",
    "attack",
    "attack_edges",
    "control",
    "damage",
    "deck",
    "deck_size",
    "free_tiles",
    "full_armour",
    "full_health",
    "hand",
    "hand_size",
    "neighbour",
    "new_troop",
    "opposite",
    "other",
    "print_card",
    "read_troop",
    "ties_per_shuffle",
]


@hookimpl
def cardwright_components(components: Components) -> None:
    components.add(_components, _events)


@hookimpl
def cardwright_games(games: Games) -> None:
    games.add(GAME)


@hookimpl
def cardwright_systems(systems: Systems) -> None:
    wire(systems.of(GAME.id))


@hookimpl
def cardwright_bots(bots: Bots) -> None:
    bots.add(GAME.id, "careful", _bots.careful)
    bots.add(GAME.id, "ladder", _bots.ladder)
    bots.add(GAME.id, "expert", _bots.expert)


@hookimpl
def cardwright_nodes(nodes: Nodes) -> None:
    nodes.script("table", ".display.table:StormTable")
    nodes.script("face", ".display.nodes:CardFace")
    nodes.script("tiles", ".display.nodes:Tiles")
    nodes.script("rack", ".display.nodes:Rack")
    nodes.script("forecast", ".display.forecast:Forecast")
    nodes.script("map", ".display.screens:RunMap")
    nodes.script("road", ".display.screens:Road")
    nodes.script("prize", ".display.screens:PrizeScreen")


@hookimpl
def cardwright_scenes(scenes: Scenes) -> None:
    scenes.table(GAME.id, "scenes/table.toml")
    scenes.action("browse_deck", "d")
    scenes.action("shard_map", "m")
