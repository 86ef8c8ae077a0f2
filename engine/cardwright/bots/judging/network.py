"""A learnt judgement's weights, as a file and as the integers that a bot adds up.

Every sum is of integers, and only a square root follows, so each machine gets the same value to the last bit.
"""

import math
from collections.abc import Iterable
from struct import Struct as Layout
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from cardwright.bots.judging.reader import HASH_BITS
from cardwright.bots.judging.traits import ONE, Trait, features_of
from cardwright.errors import BadFile

FORMAT = 1
STEPS = 400  # that an expert may try for each line, unless its weights say otherwise
SCALE = 512  # a weight of 1, in a file
SCORE_SHARE = 0.2  # of a result's worth; the rest is for winning

Weight = Annotated[int, Meta(ge=-(2**15), lt=2**15)]
_LANE = 64
MOST_BYTES = 32 * 1024 * 1024


class Weights(Struct, frozen=True, forbid_unknown_fields=True):
    """One hidden layer of rectified units, of which the first half count for the seat and the rest against it."""

    format: int
    bias: Annotated[tuple[Weight, ...], Meta(min_length=2, max_length=256)]
    features: dict[str, tuple[Weight, ...]]
    steps: Annotated[int, Meta(ge=0, le=100_000)] = STEPS
    is_guided: bool = False  # by the progress of a tableau
    scores: tuple[float, ...] = ()  # a sample of self-play's, in order
    divisors: dict[str, float] = {}  # the greatest that each number had there, in its unit
    units: dict[str, Annotated[float, Meta(gt=0)]] = {}  # what these numbers are divided by
    game: str = ""  # this and the rest are what it was trained on
    mods: tuple[str, ...] = ()
    options: tuple[dict[str, str], ...] = ()  # where they differed from the defaults
    rules: str = ""  # a mark of the user's own plugins
    matches: int = 0

    def to_bytes(self) -> bytes:
        """A line for each feature, so that the file can be read and compared."""
        head = msgspec.json.encode(msgspec.structs.replace(self, features={}))
        lines = b",\n".join(msgspec.json.encode({name: row})[1:-1] for name, row in sorted(self.features.items()))
        return head.replace(b'"features":{}', b'"features":{\n' + lines + b"\n}", 1) + b"\n"

    @classmethod
    def from_bytes(cls, data: bytes, where: object) -> "Weights":
        fix = "Delete it, or make it again with `cardwright train`."
        if len(data) > MOST_BYTES:
            raise BadFile(f"{where} is over {MOST_BYTES >> 20} MB, which no expert's weights are. {fix}")
        try:
            if msgspec.json.decode(data, type=_Versioned).format > FORMAT:
                raise BadFile(f"{where} was made by a newer Cardwright. Update this one.")
            weights = msgspec.json.decode(data, type=cls)
        except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
            raise BadFile(f"{where} holds no expert's weights: {error}. {fix}") from None
        for name, row in weights.features.items():
            if len(row) != len(weights.bias):
                raise BadFile(f"{where}: '{name[:60]}' has {len(row)} weights, not {len(weights.bias)}. {fix}")
        return weights


class _Versioned(Struct):
    format: int


class Network:
    def __init__(self, weights: Weights) -> None:
        self.weights, count = weights, len(weights.bias)
        self._layout, self._packed = Layout(f"<{count}q"), dict[str, int]()
        self._signs = sum(1 << (_LANE * lane + _LANE - 1) for lane in range(count))
        self._start = self._signs + ONE * self._pack(weights.bias)  # so that no lane borrows from the next
        self._half = _LANE * (count // 2)

    def encode(self, place: str, traits: Iterable[Trait]) -> int:
        total, packed, rows = 0, self._packed, self.weights.features
        for name, amount in features_of(place, traits, self.weights.units):
            if name in rows:
                total += amount * (packed.get(name) or packed.setdefault(name, self._pack(rows[name])))
        return total

    def worth(self, total: int) -> float:
        """From 0 to 1, for a reader's total."""
        lanes = (total >> HASH_BITS) + self._start
        above = lanes & self._signs
        lanes &= above - (above >> (_LANE - 1))  # each lane that is below 0 becomes 0
        against = lanes >> self._half
        # The remainder of a division by a full lane is the sum of the lanes.
        level = lanes % (2**_LANE - 1) - 2 * (against % (2**_LANE - 1))
        return squashed(level / (SCALE * ONE))

    def _pack(self, row: tuple[int, ...]) -> int:
        return (int.from_bytes(self._layout.pack(*row), "little") ^ self._signs) - self._signs


def squashed(level: float) -> float:
    """An S from 0 to 1. The usual one needs `exp`, whose last bit differs between machines."""
    return 0.5 + 0.5 * level / math.sqrt(4 + level * level)
