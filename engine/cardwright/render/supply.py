"""Getting pictures into the atlas without holding up a frame."""

import math
import time
from collections.abc import Callable, Collection, Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait

from PIL import Image

from cardwright.render.atlas import Atlas, Key, Region

_GRACE = 0.006  # seconds past the deadline in which pictures are still made and stored, though not waited for


class Supply:
    """Text and boxes are made on the spot, while the frame has time. Images and card faces come from a thread."""

    def __init__(self, atlas: Atlas) -> None:
        self.missed: set[Key] = set()  # asked for in vain; its reader empties it
        self.delivered = False  # the thread has made a picture; its reader resets this
        self._atlas = atlas
        self._thread = ThreadPoolExecutor(1, "pictures")
        self._orders: dict[tuple[Hashable, tuple[int, int]], Future[Image.Image]] = {}
        self._fresh: list[Future[Image.Image]] = []
        self._deadline = math.inf
        self._made = False  # every frame makes at least one, however slow
        self._scenery = math.inf
        self._awaited: Future[Image.Image] | None = None

    def begin_frame(self, patience: float, scenery: float = math.inf) -> None:
        """A frame that orders a picture of over `scenery` pixels is not shown without it, so it makes no others."""
        self._deadline, self._fresh, self._made = time.perf_counter() + patience, [], False
        self._scenery, self._awaited = math.inf if math.isinf(patience) else scenery, None

    def make(self, key: Key, make: Callable[[], tuple[Image.Image, tuple[int, int]]]) -> Region | None:
        if region := self._atlas.find(key):
            return region
        if self._in_vain or (self._made and time.perf_counter() > self._deadline + _GRACE):
            self.missed.add(key)
            return None
        self._made = True
        return self._atlas.store(key, *make())

    def order(self, key: tuple[Hashable, tuple[int, int]], make: Callable[[], Image.Image]) -> Region | None:
        """Until it arrives, the same picture at another size stands in, if there is one."""
        if region := self._atlas.find(key):
            return region
        if key not in self._orders:
            self._orders[key] = self._thread.submit(make)
            self._fresh.append(self._orders[key])
            if math.prod(key[1]) > self._scenery:
                self._awaited = self._orders[key]
        self.missed.add(key)
        return self._atlas.find_any_size(key[0])

    def collect(self, wanted: Collection[Key]) -> None:
        """Cancel what is no longer wanted, and store what has arrived. New orders get the rest of the frame's time."""
        for key in [key for key in self._orders if key not in wanted]:
            self._orders.pop(key).cancel()
        if math.isinf(self._deadline):
            wait(self._orders.values())
        elif self._fresh and not self._in_vain:
            wait(self._fresh, max(0, self._deadline - time.perf_counter()))
        for number, key in enumerate([key for key, order in self._orders.items() if order.done()]):
            if number and time.perf_counter() > self._deadline + _GRACE:
                break
            self._atlas.store(key, self._orders.pop(key).result(), (0, 0))
            self.delivered = True

    @property
    def largest_order(self) -> int:
        """In pixels."""
        return max((width * height for _, (width, height) in self._orders), default=0)

    @property
    def _in_vain(self) -> bool:
        return self._awaited is not None and not self._awaited.done()

    def is_coming(self, key: Key) -> bool:
        return key in self._orders

    def cancel(self) -> None:
        self.collect(())

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
