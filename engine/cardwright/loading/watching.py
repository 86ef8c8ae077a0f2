"""Noticing that plugins' files have changed.

It looks rather than listens, which works alike on every system and every kind of disk, and needs no thread.
"""

import time
from pathlib import Path

from cardwright.loading.discovery.sources import stamps_under
from cardwright.loading.files import folders
from cardwright.loading.registry import Registry

_SETTLING = 0.08


class Watch:
    """Watches the mods folders; with `everything`, the installed plugins and the engine's scenes and art too."""

    def __init__(self, registry: Registry, *, everything: bool = False) -> None:
        self._everything = everything
        self.follow(registry)
        self._taken = self._last_seen = self._look()

    def catch_up(self) -> list[Path]:
        """The files changed since the last were reported, settled or not. Call it just before reading them."""
        self._last_seen = self._look()
        return self._take()

    def follow(self, registry: Registry) -> None:
        self._folders = folders.mod_folders()
        sources = (source for source in registry.sources if source.folder.is_dir() and not source.archive)
        self._folders += [s.folder for s in sources if (self._everything and s.package) or s.folder.is_symlink()]
        if self._everything:
            self._folders += [folders.engine_data() / name for name in ("scenes", "assets")]

    def changes(self) -> list[Path]:
        """The files changed since the last were reported, once two looks agree: a copy or a save may be under way."""
        now, before = self._look(), self._last_seen
        self._last_seen = now
        if now != before:
            self.pause = _SETTLING
            return []
        return self._take()

    def _take(self) -> list[Path]:
        now, taken, self._taken = self._last_seen, self._taken, self._last_seen
        return sorted(Path(path) for path in now.keys() | taken.keys() if now.get(path) != taken.get(path))

    def _look(self) -> dict[str, tuple[int, int]]:
        began = time.thread_time(), time.perf_counter()
        found = stamps_under(self._folders)
        # On Windows the first clock moves in steps of 15.6 ms, which would make a pause of 8 seconds.
        spent = min(time.thread_time() - began[0], time.perf_counter() - began[1])
        # Seconds until the next look, which keep a large mods folder from costing more than a sliver of a core.
        self.pause = max(0.15, 10 * spent) if self._everything else max(1, 500 * spent)
        return found
