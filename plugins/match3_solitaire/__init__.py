"""Match 3 Solitaire, a patience reconstructed from its inventor's premise. The rules are in rules.md."""

from cardwright import Components, Games, Nodes, Scenes, Systems, hookimpl
from match3_solitaire.rules import components as _components
from match3_solitaire.rules import events as _events
from match3_solitaire.rules.components import LongSwaps
from match3_solitaire.rules.events import Claim, Filled, Refilled, Settled, Spent, Swapped
from match3_solitaire.rules.grid import CELLS, LANES, PLACES, STOCK
from match3_solitaire.rules.values import Need, filled, long_swaps, need, starting_long_swaps, suit, swap_cost
from match3_solitaire.rules.wiring import GAME, wire

__all__ = [
    "CELLS", "LANES", "PLACES", "STOCK", "Claim", "Filled", "LongSwaps", "Need", "Refilled", "Settled", "Spent",
    "Swapped", "filled", "long_swaps", "need", "starting_long_swaps", "suit", "swap_cost",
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
    nodes.script("table", ".table:SolitaireTable")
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
