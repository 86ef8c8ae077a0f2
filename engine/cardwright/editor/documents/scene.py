"""A scene: its nodes as a tree, and a node's declared properties and signals as fields."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache, partial
from itertools import pairwise
from typing import Any

from cardwright.editor.documents.document import Document, Field, icon
from cardwright.editor.documents.scene_edits import SceneEdits
from cardwright.editor.files.toml_text import Keys, value_at
from cardwright.errors import CardwrightError
from cardwright.loading.files.resources import SOUNDS
from cardwright.scene import Cell, Node, Signal, TreeItem
from cardwright.scene.core.properties import Property
from cardwright.scene.files.scene_file import Entry, Given, NodePath
from cardwright.scene.signals import handlers_of
from cardwright.scene.viewport import OVERRIDES, Layout

_ICONS = {
    "Table": "table", "ZoneNode": "cards", "Spread": "cards", "Button": "button", "Control": "button",
    "Label": "label", "Sprite": "picture", "Sound": "sound", "Music": "sound",
    "Particles": "sparks", "ProgressBar": "bar",
    "_Box": "box", "GridBox": "box", "Panel": "panel",
}  # fmt: skip
_SECTIONS = {
    "Layout": "anchor position size margin expand align shrinks touch_size",
    "Look": "visible style theme tint opacity scale rotation pivot z clip",
    "Input": "tooltip groups catches_pointer focusable autofocus",
}
_PLACEMENT = ("anchor", "position", "size", "margin")
_COMMON = {name: section for section, names in _SECTIONS.items() for name in names.split()}
Words = Callable[[str, NodePath], list[Cell]]  # what a property of a node may be set to, by the match on show


def icon_of(cls: type) -> str:
    return icon(next((_ICONS[base.__name__] for base in cls.__mro__ if base.__name__ in _ICONS), "node"))


class SceneDocument(Document):
    tab = heading = "Scene"
    layout: Layout = "wide"
    words: Words = staticmethod(lambda *_: [])

    def edits(self) -> SceneEdits:
        return SceneEdits(self.project, self.resource)

    @property
    def entries(self) -> dict[NodePath, Entry]:
        return self.project.library.entries(self.resource)

    def class_of(self, entry: Entry) -> type[Node]:
        with suppress(CardwrightError):
            return self.project.library.class_of(entry)
        return Node

    def outline(self) -> list[TreeItem]:
        edits, children = self.edits(), dict[NodePath, list[NodePath]]()
        for path in filter(None, edits.flat):
            children.setdefault(path[:-1], []).append(path)

        def walk(path: NodePath) -> Iterator[TreeItem]:
            entry, cls = edits.flat[path], self.class_of(edits.flat[path])
            changed = path and not self.is_own and any(file == edits.file for file, _ in entry.tables)
            home = self.project.resource_at(entry.declared.file)
            look = "own" if changed else "" if not path or home == self.resource else "inherited"
            name = path[-1] if path else entry.declared.file.stem.title().replace("_", "")
            yield TreeItem(path, Cell(name, look, icon_of(cls), tip=f"{cls.__name__}, from {home}"), len(path))
            for child in children.get(path, ()):
                yield from walk(child)

        return list(walk(()))

    def fields(self) -> list[Field]:
        edits = self.edits()
        if (entry := edits.flat.get(self.key)) is None:
            return []
        cls = self.class_of(entry)
        owners = {name: declared.owner for name, declared in cls.properties.items()}
        names = [
            *sorted(owners.keys() - _COMMON.keys(), key=lambda n: (cls.__mro__.index(owners[n]), [*owners].index(n)))
        ]
        found = [field for name in (*names, *_COMMON) for field in self._property(edits, cls, name)]
        for name in (name for name in dir(cls) if isinstance(getattr(cls, name), Signal)):
            given = next((g for (signal, _), g in reversed(entry.connections.items()) if signal == name), None)
            about = _about(next(base for base in cls.__mro__ if name in vars(base))).get(name, "")
            targets = () if given is None else [given.value] if isinstance(given.value, str) else given.value
            details = {"about": about, "choices": partial(self._handlers, edits.flat)}
            if about:
                found.append(self._field(edits, "Signals", ("on", name), tuple[str, ...], targets, given, **details))
        known = {*cls.properties, "script", *(key for keys in OVERRIDES.values() for key in keys)}
        types = partial(map, Cell, sorted(self.project.library.type_names))
        for name in ("type", *sorted(entry.values.keys() - known - {"type"})):
            given = entry.values.get(name)
            details = {"choices": lambda: [*types()]} if name == "type" else {"about": "It has no such property."}
            found.append(self._field(edits, "Node", (name,), str, given.value if given else "", given, **details))
        return found

    def place(self, path: NodePath, values: Mapping[str, Any]) -> None:
        """A game's node that is moved on the desktop stays where it was on phones, which have other room."""
        edits, written = self.edits(), dict[Keys, object]()
        entry, has_phones = edits.flat[path], bool(edits.flat[()].layouts)
        for name, value in values.items():
            written[self.keys_for(name)] = value
            given = {key for key in ("phone", *OVERRIDES) if key in entry.values and name in entry.values[key].value}
            if (
                self.layout == "wide"
                and has_phones
                and not (edits.is_own(path) or "phone" in given or given >= {*OVERRIDES})
            ):
                default = self.class_of(entry).properties[name].default
                written["phone", name] = entry.values[name].value if name in entry.values else default
        edits.set(path, written)

    def keys_for(self, name: str) -> Keys:
        """Where a property is written, in the layout that is on show."""
        return (name,) if self.layout == "wide" else (self.layout, name)

    def _property(self, edits: SceneEdits, cls: type[Node], name: str) -> Iterator[Field]:
        entry, declared, keys = edits.flat[self.key], cls.properties[name], self.keys_for(name)
        given, bound = entry.values.get(name), entry.bindings.get(name)
        for key in OVERRIDES.get(self.layout, ()):
            if key in entry.values and (value := value_at(entry.values[key].value, (name,))) is not None:
                given, bound = entry.values[key]._replace(value=value), None
        section, value = (
            _COMMON.get(name, re.sub(r"^_|(?<=.)(Base|Node)$", "", declared.owner.__name__)),
            given.value if given else None,
        )
        details = {"about": _about(declared.owner).get(name, ""), "choices": partial(self.words, name, self.key)}
        details["holds"] = _holds(name, declared, value)
        if isinstance(declared.default, dict):
            yield self._field(edits, section, keys, declared.kind, {}, None, about=details["about"])
            for key, part in (value if isinstance(value, Mapping) else {}).items():
                yield self._field(edits, section, (*keys, key), str, part, given, **details)
            return
        details |= {"bind": partial(self._bind, name), "binding": bound.value if bound else ""}
        value = declared.default if value is None else value
        yield self._field(edits, section, keys, declared.kind, value, bound or given, **details)

    def _field(
        self, edits: SceneEdits, section: str, keys: Keys, kind: Any, value: Any, given: Given | None, **more: Any
    ) -> Field:
        is_property = "bind" in more and self.layout == "wide"
        spots = [keys, ("bind", *keys)] if is_property else [keys]
        own = any(edits.written(self.key, spot) is not None for spot in spots) and value != {}
        kept = [("phone", *keys)] if is_property and not self.is_own and keys[0] in _PLACEMENT else []  # by `place`
        write = partial(self._write, self.key, keys, spots[1:], kept)
        return Field(section, keys[-1], kind, value, write, given.file if given else None, own, **more)

    def _write(self, path: NodePath, keys: Keys, rivals: list[Keys], kept: list[Keys], value: Any) -> None:
        if isinstance(value, dict):
            self.edits().set(path, {(*keys, key): part for key, part in value.items()})
        else:
            single = keys[0] == "on" and isinstance(value, list) and len(value) == 1
            self.edits().set(
                path, {keys: value[0] if single else value} | dict.fromkeys(rivals + kept * (value is None))
            )

    def _bind(self, name: str, expression: str) -> None:
        self.edits().set(self.key, {("bind", name): expression or None})

    def _handlers(self, flat: dict[NodePath, Entry]) -> list[Cell]:
        found: list[Cell] = []
        for path, entry in flat.items():
            cls = self.class_of(entry)
            methods = [method for method in handlers_of(cls) if method not in ("free", "grab_focus")]
            found += (Cell(f"{'/'.join(path)}:{method}".lstrip(":"), icon=icon_of(cls)) for method in methods)
        return sorted(found, key=lambda cell: cell.text.endswith((":show", ":hide")))


def _holds(name: str, declared: Property, value: Any) -> str:
    if not declared.holds.startswith("resource"):
        return declared.holds
    sample = str(next(iter(value.values()), "") if isinstance(value, Mapping) else value or declared.default).casefold()
    if sample.endswith(".toml") or any(word in name for word in ("scene", "theme", "face")):
        return "scene"
    return "sound" if sample.endswith(SOUNDS) or "sound" in name or name == "file" else "picture"


@cache
def _about(cls: type) -> dict[str, str]:
    """The docstring under each of a class's attributes."""
    try:
        [definition] = ast.parse(textwrap.dedent(inspect.getsource(cls))).body
    except (OSError, TypeError, SyntaxError):
        return {}
    found = {}
    for first, second in pairwise(getattr(definition, "body", ())):
        match first, second:
            case (ast.AnnAssign(ast.Name(name)) | ast.Assign([ast.Name(name)]), ast.Expr(ast.Constant(str(text)))):
                found[name] = text
    return found
