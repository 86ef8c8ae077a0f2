"""The node: an entity in the scene's world, with a place in a tree."""

import itertools
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar, overload

from cardwright.errors import BadFile, suggest
from cardwright.scene.bindings import Binding
from cardwright.scene.core import Affects, Element, classify, layout, self_contained
from cardwright.scene.drawing.canvas import Canvas
from cardwright.scene.drawing.theme import Style
from cardwright.scene.events import InputEvent
from cardwright.scene.geometry import Rect, Vec
from cardwright.scene.interfaces import Tree
from cardwright.scene.signals import Signal, handler
from cardwright.scene.timing.alarms import Alarm
from cardwright.scene.timing.tween import Tween
from cardwright.scene.viewport import Layout

N = TypeVar("N", bound="Node")


@dataclass(slots=True)
class TreeState:
    tree: "Tree[Node] | None" = None
    was_ready: bool = False
    bindings: tuple[Binding, ...] = ()
    layout: Layout = "wide"
    overrides: Mapping[Layout, dict[str, Any]] = field(default_factory=dict)  # of properties, in each layout
    overridden: dict[str, Any] = field(default_factory=dict)  # what those in force have replaced
    layouts: frozenset[Layout] = frozenset()  # of a scene's root: those that it has, besides the wide one
    scenes: tuple[Path, ...] = ()  # the files that it is the root of, its bases first


