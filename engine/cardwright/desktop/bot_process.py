"""Bots thinking in another process, so that the window never waits for one."""

import threading
from collections.abc import Callable, Mapping
from concurrent import futures
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from cardwright.errors import CardwrightError, PluginFault
from cardwright.loading.discovery.sources import Source
from cardwright.loading.registry import Registry
from cardwright.system.worker import Worker

if TYPE_CHECKING:
    from cardwright.bots.trail import Trail
    from cardwright.play.session import Session

_LOST = "The process in which bots think has stopped. The match is saved; continue it to try again."


class BotProcess:
    def __init__(self, registry: Registry, environment: Mapping[str, str] | None = None) -> None:
        self._sources, self._environment = registry.sources, environment or {}
        self._worker: Worker | None = None
        self._reply: futures.Future[Any] = futures.Future()
        self.thinking = False

    def ask(self, session: "Session", bot: str = "") -> None:
        """Start on the move of this bot, or else of the one whose turn it is. Collect it with `answer`."""
        from cardwright.play.saving import saves

        self.submit(_think, saves.to_bytes(session), bot)

    def submit(self, job: Callable[..., object], *arguments: object) -> None:
        """Start on `job(registry, *arguments)`, which must be a module's function and return something."""
        self.cancel()
        worker = self._worker = self._worker or Worker(CardwrightError, self._environment)
        reply = self._reply = futures.Future[Any]()

        def call() -> None:
            try:
                reply.set_result(worker.call(f"{__name__}:_run", self._sources, job, arguments))
            except Exception as error:
                reply.set_exception(error)

        self.thinking = True
        threading.Thread(target=call, daemon=True).start()  # an executor would wait for the bot at exit

    def wait(self, seconds: float | None = None) -> bool:
        """Whether the answer has come."""
        return self.thinking and bool(futures.wait([self._reply], seconds).done)

    def answer(self, wait: float | None = 0) -> Any:
        """The job's result, or None while it is still running."""
        if not self.wait(wait):
            return None
        self.thinking, error = False, self._reply.exception()
        if isinstance(error, CardwrightError):
            raise PluginFault(str(error), getattr(error, "frames", ""))
        if error:
            self.close()
            raise PluginFault(_LOST)
        return self._reply.result()

    def cancel(self) -> None:
        if self.thinking:
            self.close()

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker, self.thinking = None, False


def _think(registry: Registry, save: bytes, bot: str) -> str:
    from cardwright.play.saving import saves

    session = saves.from_bytes(registry, save)
    session.trail = _trail(repr(session.setup))
    return session.bot_move(bot)


@lru_cache(maxsize=1)
def _trail(setup: str) -> "Trail":
    from cardwright.bots.trail import Trail

    return Trail()


def _run(sources: tuple[Source, ...], job: Callable[..., object], arguments: tuple[object, ...]) -> object:
    return job(_registry(sources), *arguments)


@cache
def _registry(sources: tuple[Source, ...]) -> Registry:
    return Registry(sources, trusting=True)
