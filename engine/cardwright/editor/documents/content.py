"""A content table, such as a game's cards: its rows as their files have them, mistakes and all."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from cardwright.editor.documents.cell_text import as_cell
from cardwright.editor.documents.document import Document, icon
from cardwright.editor.files.csv_text import CsvText
from cardwright.editor.project import Project
from cardwright.errors import BadFile, CardwrightError, as_id
from cardwright.loading.files.converting import convert, hints_of, required_keys
from cardwright.loading.files.reading import merged, read_text, read_toml
from cardwright.loading.files.resources import in_plugin
from cardwright.loading.files.sheets import Sheet, as_name, is_sheet, read_sheet
from cardwright.loading.rulesets.cells import bare, hint_at, read_cell, text_reader
from cardwright.loading.rulesets.references import mark_of
from cardwright.rules.wiring.ruleset import Ruleset
from cardwright.rules.wiring.vocabulary import FileMark
from cardwright.scene import Cell, TreeItem


class _Layer(NamedTuple):
    """One of the table's files. A sheet's values are still text."""

    path: Path
    rows: dict[str, dict[str, Any]]
    sheet: Sheet | None = None


class Value(NamedTuple):
    value: Any
    layer: _Layer


def tables_of(project: Project) -> dict[str, list[tuple[Path, type | None]]]:
    """Each table's files in order, and the type of its rows where a file gives that."""
    tables: dict[str, list[tuple[Path, type | None]]] = {}
    for contribution, game in project.registry.layers_of(project.game, project.plugins):
        for file in contribution.wirings[game].content if game in contribution.wirings else ():
            with suppress(BadFile):
                path = project.library.resources.path(in_plugin(contribution.plugin, file.path))
                tables.setdefault(file.table, []).append((path, file.row))
    return dict(sorted(tables.items(), key=lambda item: item[0] != "cards"))


