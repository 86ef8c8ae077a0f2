"""A content table as a grid, beside the selected card as the game draws it."""

import typing
from contextlib import suppress
from functools import partial
from pathlib import Path

from cardwright.app.shell.shell import Shell
from cardwright.editor.documents.content import ContentDocument, is_file_column
from cardwright.editor.documents.document import icon
from cardwright.editor.panels.common import ask_for_text, bench_of, item
from cardwright.editor.panels.effect_builder import EffectBuilder
from cardwright.editor.panels.pickers import FilePicker
from cardwright.errors import BadFile, CardwrightError, as_title
from cardwright.kit.effects.data import Effect, Trigger
from cardwright.loading.files.resources import PICTURES
from cardwright.loading.rulesets.cells import bare
from cardwright.loading.rulesets.references import mark_of
from cardwright.play.collection import Collected
from cardwright.rules.wiring.vocabulary import RowOf, Vocabulary
from cardwright.scene import (
    Canvas,
    Cell,
    DataGrid,
    InputEvent,
    KeyPressed,
    Label,
    Menu,
    MenuItem,
    Node,
    Rect,
    Sprite,
    TextTyped,
    VBox,
    Vec,
    geometry,
    handler,
)  # fmt: skip
from cardwright.scene.bindings import fill_in
from cardwright.scene.core import self_contained
from cardwright.scene.drawing.canvas import Baked

_ROWS_MEASURED = 40


@self_contained()
class Face(Node):
    baked: Baked | None = None

    def draw(self, canvas: Canvas) -> None:
        if self.baked:
            (width, height), (x, y) = self.baked.size, self.rect.center
            scale = min(self.extent[0] / width, self.extent[1] / height)
            canvas.baked(self.baked, Rect(x - width * scale / 2, y - height * scale / 2, width * scale, height * scale))


