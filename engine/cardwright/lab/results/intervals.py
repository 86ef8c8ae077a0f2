"""Estimates with their 95% intervals, kept in constant memory."""

import math
from collections import Counter
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)
_MOST_VALUES = 1000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0


def proportion(hits: int, trials: int) -> Estimate:
    """Wilson's score interval."""
    if not trials:
        return Estimate(0.0, 0.0, 1.0)
    centre = (hits + _Z**2 / 2) / (trials + _Z**2)
    reach = _Z * math.sqrt(hits * (trials - hits) / trials + _Z**2 / 4) / (trials + _Z**2)
    return Estimate(hits / trials, centre - reach if hits else 0.0, centre + reach if hits < trials else 1.0)


def paired_proportions(gained: int, lost: int, pairs: int) -> Estimate:
    """The change in a rate, from the pairs that changed each way: Bonett and Price's adjusted Wald interval."""
    up, down = (gained + 1) / (pairs + 2), (lost + 1) / (pairs + 2)
    reach = _Z * math.sqrt((up + down - (up - down) ** 2) / (pairs + 2))
    return Estimate((gained - lost) / max(pairs, 1), max(up - down - reach, -1.0), min(up - down + reach, 1.0))


def apart(hits: int, trials: int, other_hits: int, other_trials: int) -> Estimate | None:
    """The difference between two rates, by Newcombe's interval; None unless both have been tried."""
    if not (trials and other_trials):
        return None
    one, other = proportion(hits, trials), proportion(other_hits, other_trials)
    below = math.hypot(one.value - one.low, other.high - other.value)
    above = math.hypot(one.high - one.value, other.value - other.low)
    return Estimate(gap := one.value - other.value, gap - below, gap + above)


def student(level: float, freedom: int) -> float:
    """The quantile of Student's t: exact for 1 and 2 degrees of freedom, and by Fisher's expansion beyond."""
    if freedom == 1:
        return math.tan(math.pi * (level - 0.5))
    if freedom == 2:
        return (2 * level - 1) / math.sqrt(2 * level * (1 - level))
    z = NormalDist().inv_cdf(level)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return float(sum(term / freedom**power for power, term in enumerate(terms)))


@dataclass(slots=True)
class Mean:
    count: int = 0
    total: float = 0
    _squares: float = 0  # about the mean, by Welford's method

    @property
    def value(self) -> float | None:
        return self.total / self.count if self.count else None

    def add(self, value: float) -> None:
        before = self.total / self.count if self.count else value
        self.count += 1
        self.total += value
        self._squares += (value - before) * (value - self.total / self.count)

    def estimate(self, looks: int = 1) -> Estimate | None:
        """Student's interval, or None from fewer than two values. The best of several `looks` needs a wider one."""
        if self.count < 2:
            return None
        mean, error = self.total / self.count, math.sqrt(max(self._squares, 0) / (self.count - 1) / self.count)
        reach = student(1 - 0.025 / looks, self.count - 1) * error
        return Estimate(mean, mean - reach, mean + reach)


class Spread:
    """A distribution: exact up to a thousand different values, and rounded ever more coarsely beyond."""

    def __init__(self) -> None:
        self.counts = Counter[float]()
        self.mean = Mean()
        self.least, self.most = math.inf, -math.inf
        self._grain = 0.0

    def add(self, value: float) -> None:
        self.mean.add(value)
        if value < self.least:
            self.least = value
        if value > self.most:
            self.most = value
        self.counts[self._rounded(value) if self._grain else value] += 1
        if len(self.counts) > _MOST_VALUES:
            self._grain = max(2 * self._grain, 2.0 ** math.ceil(math.log2(2 * (self.most - self.least) / _MOST_VALUES)))
            fine, self.counts = self.counts, Counter()
            for old, count in fine.items():
                self.counts[self._rounded(old)] += count

    def quantile(self, share: float) -> float | None:
        seen = 0
        for value, count in sorted(self.counts.items()):
            if (seen := seen + count) >= share * self.mean.count:
                return value
        return None

    def _rounded(self, value: float) -> float:
        return max(value // self._grain * self._grain, self.least)
