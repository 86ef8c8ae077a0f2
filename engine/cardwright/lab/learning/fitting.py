"""Fitting a network to what self-play has shown."""

import re
from collections import Counter, deque
from collections.abc import Sequence
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from cardwright.bots.judging.judges import result_worth
from cardwright.bots.judging.network import SCALE, Weights
from cardwright.bots.judging.traits import ONE
from cardwright.lab.matches.measuring import bounded
from cardwright.lab.matches.selfplay import Lesson

Floats = NDArray[np.float32]
UNITS = 32
_MOST_FEATURES = 3000
_RAREST = (4, 0.01)  # a feature must have come up in so many matches, and in this share of them
_WINDOW = (12_000, 0.2, 300_000)  # the fewest positions that are kept, the share of all so far, and the most
_BATCH = 256
_REUSE = 25  # how often a position is learnt from, on average: that costs far less than playing for another
_RATE, _DECAY, _SMOOTHING = 2e-3, 0.1, 0.01
_OUTPUT = 0.25  # each unit's fixed weight in the result
_RANKS = 99
_WHOLE = ("game ", "table ", "player")  # the features that are not of one card or zone
_NOVELTY = 30  # times as far as others, may those of a mod's own state move: they start from nothing


def _trust(name: str, *, sparing: bool) -> float:
    """How far a feature may sway the network on little evidence. Sums and counts say much; one card's name, little."""
    trust = 0.15 if " name=" in name else 0.4 if "=" in name else 2
    if sparing and not name.startswith(_WHOLE):
        return trust * 0.05
    return trust * 0.4 if " top " in name or " first " in name else trust


def _stem(name: str) -> str:
    """A feature's name without its value or its step."""
    return re.split("[<>=]", name)[0]


def _moments(lessons: Sequence[Lesson], names: Sequence[str]) -> tuple[Any, Any]:
    """Each feature's mean, and its standard deviation."""
    sums: Any = np.zeros((2, len(names) + 1))
    places = {name: place for place, name in enumerate(names)}
    for lesson in lessons:
        columns = np.array([places.get(name, len(names)) for name in lesson.names], int)[lesson.columns]
        sums += [np.bincount(columns, lesson.amounts.astype(float) ** power, len(names) + 1) for power in (1, 2)]
    mean, square = sums[:, :-1] / max(sum(len(lesson.sizes) for lesson in lessons), 1)
    return mean, np.sqrt(np.maximum(square - mean * mean, 0))


class _Rows(NamedTuple):
    sizes: NDArray[np.int32]
    columns: NDArray[np.int16]
    amounts: NDArray[np.int16]
    targets: Floats


