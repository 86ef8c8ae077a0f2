"""Handing deals out to workers, and taking their outcomes back in order."""

import os
import queue
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Any, Protocol

from cardwright.errors import CardwrightError
from cardwright.lab.matches.outcome import Deal
from cardwright.lab.workers.supervisor import Supervisor
from cardwright.lab.workers.worker import Briefing, Practice

_POLL = 0.1
_LARGEST_CHUNK = 500
_BUSY_CHUNKS = 2  # for each worker
_HELD_CHUNKS = 32  # for each worker: finished, but waiting behind a slow one
_ROUND = (10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000, sys.maxsize)

Chunk = Future[list[Deal]]


class Crew(Protocol):
    chunk_seconds: float

    def size(self) -> int:
        """How many can play at once. Raises `CardwrightError` when the batch can't go on."""

    def submit(self, work: range | Practice) -> Future[Any]:
        """Some deals, which come back as a list; or a round of practice, which comes back as a lesson."""

    def close(self) -> None: ...


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class LocalCrew:
    chunk_seconds = 0.2

    def __init__(self, briefing: Briefing, jobs: int) -> None:
        self._supervisors = [Supervisor(briefing) for _ in range(jobs)]
        self._idle = queue.SimpleQueue[Supervisor]()
        for supervisor in self._supervisors:
            self._idle.put(supervisor)
        self._threads = ThreadPoolExecutor(len(self._supervisors))

    def size(self) -> int:
        return len(self._supervisors)

    def submit(self, work: range | Practice) -> Future[Any]:
        return self._threads.submit(self._do, work)

    def close(self) -> None:
        for supervisor in self._supervisors:
            supervisor.close()
        self._threads.shutdown(cancel_futures=True)

    def _do(self, work: range | Practice) -> Any:
        supervisor = self._idle.get()
        try:
            return supervisor.do(work)
        finally:
            self._idle.put(supervisor)


class Batch:
    """Deals come out in order of number, so that no sum depends on who played what."""

    def __init__(self, crew: Crew, games: int, go_on: Callable[[], bool], within: float | None = None) -> None:
        """`go_on` is asked several times a second. After a no, or a failure, the deals already played still come.

        `games` falls to a round number that can be played `within` so many seconds.
        """
        self.seconds, self.games = 0.0, games
        self._crew, self._go_on, self._within = crew, go_on, within
        self._chunks = deque[Chunk]()
        self._issued = self._timed = 0
        self._spent = 0.0

    def deals(self) -> Iterator[Deal]:
        self._start_workers()
        began, failure = time.perf_counter(), None
        try:
            while (self._chunks or self._issued < self.games) and self._go_on():
                wait(self._top_up(), _POLL, FIRST_COMPLETED)
                self.seconds = time.perf_counter() - began
                while self._chunks and self._chunks[0].done():
                    yield from self._timing(self._chunks.popleft().result())
        except CardwrightError as error:
            failure = error
        for chunk in self._chunks:
            if chunk.done() and not chunk.exception():
                yield from chunk.result()
        if failure:
            raise failure

    def _start_workers(self) -> None:
        starting = {self._crew.submit(range(0)) for _ in range(min(self._crew.size(), self.games))}
        while starting and self._go_on():
            self._crew.size()
            started, starting = wait(starting, _POLL, FIRST_COMPLETED)
            for chunk in started:
                chunk.result()

    def _top_up(self) -> list[Chunk]:
        size, busy = max(self._crew.size(), 1), [chunk for chunk in self._chunks if not chunk.done()]
        while self._issued < self.games and len(busy) < _BUSY_CHUNKS * size:
            if len(self._chunks) >= _HELD_CHUNKS * size:
                break
            fitting = self._crew.chunk_seconds * self._timed / self._spent if self._spent else 1
            share = (self.games - self._issued) / (_BUSY_CHUNKS * size)  # so that all finish together
            count = max(1, int(min(fitting, share, 2 * self._timed, _LARGEST_CHUNK)))
            busy.append(self._crew.submit(range(self._issued, self._issued + count)))
            self._chunks.append(busy[-1])
            self._issued += count
        return [] if self._chunks and self._chunks[0].done() else busy

    def _timing(self, deals: list[Deal]) -> list[Deal]:
        self._timed += len(deals)
        self._spent += sum(outcome.seconds for deal in deals for outcome in deal)
        if self._within and self.seconds > self._within / 5:
            fitting = self._within * max(self._crew.size(), 1) * self._timed / max(self._spent, 1e-9)
            most = max((count for count in _ROUND if count <= fitting), default=0)
            self.games = min(self.games, next(count for count in _ROUND if count >= max(most, self._issued)))
            self._within = None
        return deals
