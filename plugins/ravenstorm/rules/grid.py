"""The board's geometry: sixteen tiles, and the eight edges of a card."""

from functools import cache
from typing import Literal

from cardwright.kit import Squares

Edge = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]

COLUMNS, ROWS = "abcd", "1234"
_BOARD = Squares(COLUMNS, ROWS)
TILES = _BOARD.zones
STEPS: dict[Edge, tuple[int, int]] = {
    "N": (0, -1),
    "NE": (1, -1),
    "E": (1, 0),
    "SE": (1, 1),
    "S": (0, 1),
    "SW": (-1, 1),
    "W": (-1, 0),
    "NW": (-1, -1),
}
EDGES = tuple(STEPS)


@cache
def neighbour(tile: str, edge: Edge) -> str | None:
    """The tile that an edge points at, or None off the board."""
    return _BOARD.neighbour(tile, *STEPS[edge])


def opposite(edge: Edge) -> Edge:
    return EDGES[(EDGES.index(edge) + 4) % 8]
