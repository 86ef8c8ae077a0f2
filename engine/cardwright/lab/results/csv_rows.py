"""A row for each match, as CSV that a spreadsheet can open without running anything."""

import csv
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from cardwright.errors import BadFile
from cardwright.lab.matches.outcome import Deal, printable
from cardwright.lab.results.tally import Tally

_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")  # and their full-width forms


class Rows:
    def __init__(self, file: TextIO, tallies: Sequence[Tally]) -> None:
        self._writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        self._labels = [tally.variant.label for tally in tallies]
        self._seats = range(1, max(len(tally.seats) for tally in tallies) + 1)
        self._stats = list(dict.fromkeys(key for tally in tallies for key in tally.stat_keys))
        per_seat = [f"{column}_{seat}" for seat in self._seats for column in ("bot", "won", "score")]
        stats = [f"final_{key}" for key in self._stats]
        self._write(["match", "seed", "variant", "ending", "moves", *per_seat, *stats, "note"])

    def add(self, deal: Deal) -> None:
        for label, outcome in zip(self._labels, deal, strict=True):
            row: list[object] = [outcome.number + 1, outcome.seed, label, outcome.ending, len(outcome.moves)]
            for seat in self._seats:
                score = outcome.scores[seat - 1] if seat <= len(outcome.scores) else ""
                seated = seat <= len(outcome.bots)
                row += (outcome.bots[seat - 1], int(seat in outcome.winners), score) if seated else ("", "", "")
            finals = {key: samples[-1] for key, samples in outcome.stats}
            self._write([*row, *(finals.get(key, "") for key in self._stats), outcome.note])

    def _write(self, cells: list[object]) -> None:
        self._writer.writerow(as_text_cell(cell) if isinstance(cell, str) else cell for cell in cells)


def as_text_cell(cell: str) -> str:
    """A spreadsheet set to split at semicolons would start a cell after each, so those are guarded too."""
    parts = printable(cell).split(";")
    return ";".join(
        f"'{part}" if part.lstrip(' "\xa0').lstrip().startswith(_FORMULA_STARTS) else part for part in parts
    )


@contextmanager
def rows_into(path: Path, tallies: Sequence[Tally]) -> Iterator[Rows]:
    """Rows go to the disk as they come, and replace the file at `path` only at the end."""
    target = path.resolve()
    temporary = target.with_name(f".{target.name[:80]}.{secrets.token_hex(4)}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with temporary.open("x", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark to read UTF-8
            yield Rows(file, tallies)
        temporary.replace(target)
    except OSError as error:
        raise BadFile(f"{path} can't be written: {error.strerror}. Whatever it held is still there.") from None
    finally:
        with suppress(OSError):
            temporary.unlink()
