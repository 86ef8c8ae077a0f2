"""A theme: its colours and styles, laid over those of the engine's."""

from functools import partial
from pathlib import Path
from typing import Any

from cardwright.editor.documents.document import Document, Field, icon
from cardwright.editor.files.toml_text import Keys, value_at
from cardwright.loading.files.converting import hints_of
from cardwright.loading.files.reading import read_toml
from cardwright.scene import Cell, Style, TreeItem
from cardwright.scene.drawing.theme import COLOR_FIELDS, FONTS
from cardwright.scene.files.library import DEFAULT_THEME

COLORS = ("colors",)


class ThemeDocument(Document):
    tab = heading = "Theme"

    def outline(self) -> list[TreeItem]:
        items, styles = [TreeItem(COLORS, Cell("Colours", icon=icon("palette")))], dict[str, dict[str, None]]()
        for _, data in reversed(self._layers()):
            for name, table in data.get("style", {}).items():
                styles.setdefault(name, {}).update({part: None for part in table if isinstance(table[part], dict)})
        for name, parts in styles.items():
            items.append(TreeItem(("style", name), Cell(name, icon=icon("panel"))))
            items += (TreeItem(("style", name, part), Cell(part), 1) for part in parts)
        return items

    def fields(self) -> list[Field]:
        layers = self._layers()
        if self.key == COLORS:
            names = dict.fromkeys(name for _, data in reversed(layers) for name in data.get("colors", {}))
            return [self._field(layers, "Colours", name, str, "", holds="color") for name in names]
        found = []
        for name, kind in hints_of(Style).items() if self.key else ():
            outer = (value_at(data, (*self.key[:2], name)) for _, data in reversed(layers))
            default = next((value for value in outer if value is not None), getattr(Style, name))
            more: dict[str, Any] = {"holds": "color"} if name in COLOR_FIELDS else {}
            more |= {"choices": self._fonts} if name == "font" else {}
            found.append(self._field(layers, " · ".join(self.key[1:]), name, kind, default, **more))
        return found

    def _layers(self) -> list[tuple[Path, dict[str, Any]]]:
        resources, names = self.project.library.resources, dict.fromkeys((DEFAULT_THEME, self.resource))
        paths = (path for name in names for path in (resources.path(name), *resources.patches(name)))
        return [(path, read_toml(path)) for path in paths]

    def _fonts(self) -> list[Cell]:
        return [*map(Cell, (*FONTS, *self.project.resources((".ttf", ".otf"))))]

    def _field(
        self, layers: list[tuple[Path, Any]], section: str, name: str, kind: Any, default: Any, **more: Any
    ) -> Field:
        keys, project = (*self.key, name), self.project
        given = ((path, value_at(data, keys)) for path, data in reversed(layers))
        source, value = next((pair for pair in given if pair[1] is not None), (None, default))
        own = source is not None and project.name_of(source) == (project.own_file(self.resource) or None)
        return Field(section, name, kind, value, partial(self._write, keys), source, own, **more)

    def _write(self, keys: Keys, value: Any) -> None:
        table = keys[: 1 if keys[:1] == COLORS else 2]
        with self.project.draft.toml(self.project.file_for(self.resource)) as text:
            if value is not None:
                text.set(keys, value, headed=len(table))
                return
            text.remove(keys)
            if not self.is_own:
                text.drop_if_empty(table)