class Cards(VBox):
    """Column 0 holds the ids."""

    def ready(self) -> None:
        self._bench, self.grid = bench_of(self), self.get("Grid", DataGrid)
        self._cells: dict[tuple[int, int], Cell] = {}
        self._wanted = ""  # the row to select once it exists
        self.grid.selected.connect(self._show_card)
        self.grid.activated.connect(self._edit)
        self.grid.edited.connect(lambda row, column, text: self._write(self._editing[0], self._editing[1], text))
        self.grid.context_requested.connect(lambda point: Menu(self.items()).open(self, point))

    @property
    def table(self) -> ContentDocument:
        assert isinstance(self._bench.document, ContentDocument)
        return self._bench.document

    @property
    def key(self) -> str:
        return self.table.ids[self.grid.row] if 0 <= self.grid.row < len(self.table.ids) else ""

    @property
    def column(self) -> str:
        return ["", *self.table.columns, ""][min(self.grid.column, len(self.table.columns) + 1)]

    def refresh(self) -> None:
        table, grid, self._cells = self.table, self.grid, {}
        headers = ("Id", *map(as_title, table.columns))
        grid.fill(len(table.ids), self._cell)
        if headers != grid.headers:
            grid.headers, grid.row, grid.column = headers, -1, 0
            self.tree.update_geometry()
            widths = [*map(self._width, range(len(headers)))]
            stretch = max(1, (grid.body.width - grid.BAR) / sum(widths))
            grid.widths = tuple(int(width * stretch) for width in widths)
        wanted, self._wanted = self._wanted or (grid.row < 0 and self._bench.sample.card), ""
        if wanted in table.ids or (grid.row < 0 and table.ids):
            grid.choose(table.ids.index(wanted) if wanted in table.ids else 0)
        self._show_card()

    def items(self) -> list[MenuItem]:
        key, column = self.key, self.column
        revert = key and column and self.table.is_override(key, column) and partial(self._write, key, column, None)
        return [
            item("Add a row like this…", self.add if self.table.columns else None, "plus", "Ctrl+D"),
            item("Delete this row", self.delete if key else None, "trash"),
            item("Revert this cell", revert or None, "revert"),
        ]

    def input(self, event: InputEvent) -> bool:
        if not self.grid.focused or not (self.key and self.column):
            return False
        if isinstance(event, TextTyped) and not self.table.workbook:
            self._edit(typing=True)
            self.grid.field.react(event)
        elif isinstance(event, KeyPressed) and event.key == "delete":
            self._write(self.key, self.column, "")
        else:
            return False
        return True

    @handler
    def add(self) -> None:
        def finish(key: str) -> None:
            self._wanted = key
            self._bench.edit(f"Add {key}", partial(self.table.add_row, key, self.key), may_break=True)
            self.grid.grab_focus()

        about = "Give it an id: one word, by which moves and decks name it." + f" It starts as a copy of {self.key}."
        if self.table.columns:
            ask_for_text(self.get("/Shell", Shell), "Add a row", about if self.key else "", "", "Add", finish)

    @handler
    def delete(self) -> None:
        if self.key:
            self._bench.edit(f"Delete {self.key}", partial(self.table.delete_row, self.key), may_break=True)

    @handler
    def build_effect(self) -> None:
        columns = [name for name, hint in self.table.columns.items() if {Effect, Trigger} & {*bare(hint)[1]}]
        if self.key and columns and (ruleset := self.table.ruleset):
            column = self.column if self.column in columns else columns[0]
            hint, text = self.table.columns[column], self.table.text(self.key, column)
            EffectBuilder(ruleset, hint, text, partial(self._write, self.key, column)).open(self.get("%Effect"))

    @handler
    def choose_picture(self) -> None:
        FilePicker(PICTURES, self.take_picture).open(self.get("%Picture"))

    @handler
    def edit_face(self) -> None:
        if resource := self._face_scene()[0]:
            self._bench.open(resource)

    def take_picture(self, path: Path, point: Vec | None = None) -> None:
        """It goes in the row's field for a file; or else, where the card's face looks for its picture."""
        if point and (row := self.grid.row_at(point)) >= 0:
            self.grid.choose(row)
        project, table, key = self._bench.project, self.table, self.key
        columns = [name for name, hint in table.columns.items() if is_file_column(hint) and name != "face"]

        def act() -> None:
            if columns:
                table.write(key, {self.column if self.column in columns else columns[0]: project.bring_in(path, key)})
            else:
                project.stand_in(self._picture_sought(), path)

        if key:
            self._bench.edit(f"Give {key} a picture", act)

    def _picture_sought(self) -> str:
        resource, data = self._face_scene()
        face = self._bench.stage.instantiate(resource, **data) if resource and self._bench.stage else Node()
        for sprite in face.below(Sprite):
            for binding in sprite.tree_state.bindings:
                if binding.name == "texture" and "{card.name}" in binding.expression:
                    return fill_in(sprite, binding.expression, binding.where)
        raise BadFile(
            "This card’s face has no picture of its own. Edit the face, and add a Sprite that is bound to one."
        )

    # The grid

    def _cell(self, row: int, column: int) -> Cell:
        if (row, column) not in self._cells:
            table, project = self.table, self._bench.project
            key, name = table.ids[row], ["", *table.columns][column]
            cell = Cell(key, "muted")
            if name:
                mistake, source = table.mistake(key, name, self._bench.problem), table.source(key, name)
                tip = mistake or (f"From {project.resource_at(source).removeprefix('res://')}" if source else "")
                look = "problem" if mistake else "own" * table.is_override(key, name)
                text = table.text(key, name)
                text = text.rpartition("/")[2] if is_file_column(table.columns[name]) else text
                cell = Cell(text, look, icon("warning") * bool(mistake), tip=tip)
            self._cells[row, column] = cell
        return self._cells[row, column]

    def _width(self, column: int) -> float:
        rows = range(min(self.grid.count, _ROWS_MEASURED))
        texts = (self.grid.headers[column], *(self._cell(row, column).text[:60] for row in rows))
        return round(min(max(64, *(self.text_width(text, self.grid.look()) + 26 for text in texts)), 260))

    def _edit(self, *, typing: bool = False) -> None:
        key, column, table = self.key, self.column, self.table
        if table.workbook:
            self._bench.said.emit(f"Change {table.workbook.name} in its own program, and save it there.", True)
        elif key and column and not typing and (choices := self._choices(column)):
            items = [MenuItem(Cell(text), partial(self._write, key, column, text)) for text in choices]
            Menu(items).open(
                self, geometry.bounds(self.grid.transform, self.grid.cell_rect(self.grid.row, self.grid.column))
            )
        elif key and column:
            self._editing = key, column
            self.grid.edit(table.text(key, column))

    def _choices(self, column: str) -> list[str]:
        hint, ruleset = self.table.columns[column], self.table.ruleset
        kind, arguments = bare(hint)
        if kind is str and ruleset and isinstance(mark := mark_of(hint), RowOf | Vocabulary):
            return list(ruleset.content.get(mark.table, ()) if isinstance(mark, RowOf) else ruleset.words(mark))
        return [*map(str, arguments)] if kind is typing.Literal else ["true", "false"] if kind is bool else []

    def _write(self, key: str, column: str, text: str | None) -> None:
        self._bench.edit(f"Set {key}.{column}", partial(self.table.write, key, {column: text}), may_break=True)

    # The card

    @property
    def _card(self) -> Collected | None:
        with suppress(CardwrightError):
            if self.table.key == "cards" and not self._bench.problem:
                return self._bench.sample.card_named(self.key)
        return None

    def _face_scene(self) -> tuple[str, dict[str, object]]:
        card, stage = self._card, self._bench.stage
        return stage.face_scene(card) if card and stage else ("", {})

    def _show_card(self) -> None:
        bench, card, key = self._bench, self._card, self.key
        face, mistakes = self.get("/%Face", Face), (self._cell(self.grid.row, n) for n in range(len(self.grid.headers)))
        note = next((cell.tip for cell in mistakes if cell.look == "problem"), "") if key else ""
        if card or not bench.problem:
            face.baked, bench.sample.card = None, key
            try:
                face.baked = bench.stage.face_of(card) if card and bench.stage else None
            except CardwrightError as error:
                note = bench.project.told(error)
        face.opacity, face.visible = 0.35 if bench.problem else 1, face.baked is not None
        face.invalidate()
        self.get("/%Mistake", Label).text = note
        effects = any({Effect, Trigger} & {*bare(hint)[1]} for hint in self.table.columns.values())
        has_file = any(map(is_file_column, self.table.columns.values()))
        self.provide(
            row={"any": bool(key), "effects": effects, "face": bool(face.baked), "art": has_file or face.baked}
        )
