"""Working the editor through input events. It says where things are, so a real window can be given the same."""

import io

import tomli
from PIL import Image

from cardwright.editor.documents.document import Field
from cardwright.loading.discovery.sources import Source, files_in, folder_sources, installed_sources
from cardwright.loading.registry import Registry
from cardwright.scene import geometry
from cardwright.scene.events import KeyPressed, TextTyped
from support import ROOT, Desk, write_files

VALUE, PICK, REVERT = 1, 2, 3


def png(color="red", size=(60, 80)):
    Image.new("RGB", size, color).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def contents(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files_in(folder)}


class Spots:
    """Points on an open editor."""

    def __init__(self, desk):
        self.desk, self.tree = desk, desk.tree

    @property
    def screen(self):
        return self.tree.scene

    @property
    def bench(self):
        return self.desk.shell.editor.bench

    def node(self, name):
        return self.bench.preview.root.get(f"%{name}")

    def on_node(self, name):
        return self.screen.viewport.from_stage(self.node(name).global_rect.center)

    def field(self, name):
        return next(row for row in self.screen.inspector.rows if isinstance(row, Field) and row.name == name)

    def on_field(self, name, column=VALUE):
        return self._on_cell(
            self.screen.inspector.get("Fields"), self.screen.inspector.rows.index(self.field(name)), column
        )

    def on_card(self, key, column):
        table = self.bench.document
        return self._on_cell(self.screen.cards.grid, table.ids.index(key), 1 + list(table.columns).index(column))

    def on_item(self, view, text, down=0.5):
        row = next(row for row, item in enumerate(view.items) if item.cell.text == text)
        view.scroll_to(row)
        rect = view.row_rect(row)
        return view.to_global((rect.right - 30, rect.y + rect.height * down))

    def _on_cell(self, grid, row, column):
        grid.scroll_to(row)
        rect = grid.cell_rect(row, column)
        grid.across = max(0, grid.across + rect.right - grid.body.right + grid.BAR)
        return geometry.bounds(grid.transform, grid.cell_rect(row, column)).center


class Editing(Spots):
    def __init__(self, home, name, files, game):
        self.folder = home / "mods" / name
        if not self.folder.exists():
            write_files(
                self.folder, {"plugin.toml": f'id = "{name}"\nrequires = {{ {game} = "*" }}\n', **(files or {})}
            )

        def find():
            example = [Source(folder) for folder in [ROOT / "mods" / game] if folder.is_dir() and game != name]
            return [*(s for s in installed_sources() if s.package == game), *example, *folder_sources([home / "mods"])]

        super().__init__(Desk(Registry(find(), find)))
        self.hands = self.desk.hands
        self.desk.edit(self.desk.shell, name)
        self.tree.settle()

    def close(self):
        if self.desk.shell.editor:
            self.bench.draft.release()
            self.bench.close()
            self.desk.shell.editor = None
        self.tree.close()

    @property
    def status(self):
        return self.screen.get("%Status").text

    def text(self, name):
        return self.bench.draft.read(name).decode()

    def toml(self, name):
        return tomli.loads(self.text(name))

    def click(self, *names):
        self.desk.click(*names)
        self.tree.settle()

    def select(self, name):
        view = self.screen.outline.get("Items")
        view.select(next(path for path in self.bench.document.entries if path[-1:] == (name,)))
        view.row = -1
        self.hands.click(self.on_item(view, name))

    def enter(self, text):
        """In place of what is selected."""
        self.hands.send(TextTyped(text) if text else KeyPressed("delete"))
        self.hands.press("enter")
        self.tree.settle()

    def set(self, name, text):
        self.hands.click(self.on_field(name))
        self.enter(text)

    def choose(self, text):
        """From the menu that is open."""
        menu = self.tree.overlays[-1]
        if menu.search.visible:
            self.hands.send(TextTyped(text))
        self.hands.click(self.on_item(menu.list, text))
        self.tree.settle()

    def pick(self, name, text):
        self.hands.click(self.on_field(name, PICK))
        self.choose(text)

    def set_cell(self, key, column, text):
        self.hands.click(self.on_card(key, column))
        self.hands.send(TextTyped(text))
        self.hands.press("enter")
        self.tree.settle()

    def cell(self, key, column):
        table = self.bench.document
        return self.screen.cards._cell(table.ids.index(key), 1 + list(table.columns).index(column))
