"""Records: every finished match of one person, summed up per game, set of mods and options."""

import datetime
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import msgspec

from cardwright.loading.files import folders
from cardwright.play.saving import formats
from cardwright.play.saving.shared_file import SharedFile
from cardwright.play.saving.storage import Storage
from cardwright.protocol.options import option_text

if TYPE_CHECKING:
    from cardwright.play.session import Session
    from cardwright.protocol.messages import Record


class Played(msgspec.Struct):
    id: str
    date: str
    game: str
    mods: list[str]
    options: dict[str, str]
    won: bool
    score: int | float
    assisted: bool


class _File(msgspec.Struct):
    format: int = formats.current("records")
    matches: list[Played] = []


def _shared(storage: Storage) -> SharedFile[_File]:
    return SharedFile(storage, folders.user_data() / "records.json", _File, "records")


def prepare_record(storage: Storage, session: "Session") -> "Callable[[], Record | None]":
    """Read a finished match, and return the work of noting it, which can run in the background.

    One that is undone and finished again counts once; a win stands.
    """
    result, setup = session.match.result, session.setup
    if result is None or len(session.people) != 1 or setup.deck or session.cheated:
        return lambda: None
    [seat] = session.people
    options = {name: option_text(value) for name, value in setup.options.items()}
    today = datetime.date.today().isoformat()
    won, score = seat in result.winners, result.scores[seat - 1]
    entry = Played(session.record_id, today, setup.game, list(setup.mods), options, won, score, session.assisted)
    shared = _shared(storage)
    return lambda: _summaries(shared.update(partial(_with_match, entry)))[0]


def _with_match(entry: Played, file: _File) -> _File:
    entry = next((old for old in file.matches if old.id == entry.id and old.won and not entry.won), entry)
    return _File(matches=[*(other for other in file.matches if other.id != entry.id), entry])


class Records:
    def __init__(self, storage: Storage) -> None:
        storage.flush()
        self._file, self.warning = _shared(storage).read()

    def summaries(self) -> "list[Record]":
        """The most recently played first."""
        return _summaries(self._file)


def _summaries(file: _File) -> "list[Record]":
    groups: dict[object, list[Played]] = {}
    for match in reversed(file.matches):
        groups.setdefault((match.game, *match.mods, *sorted(match.options.items())), []).append(match)
    return [_summary(matches) for matches in groups.values()]


def _summary(newest_first: list[Played]) -> "Record":
    from cardwright.protocol.messages import Record

    runs = [len(run) for run in "".join("w" if match.won else " " for match in newest_first).split(" ")]
    best, latest = max(newest_first, key=lambda match: (match.score, not match.assisted)), newest_first[0]
    return Record(
        game=latest.game,
        mods=tuple(latest.mods),
        options=latest.options,
        played=len(newest_first),
        won=sum(runs),
        won_assisted=sum(match.won and match.assisted for match in newest_first),
        best=best.score,
        best_assisted=best.assisted,
        streak=runs[0],
        best_streak=max(runs),
    )