class Fitter:
    """Adam on inputs that are centred and scaled. The weights that it gives out are a running average."""

    def __init__(self, start: Weights, *, sparing: bool) -> None:
        """It is `sparing` with the general features in a game that has its own."""
        self._start, self._sparing, self._dice = start, sparing, np.random.default_rng(start.matches)
        self._columns: dict[str, int] = {}
        self._seen, self._matches, self._positions, self._updates = Counter[str](), 0, 0, 0
        self._window, self._scores = deque[_Rows](), deque[float](maxlen=2000)
        units = len(start.bias)
        self._signs = np.where(np.arange(units) < units // 2, _OUTPUT, -_OUTPUT).astype(np.float32)
        self._mean, self._scale = np.zeros(1, np.float32), np.ones(1, np.float32)  # column 0 is the bias
        # The weights, their running average, and Adam's two moments.
        self._state = np.zeros((4, 1, units), np.float32)
        self._state[:2, 0] = np.array(start.bias) / (SCALE * _OUTPUT)

    def learn(self, lessons: Sequence[Lesson], rate: float = 1) -> None:
        self.note_scores(lessons)
        self._admit(lessons)
        fresh = [self._rows(lesson) for lesson in lessons]
        self._window += fresh
        self._positions += sum(len(rows.sizes) for rows in fresh)
        kept = min(max(_WINDOW[0], _WINDOW[1] * self._positions), _WINDOW[2])
        while sum(len(rows.sizes) for rows in self._window) > kept and len(self._window) > len(fresh):
            self._window.popleft()
        sizes, columns, amounts, targets = (np.concatenate(part) for part in zip(*self._window, strict=True))
        starts = np.cumsum(sizes, dtype=np.int64) - sizes
        for _ in range(-(-_REUSE * sum(len(rows.sizes) for rows in fresh) // _BATCH)):
            # Of two draws the later is taken, since the newer targets are the better.
            chosen = self._dice.integers(len(sizes), size=(2, _BATCH)).max(axis=0)
            lengths = sizes[chosen]
            taken = np.repeat(starts[chosen] - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())
            inputs = np.zeros((_BATCH, len(self._mean)), np.float32)
            inputs.reshape(-1)[np.repeat(np.arange(_BATCH) * len(self._mean), lengths) + columns[taken]] = amounts[
                taken
            ]
            self._descend(inputs, targets[chosen], rate * _RATE)

    def weights(self) -> Weights:
        rows = self._state[1] * self._scale[:, None]
        rows[0] = (rows[0] - self._mean @ rows) / ONE
        whole = np.rint(rows * (SCALE * _OUTPUT * ONE)).clip(-(2**15), 2**15 - 1).astype(int).tolist()
        features = self._start.features | {name: tuple(whole[column]) for name, column in self._columns.items()}
        return replace(
            self._start, bias=tuple(whole[0]), features=features, matches=self._start.matches + self._matches
        )

    def _descend(self, inputs: Floats, targets: Floats, rate: float) -> None:
        weights, average, first, second = self._state
        scaled = weights * self._scale[:, None]
        hidden = inputs @ scaled + (weights[0] - self._mean @ scaled)
        level = np.maximum(hidden, 0) @ self._signs
        errors = 0.5 + 0.5 * level / np.sqrt(4 + level * level) - targets
        back = (hidden > 0) * np.outer(errors / _BATCH, self._signs)
        sums = back.sum(axis=0)
        slope = (inputs.T @ back - np.outer(self._mean, sums)) * self._scale[:, None]
        slope[0] = sums
        self._updates += 1
        first += 0.1 * (slope - first)
        second += max(0.002, 1 / self._updates) * (slope * slope - second)
        spread = np.sqrt(second)
        spread += 0.3 * spread.mean() + 1e-12  # or a rare feature would swing as far as a common one
        weights -= rate * (first / spread + _DECAY * weights)
        average += max(_SMOOTHING, 0 if self._start.matches else 2 / (self._updates + 1)) * (weights - average)

    def note_scores(self, lessons: Sequence[Lesson]) -> None:
        self._scores += (bounded(score) for lesson in lessons for _, score in lesson.results)
        ranked = sorted(self._scores)
        sample = (ranked[len(ranked) * (rank + 1) // (_RANKS + 1)] for rank in range(_RANKS * bool(ranked)))
        divisors = dict(self._start.divisors)
        for name, divisor in (pair for lesson in lessons for pair in lesson.divisors.items()):
            divisors[name] = min(own := divisor / self._start.units.get(name, 1), divisors.get(name, own))
        self._start = replace(self._start, scores=tuple(sample), divisors=divisors, is_guided=lessons[0].is_tableau)

    def _admit(self, lessons: Sequence[Lesson]) -> None:
        """Give a column to each feature that has become common enough, without changing what the network says."""
        for lesson in lessons:
            self._seen.update(dict(zip(lesson.names, lesson.seen_in.tolist(), strict=True)))
            self._matches += lesson.matches
        least, known = max(_RAREST[0], _RAREST[1] * self._matches), self._start.features
        wanted = [name for name, count in self._seen.items() if count >= (1 if name in known else least)]
        wanted = sorted((name for name in wanted if name not in self._columns), key=lambda n: (-self._seen[n], n))
        # One that never varies, such as an option, teaches nothing. Its column would only make alike rules drift apart.
        always = [name for name in wanted if name not in known and self._seen[name] == self._matches]
        constant = set(compress(always, _moments(lessons, always)[1] == 0))
        if not (new := [name for name in wanted if name not in constant][: _MOST_FEATURES - len(self._columns)]):
            return
        mean, spread = _moments(lessons, new)
        scale = 1 / np.maximum(2 * spread, ONE)
        scale *= [_trust(name, sparing=self._sparing) for name in new]
        if self._start.matches:
            stems = set(map(_stem, known))
            scale *= [_NOVELTY if name.startswith(_WHOLE) and _stem(name) not in stems else 1 for name in new]
        rows = np.zeros((4, len(new), len(self._signs)), np.float32)
        if not self._start.matches and not self._columns:
            rows[:2] = self._dice.normal(0, 0.5 / np.sqrt(len(new)), rows.shape[1:])
        for place, name in enumerate(new):
            self._columns[name] = len(self._columns) + 1
            if name in known:
                rows[:2, place] = raw = np.array(known[name]) / (SCALE * _OUTPUT * ONE * scale[place])
                self._state[:2, 0] += mean[place] * scale[place] * raw
        self._state = np.concatenate([self._state, rows], axis=1)
        self._mean = np.concatenate([self._mean, mean.astype(np.float32)])
        self._scale = np.concatenate([self._scale, scale.astype(np.float32)])

    def _rows(self, lesson: Lesson) -> _Rows:
        columns = np.array([self._columns.get(name, 0) for name in lesson.names], np.int16)[lesson.columns]
        worths = np.array([result_worth(self._start, *result) for result in lesson.results], np.float32)
        kept = columns > 0
        sizes = np.bincount(np.repeat(np.arange(len(lesson.sizes)), lesson.sizes)[kept], minlength=len(lesson.sizes))
        targets = np.nan_to_num(lesson.settled + lesson.share * worths[lesson.ending])
        return _Rows(sizes.astype(np.int32), columns[kept], lesson.amounts[kept], targets)
