"""The working copy of a plugin. Edits are written to it at once, so the loader reads them and a crash loses none."""

import codecs
import hashlib
import json
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import tomli

from cardwright.editor.files.toml_text import TomlText
from cardwright.errors import BadFile
from cardwright.loading.discovery.sources import MANIFEST, stamps_under
from cardwright.loading.files import folders
from cardwright.loading.files.reading import decode_text, encoding_of, read_bytes, read_toml
from cardwright.system import locks
from cardwright.system.files import write_atomically

FILE_LIMIT = 256 * 1024**2


class Change(NamedTuple):
    """Each file's bytes before and after; None is no file."""

    label: str
    files: dict[str, tuple[bytes | None, bytes | None]]


class Draft:
    """A file's name is its path in the plugin, with slashes."""

    def __init__(self, home: Path) -> None:
        self.home = home.resolve()
        self._lock = locks.hold(self.home)
        self._store = (folders.user_data() / "drafts").resolve() / _digest(bytes(self.home))[:16]
        self.folder, self._ledger = self._store / self.home.name, self._store / ".unsaved.json"
        self.done: list[Change] = []
        self.undone: list[Change] = []
        self.collisions: list[str] = []  # changed both here and on disk
        self._open: Change | None = None
        self._stamps: dict[str, tuple[int, int]] = {}
        self._saved: dict[str, str] = {}  # the digest of each file as it was on disk
        with suppress(OSError, ValueError):
            self._saved = json.loads(self._ledger.read_bytes())
        self.folder.mkdir(parents=True, exist_ok=True)
        for name in set(self.names()).difference(self._saved):  # only edits were written with a crash in mind
            (self.folder / name).unlink()
        self.unsaved = {name for name in self._saved if not self._is_as_saved(name)}
        self.catch_up(undoable=False)

    def close(self) -> None:
        """Whatever is unsaved is dropped."""
        shutil.rmtree(self._store, ignore_errors=True)
        self.release()

    def release(self) -> None:
        """Whatever is unsaved is there at the next opening."""
        self._lock.close()

    def names(self) -> list[str]:
        return sorted(_stamped(self.folder))

    def read(self, name: str) -> bytes | None:
        return _read(self.folder / name)

    # Edits

    @contextmanager
    def change(self, label: str) -> Iterator[None]:
        """All that is written within is one step of undo; or, if that raises, none of it is."""
        if self._open:
            yield
            return
        self._open = change = Change(label, {})
        try:
            yield
        except BaseException:
            self._apply(change, 0)
            raise
        finally:
            self._open = None
        if files := {name: pair for name, pair in change.files.items() if pair[0] != pair[1]}:
            self.done.append(Change(label, files))
            self.undone.clear()

    def write(self, name: str, data: bytes | None) -> None:
        assert self._open
        self._open.files[name] = (self._open.files[name][0] if name in self._open.files else self.read(name)), data
        self._put(name, data)

    def write_text(self, name: str, text: str) -> None:
        """In the encoding and with the line ends that the file has."""
        old = self.read(name) or b""
        if text == decode_text(old):
            return
        encoding = encoding_of(old)
        encoding = "utf-8" if encoding == "utf-8-sig" and not old.startswith(codecs.BOM_UTF8) else encoding
        if ending := re.search("\r\n?", old.decode(encoding, "replace")):
            text = text.replace("\n", ending[0])
        data = text.encode(encoding, "replace")
        # A code page may lack a new letter, or be taken for another once the text has changed.
        self.write(name, data if decode_text(data) == decode_text(text.encode()) else text.encode("utf-8-sig"))

    @contextmanager
    def toml(self, name: str) -> Iterator[TomlText]:
        """A file to change, which is made if need be."""
        if old := self.read(name):
            read_toml(self.folder / name)
        yield (text := TomlText(decode_text(old or b"")))
        try:
            tomli.loads(str(text))
        except tomli.TOMLDecodeError:
            raise BadFile(f"That part of {name} is written in a way that only a text editor can change.") from None
        self.write_text(name, str(text))

    def undo(self) -> Change | None:
        return self._step(self.done, self.undone, 0)

    def redo(self) -> Change | None:
        return self._step(self.undone, self.done, 1)

    # The author's own folder

    def save(self) -> None:
        """Files that collide are left alone. The manifest goes last, so that it never names a file not yet there."""
        self.catch_up()
        for name in sorted(self.unsaved.difference(self.collisions), key=lambda name: name.casefold() == MANIFEST):
            _write(self.home, name, data := self.read(name), durable=True)
            self._note_saved(name, data)

    def catch_up(self, *, undoable: bool = True) -> list[str]:
        """Take the files that have changed on disk, and name them. Those that collide are only noted."""
        before, self._stamps = self._stamps, _stamped(self.home)
        names, taken = {*self._stamps, *self._saved}, []
        with self.change("Reload from disk"):
            for name in sorted(name for name in names if name not in before or before[name] != self._stamps.get(name)):
                if _digest(data := _read(self.home / name)) == self._saved.get(name, ""):
                    continue
                if name in self.unsaved and data != self.read(name):
                    self.collisions += [name] * (name not in self.collisions)
                else:
                    self._saved[name] = _digest(data)
                    (self.write if undoable else self._put)(name, data)
                    taken.append(name)
        return taken

    def settle(self, name: str, *, keep_mine: bool) -> None:
        """End a collision."""
        self.collisions.remove(name)
        data = _read(self.home / name)
        with self.change("Reload from disk"):
            self.write(name, self.read(name) if keep_mine else data)
        self._note_saved(name, data)

    def revert(self) -> None:
        with self.change("Revert"):
            for name in sorted(self.unsaved):
                self.write(name, _read(self.home / name))

    def _step(self, source: list[Change], target: list[Change], side: int) -> Change | None:
        if not source:
            return None
        self._apply(source[-1], side)
        target.append(source.pop())
        return target[-1]

    def _apply(self, change: Change, side: int) -> None:
        for name, pair in change.files.items():
            self._put(name, pair[side])

    def _put(self, name: str, data: bytes | None) -> None:
        if (edited := _digest(data) != self._saved.get(name, "")) and name not in self.unsaved:
            self._keep_ledger(self.unsaved | {name})
        _write(self.folder, name, data, durable=edited)
        if not edited and name in self.unsaved:
            self._keep_ledger(self.unsaved - {name})

    def _is_as_saved(self, name: str) -> bool:
        return _digest(self.read(name)) == self._saved.get(name, "")

    def _note_saved(self, name: str, data: bytes | None) -> None:
        self._saved[name] = _digest(data)
        self._keep_ledger(self.unsaved - {name} if self._is_as_saved(name) else self.unsaved | {name})

    def _keep_ledger(self, unsaved: set[str]) -> None:
        write_atomically(self._ledger, json.dumps({name: self._saved.get(name, "") for name in unsaved}).encode())
        self.unsaved = unsaved


def _stamped(folder: Path) -> dict[str, tuple[int, int]]:
    """A link that leads out of the plugin is left out, as the loader would refuse it."""
    found = ((Path(path), stamp) for path, stamp in stamps_under([folder]).items())
    inside = (pair for pair in found if not pair[0].is_symlink() or pair[0].resolve().is_relative_to(folder))
    return {path.relative_to(folder).as_posix(): stamp for path, stamp in inside}


def _read(path: Path) -> bytes | None:
    return read_bytes(path, FILE_LIMIT) if path.is_file() else None


def _write(folder: Path, name: str, data: bytes | None, *, durable: bool) -> None:
    if data is not None:
        write_atomically(folder / name, data, durable=durable)
        return
    try:
        (folder / name).unlink(missing_ok=True)
    except OSError as error:
        raise BadFile(f"{folder / name} can't be removed: {error.strerror}.") from None
    with suppress(OSError):  # the folders that were made for it, so far as they are empty
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()


def _digest(data: bytes | None) -> str:
    return "" if data is None else hashlib.sha256(data).hexdigest()
