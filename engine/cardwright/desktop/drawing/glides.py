"""The transforms of all gliding figures, worked out together."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from cardwright.scene.drawing.figures import Glide
from cardwright.scene.timing.tween import EASINGS

SLOTS_A_LINE = 256  # as the vertex shader reads them
_SAMPLES = 512
_EASINGS = {name: number * (_SAMPLES + 1) for number, name in enumerate(EASINGS)}  # where each starts in the table
_COURSE_OF = np.array([0, 0, 1, 1, 2, 3])  # position and scale have two numbers each, rotation and opacity one
_UPRIGHT = np.array([[1], [0], [0], [1]], dtype=np.float32)
_AT_REST = (1, 0, 0, 1, 0, 0, 0, 0, 1, 1, 1, 1)


@cache
def _curves() -> NDArray[np.float32]:
    """Every easing's samples, and the rise from each to the next, so that all easings are applied in one step."""
    samples = np.array([ease(step / _SAMPLES) for ease in EASINGS.values() for step in range(_SAMPLES + 1)])
    return np.array((samples, np.diff(samples, append=0)), dtype=np.float32)


class Glides:
    """Each glide has a slot. Slot 0 is for all that is at rest."""

    def __init__(self) -> None:
        self._table = np.zeros((34, 16), dtype=np.float32)
        self._timing = np.zeros((8, 16))  # clocks run for hours, and need more digits
        self._used = 1
        self._free: list[int] = []

    def __len__(self) -> int:
        return self._used - 1 - len(self._free)

    def take(self) -> int:
        if self._free:
            return self._free.pop()
        if self._used == self._table.shape[1]:
            self._table = np.hstack([self._table, np.zeros_like(self._table)])
            self._timing = np.hstack([self._timing, np.zeros_like(self._timing)])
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
            1 / position.seconds, 1 / scale.seconds, 1 / rotation.seconds, 1 / opacity.seconds,
            _EASINGS[position.ease], _EASINGS[scale.ease], _EASINGS[rotation.ease], _EASINGS[opacity.ease],
        )  # fmt: skip
        self._timing[:, slot] = (
            position.begins, scale.begins, rotation.begins, opacity.begins,
            position.paced, scale.paced, rotation.paced, opacity.paced,
        )  # fmt: skip

    def at(self, clocks: tuple[float, float], scale: float) -> NDArray[np.float32]:
        """For each slot: a transform in pixels, whether it is upright and unscaled, a gap, and a premultiplied tint."""
        result = np.zeros((self._used + -self._used % SLOTS_A_LINE, 12), dtype=np.float32)
        result[0] = _AT_REST
        if self._used == 1:
            return result
        table, timing, curves = self._table[:, 1 : self._used], self._timing[:, 1 : self._used], _curves()
        share = ((clocks[0] - timing[0:4]) + timing[4:8] * (clocks[1] - clocks[0])).astype(np.float32) * table[26:30]
        place = np.minimum(np.maximum(share, 0), 1) * _SAMPLES
        whole = np.floor(place)
        sample = (whole + table[30:34]).astype(np.intp)
        eased = curves[0].take(sample) + curves[1].take(sample) * (place - whole)
        first, last = table[14:20], table[20:26]
        now = first + (last - first) * eased.take(_COURSE_OF, axis=0)

        # Each of these is an x and a y: the figure's axes and corner in its parent, and then in the window.
        angle = now[4] * (math.pi / 180)
        cos, sin = np.cos(angle), np.sin(angle)
        across, down = np.array((cos, sin)) * now[2], np.array((-sin, cos)) * now[3]
        corner = table[6:8] + now[0:2] + table[8:10] - across * table[8] - down * table[9]
        own = np.array((across, down, corner))
        placed = own[:, :1] * table[0:2] + own[:, 1:] * table[2:4]
        placed[2] = (placed[2] + table[4:6]) * scale

        out = result[1 : self._used].T
        out[0:6] = placed = placed.reshape(6, -1)
        out[6] = (placed[:4] == _UPRIGHT).all(axis=0)
        out[11] = alpha = table[13] * np.minimum(np.maximum(now[5], 0), 1)
        out[8:11] = table[10:13] * alpha
        return result
