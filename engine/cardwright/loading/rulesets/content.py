"""Content tables: TOML rows keyed by id, which later plugins merge into."""

import dataclasses
import typing
from collections.abc import Container, Iterable, Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Annotated, Any

from cardwright.errors import BadFile, as_id, suggest
from cardwright.loading.files.converting import convert
from cardwright.loading.files.reading import merged, read_toml
from cardwright.loading.files.resources import Resources, in_plugin
from cardwright.rules.wiring.blame import RowEdit
from cardwright.rules.wiring.ruleset import Ruleset
from cardwright.rules.wiring.systems import Wiring
from cardwright.rules.wiring.vocabulary import FileMark, RowOf, Vocabulary

Tables = dict[str, dict[str, Any]]
ROW_LIMIT = 2_000  # in a table, and in a list within a row


def load_content(
    ruleset: Ruleset, wirings: Iterable[Wiring], resources: Resources, lenient: Container[str], edits: list[RowEdit]
) -> dict[str, Mapping[str, Any]]:
    """What a `lenient` plugin changes in a missing table or row is skipped. Who wrote what is added to `edits`."""
    row_types: dict[str, type] = {}
    raw: Tables = {}
    tables: Tables = {}
    last_file: dict[tuple[str, str], Path] = {}
    last_change: dict[str, Path] = {}
    for wiring in wirings:
        for file in wiring.content:
            if file.row:
                row_types.setdefault(file.table, file.row)
            elif file.table not in row_types:
                if wiring.plugin in lenient:
                    continue
                raise BadFile(
                    f"The plugin {wiring.plugin} adds to the unknown content table '{file.table}'. "
                    f"{suggest(file.table, row_types)}"
                )
            path = last_change[file.table] = resources.path(in_plugin(wiring.plugin, file.path))
            fields, rows = raw.setdefault(file.table, {}), tables.setdefault(file.table, {})
            spellings = {as_id(key): key for key in rows}
            for typed, patch in read_toml(path).items():
                if typed.split() != [typed]:
                    raise BadFile(f"{path}: a row can't be called '{typed}'. An id is one word; use underscores.")
                key = spellings.setdefault(as_id(typed), typed)
                patch = convert(patch, dict[str, Any], path, typed)
                remove = convert(patch.pop("remove", False), bool, path, f"{typed}.remove")
                if key not in rows and wiring.plugin in lenient and (remove or _is_part(patch, row_types[file.table])):
                    continue
                edits.append(RowEdit(wiring.plugin, file.table, key, tuple(patch)))
                if not remove:
                    fields[key] = merged(fields.get(key, {}), patch)
                    rows[key] = convert(fields[key], row_types[file.table], path, typed)
                    last_file[file.table, key] = path
                    if len(rows) > ROW_LIMIT:
                        raise BadFile(f"{path} takes {file.table} past the limit of {ROW_LIMIT:,} rows.")
                elif key in rows:
                    del fields[key], rows[key]
                else:
                    raise BadFile(f"{path}: there is no row '{typed}' to remove. {suggest(typed, rows)}")
    words = _Words(dataclasses.replace(ruleset, content=tables), tables, resources)
    for table, rows in tables.items():
        for key, row in rows.items():
            rows[key] = words.checked(row, row_types[table], f"{last_file[table, key]}: {key}")
        try:
            if callable(check_table := getattr(row_types[table], "check_table", None)):
                check_table(rows)
        except ValueError as error:
            raise BadFile(f"{last_change[table]}: {error}") from None
    return {name: MappingProxyType(rows) for name, rows in tables.items()}


def _is_part(patch: dict[str, Any], row_type: type) -> bool:
    """Whether it has only a row's keys, and too few of them to be a new row."""
    fields = dataclasses.fields(row_type) if dataclasses.is_dataclass(row_type) else ()
    needed = {field.name for field in fields if field.default is field.default_factory is dataclasses.MISSING}
    return bool(needed - patch.keys()) and patch.keys() <= {field.name for field in fields}


@dataclasses.dataclass
class _Words:
    """Checks the fields that hold a defined word, another row's id or a file, and gives each its proper spelling.

    A row, or any dataclass in one, can then refuse its own values: `check(self, ruleset)` raises ValueError.
    """

    ruleset: Ruleset
    tables: Tables
    resources: Resources

    def checked(self, value: Any, hint: Any, where: str) -> Any:
        if dataclasses.is_dataclass(value) and not isinstance(value, type):
            hints = _hints(type(value))
            for field in dataclasses.fields(value):
                needed = field.default != "" and isinstance(_mark(hints.get(field.name)), FileMark)
                if needed and getattr(value, field.name) == "":
                    raise BadFile(f"{where}.{field.name} can't be empty. Name a file, as res://PLUGIN/folder/file.")
            parts = {name: self.checked(getattr(value, name), hints[name], f"{where}.{name}") for name in hints}
            value = dataclasses.replace(value, **parts)
            try:
                if callable(check := getattr(value, "check", None)):
                    check(self.ruleset)
            except ValueError as error:
                raise BadFile(f"{where}: {error}") from None
            return value
        if isinstance(value, tuple | list):
            if len(value) > ROW_LIMIT:
                raise BadFile(f"{where} is longer than the limit of {ROW_LIMIT:,} items.")
            return type(value)(self.checked(item, hint, f"{where}[{n}]") for n, item in enumerate(value, 1))
        if isinstance(value, dict):
            key_hint, item_hint = typing.get_args(hint) if typing.get_origin(hint) is dict else (str, Any)
            return {
                self.checked(key, key_hint, where): self.checked(item, item_hint, f"{where}.{key}")
                for key, item in value.items()
            }
        mark = _mark(hint) if isinstance(value, str) and value else None
        if mark is None:
            return value
        if isinstance(mark, FileMark):
            try:
                self.resources.path(value)
            except BadFile as error:
                raise BadFile(f"{where}: {error}") from None
            return value
        known = self.tables.get(mark.table, {}) if isinstance(mark, RowOf) else self.ruleset.words(mark)
        if spelt := value if value in known else next((word for word in known if as_id(word) == as_id(value)), None):
            return spelt
        what = f"row of {mark.table}" if isinstance(mark, RowOf) else mark.__name__
        hunch = suggest(value, known, most=len(known))
        choices = f" Choose from: {', '.join(known)}." if hunch.startswith("Did") else ""
        raise BadFile(f"{where} can't be '{value}', which is no {what}. {hunch}{choices}")


@cache
def _hints(cls: type) -> dict[str, Any]:
    hints = typing.get_type_hints(cls, include_extras=True)
    return {field.name: hints[field.name] for field in dataclasses.fields(cls) if field.init}


def _mark(hint: Any) -> "FileMark | RowOf | Vocabulary[Any] | None":
    arguments = typing.get_args(hint)
    if typing.get_origin(hint) is Annotated:
        for mark in arguments[1:]:
            if isinstance(mark, FileMark | RowOf | Vocabulary):
                return mark
    return next(filter(None, map(_mark, arguments)), None)
