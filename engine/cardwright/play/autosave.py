"""One autosave per game, with the one before it as a fallback."""

import math
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from cardwright.errors import BadFile
from cardwright.loading import folders
from cardwright.loading.registry import Registry
from cardwright.play import background, saves
from cardwright.play.session import Session
from cardwright.play.storage import keep_aside, write_atomically


class Autosave:
    def __init__(self, registry: Registry, game: str) -> None:
        self._registry = registry
        self.path = folders.user_data() / "saves" / f"{game}.json"
        self.previous = self.path.with_name(f"{game}.previous.json")
        self._written: bytes | None = None
        self._checked = False

    @property
    def exists(self) -> bool:
        background.flush()
        return self.path.exists()

    @property
    def age(self) -> float:
        """Seconds since it was written; infinite if there is none."""
        background.flush()
        try:
            return time.time() - self.path.stat().st_mtime
        except OSError:
            return math.inf

    def holds_progress(self) -> bool:
        """Whether a new game would replace anything but an untouched deal."""
        try:
            return self.exists and bool(saves.read(self.path).moves)
        except BadFile:
            return True

    def load(self) -> Session:
        background.flush()
        return saves.load(self._registry, self.path)

    def last_good(self) -> Session | None:
        background.flush()
        return self._open(self.previous)

    def write(self, session: Session) -> None:
        """Save a match in progress. A finished one leaves nothing to continue."""
        background.flush()
        self.prepare(session)()

    def prepare(self, session: Session) -> Callable[[], None]:
        """The part of `write` that reads the match. It returns the rest, which can run in the background."""
        if not self._checked and self.exists and self._open(self.path) is None:
            keep_aside(self.path)  # a newer version, or a mod put back, may yet open it
        self._checked = True
        return self._remove if session.match.result else partial(self._store, saves.to_bytes(session))

    def _store(self, data: bytes) -> None:
        if self._written not in (None, data):
            write_atomically(self.previous, self._written or data, durable=False)
        write_atomically(self.path, data)
        self._written = data

    def _open(self, path: Path) -> Session | None:
        try:
            return saves.load(self._registry, path)
        except BadFile:
            return None

    def _remove(self) -> None:
        try:
            self.previous.unlink(missing_ok=True)
            self.path.unlink(missing_ok=True)
        except OSError as error:
            raise BadFile(f"{self.path} can't be removed: {error.strerror}.") from None
