"""A content file's rows, from TOML or from a spreadsheet, as the tables that TOML would hold."""

import dataclasses
import re
import types
import typing
from collections.abc import Callable, Iterator, Mapping
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import tomli

from cardwright.errors import BadFile, as_id
from cardwright.loading.files.converting import convert, hints_of
from cardwright.loading.files.reading import read_toml
from cardwright.loading.files.sheets import DATE, MERGED, Sheet, as_name, is_sheet, read_sheet

_NUMBER = re.compile(r"[+-]?(\d{1,18}([.,]\d*)?|[.,]\d+)(e[+-]?\d{1,2})?")
_COUNTED = (
    re.compile(r"(?P<value>\d+)\s*(?:[x×]\s|[×\s])\s*(?P<key>.+)"),
    re.compile(r"(?P<key>.+?)\s*(?:[:=×]|\sx?)\s*(?P<value>-?\d+)"),
    re.compile(r"(?P<key>.+?)\s*[:=]\s*(?P<value>.+)"),
)
_FAILED = re.compile(r"#(REF!|DIV/0!|VALUE!|NAME\?|N/A|NUM!|NULL!|SPILL!|ERROR!)|Err:\d+")
_UNMERGE = "is merged with another cell. Unmerge them, and give each its own value."
_SWITCHES = dict.fromkeys(("true", "yes", "y", "x", "1", "on", "✓"), True)
_SWITCHES |= dict.fromkeys(("false", "no", "n", "0", "off"), False)


class Written(NamedTuple):
    """One row as a file has it. `places` name where each field is written, and `place` where the row is."""

    key: str
    fields: dict[str, Any]
    place: str
    places: Mapping[str, str]

    def at(self, field: str) -> str:
        return self.places.get(field, self.place)


def read_rows(path: Path, table: str, row_type: type) -> Iterator[Written]:
    if is_sheet(path):
        return _rows_of(read_sheet(path, table), row_type)
    rows = read_toml(path).items()
    return (Written(key, convert(row, dict[str, Any], path, key), str(path), {}) for key, row in rows)


def _rows_of(sheet: Sheet, row_type: type) -> Iterator[Written]:
    columns, seen = _columns(sheet, row_type), dict[str, int]()
    for number, cells in sheet.rows:
        key = cells[sheet.key] if sheet.key < len(cells) else ""
        used = [column for column in columns if column.number < len(cells) and cells[column.number]]
        if key in ("", MERGED) and all(cells[column.number] == MERGED for column in used):
            continue
        if key == MERGED:
            raise BadFile(f"{sheet.cell(number, sheet.key)}: this row's id {_UNMERGE}")
        if key.startswith("#") or as_name(key) == "id":  # a remark, or the headers again
            continue
        if any(cells[len(sheet.headers) :]):
            fix = "Put quotes round text that holds the separator."
            raise BadFile(f"{sheet.cell(number, len(sheet.headers))}: this row has more cells than the header. {fix}")
        place = sheet.cell(number, sheet.key)
        if not key:
            raise BadFile(f"{place}: this row has no id. Give it one, or put # there to leave it out.")
        if (first := seen.setdefault(as_id(key), number)) != number:
            raise BadFile(f"{place}: the id '{key}' is taken, by row {first}. Give each row its own.")
        written = Written(key, {}, place, {column.path[0]: f"{column.place}{number}" for column in columns})
        for column in used:
            *outer, last = column.path
            table = written.fields
            for name in outer:
                table = table.setdefault(name, {})
            try:
                table[last] = read_cell(cells[column.number], column.hint)
            except ValueError as error:
                raise BadFile(f"{sheet.cell(number, column.number)}: {key}.{'.'.join(column.path)} {error}") from None
        yield written


class _Column(NamedTuple):
    number: int
    path: tuple[str, ...]
    hint: Any
    place: str  # a cell's, but for its row


def _columns(sheet: Sheet, row_type: type) -> list[_Column]:
    """A header that is nothing like a field's name heads a column of notes."""
    fields, names = hints_of(row_type) | {"remove": bool}, [as_name(header) for header in sheet.headers]
    columns: dict[tuple[str, ...], _Column] = {}
    for index, name in enumerate(names):
        where, path = sheet.cell(sheet.header_row, index), tuple(name.split("."))
        if not name or name.startswith("#") or (index == sheet.key and "id" not in fields):
            continue
        if (hint := hint_at(fields, path)) is None:
            if near := _near(name, [*fields, "id"], names):
                raise BadFile(
                    f"{where}: there is no field '{sheet.headers[index]}'. Did you mean '{near}'? "
                    "If it is a column of notes, start its header with #."
                )
        elif any(path[: len(other)] == other[: len(path)] for other in columns):
            raise BadFile(f"{where}: two columns give '{name}'. Remove one.")
        else:
            columns[path] = _Column(index, path, hint, sheet.cell("", index))
    return list(columns.values())


