"""Checking the fields of a content row that hold a defined word, another row's id or a file."""

import dataclasses
import typing
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any

from cardwright.errors import BadFile, suggest
from cardwright.loading.files.converting import hints_of
from cardwright.loading.files.resources import Resources
from cardwright.loading.files.sheets import as_name
from cardwright.loading.rulesets.cells import Written
from cardwright.rules.wiring.ruleset import Ruleset
from cardwright.rules.wiring.vocabulary import FileMark, RowOf, Vocabulary

LIST_LIMIT = 2_000
_MOST_LISTED = 200


class References:
    """Each is given its proper spelling. A row, or a dataclass in one, can then refuse its values in `check`."""

    def __init__(self, ruleset: Ruleset, resources: Resources) -> None:
        self._ruleset, self._resources = ruleset, resources
        self._spellings: dict[object, dict[str, str]] = {}
        self._files: set[str] = set()

    def checked_row(self, row: Any, written: Written) -> Any:
        return self._record(row, f"{written.place}: {written.key}", written)

    def _record(self, record: Any, where: str, written: Written | None = None) -> Any:
        changes = {}
        for name, hint, needs_file in _fields(record.__class__):
            value = getattr(record, name)
            if value or needs_file:
                place = f"{written.at(name)}: {written.key}.{name}" if written else f"{where}.{name}"
                if value == "":
                    raise BadFile(f"{place} can't be empty. Name a file, as res://PLUGIN/folder/file.")
                if (checked := self._value(value, hint, place)) != value:
                    changes[name] = checked
        record = dataclasses.replace(record, **changes) if changes else record
        try:
            if callable(check := getattr(record, "check", None)):
                check(self._ruleset)
        except ValueError as error:
            raise BadFile(f"{where}: {error}") from None
        return record

    def _value(self, value: Any, hint: Any, where: str) -> Any:
        if isinstance(value, str):
            return self._word(value, mark, where) if value and (mark := mark_of(hint)) else value
        if isinstance(value, tuple | list):
            if len(value) > LIST_LIMIT:
                raise BadFile(f"{where} is longer than the limit of {LIST_LIMIT:,} items.")
            return type(value)(self._value(item, hint, f"{where}[{n}]") for n, item in enumerate(value, 1))
        if isinstance(value, dict):
            key_hint, item_hint = typing.get_args(hint) if typing.get_origin(hint) is dict else (str, Any)
            keys = [self._value(key, key_hint, where) for key in value]
            if len(set(keys)) < len(keys):
                raise BadFile(f"{where} names '{max(keys, key=keys.count)}' twice, in two spellings. Keep one.")
            items = (self._value(item, item_hint, f"{where}.{key}") for key, item in value.items())
            return dict(zip(keys, items, strict=True))
        is_record = dataclasses.is_dataclass(value) and not isinstance(value, type)
        return self._record(value, where) if is_record else value

    def _word(self, value: str, mark: "FileMark | RowOf | Vocabulary[Any]", where: str) -> str:
        if isinstance(mark, FileMark):
            try:
                if value not in self._files:
                    self._resources.path(value)
            except BadFile as error:
                raise BadFile(f"{where}: {error}") from None
            self._files.add(value)
            return value
        known: Mapping[str, Any]
        known = self._ruleset.content.get(mark.table, {}) if isinstance(mark, RowOf) else self._ruleset.words(mark)
        if value in known:
            return value
        if mark not in self._spellings:
            self._spellings[mark] = {as_name(word): word for word in reversed([*known])}
        if spelt := self._spellings[mark].get(as_name(value)):
            return spelt
        what = f"row of {mark.table}" if isinstance(mark, RowOf) else mark.__name__
        hunch = suggest(value, known, most=_MOST_LISTED)
        choices = f" {suggest('', known, most=_MOST_LISTED)}" if hunch.startswith("Did") else ""
        raise BadFile(f"{where} can't be '{value}', which is no {what}. {hunch}{choices}")


@cache
def _fields(kind: Any) -> list[tuple[str, Any, bool]]:
    """Each with its type, and whether it must name a file."""
    defaults = {field.name: field.default for field in dataclasses.fields(kind)}
    hints = hints_of(kind).items()
    return [(name, hint, defaults[name] != "" and isinstance(mark_of(hint), FileMark)) for name, hint in hints]


@cache
def mark_of(hint: Any) -> "FileMark | RowOf | Vocabulary[Any] | None":
    arguments = typing.get_args(hint)
    if typing.get_origin(hint) is Annotated:
        for mark in arguments[1:]:
            if isinstance(mark, FileMark | RowOf | Vocabulary):
                return mark
    return next(filter(None, map(mark_of, arguments)), None)
