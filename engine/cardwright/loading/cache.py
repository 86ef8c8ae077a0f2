"""Remembering that a set of plugins passed its checks, so that the next launch needn't repeat them."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from cardwright.loading.discovery.sources import Source, stamps_under
from cardwright.loading.files import folders


class Passes:
    """Any change to a plugin's files, or to the engine's, forgets them."""

    def __init__(self, sources: Iterable[Source]) -> None:
        roots = [Path(__file__).parent.parent, folders.engine_data() / "scenes", folders.engine_data() / "assets"]
        listed = list(sources)
        stamps = stamps_under((*roots, *(source.folder for source in listed))).items()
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