class ContentDocument(Document):
    """`read` it before asking for its rows."""

    tab, heading = "Cards", "Tables"
    ruleset: Ruleset | None = None  # the last that could be built, for its words

    def __init__(self, project: Project, resource: str = "") -> None:
        super().__init__(project, resource)
        self.ids: list[str] = []
        self.columns: dict[str, Any] = {}
        self._rows: dict[str, dict[str, Value]] = {}
        self._layers: list[_Layer] = []

    @property
    def title(self) -> str:
        return ", ".join(self.project.resource_at(layer.path).removeprefix("res://") for layer in self._layers)

    def outline(self) -> list[TreeItem]:
        return [TreeItem(name, Cell(name, icon=icon("grid"))) for name in tables_of(self.project)]

    def read(self) -> None:
        files, self._rows, self.ids, self.columns = tables_of(self.project).get(self.key, []), {}, [], {}
        with suppress(CardwrightError):
            self.ruleset = self.project.ruleset
        self._layers = [_read(path, self.key) for path, _ in files]
        self._row_type: Any = next((row for _, row in files if row), None)
        spellings: dict[str, str] = {}
        for layer in self._layers if self._row_type else ():
            for typed, row in layer.rows.items():
                key = spellings.setdefault(as_id(typed), typed)
                cells = self._rows.setdefault(key, {})
                for name, value in row.items():
                    both = isinstance(value, dict) and name in cells and isinstance(cells[name].value, dict)
                    cells[name] = Value(merged(cells[name].value, value) if both else value, layer)
                if "remove" in row and read_cell(str(row["remove"]), bool) is True:
                    del self._rows[key]
        hints = hints_of(self._row_type) if self._row_type else {}
        used = dict.fromkeys(name for cells in self._rows.values() for name in cells)
        parted = {name.partition(".")[0] for name in used if "." in name}
        names = dict.fromkeys(("title", *used, *(name for name in hints if name not in parted)))
        columns = ((name, hint_at(hints, tuple(name.split(".")))) for name in names if name != "id")
        self.ids, self.columns = list(self._rows), {name: hint for name, hint in columns if hint is not None}

    def text(self, key: str, column: str) -> str:
        found = self._rows[key].get(column)
        return "" if found is None else as_cell(found.value, self.columns[column], self.ruleset)

    def source(self, key: str, column: str) -> Path | None:
        return found.layer.path if (found := self._rows[key].get(column)) else None

    def is_override(self, key: str, column: str) -> bool:
        """Whether the plugin gives a value in another's table."""
        source = self.source(key, column)
        return source is not None and source != self._layers[0].path and bool(self.project.name_of(source))

    def mistake(self, key: str, column: str, problem: str) -> str:
        """What is wrong with a cell, by its own text, or by the `problem` that kept the rules from loading."""
        hint, text, label = self.columns[column], self.text(key, column), f"{key}.{column}"
        if re.search(rf"(?<![\w.]){re.escape(label)}\b", problem):
            return problem.partition(": ")[2] or problem
        if not text:
            return f"{label} is needed." if column in required_keys(self._row_type) else ""
        try:
            value = read_cell(text, hint)
            if not (isinstance(value, str) and (reader := text_reader(hint))):
                convert(value, hint, "", label)
            elif self.ruleset:
                reader(value, self.ruleset)
        except (ValueError, BadFile) as error:
            return str(error).removeprefix(": ")
        return ""

    # Edits

    @property
    def workbook(self) -> Path | None:
        """The plugin's own file, if that is for a spreadsheet program to change."""
        own = self._own("")
        return own.path if own and own.sheet and not own.sheet.separator else None

    def write(self, key: str, cells: dict[str, str | None]) -> None:
        """None takes the plugin's own value away. Text that is no value is kept as it is, to be mended."""
        own, draft = self._own(key), self.project.draft
        if self.workbook:
            raise BadFile(f"{self.workbook.name} is a workbook. Change it in its own program, and save it there.")
        name = self.project.name_of(own.path) if own else self._new_file()
        typed = next((other for other in (own.rows if own else ()) if as_id(other) == as_id(key)), key)
        if own and own.sheet:
            draft.write_text(name, _written_in_sheet(own.sheet, typed, cells))
            return
        with draft.toml(name) as text:
            inline = not text.tables and typed not in (own.rows if own else ())
            values = {tuple(column.split(".")): self._value(key, column, cell) for column, cell in cells.items()}
            if inline and len(values) > 1:
                text.set((typed,), {".".join(keys): value for keys, value in values.items() if value is not None})
                return
            for keys, value in values.items():
                if value is None:
                    text.remove((typed, *keys))
                else:
                    text.set((typed, *keys), value, headed=int(bool(text.tables)))

    def add_row(self, key: str, like: str = "") -> None:
        """A copy of another row, so that it can be played at once."""
        if not re.fullmatch(r"[\w-]+", key):
            raise BadFile(f"A row can't be called '{key}'. An id is one word, of letters, digits and underscores.")
        if any(as_id(key) == as_id(other) for layer in self._layers for other in layer.rows):
            raise BadFile(f"The id {key} is taken. Choose another.")
        cells: dict[str, str | None] = {name: self._copied(like, name) for name in self.columns if like}
        cells |= {"title": key.replace("_", " ").title()} if "title" in self.columns else {}
        self.write(key, {name: text for name, text in cells.items() if text})

    def delete_row(self, key: str) -> None:
        own = self._own(key)
        inherited = any(as_id(key) in map(as_id, layer.rows) for layer in self._layers if layer is not own)
        if inherited or not own or self.workbook:
            self.write(key, {"remove": "true"})
        elif own.sheet:
            text = CsvText(read_text(own.path), own.sheet)
            text.remove_row(_row_in(own.sheet, key) or 0)
            self.project.draft.write_text(self.project.name_of(own.path), str(text))
        else:
            with self.project.draft.toml(self.project.name_of(own.path)) as toml:
                toml.remove((key,))

    def _copied(self, key: str, column: str) -> str:
        """A file in another plugin needs its whole path."""
        text, source = self.text(key, column), self.source(key, column)
        if text and source and is_file_column(self.columns[column]) and not self.project.name_of(source):
            return in_plugin(self.project.resource_at(source).split("/")[2], text)
        return text

    def _value(self, key: str, column: str, text: str | None) -> Any:
        hint = self.columns.get(column, bool)
        if not text:
            others = (layer.rows.get(key, {}) for layer in self._layers if not self.project.name_of(layer.path))
            blank = {str: "", tuple: [], list: []}.get(bare(hint)[0])
            return blank if text is not None and any(column in row for row in others) else None
        with suppress(ValueError):
            return read_cell(text, hint)
        return text

    def _own(self, key: str) -> _Layer | None:
        own = [layer for layer in self._layers if self.project.name_of(layer.path)]
        return next((layer for layer in reversed(own) if key in layer.rows), own[-1] if own else None)

    def _new_file(self) -> str:
        if self.project.plugin.error:
            raise BadFile("The plugin can't be loaded. Mend that first.")
        name = self.project.spare_name(f"content/{self.key}.toml")
        self.project.declare(("content", self.project.game, self.key), name)
        return name


def is_file_column(hint: Any) -> bool:
    return isinstance(mark_of(hint), FileMark) and bare(hint)[0] is str


def _read(path: Path, table: str) -> _Layer:
    if not is_sheet(path):
        return _Layer(path, {key: row for key, row in read_toml(path).items() if isinstance(row, dict)})
    sheet, rows = read_sheet(path, table), {}
    names = [as_name(header) for header in sheet.headers]
    for _, cells in sheet.rows:
        row = {name: cell for name, cell in zip(names, cells, strict=False) if cell}
        if (key := row.pop("id", "")) and not key.startswith("#") and as_name(key) != "id":
            rows[key] = row
    return _Layer(path, rows, sheet)


def _row_in(sheet: Sheet, key: str) -> int | None:
    return next((number for number, cells in sheet.rows if list(cells[sheet.key :][:1]) == [key]), None)


def _written_in_sheet(sheet: Sheet, key: str, cells: dict[str, str | None]) -> str:
    text, names = CsvText(read_text(sheet.path), sheet), [as_name(header) for header in sheet.headers]
    if (row := _row_in(sheet, key)) is None:
        text.set(row := text.add_row(sheet.rows[-1][0] if sheet.rows else sheet.header_row, len(names)), sheet.key, key)
    for name, cell in cells.items():
        if name not in names and cell:
            text.set(sheet.header_row, len(names), name)
            names.append(name)
        if name in names:
            text.set(row, names.index(name), cell or "")
    return str(text)
