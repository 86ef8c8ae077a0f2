"""Death Spinners: real time, with no cards.

A game of 0 seats has no match, and is scenes alone. pieces.py has its node types, systems.py moves them on a fixed
step, and screens.py has the scripts of the files in scenes/. All are registered by name, so that nothing but this
file is imported until there is a window. The rules are in rules.md.
"""

from cardwright import Game, Games, Nodes, Scenes, hookimpl

KEYS = {"red": ("w", "a", "s", "d"), "blue": ("up", "left", "down", "right")}


@hookimpl
def cardwright_games(games: Games) -> None:
    games.add(
        Game(
            id="death_spinners",
            title="Death Spinners",
            description="Two at one keyboard, each chased by a blade. Swing yours into the other player.",
            seats=0,
            minutes=3,
            rules="rules.md",
            cover="assets/cover.svg",
        )
    )


@hookimpl
def cardwright_nodes(nodes: Nodes) -> None:
    for name in ("Arena", "Runner", "Spinner"):
        nodes.type(name, f".pieces:{name}")
    nodes.script("screen", ".screens:Screen")
    nodes.script("duel", ".screens:Duel")
    nodes.processor(".systems:FixedStep")


@hookimpl
def cardwright_scenes(scenes: Scenes) -> None:
    scenes.table("death_spinners", "scenes/menu.toml")
    for team, keys in KEYS.items():
        for direction, key in zip(("up", "left", "down", "right"), keys, strict=True):
            scenes.action(f"{team}_{direction}", key)
