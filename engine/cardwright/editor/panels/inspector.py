"""The inspector: the fields of whatever is selected, each with a way to change it."""

import typing
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from cardwright.editor.documents.cell_text import as_cell
from cardwright.editor.documents.document import Field, icon
from cardwright.editor.documents.scene import SceneDocument
from cardwright.editor.panels import pickers
from cardwright.editor.panels.common import bench_of, item
from cardwright.editor.preview.placing import keeping_place
from cardwright.editor.preview.words import data_paths
from cardwright.errors import BadFile, CardwrightError, as_title
from cardwright.loading.files.converting import convert
from cardwright.loading.files.resources import PICTURES, SOUNDS
from cardwright.loading.rulesets.cells import bare, read_cell
from cardwright.scene import Cell, DataGrid, Label, Menu, MenuItem, Rect, VBox, Vec, geometry
from cardwright.scene.drawing.theme import Theme

_NAME, _VALUE, _PICK, _REVERT = range(4)
_HINT = "Click a value to type it, or its arrow to pick one. Your own changes are gold."
_FILES = {"picture": PICTURES, "sound": SOUNDS, "scene": (".toml",)}


class Inspector(VBox):
    def ready(self) -> None:
        self._bench, self._grid = bench_of(self), self.get("Fields", DataGrid)
        self.rows: list[Field | str] = []  # text is a section's heading
        self._grid.clicked.connect(self._act)
        self._grid.activated.connect(self._act_by_key)
        self._grid.edited.connect(self._take_text)
        self._grid.selected.connect(self._explain)
        self._grid.context_requested.connect(self._offer_more)

    def refresh(self) -> None:
        chosen, self.rows = self._field, []
        with suppress(CardwrightError):  # the banner says why there are none
            for field in self._bench.document.fields():
                self.rows += [field] if field.section in self.rows else [field.section, field]
        self._grid.fill(len(self.rows), self._cell)
        if chosen and not (self._field and self._field.name == chosen.name):
            self._grid.row = -1
        self._explain()

    def take_file(self, path: Path, field: Field | None = None) -> bool:
        """Give a picture or a sound from outside to a field, or else to the first that holds its kind."""
        fields = (
            row for row in self.rows if isinstance(row, Field) and path.suffix.casefold() in _FILES.get(row.holds, ())
        )
        if (target := field or next(fields, None)) is None:
            return False
        project = self._bench.project
        bring_in = target.bring_in or (lambda _: target.write(project.resource(project.bring_in(path))))
        self._bench.edit(f"Use {path.name}", partial(bring_in, path))
        return True

    @property
    def _field(self) -> Field | None:
        row = self.rows[self._grid.row] if 0 <= self._grid.row < len(self.rows) else None
        return row if isinstance(row, Field) else None

    @property
    def _theme(self) -> Theme:
        bench = self._bench
        node = bench.node or (bench.stage.table if bench.stage else None)
        return node.paint_state.theme if node else self.paint_state.theme

    def _text(self, field: Field) -> str:
        is_rgba = field.holds == "color" and isinstance(field.value, tuple)
        return field.binding or (pickers.as_hex(field.value) if is_rgba else as_cell(field.value, field.kind))

    def _origin(self, field: Field) -> str:
        project = self._bench.project
        return f"From {project.resource_at(field.source).removeprefix('res://')}" if field.source else "The default"

    def _cell(self, row: int, column: int) -> Cell:
        if isinstance(field := self.rows[row], str):
            return Cell(as_title(field) if field.islower() else field, "section") if column == _NAME else Cell()
        text, tip = self._text(field), self._origin(field)
        if column == _NAME:
            return Cell(as_title(field.name) if field.name.isidentifier() else field.name, "own" * field.own, tip=tip)
        if column == _PICK:
            return Cell(look="muted", icon=icon("more")) if self._picker(field) or field.bind else Cell()
        if column == _REVERT:
            return Cell(look="own", icon=icon("revert"), tip="Take this change back") if field.own else Cell()
        look = "value" if field.source else "default"
        if field.binding:
            return Cell(text, "bound", icon("link"), tip=f"Bound to {text}. {tip}")
        if field.kind is bool:
            return Cell("On" if field.value else "Off", look, icon("ticked" if field.value else "unticked"), tip=tip)
        swatch = ""
        with suppress(BadFile):
            swatch = pickers.as_hex(self._theme.color(text)) if field.holds == "color" and text else ""
        shown = text.rpartition("/")[2] if field.holds in _FILES else text
        return Cell(shown, look, swatch=swatch, tip=f"{text[:200]}\n{tip}".strip())

    def _explain(self) -> None:
        field = self._field
        self.get("%About", Label).text = field.about.replace("`", "") if field else _HINT
        self.get("%Origin", Label).text = self._origin(field) if field else ""

    # Changes

    def _act_by_key(self) -> None:
        """The second click of a double one has nothing to add."""
        if self.tree.pointer.held is None:
            self._grid.column = max(self._grid.column, _VALUE)
            self._act()

    def _act(self) -> None:
        if (field := self._field) is None:
            return
        if (column := self._grid.column) == _REVERT and field.own:
            self._bench.edit(f"Revert {field.name}", partial(field.write, None))
        elif column == _PICK and (picker := self._picker(field)):
            picker()
        elif column == _PICK and field.bind:
            self._bind(field)
        elif column == _VALUE and field.kind is bool and not field.binding:
            self._set(field, not field.value)
        elif column == _VALUE:
            self._editing = field
            self._grid.edit(self._text(field))

    def _take_text(self, row: int, column: int, text: str) -> None:
        if (field := self._editing).binding and field.bind:
            self._bench.edit(f"Bind {field.name}", partial(field.bind, text.strip()))
        else:
            self._set_text(field, text)

    def _set_text(self, field: Field, text: str) -> None:
        try:
            is_text = field.kind is str or (field.holds == "color" and not text)
            value = text if is_text else read_cell(text.strip(), field.kind) if text.strip() else None
            if value is not None:
                convert(value, field.kind, "", field.name)
        except (ValueError, BadFile) as error:
            self._bench.said.emit(str(error).removeprefix(": "), True)
        else:
            self._set(field, value)

    def _set(self, field: Field, value: Any) -> None:
        bench, node = self._bench, self._bench.node
        if field.name == "anchor" and value and node and isinstance(document := bench.document, SceneDocument):
            bench.edit("Set anchor", partial(document.place, document.key, keeping_place(node, value)))
        else:
            bench.edit(f"Set {field.name}", partial(field.write, value))

    # Pickers

    @property
    def _under(self) -> Rect:
        return geometry.bounds(self._grid.transform, self._grid.cell_rect(self._grid.row, _VALUE))

    def _picker(self, field: Field) -> Callable[[], object] | None:
        choose, kind = partial(self._set_text, field), bare(field.kind)
        if field.binding:
            return None
        if field.holds == "color":
            named = field.section != "Colours"
            return lambda: pickers.color_picker(self._theme, choose, named=named).open(self, self._under)
        if field.name == "anchor":
            return lambda: pickers.anchor_picker(choose).open(self, self._under)
        if field.holds in _FILES:
            return partial(self._pick_file, field)
        cells = [*map(Cell, kind[1])] if kind[0] is typing.Literal else field.choices()
        items = [MenuItem(cell, partial(choose, cell.text)) for cell in cells]
        return (lambda: Menu(items, 300).open(self, self._under)) if items else None

    def _pick_file(self, field: Field) -> None:
        suffixes, items = _FILES[field.holds], []
        if field.holds != "scene":
            picker = pickers.FilePicker(suffixes, partial(self.take_file, field=field))
            items.append(item("From this computer…", partial(picker.open, self, self._under), "folder"))
        for name in self._bench.project.resources(suffixes):
            folder, _, last = name.removeprefix("res://").rpartition("/")
            cell = Cell(last, picture=name if field.holds == "picture" else "", note=folder)
            items.append(MenuItem(cell, partial(self._set, field, name)))
        Menu(items, 420).open(self, self._under)

    def _bind(self, field: Field) -> None:
        bench, bind = self._bench, field.bind
        assert bind
        cells = data_paths(bench.node) if bench.node else []
        items = [MenuItem(c, partial(bench.edit, f"Bind {field.name}", partial(bind, c.text))) for c in cells]
        Menu([item("Bind to the match’s data:", None, "link"), *items], 420).open(self, self._under)

    def _offer_more(self, point: Vec) -> None:
        if field := self._field:
            revert = partial(self._bench.edit, f"Revert {field.name}", partial(field.write, None))
            bind = item("Bind to data…", field.bind and partial(self._bind, field), "link")
            Menu([bind, item("Revert", revert if field.own else None, "revert")], 180).open(self, point)
