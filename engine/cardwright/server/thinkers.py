"""Bots thinking in other processes. A slow one holds up nobody else's, since more processes are then started."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from cardwright.errors import CardwrightError, PluginFault
from cardwright.loading.registry import Registry
from cardwright.play.hosting.thinking import JOB, think
from cardwright.system.worker import Worker, WorkerLost

_SLOW_SECONDS = 1.5  # after which a bot no longer counts as using one of the cores
_CORES = os.cpu_count() or 1
_MOST = _CORES + 8


class Thinkers:
    def __init__(self, registry: Registry, seconds: float) -> None:
        self._sources, self._seconds = registry.sources, seconds
        self._idle: list[Worker] = []
        self._cores, self._processes = asyncio.Semaphore(_CORES), asyncio.Semaphore(_MOST)
        self._threads = ThreadPoolExecutor(_MOST)

    async def move(self, save: bytes, bot: str) -> str:
        async with self._processes:
            worker = None
            try:
                async with self._cores:
                    worker = self._idle.pop() if self._idle else Worker(CardwrightError, {})
                    call = partial(worker.call, JOB, self._sources, think, (save, bot))
                    answer = asyncio.get_running_loop().run_in_executor(self._threads, call)
                    answer.add_done_callback(lambda done: done.cancelled() or done.exception())
                    with suppress(TimeoutError):
                        await asyncio.wait_for(asyncio.shield(answer), _SLOW_SECONDS)
                move: str = await asyncio.wait_for(answer, self._seconds)
                if len(self._idle) < _CORES:
                    self._idle.append(worker)
                    worker = None
                return move
            except TimeoutError:
                raise PluginFault(f"The bot {bot} took more than {self._seconds:g} seconds.") from None
            except (WorkerLost, OSError):
                raise PluginFault(f"The process of the bot {bot} has stopped.") from None
            finally:
                if worker:
                    worker.close()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()
