"""Writing the player's files on a thread, in order, so that a move never waits for the disk."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

T = TypeVar("T")

_thread = ThreadPoolExecutor(1, "saves")  # Python lets it finish before exiting
_latest: list[Future[Any]] = []


def submit(job: Callable[[], T]) -> Future[T]:
    """The job must touch no match, and must not `flush`."""
    future = _thread.submit(job)
    _latest[:] = [future]
    return future


def flush() -> None:
    """Wait for every job so far, before reading or writing the same files. A failure is left to its own future."""
    wait(_latest)
