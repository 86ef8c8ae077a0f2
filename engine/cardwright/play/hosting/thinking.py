"""Bots that think somewhere else, so that the screen never waits for one."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, Protocol

from cardwright.loading.discovery.sources import Source
from cardwright.loading.registry import Registry

if TYPE_CHECKING:
    from cardwright.bots.trail import Trail
    from cardwright.play.session import Session

JOB = f"{__name__}:run_job"  # for a worker process
LOST = "The process in which bots think has stopped. The match is saved; continue it to try again."


class BotRunner(Protocol):
    """A host's `Bots`, which can do other long jobs too."""

    thinking: bool

    def ask(self, session: "Session", bot: str = "") -> None:
        """Start on the move of this bot, or else of the one whose turn it is. Collect it with `answer`."""
        from cardwright.play.saving import saves

        self.submit(think, saves.to_bytes(session), bot)

    def submit(self, job: Callable[..., object], *arguments: object) -> None:
        """Start on `job(registry, *arguments)`, which must be a module's function and return something."""

    def answer(self) -> Any:
        """The job's result, or None while it is still running."""

    def cancel(self) -> None: ...
    def close(self) -> None: ...


def run_job(sources: tuple[Source, ...], job: Callable[..., object], arguments: tuple[object, ...]) -> object:
    return job(_registry(sources), *arguments)


@cache
def _registry(sources: tuple[Source, ...]) -> Registry:
    return Registry(sources, trusting=True)


def think(registry: Registry, save: bytes, bot: str) -> str:
    from cardwright.play.saving import saves

    session = saves.from_bytes(registry, save)
    session.trail = _trail(repr(session.setup))
    return session.bot_move(bot)


@lru_cache(maxsize=1)
def _trail(setup: str) -> "Trail":
    from cardwright.bots.trail import Trail

    return Trail()
