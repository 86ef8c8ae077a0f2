"""Match 3 Solitaire, a patience reconstructed from its inventor's premise. The rules are in rules.md."""

from cardwright import Components, Games, Systems, hookimpl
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
