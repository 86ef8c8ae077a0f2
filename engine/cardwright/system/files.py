"""Writing users' files so that a kill, a full disk or a second copy leaves the old file or the new one, whole."""

import itertools
import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from cardwright.errors import BadFile
from cardwright.loading.files import folders
from cardwright.loading.files.reading import read_bytes

JSON_LIMIT = 64 * 1024 * 1024
_TRIES = 20
_PAUSE_SECONDS = 0.04
_FOLDER_DRAFT_SECONDS = 600  # a folder that is being filled can't be made again, so only an old one is swept


def write_atomically(path: Path, data: bytes | bytearray, *, durable: bool = True) -> None:
    """Caches pass `durable=False`, and don't wait for the disk."""
    target = Path(os.path.realpath(path))  # replace what a link points to, not the link
    draft = target.with_name(f".{target.name[:50]}.{secrets.token_hex(4)}{folders.DRAFT}")
    try:
        sweep(target.parent)
        for tries_left in reversed(range(_TRIES)):
            target.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("xb") as file:
                file.write(data)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            try:
                _replace(draft, target)
                return
            except FileNotFoundError:  # another copy of the program has just swept the folder
                if not tries_left:
                    raise
    except OSError as error:
        raise BadFile(f"{path} can't be written: {error.strerror}. Whatever it held is still there.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while anything has either file open, as a virus scanner does for a moment."""
    for _ in range(_TRIES):
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(_PAUSE_SECONDS)
    draft.replace(target)


@cache
def sweep(folder: Path) -> None:
    """Remove the drafts that killed programs left in a folder, the first time that this one comes to it."""
    for draft in folder.glob(f".*{folders.DRAFT}"):
        with suppress(OSError):
            if not draft.is_dir():
                draft.unlink()
            elif time.time() - draft.stat().st_mtime > _FOLDER_DRAFT_SECONDS:
                shutil.rmtree(draft)


def sweep_own_folders() -> None:
    """Those too that may never be written to again."""
    for home in {folders.user_data(), folders.user_config(), folders.user_cache()}:
        with suppress(OSError):
            for folder in (home, *filter(Path.is_dir, home.iterdir())):
                sweep(folder)


def keep_copy(path: Path, first: str = "") -> Path:
    """Copy a file that is about to be overwritten, as `NAME.kept-1`, or else as `first`, `first-2` and so on."""
    data = read_bytes(path, JSON_LIMIT)
    copy = next(name for name in _spare_names(path, first) if not name.exists() or _holds(name, data))
    write_atomically(copy, data)
    return copy


def keep_aside(path: Path) -> Path:
    """Rename a file that can't be used, so that the next write doesn't destroy it."""
    try:
        return path.rename(next(name for name in _spare_names(path) if not name.exists()))
    except OSError as error:
        raise BadFile(f"{path} can't be used, nor moved aside: {error.strerror}. Move or delete it.") from None


def _spare_names(path: Path, first: str = "") -> Iterator[Path]:
    yield path.with_name(first or f"{path.name}.kept-1")
    stem = first or f"{path.name}.kept"
    yield from (path.with_name(f"{stem}-{number}") for number in itertools.count(2))


def _holds(path: Path, data: bytes) -> bool:
    with suppress(OSError):
        return path.stat().st_size == len(data) and path.read_bytes() == data
    return False