def _near(name: str, fields: list[str], headers: list[str]) -> str:
    """The field that a header misspells; or that it has as a word, if no other column gives that field."""
    words = re.findall(r"[^\W_]+", name)
    jumbled = (field for field in fields if sorted(field) == sorted(name) or name.startswith(f"{field}."))
    absent = [field for field in fields if field not in headers]
    within = (f for f in absent if f in words or (len(name) > 2 and f.startswith(name)) or name in f.split("_"))
    close = get_close_matches(name, absent, 1, 0.72) or get_close_matches(name, fields, 1, 0.85)
    return next(iter([*jumbled, *close, *within]), "")


def hint_at(fields: Mapping[str, Any], path: tuple[str, ...]) -> Any:
    """The type of a field, or of a part of one such as `stats.health`; None if there is none."""
    hint = fields.get(path[0])
    if hint is None or len(path) == 1:
        return hint
    kind, arguments = bare(hint)
    if kind is dict:
        return hint_at({path[1]: arguments[1]}, path[1:])
    return hint_at(hints_of(kind), path[1:]) if dataclasses.is_dataclass(kind) else None


@cache
def bare(hint: Any) -> tuple[Any, tuple[Any, ...]]:
    """A type without its marks and its `| None`, as its class and its arguments."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin in (typing.Union, types.UnionType) and len(kinds := [a for a in arguments if a is not type(None)]) == 1:
        return bare(kinds[0])
    return bare(arguments[0]) if origin is Annotated else (origin or hint, arguments)


def text_reader(hint: Any) -> Callable[..., list[Any]] | None:
    """The `from_text` of the class that a field holds, or holds several of."""
    kind, arguments = bare(hint)
    return getattr(bare(arguments[0])[0] if kind in (tuple, list) and arguments else kind, "from_text", None)


def read_cell(text: str, hint: Any) -> Any:
    """The value that a cell's text means. Text that doesn't suit the type is left for `convert` to refuse."""
    kind, arguments = bare(hint)
    if text == DATE:
        raise ValueError("has been turned into a date or a time. Format the column as text, and type it again.")
    if text == MERGED:
        raise ValueError(_UNMERGE)
    if text == "#UNCALCULATED!":
        raise ValueError("is a formula with no value. Open the file in a spreadsheet program, and save it.")
    if _FAILED.fullmatch(text):
        raise ValueError(f"is a formula that failed, with {text}. Mend it.")
    if kind is str:
        return text
    if kind is typing.Literal:
        return next((choice for choice in arguments if as_name(str(choice)) == as_name(text)), text)
    if kind is bool:
        return _SWITCHES.get(text.casefold(), text)
    if text.startswith(("[", "{")):
        try:
            return tomli.loads(f"value = {text}")["value"]
        except (ValueError, RecursionError):
            raise ValueError("opens with a bracket, but is not a list or a table as TOML writes them.") from None
    if text_reader(hint):
        return text
    if kind in (tuple, list, set, frozenset, dict):
        items = [item.strip() for item in re.split(r"[,;\n]", text) if item.strip()]
        if kind is dict:
            return _read_pairs(items, arguments[1] if arguments else Any)
        hints = arguments if len(arguments) == len(items) and ... not in arguments else arguments[:1] * len(items)
        return [read_cell(item, its) for item, its in zip(items, hints or [Any] * len(items), strict=True)]
    return _read_number(text)


def _read_pairs(items: list[str], hint: Any) -> dict[str, Any]:
    """`2 wolf`, `wolf x2` or `wolf: 2`. A name alone counts once, and a name given twice adds up."""
    pairs: dict[str, Any] = {}
    for item in items:
        found = next(filter(None, (form.fullmatch(item[:500]) for form in _COUNTED)), None)
        key, value = (found["key"], read_cell(found["value"], hint)) if found else (item, 1)
        adds_up = isinstance(value, int) and isinstance(pairs.get(key), int)
        pairs[key] = pairs[key] + value if adds_up else value
    return pairs


def _read_number(text: str) -> Any:
    plain = text.removeprefix("'").replace("−", "-").casefold()
    if not _NUMBER.fullmatch(plain):
        return text
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", plain) and ("," in plain or plain.endswith("000")):
        raise ValueError(f"is '{text}', which may be thousands or decimals. Write it with no thousands separator.")
    number = float(plain.replace(",", "."))
    return int(plain) if plain.lstrip("+-").isdecimal() else int(number) if number.is_integer() else number
