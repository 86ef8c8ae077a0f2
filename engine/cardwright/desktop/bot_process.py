"""Bots thinking in another process."""

import threading
from collections.abc import Callable, Mapping
from concurrent import futures
from typing import Any

from cardwright.errors import CardwrightError, PluginFault
from cardwright.loading.registry import Registry
from cardwright.play.hosting.thinking import JOB, LOST, BotRunner
from cardwright.system.worker import Worker


class BotProcess(BotRunner):
    def __init__(self, registry: Registry, environment: Mapping[str, str] | None = None) -> None:
        self._sources, self._environment = registry.sources, environment or {}
        self._worker: Worker | None = None
        self._reply: futures.Future[Any] = futures.Future()
        self.thinking = False

    def submit(self, job: Callable[..., object], *arguments: object) -> None:
        self.cancel()
        worker = self._worker = self._worker or Worker(CardwrightError, self._environment)
        reply = self._reply = futures.Future[Any]()

        def call() -> None:
            try:
                reply.set_result(worker.call(JOB, self._sources, job, arguments))
            except Exception as error:
                reply.set_exception(error)

        self.thinking = True
        threading.Thread(target=call, daemon=True).start()  # an executor would wait for the bot at exit

    def wait(self, seconds: float | None = None) -> bool:
        """Whether the answer has come."""
        return self.thinking and bool(futures.wait([self._reply], seconds).done)

    def answer(self, wait: float | None = 0) -> Any:
        if not self.wait(wait):
            return None
        self.thinking, error = False, self._reply.exception()
        if isinstance(error, CardwrightError):
            raise PluginFault(str(error), getattr(error, "frames", ""))
        if error:
            self.close()
            raise PluginFault(LOST)
        return self._reply.result()

    def cancel(self) -> None:
        if self.thinking:
            self.close()

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker, self.thinking = None, False
