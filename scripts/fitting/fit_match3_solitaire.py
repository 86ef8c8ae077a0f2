"""Fit the weights of Match 3 Solitaire's expert by self-play. It is seeded, and takes about two minutes.

Each round plays games one move deep with the last round's weights, and fits a logistic regression to their returns.
"""

import random
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from match3_solitaire.expert.bot import chance_to_finish
from match3_solitaire.expert.judgement import STAGES, Judge, features, stage_of
from match3_solitaire.expert.model import ALL_OPEN, Position, moves, refilled

OUT = Path(__file__).resolve().parents[2] / "plugins/match3_solitaire/expert/weights.toml"
ROUNDS = (1000, 1000, 1500, 2000, 2500, 4000, 9000)
LONG_SWAPS = (2, 3, 3, 4, 5, 5, 5, 6, 8, 10)
EXPLORATION = 0.08
TRACE = 0.6  # how much of a position's target comes from later than its next position
RIDGE = 1.0
HEADER = f"""\
# Written by scripts/fitting/fit_match3_solitaire.py. Each weight is in log-odds of a win, just before a refill.
# The columns serve up to {", ".join(map(str, STAGES))} empty places.
#
# finishes_N          sets of four open lanes that share no cell: none, 1, 2 or 3, 4 to 7, more
# free_lanes_N        lanes that can be claimed without a long swap
# lane_crossed_N_...  an open lane that meets N others: ready, one short by a short or a long swap, or scattered;
#                     fresh if the refill will land in it
# long_swap_N         the worth of having an Nth

"""

Weights = dict[str, list[float]]
Sample = tuple[Position, float]


def play(judge: Judge, rng: random.Random, bootstrap: bool) -> list[Sample]:
    """One game's positions, each with an estimate of its chance to win."""
    deck = rng.sample("SHDC" * 13, 52)
    position, stock = Position(tuple(deck[:16]), ALL_OPEN, rng.choice(LONG_SWAPS)), deck[16:]
    path: list[tuple[Position, float, bool]] = []
    last: list[Sample] = []
    target = 0.0
    while options := sorted(((judge(move.after), move) for move in moves(position)), key=lambda pair: -pair[0]):
        if len(stock) == 3:
            last = [(move.after, chance_to_finish(move, stock)) for _, move in options[:3]]
            target = max(chance for _, chance in last)
            break
        strays = rng.random() < EXPLORATION
        _, move = rng.choice(options) if strays else options[0]
        path.append((move.after, 1 / (1 + np.exp(-options[0][0])), strays))
        position, stock = refilled(move, stock[:3]), stock[3:]
    for after, best, strayed in reversed(path):
        last.append((after, target))
        if bootstrap:
            target = best if strayed else (1 - TRACE) * best + TRACE * target
    return last


def regress(inputs: NDArray[np.float64], targets: NDArray[np.float64]) -> NDArray[np.float64]:
    """Newton's method, with a ridge."""
    weights = np.zeros(inputs.shape[1])
    for _ in range(9):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        curvature = (inputs.T * (chances * (1 - chances))) @ inputs + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, inputs.T @ (targets - chances) - RIDGE * weights)
    return weights


def fit(samples: list[Sample]) -> Weights:
    found = [features(position) for position, _ in samples]
    columns = {name: number for number, name in enumerate(sorted({name for names in found for name in names}))}
    inputs = np.zeros((len(samples), len(columns)))
    for row, names in zip(inputs, found, strict=True):
        row += np.bincount([columns[name] for name in names], minlength=len(columns))
    stages = np.array([stage_of(position) for position, _ in samples])
    targets = np.array([target for _, target in samples])
    fitted = [regress(inputs[stages == stage], targets[stages == stage]) for stage in range(len(STAGES))]
    return {name: [round(float(stage[number]), 2) + 0.0 for stage in fitted] for name, number in columns.items()}


def main() -> None:
    rng = random.Random(16)
    weights: Weights = {f"long_swap_{number}": [1] * len(STAGES) for number in range(1, 10)}
    weights |= {f"finishes_{count}": [count] * len(STAGES) for count in range(5)}
    for number, games in enumerate(ROUNDS):
        judge = Judge(weights)
        samples = [sample for _ in range(games) for sample in play(judge, rng, bootstrap=number > 1)]
        weights = fit(samples)
        ends = [target for position, target in samples if position.open.bit_count() == 5]
        print(f"Round {number + 1}: about {sum(ends) / games:.0%} of {games} games won", flush=True)
    rows = (f"{name:<30} = [{', '.join(f'{weight:5.2f}' for weight in row)}]\n" for name, row in weights.items())
    OUT.write_text(HEADER + "".join(rows), encoding="utf-8")


if __name__ == "__main__":
    main()
