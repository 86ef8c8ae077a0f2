"""Noticing that plugins' files have changed."""

import atexit
import sys
import threading
from contextlib import suppress
from pathlib import Path

from cardwright.loading.discovery.sources import stamps_under
from cardwright.loading.files import folders
from cardwright.loading.registry import Registry


class Watch:
    """Watches the mods folders; with `everything`, the installed plugins and the engine's scenes and art too.

    watchfiles says when to look. The files' sizes and times say what has changed, even before it was listening.
    """

    def __init__(self, registry: Registry, *, everything: bool = False) -> None:
        self._everything, self._folders = everything, list[Path]()
        self._stirred, self._stop = threading.Event(), threading.Event()
        self._thread: threading.Thread | None = None
        self.follow(registry)
        self._taken = stamps_under(self._folders)

    def follow(self, registry: Registry) -> None:
        sources = (source for source in registry.sources if source.folder.is_dir() and not source.archive)
        wanted = folders.mod_folders()
        wanted += [s.folder for s in sources if (self._everything and s.package) or s.folder.is_symlink()]
        wanted += [folders.engine_data() / name for name in ("scenes", "assets") if self._everything]
        if wanted != self._folders:
            self._folders = wanted
            self.close()

    def changes(self) -> list[Path]:
        if self._thread is None:
            self._thread = threading.Thread(target=self._listen, daemon=True)
            self._thread.start()
            atexit.register(self.close)
        return self.catch_up() if self._stirred.is_set() else []

    def catch_up(self) -> list[Path]:
        self._stirred.clear()
        before, now = self._taken, stamps_under(self._folders)
        self._taken = now
        return sorted(Path(path) for path in now.keys() | before.keys() if now.get(path) != before.get(path))

    def close(self) -> None:
        if self._thread:
            self._stop.set()
            self._thread.join()
        self._stop.clear()
        self._thread = None

    def _listen(self) -> None:
        from watchfiles import watch  # slow to import

        with suppress(OSError):
            folders.user_mods().mkdir(parents=True, exist_ok=True)
        there = [folder for folder in self._folders if folder.is_dir()]
        found = watch(*there, step=80, stop_event=self._stop, rust_timeout=200, yield_on_timeout=True)
        try:
            for number, changes in enumerate(found):
                if changes or not number:
                    self._stirred.set()
        except (OSError, RuntimeError) as error:
            print(f"Changes to mods won't be noticed until the next launch: {error}", file=sys.stderr)
