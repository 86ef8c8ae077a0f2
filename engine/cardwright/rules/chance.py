"""Seeded chance that gives the same numbers on every machine and Python version."""

import itertools
import struct
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from hashlib import shake_128
from random import Random
from typing import TypeVar

T = TypeVar("T")


@lru_cache(maxsize=256)
def _unpacker(amount: int) -> Callable[[bytes], tuple[int, ...]]:
    return struct.Struct(f"<{amount}Q").unpack


class Chance:
    """A stream of rolls. Each call hashes the stream's key with its next count, so a count is its whole state."""

    def __init__(self, key: object, count: Callable[[], int] | None = None) -> None:
        self._key = key
        self._count = count or itertools.count().__next__

    def _words(self, amount: int) -> tuple[int, ...]:
        return _unpacker(amount)(shake_128(f"{self._key}/{self._count()}".encode()).digest(8 * amount))

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        if not 0 <= high - low < 2**53:
            raise ValueError(f"Can't roll between {low} and {high}.")
        word = int.from_bytes(shake_128(f"{self._key}/{self._count()}".encode()).digest(8), "little")
        return low + word % (high - low + 1)

    def choice(self, items: Sequence[T]) -> T:
        """One of the items, at random."""
        if not items:
            raise ValueError("Can't choose from nothing.")
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """A new list of the items, in a random order."""
        order = list(items)
        words = self._words(size := len(order))
        for last in range(size - 1, 0, -1):
            other = words[last] % (last + 1)
            order[last], order[other] = order[other], order[last]
        return order

    def seed(self) -> int:
        """A large random number, from which to start another `Chance`."""
        return self._words(1)[0] % (2**52 + 1)

    def quick(self) -> "Chance":
        """A stream that starts from this one and rolls several times as fast, for bots and re-deals."""
        return QuickChance(self.seed())


class QuickChance(Chance):
    """`random` is the one method of `Random` that no Python version may change."""

    def __init__(self, seed: int) -> None:
        self.roll = Random(seed).random

    def between(self, low: int, high: int) -> int:
        return low + int(self.roll() * (high - low + 1))

    def shuffled(self, items: Iterable[T]) -> list[T]:
        roll = self.roll
        return sorted(items, key=lambda _: roll())

    def seed(self) -> int:
        return int(self.roll() * 2**52)
