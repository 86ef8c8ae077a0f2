"""The player's files in the browser's local storage, which is written at once and whole.

A phone may freeze or end a tab without warning, so no tab can hold a lock. The last to write a match has it.
Finished matches are packed, since page/archive.js holds them all in memory.
"""

import binascii
import itertools
import time
import zlib
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from cardwright.errors import BadFile
from cardwright.web.bridge import Bridge


class LocalStorage:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._held: dict[object, tuple[Path, str | None]] = {}  # each lock's file, as this tab last knew it

    @property
    def is_overtaken(self) -> bool:
        """Whether another tab has written a file that this one is using."""
        return any(self._bridge.stored(str(path)) != known for path, known in self._held.values())

    def names(self, folder: Path) -> list[str]:
        return [path.name for path in map(Path, self._bridge.stored_keys()) if path.parent == folder]

    def read(self, path: Path) -> bytes:
        if (value := self._bridge.stored(str(path))) is None:
            raise BadFile(f"{path.name} is no longer in this browser's storage.")
        data = value.partition(" ")[2].encode(errors="replace")
        return zlib.decompress(binascii.a2b_base64(data)) if _is_packed(path) else data

    def write(self, path: Path, data: bytes, *, durable: bool = True) -> None:
        data = binascii.b2a_base64(zlib.compress(data)) if _is_packed(path) else data
        self._put(path, f"{time.time():.3f} {data.decode(errors='replace')}")

    def remove(self, path: Path) -> None:
        self._put(path, None)

    def age(self, path: Path) -> float | None:
        value = self._bridge.stored(str(path))
        return None if value is None else time.time() - float(value.partition(" ")[0])

    def keep_copy(self, path: Path) -> Path:
        data, names = self.read(path), (path.with_name(f"{path.name}.kept-{n}") for n in itertools.count(1))
        self.write(copy := next(name for name in names if self.age(name) is None or self.read(name) == data), data)
        return copy

    def keep_aside(self, path: Path) -> Path:
        copy = self.keep_copy(path)
        self.remove(path)
        return copy

    def lock(self, path: Path, wait: float = 0) -> ExitStack:
        held = ExitStack()
        self._held[held] = path, self._bridge.stored(str(path))
        held.callback(self._held.pop, held)
        return held

    def later(self, job: Callable[[], None]) -> None:
        job()

    def tidy(self) -> None:
        """No write is ever left half done."""

    def flush(self) -> None:
        """No write is ever left waiting."""

    def _put(self, path: Path, value: str | None) -> None:
        if problem := self._bridge.store(str(path), value):
            raise BadFile(f"{problem} Save to file, in the menu, keeps a match elsewhere.")
        self._held |= {lock: (path, value) for lock, (its, _) in self._held.items() if its == path}


def _is_packed(path: Path) -> bool:
    return path.parent.name == "history"
