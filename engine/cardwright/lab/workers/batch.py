"""Handing deals out to workers, and taking their outcomes back in order."""

import os
import queue
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Protocol

from cardwright.errors import CardwrightError
from cardwright.lab.matches.outcome import Deal
from cardwright.lab.workers.supervisor import Supervisor
from cardwright.lab.workers.worker import Briefing

_POLL = 0.1
_LARGEST_CHUNK = 500
_BUSY_CHUNKS = 2  # for each worker
_HELD_CHUNKS = 32  # for each worker: finished, but waiting behind a slow one

Chunk = Future[list[Deal]]


class Crew(Protocol):
    chunk_seconds: float

    def size(self) -> int:
        """How many can play at once. Raises `CardwrightError` when the batch can't go on."""

    def submit(self, numbers: range) -> Chunk: ...
    def close(self) -> None: ...


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class LocalCrew:
    chunk_seconds = 0.2

    def __init__(self, briefing: Briefing, jobs: int) -> None:
        self._supervisors = [Supervisor(briefing) for _ in range(min(jobs, briefing.plan.games))]
        self._idle = queue.SimpleQueue[Supervisor]()
        for supervisor in self._supervisors:
            self._idle.put(supervisor)
        self._threads = ThreadPoolExecutor(len(self._supervisors))

    def size(self) -> int:
        return len(self._supervisors)

    def submit(self, numbers: range) -> Chunk:
        return self._threads.submit(self._play, numbers)

    def close(self) -> None:
        for supervisor in self._supervisors:
            supervisor.close()
        self._threads.shutdown(cancel_futures=True)

    def _play(self, numbers: range) -> list[Deal]:
        supervisor = self._idle.get()
        try:
            return supervisor.play(numbers)
        finally:
            self._idle.put(supervisor)


class Batch:
    """Deals come out in order of number, so that no sum depends on who played what."""

    def __init__(self, crew: Crew, games: int, go_on: Callable[[], bool]) -> None:
        """`go_on` is asked several times a second. After a no, or a failure, the deals already played still come."""
        self.seconds = 0.0
        self._crew, self._games, self._go_on = crew, games, go_on
        self._chunks = deque[Chunk]()
        self._issued = self._timed = 0
        self._spent = 0.0

    def deals(self) -> Iterator[Deal]:
        self._start_workers()
        began, failure = time.perf_counter(), None
        try:
            while (self._chunks or self._issued < self._games) and self._go_on():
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
        starting = {self._crew.submit(range(0)) for _ in range(min(self._crew.size(), self._games))}
        while starting and self._go_on():
            self._crew.size()
            started, starting = wait(starting, _POLL, FIRST_COMPLETED)
            for chunk in started:
                chunk.result()

    def _top_up(self) -> list[Chunk]:
        size, busy = max(self._crew.size(), 1), [chunk for chunk in self._chunks if not chunk.done()]
        while self._issued < self._games and len(busy) < _BUSY_CHUNKS * size:
            if len(self._chunks) >= _HELD_CHUNKS * size:
                break
            fitting = self._crew.chunk_seconds * self._timed / self._spent if self._spent else 1
            share = (self._games - self._issued) / (_BUSY_CHUNKS * size)  # so that all finish together
            count = max(1, int(min(fitting, share, 2 * self._timed, _LARGEST_CHUNK)))
            busy.append(self._crew.submit(range(self._issued, self._issued + count)))
            self._chunks.append(busy[-1])
            self._issued += count
        return [] if self._chunks and self._chunks[0].done() else busy

    def _timing(self, deals: list[Deal]) -> list[Deal]:
        self._timed += len(deals)
        self._spent += sum(outcome.seconds for deal in deals for outcome in deal)
        return deals
