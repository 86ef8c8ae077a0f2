"""Every finished match: its line in the records, which are summed up by game, mods and options, and its save."""

import datetime
import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from cardwright.errors import BadFile
from cardwright.loading.files import folders
from cardwright.play.saving import formats
from cardwright.play.saving.shared_file import SharedFile
from cardwright.play.saving.storage import Storage
from cardwright.protocol.options import option_text

if TYPE_CHECKING:
    from cardwright.play.session import Session
    from cardwright.protocol.messages import Record


class Played(msgspec.Struct, omit_defaults=True):
    id: str
    date: str
    game: str
    mods: list[str]
    options: dict[str, str]
    won: bool
    score: int | float
    assisted: bool
    moves: int = 0
    counted: bool = True  # one person played it, on a fair deal
    daily: str = ""  # the date whose deal it was
    achieved: list[str] = []

    @property
    def path(self) -> Path:
        """Where its save is kept. An id may come from anybody's file, so it can't be a name."""
        return (
            folders.user_data()
            / "history"
            / f"{hashlib.sha256(self.id.encode(errors='replace')).hexdigest()[:20]}.json"
        )


class _File(msgspec.Struct):
    format: int = formats.current("records")
    matches: list[Played] = []


def _shared(storage: Storage) -> SharedFile[_File]:
    return SharedFile(storage, folders.user_data() / "records.json", _File, "records")


def prepare_record(storage: Storage, session: "Session") -> "Callable[[], Record | None]":
    """Read a finished match, and return the work of noting and keeping it, which can run in the background.

    One that is undone and finished again counts once; a win stands.
    """
    from cardwright.play.achievements import earned
    from cardwright.play.saving import saves

    result, setup, people = session.match.result, session.setup, session.people
    if result is None or not people:
        return lambda: None
    options = {name: option_text(value) for name, value in setup.options.items()}
    today, day = datetime.date.today().isoformat(), str(session.daily or "")
    won, score = not {*people}.isdisjoint(result.winners), max(result.scores[seat - 1] for seat in people)
    entry = Played(session.record_id, today, setup.game, list(setup.mods), options, won, score, session.assisted)
    entry.moves, entry.daily = sum(each.seat in people for each in session.history.entries), day
    entry.counted = len(people) == 1 and not (setup.deck or session.cheated)
    with suppress(BadFile):  # `check` tells a plugin's author of a mistake in its achievements
        entry.achieved = earned(session, people[0]) if entry.counted else []
    shared, save = _shared(storage), saves.to_bytes(session)

    def keep() -> "Record | None":
        file = shared.update(partial(_with_match, entry))
        if file.matches[-1] is entry:
            storage.write(entry.path, save)
        return _summaries(file)[0] if entry.counted else None

    return keep


def _with_match(entry: Played, file: _File) -> _File:
    earlier = next((old for old in file.matches if old.id == entry.id), entry)
    kept = earlier if earlier.won and not entry.won else entry
    kept.achieved = list(dict.fromkeys((*earlier.achieved, *entry.achieved)))
    return _File(matches=[*(other for other in file.matches if other.id != entry.id), kept])


class Records:
    def __init__(self, storage: Storage) -> None:
        storage.flush()
        self._file, self.warning = _shared(storage).read()
        self.matches = self._file.matches  # the oldest first

    def summaries(self) -> "list[Record]":
        """The most recently played first."""
        return _summaries(self._file)


def _summaries(file: _File) -> "list[Record]":
    groups: dict[object, list[Played]] = {}
    for match in (match for match in reversed(file.matches) if match.counted):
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
