"""The player's files on disk. They are written on a thread, in order, so that a move never waits."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from cardwright.errors import BadFile
from cardwright.loading.files.reading import read_bytes
from cardwright.system import files, locks


class Disk:
    write, lock = staticmethod(files.write_atomically), staticmethod(locks.hold)
    keep_copy, keep_aside = staticmethod(files.keep_copy), staticmethod(files.keep_aside)

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "saves")  # Python lets it finish before exiting
        self._latest: Future[None] | None = None

    def names(self, folder: Path) -> list[str]:
        return [path.name for path in folder.glob("*")]

    def read(self, path: Path) -> bytes:
        return read_bytes(path, files.JSON_LIMIT)

    def remove(self, path: Path) -> None:
        try:
            with suppress(NotADirectoryError):
                path.unlink(missing_ok=True)
        except OSError as error:
            raise BadFile(f"{path} can't be removed: {error.strerror}.") from None

    def age(self, path: Path) -> float | None:
        with suppress(OSError):
            return time.time() - path.stat().st_mtime
        return None

    def tidy(self) -> None:
        self.later(files.sweep_own_folders)

    def later(self, job: Callable[[], None]) -> None:
        self._latest = self._thread.submit(job)

    def flush(self) -> None:
        latest, self._latest = self._latest, None
        if latest:
            latest.result()


DISK = Disk()
