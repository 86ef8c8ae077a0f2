"""The transforms of all gliding figures, worked out together."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from cardwright.scene.figures import Glide
from cardwright.scene.tween import EASINGS

SLOTS_A_LINE = 256  # as the vertex shader reads them
_SAMPLES = 1024
_EASINGS = {name: number * (_SAMPLES + 2) for number, name in enumerate(EASINGS)}  # where each starts in the table
_COURSE_OF = [0, 0, 1, 1, 2, 3]  # position and scale have two numbers each, rotation and opacity one
_FIELDS = 42
_AT_REST = (1, 0, 0, 1, 0, 0, 0, 0, 1, 1, 1, 1)


@cache
def _curves() -> NDArray[np.float64]:
    """Every easing, sampled, so that figures with different ones are still eased in one step."""
    shares = [*np.linspace(0, 1, _SAMPLES + 1).tolist(), 1]
    return np.array([ease(share) for ease in EASINGS.values() for share in shares])


class Glides:
    """Each glide has a slot. Slot 0 is for all that is at rest."""

    def __init__(self) -> None:
        self._table = np.zeros((_FIELDS, 16))
        self._used = 1
        self._free: list[int] = []

    def __len__(self) -> int:
        return self._used - 1 - len(self._free)

    def take(self) -> int:
        if self._free:
            return self._free.pop()
        if self._used == self._table.shape[1]:
            self._table = np.hstack([self._table, np.zeros_like(self._table)])
        self._used += 1
        return self._used - 1

    def release(self, slot: int) -> None:
        self._free.append(slot)
        if not len(self):
            self._used, self._free = 1, []

    def steer(self, slot: int, glide: Glide) -> None:
        outer, origin, pivot, tint, position, scale, rotation, opacity = glide
        self._table[:, slot] = (
            *outer, *origin, *pivot, *tint,
            *position.first, *scale.first, rotation.first, opacity.first,
            *position.last, *scale.last, rotation.last, opacity.last,
            position.paced, scale.paced, rotation.paced, opacity.paced,
            position.begins, scale.begins, rotation.begins, opacity.begins,
            1 / position.seconds, 1 / scale.seconds, 1 / rotation.seconds, 1 / opacity.seconds,
            _EASINGS[position.ease], _EASINGS[scale.ease], _EASINGS[rotation.ease], _EASINGS[opacity.ease],
        )  # fmt: skip

    def at(self, clocks: tuple[float, float], scale: float) -> NDArray[np.float32]:
        """For each slot: a transform in pixels, whether it is upright and unscaled, a gap, and a premultiplied tint."""
        result = np.zeros((self._used + -self._used % SLOTS_A_LINE, 12), dtype=np.float32)
        result[0] = _AT_REST
        if self._used == 1:
            return result
        table, out = self._table[:, 1 : self._used], result[1 : self._used].T
        first, last = table[14:20], table[20:26]
        paced, begins, rate, curve = table[26:30], table[30:34], table[34:38], table[38:42]
        place = np.clip((clocks[0] + paced * (clocks[1] - clocks[0]) - begins) * rate, 0, 1) * _SAMPLES + curve
        sample = place.astype(np.intp)
        below = _curves()[sample]
        eased = below + (_curves()[sample + 1] - below) * (place - sample)
        x, y, wide, tall, degrees, opacity = first + (last - first) * eased[_COURSE_OF]

        angle = np.radians(degrees % 360).astype(np.float32)
        cos, sin, pivot = np.cos(angle), np.sin(angle), table[8:10]
        a, b, c, d = cos * wide, sin * wide, -sin * tall, cos * tall
        e = table[6] + x + (1 - a) * pivot[0] - c * pivot[1]
        f = table[7] + y - b * pivot[0] + (1 - d) * pivot[1]
        across, down, shift = table[0:2], table[2:4], table[4:6]
        out[0:2], out[2:4] = across * a + down * b, across * c + down * d
        out[4:6] = (across * e + down * f + shift) * scale
        out[6] = (out[0] == 1) & (out[1] == 0) & (out[2] == 0) & (out[3] == 1)
        out[11] = alpha = table[13] * np.clip(opacity, 0, 1)
        out[8:11] = table[10:13] * alpha
        return result
