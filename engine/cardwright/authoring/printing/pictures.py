"""Cards as PNG files: one for each, or sheets of them for virtual tabletops."""

import csv
import itertools
import json
import re
import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

from PIL import Image

from cardwright.authoring.exporting import output
from cardwright.authoring.mod_files import EXPORT_MARK
from cardwright.authoring.printing.paper import PIXELS_PER_MM
from cardwright.authoring.printing.press import Press
from cardwright.authoring.printing.proofs import Proof, Proofs
from cardwright.errors import BadCall
from cardwright.lab.results.csv_rows import as_text_cell
from cardwright.loading.files.names import is_device

COLUMNS, ROWS = 10, 7
_LONGEST_SIDE = 4096  # of a sheet: the largest texture that every tabletop takes
_LONGEST_NAME = 50  # characters, of up to four bytes each
_BACK, _LIST = "back.png", "cards.csv"


def check(out: Path) -> None:
    """Only an earlier print is replaced, and not a site or a program."""
    output.check(out)
    with suppress(OSError, ValueError, TypeError):
        if {_BACK, _LIST}.isdisjoint(json.loads((out / EXPORT_MARK).read_bytes())):
            raise BadCall(f"--out can't be '{out}', which holds an exported game. Give a new or empty folder.")


def write_cards(out: Path, proofs: Proofs, press: Press, *, backs: bool) -> int:
    """Returns the number of pictures. A list says how many copies there are of each."""
    names = list(_file_names(proofs.cards))
    with output.delivered(out) as folder:
        for name, proof in zip(names, press.each(proofs.cards), strict=True):
            _save(press.card(proof.face), folder / name)
        if backs:
            _save(press.card(proofs.back), folder / _BACK)
        with (folder / _LIST).open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark
            rows = [(name, as_text_cell(p.title), p.copies) for name, p in zip(names, proofs.cards, strict=True)]
            csv.writer(file).writerows([("file", "title", "copies"), *rows])
    return len(names) + backs


def write_sheets(out: Path, proofs: Proofs, press: Press) -> int:
    """Returns the number of sheets. Each one's name says how many cards it has, which a tabletop asks."""
    (across, down), cards = press.cut.size, proofs.copies
    detail = min(PIXELS_PER_MM, _LONGEST_SIDE // COLUMNS / across, _LONGEST_SIDE // ROWS / down)
    drawn = lru_cache(maxsize=1)(partial(press.card, pixels_per_mm=detail, ground="edge"))  # copies come together
    back, waiting, starts = drawn(proofs.back), press.each(cards), range(0, len(cards), COLUMNS * ROWS)
    with output.delivered(out) as folder:
        _save(back, folder / _BACK, detail)
        for number, start in enumerate(starts, 1):
            sheet = Image.new("RGB", (back.width * COLUMNS, back.height * ROWS))
            for place, proof in enumerate(itertools.islice(waiting, COLUMNS * ROWS)):
                sheet.paste(drawn(proof.face), (place % COLUMNS * back.width, place // COLUMNS * back.height))
            _save(sheet, folder / f"sheet-{number}-{min(len(cards) - start, COLUMNS * ROWS)}-cards.png", detail)
    return len(starts)


def _save(picture: Image.Image, path: Path, pixels_per_mm: float = PIXELS_PER_MM) -> None:
    dpi = pixels_per_mm * 25.4
    picture.save(path, "PNG", compress_level=1, compress_type=zlib.Z_RLE, dpi=(dpi, dpi))  # the quickest


def _file_names(cards: Sequence[Proof]) -> Iterator[str]:
    """Names that every system can hold, and that differ in more than case."""
    taken = {_BACK}
    for proof in cards:
        kept = (c if unicodedata.category(c)[0] in "LMN" or c == "_" else "-" for c in proof.name)
        stem = re.sub("-+", "-", unicodedata.normalize("NFC", "".join(kept)))[:_LONGEST_NAME].strip("-") or "card"
        names = itertools.chain([f"{stem}.png"], (f"{stem}-{number}.png" for number in itertools.count(2)))
        taken.add((name := next(n for n in names if n.casefold() not in taken and not is_device(n))).casefold())
        yield name
