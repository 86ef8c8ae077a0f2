"""How good a position is just before its refill: the log-odds of a win, as a sum of the weights in weights.toml."""

import tomllib
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import combinations
from operator import getitem

from match3_solitaire.expert.model import BESIDE, LANE_CELLS, Position, need, places_in

STAGES = (4, 5, 7, 10, 16)  # each column of weights serves up to this many empty places

_STATES = ("ready", "short", "long", "scattered", "fresh_short", "fresh_long", "fresh_unpaired", "mostly_fresh")
_READY, _SHORT, _LONG, _SCATTERED, _FRESH_SHORT, _FRESH_LONG, _FRESH_UNPAIRED, _MOSTLY_FRESH = range(len(_STATES))
_MOST_CROSSINGS, _MOST_FREE, _MOST_LONG_SWAPS, _MOST_FINISHES = 3, 3, 9, 4
_CELL_KINDS = {2: "corner", 3: "edge", 4: "middle"}
_CROSSING = tuple(
    sum(1 << place for place, other in enumerate(LANE_CELLS) if other != lane and set(lane) & set(other))
    for lane in LANE_CELLS
)


def stage_of(position: Position) -> int:
    return bisect_left(STAGES, position.open.bit_count())


def features(position: Position) -> list[str]:
    """The names of the weights that a position adds up, some more than once."""
    states = _states(position)
    lanes = zip(_crossings(position.open), states, strict=True)
    return [
        *_shape(position.open),
        *(_lane_name(crossings, state) for crossings, state in lanes),
        _free_name(states.count(_READY) + states.count(_SHORT)),
        *_swap_names(position.long_swaps),
    ]


class Judge:
    """Adds up the weights of `features`, with all that depends only on the empty places worked out once."""

    def __init__(self, weights: Mapping[str, Sequence[float]]) -> None:
        self._columns = [{name: row[stage] for name, row in weights.items()} for stage in range(len(STAGES))]
        self._lanes = [
            [
                [column.get(_lane_name(count, state), 0) for state in range(len(_STATES))]
                for count in range(_MOST_CROSSINGS + 1)
            ]
            for column in self._columns
        ]
        self._swaps = [
            [sum(column.get(name, 0) for name in _swap_names(count)) for count in range(_MOST_LONG_SWAPS + 1)]
            for column in self._columns
        ]
        self._terms = lru_cache(maxsize=8192)(self._find_terms)

    def __call__(self, position: Position) -> float:
        base, rows, stage = self._terms(position.open)
        states = _states(position)
        free = self._columns[stage].get(_free_name(states.count(_READY) + states.count(_SHORT)), 0)
        swaps = self._swaps[stage][min(position.long_swaps, _MOST_LONG_SWAPS)]
        total: float = base + sum(map(getitem, rows, states)) + free + swaps
        return total + 0.02 * position.long_swaps  # unspent ones score, however many there are

    def _find_terms(self, bits: int) -> tuple[float, list[list[float]], int]:
        stage = bisect_left(STAGES, bits.bit_count())
        column, lanes = self._columns[stage], self._lanes[stage]
        return sum(column.get(name, 0) for name in _shape(bits)), [lanes[count] for count in _crossings(bits)], stage


@cache
def fitted_judge() -> Judge:
    return Judge(tomllib.loads(files(__package__).joinpath("weights.toml").read_text(encoding="utf-8")))


def _states(position: Position) -> list[int]:
    grid, states = position.grid, []
    for place in places_in(position.open):
        first, second, third = LANE_CELLS[place]
        state, suit, donors = _pattern(place, grid[first], grid[second], grid[third])
        for donor in donors:
            if grid[donor] == suit:
                state -= 1  # from long to short
                break
        states.append(state)
    return states


@cache
def _pattern(place: int, *suits: str) -> tuple[int, str, tuple[int, ...]]:
    """A lane's state if it has no short swap, its pair's suit, and the cells that could give it one."""
    (suit, odd), fresh = need(place, *suits), suits.count("")
    if not suit:
        return (_SCATTERED, _FRESH_UNPAIRED, _MOSTLY_FRESH, _MOSTLY_FRESH)[fresh], "", ()
    if odd is None:
        return _READY, suit, ()
    return _FRESH_LONG if fresh else _LONG, suit, tuple(BESIDE[odd] - set(LANE_CELLS[place]))


def _crossings(bits: int) -> list[int]:
    return [min((_CROSSING[place] & bits).bit_count(), _MOST_CROSSINGS) for place in places_in(bits)]


@lru_cache(maxsize=8192)
def _shape(bits: int) -> tuple[str, ...]:
    places = places_in(bits)
    lanes_through = Counter(cell for place in places for cell in LANE_CELLS[place])
    finishes = sum(finish & bits == finish for finish in _finishes())
    doubled = sum(1 for one, other in _SAME_LINE if bits >> one & bits >> other & 1)
    return (
        f"empty_places_{len(places):02}",
        f"finishes_{min(finishes.bit_length(), _MOST_FINISHES)}",
        *["line_open_at_both_ends"] * doubled,
        *(f"{_CELL_KINDS[len(BESIDE[cell])]}_cell_in_{count}_lanes" for cell, count in lanes_through.items()),
    )


_SAME_LINE = tuple(
    (one, other)
    for one, other in combinations(range(len(LANE_CELLS)), 2)
    if len(set(LANE_CELLS[one]) & set(LANE_CELLS[other])) == 2
)


@cache
def _finishes() -> tuple[int, ...]:
    """The sets of four lanes that share no cell."""
    fours = (sum(1 << place for place in four) for four in combinations(range(len(LANE_CELLS)), 4))
    return tuple(bits for bits in fours if not any(_CROSSING[place] & bits for place in places_in(bits)))


def _lane_name(crossings: int, state: int) -> str:
    return f"lane_crossed_{crossings}_{_STATES[state]}"


@cache
def _free_name(lanes: int) -> str:
    return f"free_lanes_{min(lanes, _MOST_FREE)}"


def _swap_names(long_swaps: int) -> list[str]:
    return [f"long_swap_{number}" for number in range(1, min(long_swaps, _MOST_LONG_SWAPS) + 1)]
