"""Reading a spreadsheet as rows of text under their headers."""

import csv
import datetime
import io
import json
import re
import zipfile
import zlib
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, repeat
from pathlib import Path
from typing import NamedTuple

from cardwright.errors import BadFile
from cardwright.loading.files.reading import decode_text, read_bytes

SUFFIXES = (".csv", ".tsv", ".xlsx", ".ods")
FILE_LIMIT = 32 * 1024**2
_UNPACKED_LIMIT = 256 * 1024**2
_CELL_LIMIT = 10_000_000
_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 100  # rows
_FLATTENED = b"Cardwright sheets\n"
DATE = "#DATE!"
MERGED = "#MERGED!"  # stands in each cell of a merged range but the first
_HIDDEN_FAULTS = (
    (rb'(<c [^<>]*\bt=)"e"', rb'\1"str"'),
    (rb'(<c r="\w+")(?: s="\d+")?><f>[^<>]*</f>(?:<v ?/>|<v></v>)?</c>', rb'\1 t="str"><v>#UNCALCULATED!</v></c>'),
    (rb'office:string-value="" calcext:value-type="error"', rb""),
    (
        rb'<table:covered-table-cell(?:[^<>]*?( table:number-columns-repeated="\d+"))?[^<>]*?'
        rb"(?:/>|>(?s:(?!<table:covered-table-cell).)*?</table:covered-table-cell>)",
        rb'<table:table-cell\1 office:value-type="string" office:string-value="%b"/>' % MERGED.encode(),
    ),
)


class Sheet(NamedTuple):
    """`rows` are those under the header, each with its number. `key` is the index of the column `id`."""

    path: Path
    header_row: int
    headers: Sequence[str]
    key: int
    rows: Sequence[tuple[int, Sequence[str]]]
    separator: str = ""  # a workbook has none

    def cell(self, row: int | str, column: int) -> str:
        """As an error names it: the file, and "cell C7"."""
        letters = ""
        while column >= 0:
            column, letter = divmod(column, 26)
            letters, column = chr(ord("A") + letter) + letters, column - 1
        return f"{self.path}, cell {letters}{row}"


def is_sheet(path: Path) -> bool:
    return path.suffix.casefold() in SUFFIXES


def as_name(header: str) -> str:
    """A header as a field's name: "Max Health" is `max_health`."""
    return re.sub(r"[\s_-]+", "_", header.casefold()).strip("_:*")


def read_sheet(path: Path, table: str = "") -> Sheet:
    """Of a workbook's sheets, the one named like `table`, or else the first that has a column `id`."""
    data = read_bytes(path, FILE_LIMIT)
    is_text = path.suffix.casefold() in (".csv", ".tsv")
    if is_text and data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadFile(f"{path} is a workbook with the name of a text file. Save it as CSV, or as .xlsx.")
    grids = _text_grids(path, decode_text(data)) if is_text else _workbook_grids(path, data, table)
    for grid, separator in zip(grids, _SEPARATORS if is_text else repeat(""), strict=False):
        for number, cells in enumerate(islice(grid, _HEADER_WITHIN), 1):
            cells = ["" if cell == MERGED else cell.strip() for cell in cells]
            if "id" in (names := [as_name(cell) for cell in cells]) and sum(map(bool, names)) > 1:
                rows = [(n, [*map(_tidy, row)]) for n, row in enumerate(grid, number + 1) if any(row)]
                return Sheet(path, number, cells, names.index("id"), rows, separator)
    raise BadFile(f"{path} has no row of headers. Head the column of ids with id, and the others with their fields.")


def _text_grids(path: Path, text: str) -> Iterator[Iterator[list[str]]]:
    """The text as each separator would split it. The right one is that which finds the header."""

    def rows(separator: str) -> Iterator[list[str]]:
        reader, count = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True), 0
        found = False
        while True:
            try:
                row = next(reader)
            except StopIteration:
                return
            except csv.Error:
                if found:
                    raise BadFile(f"{path}, row {count + 1}: a quote is not closed, or has text after it.") from None
                row = []
            count, found = count + 1, found or (len(row) > 1 and "id" in map(as_name, row))
            yield row

    return map(rows, _SEPARATORS)


def flattened(path: Path) -> bytes:
    """A workbook's text alone, which reads the same. An export has no calamine, and no business with the rest."""
    sheets = _calamine_sheets(path, read_bytes(path, FILE_LIMIT), "")
    return _FLATTENED + json.dumps({name: list(grid) for name, grid in sheets}).encode()


def _workbook_grids(path: Path, data: bytes, table: str) -> Iterator[Iterator[list[str]]]:
    if not data.startswith(_FLATTENED):
        return (grid for _, grid in _calamine_sheets(path, data, table))
    sheets = json.loads(data.removeprefix(_FLATTENED))
    return (iter(sheets[name]) for name in _likely(sheets, table))


def _likely(names: Collection[str], table: str) -> Collection[str]:
    return [name for name in names if table and as_name(name) == table] or names


def _calamine_sheets(path: Path, data: bytes, table: str) -> Iterator[tuple[str, Iterator[list[str]]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(copy := _with_faults_as_text(path, data))
        lists_merges = "content.xml" not in zipfile.ZipFile(copy).namelist()  # an .ods marks each cell instead
        for name in _likely(book.sheet_names, table):
            sheet = book.get_sheet_by_name(name, load_merged_cells=lists_merges)
            if sheet.end and (sheet.end[0] + 1) * (sheet.end[1] + 1) > _CELL_LIMIT:
                raise BadFile(f"{path} spans more than the limit of {_CELL_LIMIT:,} cells. Delete any stray ones.")
            grid = sheet.to_python(skip_empty_area=False)
            for (top, left), (bottom, right) in sheet.merged_cell_ranges if lists_merges else ():
                for number, row in enumerate(grid[top : bottom + 1], top):
                    covered = slice(left + (number == top), right + 1)
                    row[covered] = [MERGED] * len(row[covered])
            yield name, ([*map(_text, row)] for row in grid)
    except (CalamineError, zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError) as error:
        fix = "If it has a password, or is of another format, save it again as a plain .xlsx or .ods."
        raise BadFile(f"{path} can't be read as a spreadsheet ({error}). {fix}") from None


def _with_faults_as_text(path: Path, data: bytes) -> io.BytesIO:
    """calamine reads a merged cell, or a formula with no good value, as empty, which would pass for a default."""
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy := io.BytesIO(), "w") as target:
        if sum(entry.file_size for entry in source.infolist()) > _UNPACKED_LIMIT:
            raise BadFile(f"{path} unpacks to more than the limit of {_UNPACKED_LIMIT // 1024**2} MB.")
        for name in dict.fromkeys(source.namelist()):
            part = source.read(name)
            for pattern, text in _HIDDEN_FAULTS if name.endswith(".xml") else ():
                part = re.sub(pattern, text, part)
            target.writestr(name, part)
    copy.seek(0)
    return copy


def _text(value: object) -> str:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return DATE
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _tidy(cell: str) -> str:
    return cell.replace("\u00a0", " ").strip()
