"""Remembering that a set of plugins passed its checks, so that the next launch needn't repeat them."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from cardwright.loading import folders
from cardwright.loading.archives import is_junk
from cardwright.loading.sources import Source


class Passes:
    """Any change to a plugin's files, or to the engine's, forgets them."""

    def __init__(self, sources: Iterable[Source]) -> None:
        roots = [Path(__file__).parent.parent, folders.engine_data() / "scenes", folders.engine_data() / "assets"]
        listed = list(sources)
        stamps = [stamp for root in (*roots, *(source.folder for source in listed)) for stamp in _stamps(str(root))]
        self._key = hashlib.sha256(repr((listed, sorted(stamps))).encode(errors="replace")).hexdigest()

    def has(self, check: str) -> bool:
        with suppress(OSError):
            return self._path(check).read_bytes() == self._key.encode()
        return False

    def add(self, check: str) -> None:
        with suppress(OSError):  # which only costs time
            self._path(check).parent.mkdir(parents=True, exist_ok=True)
            self._path(check).write_text(self._key)

    def _path(self, check: str) -> Path:
        return folders.user_cache() / f"passed-{check}"


def _stamps(folder: str) -> Iterator[tuple[str, int, int, int]]:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if is_junk(entry.name):
                continue
            if entry.is_dir(follow_symlinks=False):
                yield from _stamps(entry.path)
            else:
                status = entry.stat(follow_symlinks=False)
                yield entry.path, status.st_size, status.st_mtime_ns, status.st_ctime_ns
