"""Content tables: rows keyed by id, which later plugins merge into."""

import dataclasses
from collections.abc import Container, Iterable, Mapping
from types import MappingProxyType
from typing import Any

from cardwright.errors import BadCall, BadFile, as_id, suggest
from cardwright.loading.files.converting import convert, hints_of, required_keys
from cardwright.loading.files.reading import merged
from cardwright.loading.files.resources import Resources, in_plugin
from cardwright.loading.rulesets.cells import Written, bare, hint_at, read_cell, read_rows, text_reader
from cardwright.loading.rulesets.references import References, mark_of
from cardwright.rules.wiring.blame import RowEdit
from cardwright.rules.wiring.ruleset import Ruleset
from cardwright.rules.wiring.systems import ContentFile, Wiring
from cardwright.rules.wiring.vocabulary import FileMark

ROW_LIMIT = 100_000


@dataclasses.dataclass
class _Table:
    row_type: type
    rows: dict[str, Any] = dataclasses.field(default_factory=dict)
    written: dict[str, Written] = dataclasses.field(default_factory=dict)  # each row's fields, from all its files
    spellings: dict[str, str] = dataclasses.field(default_factory=dict)
    last_change: object = ""


class ContentLoader:
    """What a `lenient` plugin changes in a missing table or row is skipped. `edits` say who wrote what."""

    def __init__(self, resources: Resources, lenient: Container[str]) -> None:
        self.edits: list[RowEdit] = []
        self._resources, self._lenient = resources, lenient
        self._tables: dict[str, _Table] = {}

    def load(self, wirings: Iterable[Wiring], tweaks: Iterable[str], ruleset: Ruleset) -> dict[str, Mapping[str, Any]]:
        """A tweak is a change to one field, as `cards.wolf.cost=3`."""
        for wiring in wirings:
            for file in wiring.content:
                self._merge_file(wiring.plugin, file, ruleset)
        for tweak in tweaks:
            self._tweak(tweak, ruleset)
        content = {name: table.rows for name, table in self._tables.items()}
        references = References(dataclasses.replace(ruleset, content=content), self._resources)
        for table in self._tables.values():
            for key, row in table.rows.items():
                table.rows[key] = references.checked_row(row, table.written[key])
            try:
                if callable(check_table := getattr(table.row_type, "check_table", None)):
                    check_table(table.rows)
            except ValueError as error:
                raise BadFile(f"{table.last_change}: {error}") from None
        return {name: MappingProxyType(rows) for name, rows in content.items()}

    def _merge_file(self, plugin: str, file: ContentFile, ruleset: Ruleset) -> None:
        if file.row:
            self._tables.setdefault(file.table, _Table(file.row))
        elif file.table not in self._tables:
            if plugin in self._lenient:
                return
            hint = suggest(file.table, self._tables)
            raise BadFile(f"The plugin {plugin} adds to the unknown content table '{file.table}'. {hint}")
        table = self._tables[file.table]
        path = table.last_change = self._resources.path(in_plugin(plugin, file.path))
        for written in read_rows(path, file.table, table.row_type):
            if (typed := written.key).split() != [typed]:
                raise BadFile(f"{written.place}: a row can't be called '{typed}'. An id is one word; use underscores.")
            key, patch = table.spellings.get(as_id(typed), typed), written.fields
            remove = (
                convert(patch.pop("remove"), bool, written.at("remove"), f"{typed}.remove")
                if "remove" in patch
                else False
            )
            if key not in table.rows and plugin in self._lenient and (remove or _is_part(patch, table.row_type)):
                continue
            self.edits.append(RowEdit(plugin, file.table, key, tuple(patch), remove))
            if not remove:
                _merge_row(table, key, written, plugin, ruleset)
            elif key in table.rows:
                del table.rows[key], table.written[key]
            else:
                raise BadFile(f"{written.place}: there is no row '{typed}' to remove. {suggest(typed, table.rows)}")
            if len(table.rows) > ROW_LIMIT:
                raise BadFile(f"{path} takes {file.table} past the limit of {ROW_LIMIT:,} rows.")

    def _tweak(self, tweak: str, ruleset: Ruleset) -> None:
        target, _, text = tweak.partition("=")
        name, typed, *path = [*as_id(target).split("."), ""][: max(3, target.count(".") + 1)]
        if (table := self._tables.get(name)) is None:
            raise BadCall(f"{target}: there is no content table '{name}'. {suggest(name, self._tables)}")
        if (key := table.spellings.get(typed)) not in table.rows:
            raise BadCall(f"{target}: {name} has no row '{typed}'. {suggest(typed, table.rows)}")
        if (hint := hint_at(fields := hints_of(table.row_type), tuple(path))) is None:
            raise BadCall(f"{target}: a row of {name} has no such field. {suggest('.'.join(path), fields, most=30)}")
        try:
            patch = read_cell(text.strip(), hint)
        except ValueError as error:
            raise BadCall(f"{target} {error}") from None
        for part in reversed(path):
            patch = {part: patch}
        table.last_change = tweak
        _merge_row(table, key, Written(key, patch, tweak, {path[0]: tweak}), ruleset.game.id, ruleset)


def _merge_row(table: _Table, key: str, written: Written, plugin: str, ruleset: Ruleset) -> None:
    """Only the fields that are written here are converted, each under the name of its own place."""
    hints, before = hints_of(table.row_type), table.written.get(key)
    fields = merged(before.fields if before else {}, written.fields)
    values = {name: getattr(table.rows[key], name) for name in before.fields} if before else {}
    for name in written.fields:
        place, label = written.at(name), f"{written.key}.{name}"
        if name not in hints:
            raise BadFile(f"{place}: there is no key '{label}'. {suggest(name, hints, most=30)}")
        value = fields[name]
        if isinstance(value, str) and (reader := text_reader(hints[name])):
            try:
                items = reader(value, ruleset)
            except ValueError as error:
                raise BadFile(f"{place}: {label}: {error}") from None
            value = fields[name] = items if bare(hints[name])[0] in (tuple, list) else items[0]
        elif isinstance(value, str) and isinstance(mark_of(hints[name]), FileMark) and "://" not in value:
            value = fields[name] = in_plugin(plugin, value)
        values[name] = convert(value, hints[name], place, label)
    for name in (name for name in required_keys(table.row_type) if name not in fields):
        raise BadFile(f"{written.at(name)}: the key '{written.key}.{name}' is missing. Add it.")
    places = {**before.places, **{name: written.at(name) for name in written.fields}} if before else written.places
    table.rows[key], table.written[key] = table.row_type(**values), Written(key, fields, written.place, places)
    table.spellings[as_id(key)] = key


def _is_part(patch: dict[str, Any], row_type: type) -> bool:
    """Whether it has only a row's keys, and too few of them to be a new row."""
    return bool(required_keys(row_type) - patch.keys()) and patch.keys() <= hints_of(row_type).keys()
