"""Writing users' files so that a kill, a full disk or a second copy leaves the old file or the new one, whole."""

import itertools
import os
import secrets
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec

from cardwright.errors import BadFile
from cardwright.loading.files import decode_text, read_bytes
from cardwright.play import formats

T = TypeVar("T")
JSON_LIMIT = 64 * 1024 * 1024
_DRAFT = ".cardwright.tmp"
_TRIES = 20


def write_atomically(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Caches pass `durable=False`, and don't wait for the disk."""
    target = Path(os.path.realpath(path))  # replace what a link points to, not the link
    draft = target.with_name(f".{target.name[:50]}.{secrets.token_hex(4)}{_DRAFT}")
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
                draft.replace(target)
                return
            except FileNotFoundError:  # another copy of the program has just swept the folder
                if not tries_left:
                    raise
    except OSError as error:
        raise BadFile(f"{path} can't be written: {error.strerror}. Whatever it held is still there.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


@cache
def sweep(folder: Path) -> None:
    """Remove the drafts that killed programs left in a folder, the first time that this one writes there."""
    for draft in folder.glob(f".*{_DRAFT}"):
        with suppress(OSError):
            draft.unlink()


def read_json(path: Path) -> object:
    """The file's data, or None if it is not JSON."""
    try:
        return msgspec.json.decode(decode_text(read_bytes(path, JSON_LIMIT)))
    except (msgspec.DecodeError, RecursionError):
        return None


def keep_aside(path: Path) -> Path:
    """Rename a file that can't be used, so that the next write doesn't destroy it."""
    names = (path.with_name(f"{path.name}.kept-{number}") for number in itertools.count(1))
    aside = next(name for name in names if not name.exists())
    try:
        return path.rename(aside)
    except OSError as error:
        raise BadFile(f"{path} can't be used, nor moved aside: {error.strerror}. Move or delete it.") from None


def read_or_keep_aside(path: Path, kind: type[T], name: formats.Kind) -> tuple[T, str]:
    """Settings or records; if they are damaged, the defaults and a sentence for the player."""
    if not path.exists():
        return kind(), ""
    try:
        return msgspec.convert(formats.upgraded(name, read_json(path)), kind), ""
    except (msgspec.ValidationError, BadFile):
        pass
    try:
        return kind(), f"{path.name} was damaged or from a newer version. It is kept as {keep_aside(path)}."
    except BadFile as error:
        return kind(), str(error)


def write_json(path: Path, value: object) -> None:
    write_atomically(path, msgspec.json.format(msgspec.json.encode(value)) + b"\n")
