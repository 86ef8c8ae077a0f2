"""Every hook that a plugin can implement, in the order they are called.

Mark a function in the plugin's `__init__.py` with `@hookimpl`. Each hook is called once, as the plugin loads, after
those of the plugins it requires. If one raises, the plugin fails and nothing that it registered stays.
Paths are relative to the plugin's folder, or full `res://` names.
"""

import pluggy

from cardwright.loading.hooks.registrars import Bots, Components, Games, Nodes, Scenes, Systems

hookspec = pluggy.HookspecMarker("cardwright")
hookimpl = pluggy.HookimplMarker("cardwright")
"""The decorator that marks a function as one of the plugin's hooks."""


@hookspec
def cardwright_components(components: Components) -> None:
    """Register the plugin's components, events and moves, so that they can be saved.

    components.add(Cursed, Bitten)      # or a module, for all that it defines
    """


@hookspec
def cardwright_games(games: Games) -> None:
    """Declare games. Each appears in the launcher and in `cardwright list`.

    games.add(Game("war", "War", seats=2))
    games.add(Game("total_war", "Total War", extends="war"))      # a variant
    """


@hookspec
def cardwright_systems(systems: Systems) -> None:
    """Wire the rules of the plugin's own games, or change another's.

    A change to another plugin's game takes effect only in matches that use this plugin as a mod.

    rules = systems.of("war")
    rules.on(Setup, deal)
    """


@hookspec
def cardwright_bots(bots: Bots) -> None:
    """Add bots to a game. One called `expert` is its default opponent.

    bots.add("war", "timid", play_lowest)
    bots.add("war", "expert", ".expert:count_cards")      # imported when it first plays
    """


@hookspec
def cardwright_nodes(nodes: Nodes) -> None:
    """Register node types, scripts and frame processors by name. They are imported when a scene needs them.

    nodes.type("Dial", ".dial:Dial")
    nodes.script("table", ".table:WarTable")      # scene files call it "war.table"
    """


@hookspec
def cardwright_scenes(scenes: Scenes) -> None:
    """Register tables, patches, replacements, autoloads and input actions. A game with no table gets the default one.

    scenes.table("war", "scenes/table.toml")
    scenes.patch("res://war/scenes/table.toml", "hud.toml")
    """