@self_contained(
    callbacks="__init__ ready process input exit prepare changed react", layout="measure arrange", drawing="draw"
)
class Node(Element):
    """A rectangle that places its children by their anchors. Every node type and script is a subclass."""

    parent: "Node | None"

    pointer_entered = Signal()
    """The signal that the pointer has come onto it."""
    pointer_exited = Signal()
    """The signal that the pointer has left it."""
    focus_entered = Signal()
    """The signal that it has the keyboard's focus."""
    focus_exited = Signal()
    """The signal that it has lost the focus."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        classify(cls)

    def __init__(self, name: str = "", **properties: Any) -> None:
        super().__init__(name)
        self.children: list[Node] = []
        self.tree_state = TreeState()
        for key, value in properties.items():
            if key not in self.properties:
                raise TypeError(f"{type(self).__name__} has no property '{key}'. {suggest(key, self.properties)}")
            setattr(self, key, value)

    # Callbacks for scripts. None needs to call its superclass.

    def ready(self) -> None:
        """Called once, when the node and its children are in the tree; children first."""

    def process(self, seconds: float) -> None:
        """Called every frame, which keeps the window drawing. `set_processing(False)` stops it."""

    def input(self, event: InputEvent) -> bool | None:
        """Return True to use the event up. Pointer events rise from the node hit; keys try the focus, then all."""
        return None

    def exit(self) -> None:
        """Called as the node leaves the tree; children first."""

    # Callbacks for node types. Call the superclass's too.

    def prepare(self) -> None:
        """Called just before `ready`."""

    def react(self, event: InputEvent) -> bool:
        """The type's own handling of an event that `input` has left."""
        return False

    def measure(self, width: float) -> Vec:
        """The size of the content, inside the padding, when `width` is on offer."""
        sizes = [layout.wanted(child, width) for child in self.shown_children]
        return max((size[0] for size in sizes), default=0), max((size[1] for size in sizes), default=0)

    def arrange(self, area: Rect) -> None:
        """Place the children in `area`."""
        for child in self.shown_children:
            layout.place_by_anchor(child, area)

    def draw(self, canvas: Canvas) -> None:
        """Paint the node, beneath its children."""

    # The tree

    @property
    def tree(self) -> "Tree[Node]":
        """The scene tree that it is in."""
        if (tree := self.tree_state.tree) is None:
            raise RuntimeError(f"The node {self.name} is not in the tree. Wait for ready().")
        return tree

    @property
    def shown_children(self) -> "list[Node]":
        return [child for child in self.children if child.visible]

    def add_child(self, child: N, index: int | None = None) -> N:
        """Put a node below this one, last or at an index, and return it."""
        if child.parent or child.freed or child in self.lineage():
            raise ValueError(f"The node {child.name} has a parent, has been freed, or contains {self.name}.")
        child.parent = self
        self.children.insert(len(self.children) if index is None else index, child)
        if self.entity:
            self.tree.upkeep.enter(child)
        return child

    def remove_child(self, child: "Node") -> None:
        """Take a child out of the tree. It can be added again."""
        tree = self.tree_state.tree
        try:
            if tree:
                tree.upkeep.leave(child)
        finally:
            if child.parent is self:
                self.children.remove(child)
                child.parent = None
            if tree:
                self.invalidate("layout")
                tree.note_removal(child)

    @handler
    def free(self) -> None:
        """Remove the node for good, with its children, tweens and connections."""
        if self.parent:
            self.parent.remove_child(self)
        for node in self.walk():
            node.freed = True

    def clear(self) -> None:
        """Free all its children."""
        for child in tuple(self.children):
            child.free()

    def reparent(self, parent: "Node") -> None:
        """Become the last child of another node in the same tree, without leaving it."""
        if self.parent is None or parent.tree_state.tree is not self.tree_state.tree or self in parent.lineage():
            raise ValueError(f"{self.path} can't be moved under {parent.path}.")
        self.parent.children.remove(self)
        self.parent.invalidate("layout")
        self.parent = parent
        parent.children.append(self)
        self.invalidate("theme")
        if self.entity:
            self.tree.upkeep.rebind(self)

    def walk(self) -> "Iterator[Node]":
        """This node and all below it, parents first."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            if node.children:
                waiting += node.children[::-1]

    def lineage(self) -> "Iterator[Node]":
        """This node, its parent, and so on up."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def above(self, kind: type[N]) -> N:
        """The nearest node of a type that this one lies in, or is."""
        for node in self.lineage():
            if isinstance(node, kind):
                return node
        raise BadFile(
            f"{self.source or self.path} is a {type(self).__name__}, which works only inside a {kind.__name__}."
        )

    def below(self, kind: type[N]) -> list[N]:
        """Every node of a type, from this one down."""
        found: list[N] = []
        _gather([self], kind, found)
        return found

    def find(self, path: str) -> "Node | None":
        """The node at `Hud/Health`, `../Deck` or `/Autoload`; `%Name` is the first of that name at any depth."""
        node: Node | None = [*self.lineage()][-1] if path.startswith("/") else self
        for part in filter(None, path.split("/")):
            if node is None or part == ".":
                continue
            candidates = itertools.islice(node.walk(), 1, None) if part.startswith("%") else node.children
            node = node.parent if part == ".." else next((n for n in candidates if n.name == part.lstrip("%")), None)
        return node

    @overload
    def get(self, path: str) -> "Node": ...
    @overload
    def get(self, path: str, kind: type[N]) -> N: ...
    def get(self, path: str, kind: "type[Node] | None" = None) -> "Node":
        """As `find`, for a node that must be there."""
        node, where = self.find(path), self.source or self.path
        if node is None:
            raise BadFile(f"{where} needs a node '{path}'. {suggest(path, (f'%{n.name}' for n in self.walk()))}")
        if kind and not isinstance(node, kind):
            raise BadFile(f"{where} needs '{path}' to be a {kind.__name__}, and it is a {type(node).__name__}.")
        return node

    # State

    def provide(self, **data: Any) -> None:
        """Offer values for this node and those below it to bind."""
        self.data |= data
        if self.entity:
            self.tree.upkeep.rebind(self, data)

    def invalidate(self, what: Affects = "paint") -> None:
        """Have the node drawn, or also laid out, again. Properties do this themselves."""
        if tree := self.tree_state.tree:
            tree.upkeep.invalidate(self, what)

    def set_processing(self, active: bool) -> None:
        self.tree.upkeep.set_processing(self, active)

    def tween(self, *, paced: bool = True) -> Tween:
        """A new tween. A `paced` one follows the player's animation speed."""
        return Tween(self, self.tree.upkeep.schedule, paced)

    def after(self, seconds: float, callback: Callable[[], object]) -> Alarm:
        """Call back later, unless the node has left the tree."""
        return self.tree.upkeep.alarms.add(self, seconds, callback)

    @handler
    def show(self) -> None:
        """Set `visible` to true."""
        self.visible = True

    @handler
    def hide(self) -> None:
        """Set `visible` to false."""
        self.visible = False

    @handler
    def grab_focus(self) -> None:
        """Take the keyboard's focus."""
        self.tree.focus.give(self)

    @property
    def focused(self) -> bool:
        """Whether it has the keyboard's focus."""
        return bool(self.entity) and self.tree.focus.node is self

    @property
    def hovered(self) -> bool:
        """Whether the pointer is on it."""
        return bool(self.entity) and self.tree.pointer.hovered is self

    @property
    def shown(self) -> bool:
        """Whether it is in the tree, and it and all above it are visible."""
        node: Node | None = self
        while node and node.visible:
            node = node.parent
        return node is None and bool(self.entity)

    def text_width(self, text: str, style: Style) -> float:
        """How wide a line of text is in a style."""
        return self.tree.upkeep.canvas.text_width(text, style)


def _gather(nodes: list[Node], kind: type[N], found: list[N]) -> None:
    for node in nodes:
        if isinstance(node, kind):
            found.append(node)
        if node.children:
            _gather(node.children, kind, found)
