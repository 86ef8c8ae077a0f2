"""The board: a grid of sixteen cells, the sixteen places round it, and each place's lane. All of them are zones."""

from collections.abc import Mapping

from cardwright import Zone
from cardwright.kit import Squares

STOCK = "stock"
_COLUMNS, _ROWS = "abcd", "1234"

GRID = Squares(_COLUMNS, _ROWS)
CELLS = GRID.zones

LANES: Mapping[Zone, tuple[Zone, ...]] = {
    **{f"N{column}": tuple(column + row for row in _ROWS[:3]) for column in _COLUMNS},
    **{f"W{row}": tuple(column + row for column in _COLUMNS[:3]) for row in _ROWS},
    **{f"E{row}": tuple(column + row for column in _COLUMNS[1:]) for row in _ROWS},
    **{f"S{column}": tuple(column + row for row in _ROWS[1:]) for column in _COLUMNS},
}
PLACES: tuple[Zone, ...] = tuple(LANES)

BOARD: tuple[tuple[Zone, ...], ...] = (
    ("", *(f"N{column}" for column in _COLUMNS), ""),
    *((f"W{row}", *(column + row for column in _COLUMNS), f"E{row}") for row in _ROWS),
    ("", *(f"S{column}" for column in _COLUMNS), ""),
)
