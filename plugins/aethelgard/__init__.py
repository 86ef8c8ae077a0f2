"""Shadows of Aethelgard, a solo roguelite deckbuilder. The rules are in rules.md, and the numbers in content/.

Combatants, cards and their events come from `cardwright.kit.effects`.
"""

from aethelgard import cheats as _cheats
from aethelgard import components as _components
from aethelgard import events as _events
from aethelgard.components import (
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
from aethelgard.descent import add_enemy, add_relic, add_skill
from aethelgard.events import (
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
from aethelgard.screen import hooks as _screen
from aethelgard.values import (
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
from aethelgard.wiring import GAME, wire
from cardwright import Bots, Components, Decision, Games, Nodes, Scenes, Systems, hookimpl
from cardwright.kit import effects as _effects

__all__ = [
    "DECK",
    "DISCARD",
    "DRAW",
    "ENEMIES",
    "ENERGY",
    "GOLD",
    "HAND",
    "HERO",
    "PLAYED",
    "RELICS",
    "SHOP",
    "AbilityUsed",
    "Appeared",
    "Attacked",
    "Buy",
    "Combat",
    "CombatStarted",
    "CombatWon",
    "End",
    "Enemy",
    "EnemyStep",
    "Enter",
    "Hero",
    "Leave",
    "PortalOpened",
    "Relic",
    "RoomEntered",
    "RoundEnded",
    "RoundStarted",
    "Run",
    "ShopOpened",
    "Skill",
    "Slain",
    "Stage",
    "Stopped",
    "Upgrade",
    "Upkeep",
    "VoidDrained",
    "add_enemy",
    "add_relic",
    "add_skill",
    "attack",
    "bounty",
    "bulwark",
    "card_price",
    "energy_per_round",
    "hand_size",
    "hero",
    "might",
    "starting_energy",
    "stopped_by",
    "upgrade_price",
    "void_drain",
]


@hookimpl
def cardwright_components(components: Components) -> None:
    components.add(*_effects.VALUES, _components, _events, _cheats)


@hookimpl
def cardwright_games(games: Games) -> None:
    games.add(GAME)


@hookimpl
def cardwright_systems(systems: Systems) -> None:
    wire(systems.of(GAME.id))


def _expert(decision: Decision) -> str:
    from aethelgard.expert import decide  # here, so that a launch needn't wait for it

    return decide(decision)


@hookimpl
def cardwright_bots(bots: Bots) -> None:
    bots.add(GAME.id, "expert", _expert)


@hookimpl
def cardwright_nodes(nodes: Nodes) -> None:
    _screen.register_nodes(nodes)


@hookimpl
def cardwright_scenes(scenes: Scenes) -> None:
    _screen.register_scenes(scenes)
