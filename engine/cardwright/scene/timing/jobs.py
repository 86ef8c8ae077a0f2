"""The job queue, which keeps frames short: long work is done in pieces, for as long as each frame has time."""

import math
import time
from collections import deque
from collections.abc import Callable

from cardwright.scene.core import Element

Job = Callable[[], object]  # does one piece, and returns True if there is more


class Jobs:
    """They run in order, and input waits until all are done. With no `deadline`, each is done as it is added."""

    def __init__(self) -> None:
        self.deadline = math.inf  # by time.perf_counter; a window sets it at the start of each frame
        self._queue: deque[tuple[Element, Job]] = deque()
        self._running = False

    def __bool__(self) -> bool:
        return bool(self._queue)

    @property
    def has_time(self) -> bool:
        return time.perf_counter() < self.deadline

    def add(self, owner: Element, job: Job) -> None:
        """It is dropped if its owner leaves the tree."""
        self._queue.append((owner, job))
        self.run()

    def run(self, at_least_one: bool = False) -> None:
        while self._queue and not self._running and (at_least_one or self.has_time):
            (owner, job), more = self._queue[0], False
            self._running = True
            try:
                if owner.entity:
                    at_least_one, more = False, job() is True
            finally:
                self._running = False
                if not more:
                    self._queue.popleft()
