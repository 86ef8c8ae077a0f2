"""A match in progress, saved with the move before as a fallback. A second window on a game gets a second slot."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from cardwright.errors import BadFile
from cardwright.loading.files import folders
from cardwright.loading.registry import Registry
from cardwright.play.saving.storage import Storage

if TYPE_CHECKING:
    from cardwright.play.saving.save_data import SaveData
    from cardwright.play.session import Session


def slots_of(storage: Storage, game: str) -> set[int]:
    """Those that have a file."""
    storage.flush()
    names = storage.names(folders.user_data() / "saves")
    found = (re.fullmatch(rf"{re.escape(game)}(?:\.([2-9]|[1-9]\d+))?\.json", name) for name in names)
    return {int(match[1] or 1) for match in found if match}


class Autosave:
    def __init__(self, storage: Storage, registry: Registry, game: str, slot: int = 1) -> None:
        self._storage, self.registry, self.game, self.slot = storage, registry, game, slot
        self.path = folders.user_data() / "saves" / f"{game}{f'.{slot}' * (slot > 1)}.json"
        self.previous = self.path.with_suffix(".previous.json")
        self._session: Session | None = None
        self.loaded: Session | None = None
        self._latest: bytes | None = None  # empty for a finished match
        self._written: bytes | None = None
        self._keep: Callable[[Path], Path] | None = None  # what must become of the old file before it is replaced

    @property
    def exists(self) -> bool:
        self._storage.flush()
        return self._storage.age(self.path) is not None if self._unwritten is None else bool(self._unwritten)

    @property
    def age(self) -> float:
        """Seconds since it was written; infinite if there is none."""
        self._storage.flush()
        age = 0 if self._unwritten else self._storage.age(self.path)
        return math.inf if age is None else age

    def moves(self) -> int | None:
        """How far its match has come; None if it can't be read."""
        try:
            return len(self._read().moves) if self.exists else 0
        except BadFile:
            return None

    def load(self) -> "Session":
        from cardwright.play.saving import saves

        self._storage.flush()
        self.loaded = saves.resume(self.registry, self._read(), str(self.path))
        return self.loaded

    def last_good(self) -> "Session | None":
        from cardwright.play.saving import saves

        self._storage.flush()
        name = str(self.previous)
        with suppress(BadFile):
            return saves.resume(self.registry, saves.parse(self._storage.read(self.previous), name), name)
        return None

    def prepare(self, session: "Session") -> Callable[[], None]:
        """Read the match, and return the writing, which can run in the background. A finished match leaves no file."""
        from cardwright.play.saving import saves

        if session is not self._session and self.exists and not self._keep:
            storage = self._storage
            # A newer version, or a mod put back, may yet open it as it was.
            self._keep = storage.keep_aside if not self._opens() else storage.keep_copy if session.differences else None
        self._session = session
        self._latest = b"" if session.match.result else saves.to_bytes(session)
        return partial(self._store, self._latest)

    @property
    def _unwritten(self) -> bytes | None:
        """What a failed write has left only in memory."""
        return None if self._latest == self._written else self._latest

    def _read(self) -> "SaveData":
        from cardwright.play.saving import saves

        return saves.parse(self._unwritten or self._storage.read(self.path), str(self.path))

    def _opens(self) -> bool:
        from cardwright.play.saving import saves

        with suppress(BadFile):
            return bool(saves.restore(self.registry, self._read(), str(self.path)))
        return False

    def _store(self, data: bytes) -> None:
        if self._keep and self._storage.age(self.path) is not None:
            self._keep(self.path)
        self._keep = None
        if data and self._written and self._written != data:
            with suppress(BadFile):  # the fallback mustn't stand in the way of the save
                self._storage.write(self.previous, self._written, durable=False)
        if data:
            self._storage.write(self.path, data)
        else:
            self._storage.remove(self.previous)
            self._storage.remove(self.path)
        self._written = data
