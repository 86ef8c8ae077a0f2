"""The board's geometry: sixteen tiles, and the eight edges of a card."""

from typing import Literal

Edge = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]

COLUMNS, ROWS = "abcd", "1234"
TILES = tuple(column + row for row in ROWS for column in COLUMNS)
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


def neighbour(tile: str, edge: Edge) -> str | None:
    """The tile that an edge points at, or None off the board."""
    across, down = STEPS[edge]
    column, row = COLUMNS.index(tile[0]) + across, ROWS.index(tile[1]) + down
    return COLUMNS[column] + ROWS[row] if 0 <= column < len(COLUMNS) and 0 <= row < len(ROWS) else None


def opposite(edge: Edge) -> Edge:
    return EDGES[(EDGES.index(edge) + 4) % 8]
