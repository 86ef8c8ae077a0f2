"""Refit the weights of Prisoner of War's expert to two-seat games that it plays against itself.

python scripts/fitting/fit_prisoner_of_war.py standard|competitive [--games 500] [--passes 1]
"""

import argparse
import math
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cardwright import Match
from cardwright.loading.registry import Registry
from prisoner_of_war.expert import weights
from prisoner_of_war.expert.judge import PARTS, Features, Judge
from prisoner_of_war.expert.model import Model, Position, size
from prisoner_of_war.expert.planner import plan

Weights = dict[str, Features]
Sample = tuple[list[float], float]
Array = NDArray[np.float64]

NAMES = {"base": ("constant",), **PARTS}
MOST_TURNS = 80
TRACE = 0.75  # how much of a position's target comes from beyond the next position's own judgement
WHIM = 0.05  # the share of turns that open at random, so that poor positions are seen too
HEADER = '''"""The expert's weights, in the order of judge.PARTS. Written by scripts/fitting/fit_prisoner_of_war.py.

STANDARD's sum is the log-odds of winning, and COMPETITIVE's the lead in points that the round has still to bring.
"""
'''


def self_play(match: Match, current: Weights, competitive: bool, rng: random.Random) -> Iterator[Sample]:
    """One round. Yields the features after each turn, with how well that turn's player went on to do."""
    model = Model(match, 1)
    cards = [name for name, row in match.content("ranks").items() for _ in row.suits]
    decks = [rng.sample(cards, len(cards)) for _ in range(2)] if competitive else [rng.sample(cards, len(cards))] * 2
    fields = [tuple((deck.pop(), 1) for _ in range(5)) for deck in decks]
    hands: list[tuple[str, ...]] = [(), ()]
    turns: list[tuple[list[float], float, int]] = []
    for turn in range(MOST_TURNS):
        me, rival = turn % 2, 1 - turn % 2
        for _ in range(5 - len(hands[me])):
            if not decks[me] and not competitive:
                in_play = Counter([*hands[0], *hands[1], *(card for f in fields for card, n in f for _ in range(n))])
                discards = list((Counter(cards) - in_play).elements())
                decks[me] += rng.sample(discards, len(discards))
            hands[me] += (decks[me].pop(),) if decks[me] else ()
        judge = Judge(model, [Counter([*decks[rival], *hands[rival]])], current, 0 if competitive else 99)
        stacks = frozenset(index for index, (_, height) in enumerate(fields[me]) if height > 1)
        start = Position(fields[me], tuple(sorted(hands[me])), stacks, (fields[rival],))
        end = take_turn(model, judge, start, competitive, rng)
        fields[me], hands[me], fields[rival] = end.own, end.hand, end.rivals[0]
        if not size(fields[rival]):
            yield from targets(turns, -end.loot if competitive else 0, competitive)
            return
        features = judge.features(end)
        turns.append(([number for part in NAMES for number in features[part]], judge.worth(end), end.loot))
    yield from targets(turns, turns[-1][1] if competitive else chance(turns[-1][1]), competitive)


def take_turn(model: Model, judge: Judge, start: Position, competitive: bool, rng: random.Random) -> Position:
    openings = [(("end",), start), *model.actions(start)]
    tried = [rng.choice(openings)] if rng.random() < WHIM else openings
    return plan(model, lambda after: judge.worth(after) + after.loot * competitive, tried, may_follow=True)[2]


def targets(turns: list[tuple[list[float], float, int]], last: float, competitive: bool) -> Iterator[Sample]:
    target = last
    for features, judged, loot in reversed(turns):
        yield features, target
        if competitive:
            target = -loot - (TRACE * target + (1 - TRACE) * judged)
        else:
            target = 1 - (TRACE * target + (1 - TRACE) * chance(judged))


def chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def fit(samples: list[Sample], competitive: bool) -> Weights:
    """Ridge regression, or logistic regression by Newton's method."""
    rows, wanted = np.array([row for row, _ in samples], dtype=float), np.array([target for _, target in samples])
    ridge = np.eye(rows.shape[1]) * 3
    found: Array = np.zeros(rows.shape[1])
    for _ in range(1 if competitive else 8):
        guess = rows @ found if competitive else 1 / (1 + np.exp(-rows @ found))
        slope = np.ones(len(rows)) if competitive else guess * (1 - guess)
        found = found + np.linalg.solve(rows.T * slope @ rows + ridge, rows.T @ (wanted - guess) - ridge @ found)
    numbers = iter(found.tolist())
    return {part: tuple(round(next(numbers), 3) for _ in names) for part, names in NAMES.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=("standard", "competitive"))
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--passes", type=int, default=1)
    given = parser.parse_args()
    tables: dict[str, Weights] = {"standard": dict(weights.STANDARD), "competitive": dict(weights.COMPETITIVE)}
    match, rng = Match.start(Registry.discover().ruleset("prisoner_of_war", ())), random.Random(0)
    competitive = given.mode == "competitive"
    for _ in range(given.passes):
        games = (self_play(match, tables[given.mode], competitive, rng) for _ in range(given.games))
        tables[given.mode] = fit([sample for game in games for sample in game], competitive)
    written = (
        f"\n{mode.upper()} = {{\n" + "".join(f'    "{part}": {row},\n' for part, row in table.items()) + "}\n"
        for mode, table in tables.items()
    )
    Path(weights.__file__).write_text(HEADER + "".join(written))


if __name__ == "__main__":
    main()
