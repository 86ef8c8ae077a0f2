"""File names that every system can hold, so that a mod made on one works on the others."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]) *(\..*)?", re.IGNORECASE)
_FORBIDDEN = re.compile(r'[<>:"\\|?*\x00-\x1f]')


def is_device(name: str) -> bool:
    """Whether Windows keeps this name for a device, with or without a suffix."""
    return _DEVICE.fullmatch(name) is not None


def unportable(paths: Iterable[str]) -> Iterator[str]:
    """A sentence for each of these relative paths that Windows or macOS couldn't hold."""
    seen: dict[str, str] = {}
    for path in paths:
        if why := next(filter(None, map(_why_not, path.split("/"))), ""):
            yield f"'{path[:200]}' can't be a file on Windows, where {why}. Rename it."
        elif (twin := seen.setdefault(unicodedata.normalize("NFC", path).casefold(), path)) != path:
            yield f"'{twin[:200]}' and '{path[:200]}' would be one file on Windows and macOS. Rename one."


def _why_not(name: str) -> str:
    if found := _FORBIDDEN.search(name):
        return f"a name can't hold {found[0]!r}"
    if name.endswith((".", " ")):
        return "a name can't end in a dot or a space"
    return f"{name.partition('.')[0]} is the name of a device" if is_device(name) else ""
