"""The tree of the open document, and what can be done to a scene's nodes."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from cardwright.app.shell.shell import Shell
from cardwright.editor.documents.document import icon
from cardwright.editor.documents.scene import SceneDocument, icon_of
from cardwright.editor.documents.scene_edits import SceneEdits
from cardwright.editor.documents.theme import ThemeDocument
from cardwright.editor.panels.common import ask_for_text, bench_of, item
from cardwright.editor.preview import placing
from cardwright.editor.preview.words import words_for
from cardwright.errors import CardwrightError
from cardwright.loading.files.reading import read_toml
from cardwright.scene import Cell, Menu, MenuItem, Node, TreeView, VBox, Vec, handler
from cardwright.scene.files.scene_file import NodePath

# So that a new node can be seen, and picked.
_STARTS: dict[str, dict[str, Any]] = {
    "text": {"text": "Text"},
    "texture": {"texture": "res://cardwright/assets/logo.svg", "size": [96, 96]},
    "value": {"size": [200, 24]},
}


class Outline(VBox):
    def ready(self) -> None:
        self._bench, self._tree = bench_of(self), self.get("Items", TreeView)
        self._tree.selected.connect(lambda: self._bench.select(self._tree.key))
        self._tree.activated.connect(self.rename)
        self._tree.context_requested.connect(self.offer)
        self._tree.dropped.connect(self._drop)
        self._shown: object = None

    def refresh(self) -> None:
        document, items = self._bench.document, []
        with suppress(CardwrightError):
            items = document.outline()
        if document is not self._shown:
            self._shown, self._tree.folded = document, {each.key for each in items if each.depth >= 2}
        self._tree.draggable = self.scene is not None
        self._tree.fill(items)
        self._tree.select(document.key)

    @property
    def scene(self) -> SceneDocument | None:
        document = self._bench.document
        return document if isinstance(document, SceneDocument) and self._tree.count else None

    def items(self) -> list[MenuItem]:
        scene, node = self.scene, self._bench.node
        entry, inner = scene.entries.get(scene.key) if scene else None, bool(scene and scene.key)
        source = entry.scenes[-1] if entry and entry.scenes and inner else None
        open_source = partial(self._bench.open, self._bench.project.resource_at(source)) if source else None
        return [
            item("Add a node…", self.add if scene else None, "plus", "Ctrl+A"),
            item("Instance a scene…", self.instance if scene else None, "link"),
            item("Duplicate", self.duplicate if inner else None, "copy", "Ctrl+D"),
            item("Rename…", self.rename if inner else None, "label", "F2"),
            item("Delete", self.delete if inner else None, "trash", "Del"),
            item("Open its scene", open_source, "scene"),
            item("Edit its style", partial(self._edit_style, node) if node else None, "palette"),
        ]

    def offer(self, point: Vec) -> None:
        if self.scene:
            Menu(self.items()).open(self, point)

    @handler
    def add(self) -> None:
        if not self.scene:
            return
        library, items = self._bench.project.library, []
        for name in sorted({*library.type_names} - {"Table"}):
            with suppress(CardwrightError):
                cls = library.type_named(name)
                items.append(MenuItem(Cell(name, icon=icon_of(cls)), partial(self._add_type, name, cls)))
        Menu(items).open(self, self.get("%Add").global_rect)

    @handler
    def instance(self) -> None:
        if not (scene := self.scene):
            return
        project, items = self._bench.project, []
        for resource in project.resources((".toml",)):
            with suppress(CardwrightError):
                if resource != scene.resource and read_toml(project.registry.resources.path(resource)).keys() & {
                    "root",
                    "extends",
                }:
                    folder, _, last = resource.removeprefix("res://").rpartition("/")
                    name = last.rpartition(".")[0].title().replace("_", "")
                    add = partial(self._add, name, {"instance": resource})
                    items.append(MenuItem(Cell(last, icon=icon("scene"), note=folder), add))
        Menu(items, 400).open(self, self.get("%Add").global_rect)

    def duplicate(self) -> None:
        self._change("Duplicate", lambda edits, path: edits.duplicate(path))

    def delete(self) -> None:
        self._change("Delete", lambda edits, path: edits.delete(path))

    def rename(self) -> None:
        def finish(name: str) -> None:
            self._change("Rename", lambda edits, path: edits.rename(path, name))

        if self.scene and self.scene.key:
            ask_for_text(self.get("/Shell", Shell), "Rename the node", "", self.scene.key[-1], "Rename", finish)

    def _add_type(self, name: str, cls: type[Node]) -> None:
        values = {"type": name} | next((own for key, own in _STARTS.items() if key in cls.properties), {})
        if name in ("Node", "Panel"):
            values |= {"size": [160, 100]} | ({"style": "inset"} if name == "Panel" else {})
        key, parent = "zone" if "zone" in cls.properties else "move", self._bench.node
        if key in cls.properties and parent and (words := words_for(key, parent)):
            values[key] = words[0].text
        self._add(name, values)

    def _add(self, name: str, values: dict[str, Any]) -> None:
        parent = self._bench.node
        centred = {"anchor": "center"} if parent is None or type(parent).arrange is Node.arrange else {}
        self._change("Add", lambda edits, path: edits.add(path, name, values | centred), root_too=True, named=name)

    def _drop(self, path: NodePath, onto: NodePath, place: str) -> None:
        if not (scene := self.scene):
            return
        parent = onto if place == "inside" or not onto else onto[:-1]
        siblings = [name for name in scene.edits().siblings(parent) if (*parent, name) != path]
        before = "" if parent == onto else [*siblings, ""][siblings.index(onto[-1]) + (place == "after")]
        node, holder = self._bench.node, self._bench.preview.node(parent) if self._bench.preview else None

        def move(edits: SceneEdits, path: NodePath) -> NodePath:
            target = edits.move(path, parent, before)
            if node and holder and node.parent is not holder:  # it stays where it was, unless a box places it
                was, rect = placing.placement(node), node.global_rect
                node.reparent(holder)
                node.position = (0, 0)
                node.tree.update_geometry()
                if type(holder).arrange is Node.arrange:
                    placing.put(node, rect)
                self._bench.project.forget(rules=False)
                scene.place(target, placing.changes(node, was))
            return target

        self._change("Move", move)

    def _change(
        self, verb: str, change: Callable[[SceneEdits, NodePath], NodePath], *, root_too: bool = False, named: str = ""
    ) -> None:
        """`change` returns the node to select. A new one may break the scene, until its properties are set."""
        if (scene := self.scene) and ((path := scene.key) or root_too):

            def act() -> None:
                scene.key = change(scene.edits(), path)

            if not self._bench.edit(f"{verb} {named or path[-1]}", act, may_break=root_too):
                self._bench.select(path)

    def _edit_style(self, node: Node) -> None:
        theme, styles = ThemeDocument(self._bench.project, self._bench.theme_of(node)), node.paint_state.theme.styles
        names = (node.style, *(base.__name__ for base in type(node).__mro__))
        theme.key = ("style", next(name for name in names if name in styles))
        self._bench.show(theme)
