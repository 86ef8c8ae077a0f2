"""A tree's tweens. One that only waits or glides sleeps until its next step, and costs nothing meanwhile."""

import heapq
import itertools
import math
from typing import Protocol

from cardwright.scene.core import Element

_LONGEST_CHAIN = 1000


class Scheduled(Protocol):
    node: Element
    paced: bool

    def catch_up(self) -> float: ...
    def finish(self) -> None: ...
    def stop(self) -> None: ...


class Schedule:
    def __init__(self) -> None:
        self.clocks = (0.0, 0.0)  # unpaced and paced
        self.live: dict[Scheduled, int] = {}  # with the order in which they were made
        self._serials = itertools.count()
        self._awake: set[Scheduled] = set()
        self._asleep: tuple[list[tuple[float, int]], ...] = ([], [])  # for each clock, a heap of times and serials
        self._by_serial: dict[int, Scheduled] = {}

    def add(self, tween: Scheduled) -> None:
        serial = self.live[tween] = next(self._serials)
        self._by_serial[serial] = tween
        self._awake.add(tween)
        tween.node.tween_state.tweens.append(tween)

    def remove(self, tween: Scheduled) -> None:
        if tween not in self.live:
            return
        del self._by_serial[self.live.pop(tween)]
        self._awake.discard(tween)
        node = tween.node
        node.tween_state.tweens.remove(tween)
        if node.paint_state.figure.glide and not node.tween_state.tweens:
            node.invalidate("motion")
        if not self.live:
            self._asleep = ([], [])

    def wake(self, tween: Scheduled) -> None:
        if tween in self.live:
            self._awake.add(tween)

    def tick(self, seconds: float, speed: float) -> None:
        self.clocks = (self.clocks[0] + seconds, self.clocks[1] + (0 if math.isinf(speed) else seconds * speed))

    def play(self, *, instant: bool) -> None:
        for now, heap in zip(self.clocks, self._asleep, strict=True):
            while heap and heap[0][0] <= now:
                if tween := self._by_serial.get(heapq.heappop(heap)[1]):
                    self._awake.add(tween)
        # At instant speed, tweens that start others run on within the frame.
        for _ in range(_LONGEST_CHAIN if instant else 0):
            if not (paced := [tween for tween in self.live if tween.paced]):
                break
            for tween in paced:
                if tween.node.entity:
                    tween.finish()
                else:
                    tween.stop()
        for tween in sorted(self._awake, key=self.live.__getitem__):
            if not (instant and tween.paced):
                self._step(tween)

    def _step(self, tween: Scheduled) -> None:
        if not tween.node.entity:
            tween.stop()
            return
        self._awake.discard(tween)
        try:
            due = tween.catch_up()
        except BaseException:
            tween.stop()  # or it would neither wake nor end
            raise
        if due <= self.clocks[tween.paced]:
            self.wake(tween)
        elif tween in self.live:
            heapq.heappush(self._asleep[tween.paced], (due, self.live[tween]))
