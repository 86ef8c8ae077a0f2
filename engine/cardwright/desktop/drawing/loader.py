"""Getting pictures into the atlas."""

import math
import time
from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor, wait

from PIL import Image

from cardwright.desktop.drawing.atlas import Atlas, Key, Region

_OVERRUN = 0.012  # seconds past its deadline, after which a frame leaves all pictures to the next


class Loader:
    """Text and boxes are made on the spot. Images and card faces come from a thread."""

    def __init__(self, atlas: Atlas) -> None:
        self.missed: dict[Key, bool] = {}  # asked for in vain, and whether that left a gap; its reader empties it
        self.delivered = False  # the thread has made a picture; its reader resets this
        self._atlas = atlas
        self._thread = ThreadPoolExecutor(1, "pictures")
        self._orders: dict[Key, Future[Image.Image]] = {}

    def make(self, key: Key, make: Callable[[], tuple[Image.Image, tuple[int, int]]]) -> Region:
        return self._atlas.find(key) or self._atlas.store(key, *make())

    def order(self, key: Key, make: Callable[[], Image.Image]) -> Region | None:
        """Until it arrives, the same picture at another size stands in, if there is one."""
        if region := self._atlas.find(key):
            return region
        if key not in self._orders:
            self._orders[key] = self._thread.submit(make)
        stand_in = self._atlas.find_any_size(key[0])
        self.missed[key] = stand_in is None
        return stand_in

    def collect(
        self, wanted: Collection[Key], needed: Collection[Key], patience: float, deadline: float = math.inf
    ) -> None:
        """Cancel what is no longer wanted, wait for what is needed, and store that and whatever there is time for."""
        for key, order in list(self._orders.items()):
            # What can wait is ordered again, and so goes to the back of the queue.
            if key not in wanted or (needed and key not in needed and order.cancel()):
                self._orders.pop(key).cancel()
        if time.perf_counter() > deadline + _OVERRUN:
            return
        wait([self._orders[key] for key in needed if key in self._orders], None if math.isinf(patience) else patience)
        for number, key in enumerate([key for key, order in self._orders.items() if order.done()]):
            if key in needed or not number or time.perf_counter() < deadline:
                self._atlas.store(key, self._orders.pop(key).result(), (0, 0))
                self.delivered = True

    def is_coming(self, key: Key) -> bool:
        return key in self._orders

    def cancel(self) -> None:
        self.collect((), (), 0)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
