"""A fast copy of the rules. Cells and places are indices into CELLS and PLACES, and a gap is an empty string."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from match3_solitaire.rules.grid import CELLS, GRID, LANES, PLACES
from match3_solitaire.rules.values import need_on

LANE_CELLS = tuple(tuple(CELLS.index(cell) for cell in LANES[place]) for place in PLACES)
BESIDE = tuple(frozenset(i for i, other in enumerate(CELLS) if GRID.share_a_side(cell, other)) for cell in CELLS)
ALL_OPEN = (1 << len(PLACES)) - 1

_OUTSIDE = tuple(tuple(cell for cell in range(len(CELLS)) if cell not in lane) for lane in LANE_CELLS)


class Position(NamedTuple):
    grid: tuple[str, ...]
    open: int  # a bit for each empty place
    long_swaps: int


class Move(NamedTuple):
    """`after` is the position before the refill."""

    place: int
    donor: int | None
    after: Position

    @property
    def text(self) -> str:
        return f"claim {PLACES[self.place]}" + ("" if self.donor is None else f" {CELLS[self.donor]}")


@lru_cache(maxsize=4096)
def places_in(bits: int) -> tuple[int, ...]:
    return tuple(place for place in range(len(PLACES)) if bits >> place & 1)


@cache
def need(place: int, *suits: str) -> tuple[str, int | None]:
    """The suit of a lane's pair, if it has one, and its odd cell."""
    wanted = need_on(dict(zip(LANES[PLACES[place]], suits, strict=True)), PLACES[place])
    return (wanted.suit, CELLS.index(wanted.odd) if wanted.odd else None) if wanted else ("", None)


def moves(position: Position) -> Iterator[Move]:
    grid, bits, long_swaps = position
    for place in places_in(bits):
        first, second, third = LANE_CELLS[place]
        suit, odd = need(place, grid[first], grid[second], grid[third])
        if not suit:
            continue
        cleared, rest = list(grid), bits ^ 1 << place
        cleared[first] = cleared[second] = cleared[third] = ""
        if odd is None:
            yield Move(place, None, Position(tuple(cleared), rest, long_swaps))
            continue
        for donor in _OUTSIDE[place]:
            if grid[donor] == suit and (left := long_swaps - (donor not in BESIDE[odd])) >= 0:
                cleared[donor] = grid[odd]
                yield Move(place, donor, Position(tuple(cleared), rest, left))
                cleared[donor] = suit


def refilled(move: Move, suits: Sequence[str]) -> Position:
    grid = list(move.after.grid)
    for cell, suit in zip(LANE_CELLS[move.place], suits, strict=False):
        grid[cell] = suit
    return Position(tuple(grid), move.after.open, move.after.long_swaps)


def can_finish(position: Position) -> bool:
    """Whether the position is won, once the stock has run out."""
    return not position.open or any(can_finish(move.after) for move in moves(position))


def best_score(position: Position) -> int:
    """The most that the position can score, once the stock has run out."""
    if not position.open:
        return len(PLACES) + position.long_swaps
    return max((best_score(move.after) for move in moves(position)), default=len(PLACES) - position.open.bit_count())
