"""Where the player's saves, settings and records are kept. Each Platform has its own."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Protocol


class Storage(Protocol):
    """What fails raises `BadFile`, and leaves the old file whole."""

    def names(self, folder: Path) -> list[str]: ...
    def read(self, path: Path) -> bytes: ...
    def write(self, path: Path, data: bytes, *, durable: bool = True) -> None: ...
    def remove(self, path: Path) -> None: ...

    def age(self, path: Path) -> float | None:
        """Seconds since it was written, if it exists."""

    def keep_copy(self, path: Path) -> Path: ...
    def keep_aside(self, path: Path) -> Path: ...
    def tidy(self) -> None: ...

    def lock(self, path: Path, wait: float = 0) -> ExitStack:
        """No other copy of the program may have the file until the result is closed. Raises `InUse`."""

    def later(self, job: Callable[[], None]) -> None:
        """Run a job in the background, after earlier ones. It must touch no match, and must not `flush`."""

    def flush(self) -> None:
        """Wait for every job so far."""
