"""Match 3 Solitaire, a patience reconstructed from its inventor's premise. The rules are in rules.md."""

from cardwright import Bots, Components, Decision, Games, Nodes, Scenes, Systems, hookimpl
from match3_solitaire import components as _components
from match3_solitaire import events as _events
from match3_solitaire.components import LongSwaps
from match3_solitaire.events import Claim, Filled, Refilled, Settled, Spent, Swapped
from match3_solitaire.layout import CELLS, LANES, PLACES, STOCK
from match3_solitaire.values import Need, filled, long_swaps, need, starting_long_swaps, suit, swap_cost
from match3_solitaire.wiring import GAME, wire

__all__ = [
    "CELLS",
    "LANES",
    "PLACES",
    "STOCK",
    "Claim",
    "Filled",
    "LongSwaps",
    "Need",
    "Refilled",
    "Settled",
    "Spent",
    "Swapped",
    "filled",
    "long_swaps",
    "need",
    "starting_long_swaps",
    "suit",
    "swap_cost",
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


def _expert(decision: Decision) -> str:
    from match3_solitaire.expert import expert  # here, so that a launch needn't wait for it

    return expert(decision)


@hookimpl
def cardwright_bots(bots: Bots) -> None:
    bots.add(GAME.id, "expert", _expert)


@hookimpl
def cardwright_nodes(nodes: Nodes) -> None:
    nodes.script("table", ".table.script:SolitaireTable")
    nodes.script("chooser", ".table.script:QuietChooser")
    nodes.script("board", ".table.board:Board")
    nodes.script("seal", ".table.board:Seal")
    nodes.script("lane_lights", ".table.marks:LaneLights")
    nodes.script("swap_marks", ".table.marks:SwapMarks")
    nodes.script("tokens", ".table.sides:Tokens")
    nodes.script("ledger", ".table.sides:Ledger")


@hookimpl
def cardwright_scenes(scenes: Scenes) -> None:
    scenes.table(GAME.id, "scenes/table.toml")
