"""The nodes in a tree: their entering and leaving, and what is out of date about them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from cardwright.errors import BadFile, suggest
from cardwright.scene.core import Affects, World, always_laid_out, components_of, layout
from cardwright.scene.drawing.canvas import Canvas
from cardwright.scene.drawing.comfort import Comfort
from cardwright.scene.drawing.theme import Theme
from cardwright.scene.geometry import Rect
from cardwright.scene.interfaces import Tree
from cardwright.scene.node import Node
from cardwright.scene.timing.alarms import Alarms
from cardwright.scene.timing.schedule import Schedule
from cardwright.scene.upkeep.adapting import adapt
from cardwright.scene.upkeep.painter import Painter
from cardwright.scene.upkeep.rebinding import Rebinding

# "draws" has the nodes that changed drawn again, and "paint" all of them.
_STALE: dict[Affects, set[str]] = {
    "paint": {"draws"},
    "motion": {"draws"},
    "place": {"draws"},
    "order": {"draws", "order"},
    "layout": {"draws", "order", "layout"},
    "theme": {"draws", "order", "layout"},
}


@dataclass(frozen=True)
class Processing:
    """On a node whose `process` is called every frame."""


@dataclass(frozen=True)
class AlwaysLaidOut:
    """On a node whose layout may depend on anything."""


def check_looks(node: Node, theme: Theme) -> None:
    """Refuse a node that names a style or a colour which the theme lacks."""
    if node.style and node.style not in theme.styles:
        known = [name for name in theme.styles if name.islower()]
        raise BadFile(f"{node.where('style')}: the theme has no style '{node.style}'. {suggest(node.style, known)}")
    for name in node.color_properties:
        if isinstance(color := getattr(node, name), str) and color not in theme.colors:
            theme.color(color, node.where(name))


class Upkeep:
    def __init__(self, tree: Tree[Node], theme: Theme) -> None:
        self.world, self.stale = World("scene"), set[str]()
        self.schedule, self.alarms, self.painter = Schedule(), Alarms(self.world), Painter(tree)
        self.canvas = Canvas(tree.metrics, tree.resources)
        self._tree, self._theme, self._rebinding = tree, theme, Rebinding()
        self._nodes: dict[int, Node] = {}
        self._comfort = Comfort()

    def having(self, component: type) -> list[Node]:
        return [self._nodes[entity] for entity, _ in self.world.having(component)]

    def use(self, theme: Theme) -> None:
        """Take on the tree's new resources, and their theme."""
        root = self._tree.root.paint_state
        self._theme, root.theme, root.looks = theme, theme, {}
        self.canvas = Canvas(self._tree.metrics, self._tree.resources)
        self.redo_all()

    def suit(self, comfort: Comfort) -> None:
        if comfort != self._comfort:
            self._comfort = comfort
            self.invalidate(self._tree.root, "theme")
            self.redo_all()

    # What nodes report

    def enter(self, top: Node) -> None:
        adapt(top, self._tree.layout)
        for node in top.walk():
            tags = {Processing: type(node).process is not Node.process, AlwaysLaidOut: type(node) in always_laid_out}
            node.entity = self.world.create(*components_of(node), *(tag() for tag, applies in tags.items() if applies))
            node.tree_state.tree, self._nodes[node.entity] = self._tree, node
        self.rebind(top)
        self.invalidate(top, "theme")
        _make_ready(top)

    def leave(self, top: Node) -> None:
        nodes = list(top.walk())
        try:
            for node in reversed(nodes):
                if node.entity and node.tree_state.was_ready:
                    node.exit()
        finally:
            for node in nodes:
                if node.entity:
                    self.world.delete(node.entity)
                    del self._nodes[node.entity]
                    node.tree_state.tree, node.entity = None, 0
                    for tween in node.tween_state.tweens:  # to be stopped, unless the node is put back first
                        self.schedule.wake(tween)

    def set_processing(self, node: Node, active: bool) -> None:
        if active:
            self.world.put(node.entity, Processing())
        else:
            self.world.discard(node.entity, Processing)

    def rebind(self, top: Node, names: Iterable[str] | None = None) -> None:
        self.stale.add("bindings")
        self._rebinding.add(top, names)

    def invalidate(self, top: Node, what: Affects) -> None:
        self.stale |= _STALE[what]
        (self.painter.moved if what in ("motion", "place", "theme") else self.painter.dirty)[top] = None
        if what in ("layout", "theme"):
            layout.forget(top)
        for node in top.walk() if what == "theme" else ():
            node.layout_state.forget()
            state, theme = node.paint_state, node.parent.paint_state.theme if node.parent else self._theme
            state.theme, state.looks = theme.extended(node.theme, self._tree.resources) if node.theme else theme, {}
            state.comfort = self._comfort
            check_looks(node, state.theme)

    def redraw_all(self) -> None:
        self.stale.add("paint")

    def redo_all(self) -> None:
        self.stale |= {"paint", *_STALE["layout"]}
        for node in self._nodes.values():
            node.layout_state.forget()

    # A frame's steps

    def animate(self, seconds: float) -> None:
        self.schedule.tick(seconds, self._tree.speed)
        if self.painter.tick(self.schedule.clocks):
            self.stale.add("draws")
        self.schedule.play(instant=math.isinf(self._tree.speed))

    def lay_out(self) -> None:
        if self._take("bindings"):
            self._rebinding.run()
        if self._take("layout"):
            for node in self.having(AlwaysLaidOut):
                layout.forget(node)
            layout.place(self._tree.root, Rect(0, 0, *self._tree.size))

    def place(self) -> None:
        if self._take("order"):
            self.painter.sort()
        if self.painter.moved:
            self.painter.place()

    def draw(self) -> None:
        if "paint" in self.stale or "draws" in self.stale:
            self._tree.update_geometry()
            self.stale.discard("draws")
            self.painter.draw(self._take("paint"))

    def _take(self, what: str) -> bool:
        was_stale = what in self.stale
        self.stale.discard(what)
        return was_stale


def _make_ready(node: Node) -> None:
    for child in tuple(node.children):
        _make_ready(child)
    if node.entity and not node.tree_state.was_ready:
        node.tree_state.was_ready = True
        node.prepare()
        node.ready()
