"""The rooms that this player has a seat in, so that they can go back."""

import time
from contextlib import suppress

import msgspec

from cardwright.errors import BadFile
from cardwright.loading.files import folders
from cardwright.play.saving import formats
from cardwright.play.saving.shared_file import SharedFile
from cardwright.play.saving.storage import Storage

_MOST = 100


class Visit(msgspec.Struct):
    server: str  # empty if this machine's window runs it
    key: str
    token: str
    name: str
    title: str
    time: float = msgspec.field(default_factory=time.time)


class _File(msgspec.Struct):
    format: int = formats.current("rooms")
    name: str = ""
    rooms: list[Visit] = []


class Visits:
    def __init__(self, storage: Storage) -> None:
        self._file = SharedFile(storage, folders.user_data() / "rooms.json", _File, "rooms")

    @property
    def name(self) -> str:
        return self._file.read()[0].name

    def all(self) -> list[Visit]:
        """The latest first."""
        return self._file.read()[0].rooms

    def to(self, key: str) -> Visit | None:
        return next((visit for visit in self.all() if visit.key == key), None)

    def note(self, visit: Visit) -> None:
        self._file.update(lambda now: _File(now.format, visit.name, [visit, *_without(now, visit.token)][:_MOST]))

    def forget(self, token: str) -> None:
        with suppress(BadFile):
            self._file.update(lambda now: _File(now.format, now.name, _without(now, token)))


def _without(file: _File, token: str) -> list[Visit]:
    return [visit for visit in file.rooms if visit.token != token]
