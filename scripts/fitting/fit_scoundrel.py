"""Fit the network of Scoundrel's expert by self-play. It is seeded, and takes about two minutes.

Each round plays games a room deep with the network as it stands, and trains it on the returns of recent rounds.
"""

import random
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scoundrel.expert.judgement import DungeonInputs, HeroInputs, dungeon_inputs, hero_inputs
from scoundrel.expert.model import MONSTER, POTION, WEAPON, Dungeon, Piece, Position, Terms, enter, escaped, exits

OUT = Path(__file__).resolve().parents[2] / "plugins/scoundrel/expert/weights.toml"
NAMES = (*DungeonInputs._fields, *HeroInputs._fields, "bias")
DECK = [Piece(MONSTER, value) for value in range(2, 15)] * 2
DECK += [Piece(role, value) for role in (WEAPON, POTION) for value in range(2, 11)]
UNITS = 16
ROUNDS, GAMES, ROUNDS_KEPT = 60, 600, 8
UPDATES, BATCH = 1200, 256
HEALTHS = (10, 14, 17, 20, 20, 20, 20, 20, 25, 35)
EXPLORATION = 0.08
TRACE = 0.5  # how much of a position's target comes from later than its next position
HEADER = f"""\
# Written by scripts/fitting/fit_scoundrel.py: a network with one hidden layer, a column for each of its {UNITS} units.
# A unit's level is its bias plus the weighted inputs, or 0 if that is less. The log-odds of a win are the offset
# plus each level times its output. judgement.py works out the inputs.

"""

Array = NDArray[np.float64]


class Network:
    def __init__(self, rng: np.random.Generator) -> None:
        self.layers = [rng.normal(0, 0.4, (len(NAMES), UNITS)), rng.normal(0, 0.2, UNITS), np.zeros(1)]
        self._moments = [(np.zeros_like(layer), np.zeros_like(layer)) for layer in self.layers]

    def chances(self, inputs: Array) -> Array:
        hidden, output, offset = self.layers
        found: Array = 1 / (1 + np.exp(-(np.maximum(inputs @ hidden, 0) @ output + offset)))
        return found

    def learn(self, inputs: Array, targets: Array, rate: float) -> None:
        """One step of Adam on the cross-entropy."""
        hidden, output, _ = self.layers
        levels, errors = np.maximum(inputs @ hidden, 0), (self.chances(inputs) - targets) / len(targets)
        slopes = inputs.T @ (np.outer(errors, output) * (levels > 0)), errors @ levels, np.asarray(errors.sum())
        for layer, slope, (mean, square) in zip(self.layers, slopes, self._moments, strict=True):
            mean += 0.1 * (slope + 1e-5 * layer - mean)
            square += 0.01 * (slope**2 - square)
            layer -= rate * mean / (np.sqrt(square) + 1e-6)


def play(network: Network, rng: random.Random, healths: tuple[int, ...]) -> tuple[list[Array], bool]:
    """A row for each room of one game, of its inputs and then its target; and whether the game was won."""
    terms = Terms(rng.choice(healths), 4, rng.random() < 0.35, rng.random() < 0.35)
    position = Position((), Dungeon(tuple(rng.sample(DECK, len(DECK))), len(DECK)), terms.max_health)
    path: list[tuple[Array, float, bool]] = []
    won = False
    while (ends := exits(enter(position, terms), terms)) and not (won := escaped(ends[0], terms)):
        inputs = np.array([(*dungeon_inputs(end.dungeon, terms), *hero_inputs(end, terms), 1) for end in ends], float)
        chances, strays = network.chances(inputs), rng.random() < EXPLORATION
        chosen = rng.randrange(len(ends)) if strays else int(chances.argmax())
        path.append((inputs[chosen], chances.max(), strays))
        position = ends[chosen]
    rows, target = [], float(won)
    for row, best, strayed in reversed(path):
        rows.append(np.append(row, target))
        target = best if strayed else (1 - TRACE) * best + TRACE * target
    return rows, won


def main() -> None:
    rng, generator = random.Random(44), np.random.default_rng(44)
    network, recent = Network(generator), list[Array]()
    for number in range(ROUNDS):
        # A network that never wins has nothing to learn from, so the first rounds are easy.
        healths = (20, 30, 45, 70) if number < 4 else HEALTHS
        games = [play(network, rng, healths) for _ in range(GAMES)]
        recent = [*recent, np.array([row for rows, _ in games for row in rows])]
        recent = recent[-min(1 + number // 5, ROUNDS_KEPT) :]
        samples, rate = np.concatenate(recent), 0.008 * (1.05 - number / ROUNDS)
        for update in range(UPDATES):
            batch = samples[generator.integers(len(samples), size=BATCH)]
            network.learn(batch[:, :-1], batch[:, -1], rate * (1 - update / UPDATES))
        print(f"Round {number + 1}: {sum(won for _, won in games) / GAMES:.0%} won, with exploration", flush=True)
    hidden, output, offset = network.layers
    rows = zip((*NAMES, "output"), (*hidden, output), strict=True)
    lines = [f"{name:<19} = [{','.join(f'{weight:6.2f}' for weight in row)}]\n" for name, row in rows]
    OUT.write_text(f"{HEADER}{''.join(lines)}{'offset':<19} = {offset[0]:.2f}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
