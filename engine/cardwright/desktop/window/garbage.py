"""Collecting garbage between frames. Python would start in the middle of the busiest, which allocate the most."""

import gc
from typing import Self

_BACKSTOP = 200_000  # new objects in one frame, at which Python collects by itself after all
_FULL_AFTER = 30_000  # objects gained
_OVERDUE = 10 * _FULL_AFTER
_LIGHT_FRAME = 0.005


class GarbageCollection:
    def __init__(self) -> None:
        self._gained = 0
        self._has_frozen = False

    def __enter__(self) -> Self:
        self._thresholds = gc.get_threshold()
        gc.set_threshold(_BACKSTOP)
        return self

    def __exit__(self, *_: object) -> None:
        gc.set_threshold(*self._thresholds)

    def after_frame(self, seconds: float) -> None:
        """Look at what the frame made, and at older objects only if it left time for that."""
        self._gained += gc.get_count()[0]
        if self._gained > (_FULL_AFTER if seconds < _LIGHT_FRAME else _OVERDUE):
            self._gained = 0
            gc.collect()
        else:
            gc.collect(1)

    def new_screen(self) -> None:
        """Free the last screen, and exempt this one and its modules from the collections made while it shows."""
        if self._has_frozen:
            gc.unfreeze()
            gc.collect()
        gc.freeze()
        self._gained, self._has_frozen = 0, True
