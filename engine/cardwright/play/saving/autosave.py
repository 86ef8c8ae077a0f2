"""A match in progress, saved with the move before as a fallback. A second window on a game gets a second slot."""

import math
import re
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from cardwright.errors import BadFile
from cardwright.loading.files import folders
from cardwright.loading.registry import Registry
from cardwright.play.saving import background, saves
from cardwright.play.saving.formats import SaveData
from cardwright.play.saving.storage import keep_aside, keep_copy, write_atomically
from cardwright.play.session import Session


def slots_of(game: str) -> set[int]:
    """Those that have a file."""
    background.flush()
    names = (path.name for path in (folders.user_data() / "saves").glob(f"{game}.*json"))
    found = (re.fullmatch(rf"{game}(?:\.([2-9]|[1-9]\d+))?\.json", name) for name in names)
    return {int(match[1] or 1) for match in found if match}


class Autosave:
    def __init__(self, registry: Registry, game: str, slot: int = 1) -> None:
        self.registry, self.game, self.slot = registry, game, slot
        self.path = folders.user_data() / "saves" / f"{game}{f'.{slot}' * (slot > 1)}.json"
        self.previous = self.path.with_suffix(".previous.json")
        self._session: Session | None = None
        self._latest: bytes | None = None  # empty for a finished match
        self._written: bytes | None = None
        self._keep: Callable[[Path], Path] | None = None  # what must become of the old file before it is replaced

    @property
    def exists(self) -> bool:
        background.flush()
        return self.path.exists() if self._unwritten is None else bool(self._unwritten)

    @property
    def age(self) -> float:
        """Seconds since it was written; infinite if there is none."""
        background.flush()
        try:
            return 0 if self._unwritten else time.time() - self.path.stat().st_mtime
        except OSError:
            return math.inf

    def moves(self) -> int | None:
        """How far its match has come; None if it can't be read."""
        try:
            return len(self._read().moves) if self.exists else 0
        except BadFile:
            return None

    def load(self) -> Session:
        background.flush()
        return saves.resume(self.registry, self._read(), str(self.path))

    def last_good(self) -> Session | None:
        background.flush()
        with suppress(BadFile):
            return saves.load(self.registry, self.previous)
        return None

    def write(self, session: Session) -> None:
        """Save a match in progress. A finished one leaves nothing to continue."""
        background.flush()
        self.prepare(session)()

    def prepare(self, session: Session) -> Callable[[], None]:
        """The part of `write` that reads the match. It returns the rest, which can run in the background."""
        if session is not self._session and self.exists and not self._keep:
            # A newer version, or a mod put back, may yet open it as it was.
            self._keep = keep_aside if not self._opens() else keep_copy if session.differences else None
        self._session = session
        self._latest = b"" if session.match.result else saves.to_bytes(session)
        return partial(self._store, self._latest)

    @property
    def _unwritten(self) -> bytes | None:
        """What a failed write has left only in memory."""
        return None if self._latest == self._written else self._latest

    def _read(self) -> SaveData:
        return saves.parse(self._unwritten, str(self.path)) if self._unwritten else saves.read(self.path)

    def _opens(self) -> bool:
        with suppress(BadFile):
            return bool(saves.restore(self.registry, self._read(), str(self.path)))
        return False

    def _store(self, data: bytes) -> None:
        if self._keep and self.path.exists():
            self._keep(self.path)
        self._keep = None
        if data and self._written and self._written != data:
            with suppress(BadFile):  # the fallback mustn't stand in the way of the save
                write_atomically(self.previous, self._written, durable=False)
        write_atomically(self.path, data) if data else self._remove()
        self._written = data

    def _remove(self) -> None:
        try:
            self.previous.unlink(missing_ok=True)
            self.path.unlink(missing_ok=True)
        except NotADirectoryError:
            pass
        except OSError as error:
            raise BadFile(f"{self.path} can't be removed: {error.strerror}.") from None
