"""Records: every finished match of one person, summed up per game, set of mods and options."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import msgspec

from cardwright.loading import folders
from cardwright.play import background, formats
from cardwright.play.session import Session
from cardwright.play.storage import read_or_keep_aside, write_json
from cardwright.rules.options import option_text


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


@dataclass(frozen=True)
class Record:
    game: str
    mods: tuple[str, ...]
    options: dict[str, str]
    played: int
    won: int
    won_assisted: int
    best: float
    best_assisted: bool
    streak: int
    best_streak: int


class Records:
    def __init__(self) -> None:
        self._path: Path = folders.user_data() / "records.json"
        self.warning = ""
        background.flush()
        self._file = self._read()

    def _read(self) -> _File:
        file, warning = read_or_keep_aside(self._path, _File, "records")
        self.warning = warning or self.warning
        return file

    def add(self, session: Session) -> Record | None:
        """Note a finished match. One that is undone and finished again counts once; a win stands."""
        return self.prepare(session)()

    def prepare(self, session: Session) -> Callable[[], Record | None]:
        """The part of `add` that reads the match. It returns the rest, which can run in the background."""
        result, setup = session.match.result, session.setup
        if result is None or len(session.people) != 1 or setup.deck or session.cheated:
            return lambda: None
        [seat] = session.people
        options = {name: option_text(value) for name, value in setup.options.items()}
        today = datetime.date.today().isoformat()
        won, score = seat in result.winners, result.scores[seat - 1]
        entry = Played(session.record_id, today, setup.game, list(setup.mods), options, won, score, session.assisted)
        return partial(self._store, entry)

    def _store(self, entry: Played) -> Record:
        self._file = self._read()  # another copy of the program may have added to it
        entry = next((old for old in self._file.matches if old.id == entry.id and old.won and not entry.won), entry)
        self._file.matches = [*(other for other in self._file.matches if other.id != entry.id), entry]
        write_json(self._path, self._file)
        return self.summaries()[0]

    def summaries(self) -> list[Record]:
        """The most recently played first."""
        groups: dict[object, list[Played]] = {}
        for match in reversed(self._file.matches):
            groups.setdefault((match.game, *match.mods, *sorted(match.options.items())), []).append(match)
        return [_summary(matches) for matches in groups.values()]


def _summary(newest_first: list[Played]) -> Record:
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
