"""The manifest: the defaults that the plugin gives a game's options, and what it says of itself."""

from functools import partial
from typing import Any

from cardwright.editor.documents.document import Document, Field, icon
from cardwright.editor.files.toml_text import Keys, value_at
from cardwright.errors import as_id
from cardwright.loading.files.reading import read_toml
from cardwright.protocol.options import Option, option_text
from cardwright.scene import Cell, TreeItem

_ABOUT = {
    "name": "What players see it called.",
    "description": "A sentence for the list of mods.",
    "version": "Such as 1.0.0. Raise it each time that you share the mod.",
    "author": "Who made it.",
    "license": "What others may do with it.",
    "url": "Its page on the web.",
}


class ManifestDocument(Document):
    tab, heading = "Options", "Manifest"

    def outline(self) -> list[TreeItem]:
        title = self.project.registry.games[self.project.game].title
        options = TreeItem("options", Cell(f"Options of {title}", icon=icon("options")))
        return [options, TreeItem("about", Cell("About this plugin", icon=icon("file")))]

    def fields(self) -> list[Field]:
        project = self.project
        data = read_toml(project.plugin.manifest_path)
        if self.key == "about":
            return [self._field(data, "About", (key,), str, "", about=about) for key, about in _ABOUT.items()]
        game = next((name for name in data.get("options", {}) if as_id(name) == project.game), project.game)
        ruleset, found = project.ruleset, []
        for name, option in ruleset.options.items():
            default = ruleset.defaults[name]
            kind = type(default) if isinstance(default, bool | int) and not option.is_choice else str
            about, choices = f"{option.description} It is {option.allowed}.", partial(_choices, option)
            shown = default if kind is not str else option_text(default)
            found.append(
                self._field(data, "Options", ("options", game, name), kind, shown, about=about, choices=choices)
            )
        return found

    def _field(self, data: dict[str, Any], section: str, keys: Keys, kind: Any, default: Any, **more: Any) -> Field:
        own, write = value_at(data, keys), partial(self.project.declare, keys)
        source = None if own is None else self.project.plugin.manifest_path
        value = default if own is None or section == "Options" else own
        return Field(section, keys[-1], kind, value, write, source, own is not None, **more)


def _choices(option: Option) -> list[Cell]:
    return [Cell(str(choice)) for choice in option.choices]
