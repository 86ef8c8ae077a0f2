"""Forfend: Ravenstorm, a game of captures and cascades on a board of sixteen tiles. The rules are in rules.md."""

from cardwright import Bots, Components, Games, Nodes, Scenes, Systems, hookimpl
from ravenstorm.rules import components as _components
from ravenstorm.rules import events as _events
from ravenstorm.rules.cards import print_card, read_troop
from ravenstorm.rules.components import (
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
from ravenstorm.rules.events import (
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
from ravenstorm.rules.grid import EDGES, TILES, Edge, neighbour, opposite
from ravenstorm.rules.values import (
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
from ravenstorm.rules.wiring import GAME, wire

__all__ = [
    "EDGES", "OPPONENT", "PLAYER", "TILES", "Absorbed", "Blocked", "BoardCleared", "Captured", "Cascade", "Claimed",
    "Clan", "Edge", "Fielded", "Hit", "Keep", "MatchBegan", "MatchWon", "Owner", "Place", "PrizeDue", "Regathered",
    "Rival", "Round", "RoundBegan", "RoundTied", "RoundWon", "Run", "Seen", "ShardTaken", "Slot", "Spoils", "Strikes",
    "Troop", "Victories", "Wounded", "aside", "attack", "attack_edges", "control", "damage", "deck", "deck_size",
    "free_tiles", "full_armour", "full_health", "hand", "hand_size", "neighbour", "new_troop", "opposite", "other",
    "print_card", "read_troop", "ties_per_shuffle",
]  # fmt: skip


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
    bots.add(GAME.id, "careful", ".opponents:careful")
    bots.add(GAME.id, "ladder", ".opponents:ladder")


@hookimpl
def cardwright_nodes(nodes: Nodes) -> None:
    nodes.script("table", ".table:StormTable")
    nodes.script("face", ".table.nodes:CardFace")
    nodes.script("tiles", ".table.nodes:Tiles")
    nodes.script("rack", ".table.nodes:Rack")
    nodes.script("forecast", ".table.forecast:Forecast")
    nodes.script("map", ".table.screens:RunMap")
    nodes.script("road", ".table.screens:Road")
    nodes.script("prize", ".table.screens:PrizeScreen")


@hookimpl
def cardwright_scenes(scenes: Scenes) -> None:
    scenes.table(GAME.id, "scenes/table.toml")
    scenes.action("browse_deck", "d")
    scenes.action("shard_map", "m")
