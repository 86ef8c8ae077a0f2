"""Scoundrel, a solo dungeon crawl designed by Zach Gage and Kurt Bieg. The rules are in rules.md."""

from cardwright import Components, Games, Nodes, Scenes, Systems, hookimpl
from scoundrel.rules import components as _components
from scoundrel.rules import events as _events
from scoundrel.rules.components import (
    DISCARD,
    DUNGEON,
    ROOM,
    SLAIN,
    WEAPON,
    Beaten,
    Health,
    Monster,
    Potion,
    Room,
    Weapon,
)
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
    Spilled,
)
from scoundrel.rules.values import damage, health, max_health, room_size, value, weapon_reach
from scoundrel.rules.wiring import GAME, wire

__all__ = [
    "DISCARD", "DUNGEON", "ROOM", "SLAIN", "WEAPON", "Avoid", "Beaten", "Damaged", "Defeated", "Died", "Drank", "Drink",
    "Entered", "Equip", "Escaped", "Faced", "Fight", "Healed", "Health", "Monster", "Potion", "Room", "Slay", "Spilled",
    "Weapon", "damage", "health", "max_health", "room_size", "value", "weapon_reach",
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
def cardwright_nodes(nodes: Nodes) -> None:
    nodes.script("table", ".table:DungeonTable")


@hookimpl
def cardwright_scenes(scenes: Scenes) -> None:
    scenes.table(GAME.id, "scenes/table.toml")
    scenes.action("avoid_room", "a")
