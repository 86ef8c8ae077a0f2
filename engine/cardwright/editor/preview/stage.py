"""Scene trees that are only looked at: a match's screen, a card's face, or a sketch of any other scene."""

from pathlib import Path
from typing import Any, NamedTuple

import cardwright.scene
from cardwright.app.platform import Platform
from cardwright.app.shell.shell import Shell
from cardwright.editor.preview.sample import Sample
from cardwright.editor.project import Project
from cardwright.play.collection import Collected
from cardwright.play.hosting.host import Host
from cardwright.scene import Node, Panel, Rect, SceneTree, Sprite, Vec
from cardwright.scene.drawing.canvas import Baked
from cardwright.scene.files.library import DEFAULT_THEME
from cardwright.scene.files.scene_file import NodePath
from cardwright.scene.viewport import OVERRIDES, Layout
from cardwright.table import Table
from cardwright.table.collected import face_of

SCREENS: dict[Layout, Vec] = {"wide": (1280, 720), "upright": (390, 844), "sideways": (844, 390)}
_CARDS_TRIED = 100


class Preview(NamedTuple):
    """`root` is the open scene's, if one is open. `frame` is what is worth seeing of the tree."""

    tree: SceneTree
    root: Node | None
    frame: Rect
    kind: str = "match"

    def node(self, path: NodePath) -> Node | None:
        return self.root.find("/".join(path)) if self.root else None


class _Onlooker(Platform):
    """Under it the app plays nothing and writes nothing."""

    def __init__(self, real: Platform) -> None:
        self.attended, self.metrics, self.storage = False, real.metrics, real.storage
        vars(self).update(bots=real.bots, use_plugins=real.use_plugins)


class Stage(SceneTree):
    """The app's own screen of the sample match."""

    def __init__(self, project: Project, sample: Sample, layout: Layout) -> None:
        super().__init__(project.catalog.library(), project.platform.metrics)
        self._faces: dict[Baked, tuple[str, dict[str, Any]]] = {}
        try:
            self.autoload("Shell", shell := Shell(self, _Onlooker(project.platform), project.catalog))
            if project.registry.games[project.game].seats:
                shell.open_match(Host(sample.session()))
            else:
                shell.open_game(project.game, project.mods)
            _show_as(self, layout)
        except BaseException:
            self.close()
            raise

    @property
    def table(self) -> Table | None:
        return next(iter(self.root.below(Table)), None)

    def bake(self, resource: str, like: Node, **data: Any) -> Baked:
        self._faces[baked := super().bake(resource, like, **data)] = resource, data
        return baked

    def face_of(self, card: Collected | None) -> Baked | None:
        return face_of(self.table, card) if self.table and card else None

    def face_scene(self, card: Collected | None) -> tuple[str, dict[str, Any]]:
        """The scene that draws a card, with the data that it is given; empty if the game draws it otherwise."""
        face = self.face_of(card)
        return self._faces.get(face, ("", {})) if face else ("", {})

    def whole(self, scene: Path | None = None) -> Preview:
        return Preview(self, _root_of(self.root, scene) if scene else None, Rect(0, 0, *self.size))

    def face(self, scene: Path, sample: Sample) -> Preview | None:
        """A card whose face is made of that scene: the sample's, or else the first."""
        for name in [sample.card, *sample.names[:_CARDS_TRIED]] if (table := self.table) else ():
            resource, data = self.face_scene(sample.card_named(name))
            if table and resource and any(scene in entry.scenes for entry in self.library.entries(resource).values()):
                tree, sample.card = SceneTree(self.library, self.metrics, theme=table.paint_state.theme), name
                face = tree.change_scene(tree.instantiate(resource, **data))
                tree.settle()
                return Preview(tree, _root_of(face, scene), face.global_rect, "face")
        return None


def sketch(project: Project, resource: str, layout: Layout) -> Preview:
    """With no data and no scripts: each node is the nearest of the engine's types, and bound text shows its path."""
    library, nodes = project.library, dict[NodePath, Node]()
    for path, node in _walk(library.instantiate(resource, connected=False), ()):
        plain = next(base for base in type(node).__mro__ if getattr(cardwright.scene, base.__name__, None) is base)
        values = {name: getattr(node, name) for name in plain.properties if name in node.property_sources}
        bound = {binding.name: binding.expression for binding in node.tree_state.bindings}
        values |= {"text": bound["text"]} if "text" in bound and "text" in plain.properties else {}
        values |= {"anchor": node.anchor} | dict.fromkeys({"shortcut"} & values.keys(), "")
        if plain is Node and (card := getattr(node, "card_size", None)):
            plain, values = Panel, values | {"style": "inset", "size": node.size if all(node.size) else card}
        nodes[path] = twin = plain(node.name, **values)
        overrides = node.tree_state.overrides.items()
        twin.tree_state.overrides = {
            key: {n: v for n, v in own.items() if n in plain.properties} for key, own in overrides
        }
        if path:
            nodes[path[:-1]].add_child(twin)
    theme = library.theme
    for other in project.resources((".toml",)):  # whichever it is shown under, its styles are in one of these
        if other.endswith("theme.toml") and other != DEFAULT_THEME:
            theme = theme.extended(other, library.resources)
    tree = SceneTree(library, project.platform.metrics, theme=theme)
    tree.change_scene(nodes[()])
    _show_as(tree, layout)
    return Preview(tree, nodes[()], Rect(0, 0, *tree.size), "sketch")


def picture(project: Project, resource: str) -> Preview:
    tree = SceneTree(project.library, project.platform.metrics)
    sprite = tree.change_scene(Sprite(texture=resource, size=(0, 480)))
    tree.settle()
    return Preview(tree, None, sprite.global_rect, "picture")


def _show_as(tree: SceneTree, layout: Layout) -> None:
    """Even if the scene has no such layout yet."""
    if tree.scene:
        tree.scene.tree_state.layouts = frozenset(OVERRIDES)
    if layout != "wide":
        tree.resize(SCREENS[layout])
    tree.settle()


def _root_of(top: Node, scene: Path) -> Node | None:
    return next((node for node in top.walk() if scene in node.tree_state.scenes and node.shown), None)


def _walk(node: Node, path: NodePath) -> "list[tuple[NodePath, Node]]":
    return [(path, node), *(pair for child in node.children for pair in _walk(child, (*path, child.name)))]
