"""What one launch leaves for the next: the checks that the plugins passed, and an outline of what they registered."""

import hashlib
import pickle
from collections.abc import Iterable
from contextlib import suppress

from cardwright.loading.contribution import Contribution
from cardwright.loading.discovery.sources import Source, stamps_under
from cardwright.loading.files import folders
from cardwright.loading.files.resources import ENGINE


class LaunchCache:
    """Any change to a plugin's files, or to the engine's, empties it."""

    def __init__(self, sources: Iterable[Source]) -> None:
        roots = [folders.PACKAGE, folders.engine_data() / "scenes", folders.engine_data() / "assets"]
        listed = list(sources)
        stamps = stamps_under((*roots, *(source.folder for source in listed))).items()
        self._key = hashlib.sha256(repr((listed, sorted(stamps))).encode(errors="replace")).digest()

    def has(self, check: str) -> bool:
        return self._read(check) is not None

    def add(self, check: str, data: bytes = b"") -> None:
        with suppress(OSError):  # which only costs time
            folders.user_cache().mkdir(parents=True, exist_ok=True)
            (folders.user_cache() / f"passed-{check}").write_bytes(self._key + data)

    def outlines(self) -> dict[str, Contribution]:
        with suppress(Exception):  # a damaged pickle may raise anything
            if self.has("rules") and self.has("scenes"):
                return dict(pickle.loads(self._read("outlines") or b""))
        return {}

    def keep_outlines(self, outlines: dict[str, Contribution]) -> None:
        """None is kept if a mod changes the engine's scenes, since the launcher could then need its code."""
        needs_code = any(ENGINE in outline.restyled for outline in outlines.values())
        with suppress(Exception):  # an option's value may be of any kind
            self.add("outlines", pickle.dumps({} if needs_code else outlines))

    def _read(self, name: str) -> bytes | None:
        with suppress(OSError):
            data = (folders.user_cache() / f"passed-{name}").read_bytes()
            return data.removeprefix(self._key) if data.startswith(self._key) else None
        return None
