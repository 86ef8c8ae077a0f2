"""What the game adds to the window. Scripts are named and not imported, so that headless commands load none."""

from cardwright import Nodes, Scenes

_SCRIPTS = {
    "table": "table:DescentTable",
    "fighter": "fighters:Fighter",
    "lineup": "fighters:Lineup",
    "skill": "cards:SkillCard",
    "ware": "cards:Ware",
    "relic": "cards:RelicToken",
    "rack": "cards:Rack",
    "shop": "shop:Shop",
    "shelf": "shop:Shelf",
    "metal_button": "widgets:MetalButton",
    "metal_move": "widgets:MetalMove",
    "pips": "widgets:Pips",
    "map": "floor_map:FloorMap",
}


def register_nodes(nodes: Nodes) -> None:
    for name, location in _SCRIPTS.items():
        nodes.script(name, f"aethelgard.screen.{location}")


def register_scenes(scenes: Scenes) -> None:
    scenes.table("aethelgard", "scenes/table.toml")
    for action, key in {"play_card": "p", "end_turn": "e", "show_deck": "d", "show_map": "m"}.items():
        scenes.action(action, key)
