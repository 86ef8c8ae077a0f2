"""The node: an entity in the scene's world, with a place in a tree."""

import itertools
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeVar, overload

from cardwright.errors import BadFile, suggest
from cardwright.scene import geometry, layout
from cardwright.scene.canvas import Canvas
from cardwright.scene.containment import judge, self_contained
from cardwright.scene.events import InputEvent
from cardwright.scene.figures import Figure
from cardwright.scene.geometry import IDENTITY, Margins, Rect, Transform, Vec
from cardwright.scene.layout import Anchor
from cardwright.scene.properties import Affects, Property, build_component, new_components, prop
from cardwright.scene.signals import Signal, handler
from cardwright.scene.theme import WHITE, Color, Rgba, Style, Theme
from cardwright.scene.tween import Track, Tween

if TYPE_CHECKING:
    from cardwright.scene.bindings import Binding
    from cardwright.scene.clock import Alarm
    from cardwright.scene.tree import SceneTree

N = TypeVar("N", bound="Node")
_serials = itertools.count(1)
_NO_THEME = Theme()


@self_contained
class Node:
    """A rectangle that places its children by their anchors. Every node type and script is a subclass."""

    # With all these in it, a node's dictionary would be too large for Python to share its keys.
    __slots__ = (
        "__dict__", "__weakref__", "_animated", "_bindings", "_clip", "_components", "_glides", "_inherited",
        "_kept_figure", "_kept_looks", "_laid_out_in", "_live_tweens", "_origin", "_portable", "_sources", "_theme",
        "_tint", "_transform", "_tree", "_wanted", "_was_ready",
    )  # fmt: skip

    properties: ClassVar[dict[str, Property]]
    component: ClassVar[type]
    _type_names: ClassVar[tuple[str, ...]] = ("Node",)
    _color_properties: ClassVar[tuple[str, ...]]  # the properties that hold one
    _gliders: ClassVar[tuple[str, ...]] = ("position", "scale", "rotation", "opacity")
    _draws_alone: ClassVar[bool]
    _lays_out_alone: ClassVar[bool]

    visible: bool = prop(True, "layout")
    anchor: Anchor = prop("top_left", "layout")
    position: Vec = prop((0, 0), "motion")  # an offset from where its anchor or its container puts it
    size: Vec = prop((0, 0), "layout")  # 0 is as large as its content
    margin: Margins = prop((0, 0, 0, 0), "layout")
    expand: float = prop(0, "layout")  # its share of a box's spare room
    align: Literal["fill", "start", "center", "end"] = prop("fill", "layout")  # across a box
    scale: Vec = prop((1, 1), "motion")
    rotation: float = prop(0, "motion")  # degrees, clockwise
    pivot: Vec = prop((0.5, 0.5), "place")
    opacity: float = prop(1, "motion")
    tint: Color = prop(WHITE, "place", "color")
    z: int = prop(0, "order")
    clip: bool = prop(False, "place")
    style: str = prop("", "theme")
    theme: str = prop("", "theme", "resource")
    groups: tuple[str, ...] = prop(())
    tooltip: str = prop("", "order")
    catches_pointer: bool = prop(False, "order")
    focusable: bool = prop(False)
    autofocus: bool = prop(False)

    pointer_entered = Signal()
    pointer_exited = Signal()
    focus_entered = Signal()
    focus_exited = Signal()

    def __init_subclass__(cls) -> None:
        build_component(cls)
        cls._type_names = (*cls._type_names, cls.__name__)
        judge(cls)
        if cls.changed is not Node.changed:  # it must hear of every step
            cls._gliders = ()

    def __init__(self, name: str = "", **properties: Any) -> None:
        self.name = name or f"{type(self).__name__}{next(_serials)}"
        self.parent: Node | None = None
        self.children: list[Node] = []
        self.entity = 0
        self.freed = False
        self.extent: Vec = (0, 0)  # the size that layout gave it
        self.data: dict[str, Any] = {}
        self.source = ""  # the scene file and key that declared it, for errors
        self._tree: SceneTree | None = None
        self._components = new_components(self)
        self._sources: dict[str, str] = {}
        self._bindings: tuple[Binding, ...] = ()
        self._animated: dict[str, int] = {}
        self._live_tweens: list[Tween] = []
        self._glides: dict[str, Track] = {}
        self._kept_figure = Figure()
        self._portable = self._draws_alone  # whether the renderer may move its figure
        self._inherited: tuple[Transform, Rgba] = (IDENTITY, WHITE)
        self._transform: Transform = IDENTITY
        self._wanted: dict[float, Vec] = {}
        self._laid_out_in: Rect | None = None  # unless it has changed since
        self._origin: Vec = (0, 0)
        self._theme = _NO_THEME
        self._kept_looks: dict[str, Style] = {}
        self._tint: Rgba = WHITE
        self._clip: Rect | None = None
        self._was_ready = False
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

    def changed(self, name: str) -> None:
        """Called when a property changes while the node is in the tree."""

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
    def tree(self) -> "SceneTree":
        if self._tree is None:
            raise RuntimeError(f"The node {self.name} is not in the tree. Wait for ready().")
        return self._tree

    @property
    def path(self) -> str:
        return "/" + "/".join(reversed([node.name for node in self.lineage() if node.parent]))

    def where(self, name: str) -> str:
        """The file and key that set a property, for an error message."""
        return self._sources.get(name) or f"{self.source or self.path}.{name}"

    @property
    def shown_children(self) -> "list[Node]":
        return [child for child in self.children if child.visible]

    def add_child(self, child: N, index: int | None = None) -> N:
        if child.parent or child.freed or child in self.lineage():
            raise ValueError(f"The node {child.name} has a parent, has been freed, or contains {self.name}.")
        child.parent = self
        self.children.insert(len(self.children) if index is None else index, child)
        if self._tree:
            self._tree._enter(child)
        return child

    def remove_child(self, child: "Node") -> None:
        """Take a child out of the tree. It can be added again."""
        tree = self._tree
        try:
            if tree:
                tree._leave(child)
        finally:
            if child.parent is self:
                self.children.remove(child)
                child.parent = None
            if tree:
                self.invalidate("layout")
                tree._left(child)

    @handler
    def free(self) -> None:
        """Remove the node for good, with its children, tweens and connections."""
        if self.parent:
            self.parent.remove_child(self)
        for node in self.walk():
            node.freed = True

    def clear(self) -> None:
        for child in tuple(self.children):
            child.free()

    def reparent(self, parent: "Node") -> None:
        """Become the last child of another node in the same tree, without leaving it."""
        if self.parent is None or parent._tree is not self._tree or self in parent.lineage():
            raise ValueError(f"{self.path} can't be moved under {parent.path}.")
        self.parent.children.remove(self)
        self.parent.invalidate("layout")
        self.parent = parent
        parent.children.append(self)
        self.invalidate("theme")
        if self._tree:
            self._tree._rebind(self)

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
        if self._tree:
            self._tree._rebind(self, data)

    def invalidate(self, what: Affects = "paint") -> None:
        """Have the node drawn, or also laid out, again. Properties do this themselves."""
        if self._tree:
            self._tree._invalidate(self, what)

    def set_processing(self, active: bool) -> None:
        self.tree._set_processing(self, active)

    def tween(self, *, paced: bool = True) -> Tween:
        """A new tween. A `paced` one follows the player's animation speed."""
        return Tween(self, paced)

    def after(self, seconds: float, callback: Callable[[], object]) -> "Alarm":
        """Call back later, unless the node has left the tree."""
        return self.tree._clock.add(self, seconds, callback)

    @handler
    def show(self) -> None:
        self.visible = True

    @handler
    def hide(self) -> None:
        self.visible = False

    @handler
    def grab_focus(self) -> None:
        self.tree.focus.give(self)

    @property
    def focused(self) -> bool:
        return self._tree is not None and self._tree.focus.node is self

    @property
    def hovered(self) -> bool:
        return self._tree is not None and self._tree.pointer.hovered is self

    @property
    def shown(self) -> bool:
        node: Node | None = self
        while node and node.visible:
            node = node.parent
        return node is None and self._tree is not None

    # Geometry and looks

    @property
    def transform(self) -> Transform:
        """From its own coordinates to the viewport's."""
        return self._transform_now() if self._kept_figure.glide else self._transform

    def _transform_now(self) -> Transform:
        (x, y), (width, height), (right, down) = self._origin, self.extent, self.position
        pivot = (self.pivot[0] * width, self.pivot[1] * height)
        own = geometry.placement((x + right, y + down), pivot, self.scale, self.rotation)
        return geometry.compose(self._inherited[0], own)

    @property
    def rect(self) -> Rect:
        return Rect(0, 0, *self.extent)

    @property
    def global_rect(self) -> Rect:
        return geometry.bounds(self.transform, self.rect)

    def to_global(self, point: Vec) -> Vec:
        return geometry.apply(self.transform, point)

    def to_local(self, point: Vec) -> Vec:
        return geometry.unapply(self.transform, point)

    def contains(self, point: Vec) -> bool:
        """Whether a point of the viewport is on the node, and not clipped away."""
        return self.rect.contains(self.to_local(point)) and (self._clip is None or self._clip.contains(point))

    def look(self, variant: str = "") -> Style:
        """The theme's style for this node, or for one of its states or parts."""
        if variant not in self._kept_looks:
            self._kept_looks[variant] = self._theme.look((*self._type_names, self.style), variant)
        return self._kept_looks[variant]

    def color_of(self, color: Color) -> Rgba:
        return self._theme.color(color)

    def text_width(self, text: str, style: Style) -> float:
        return self.tree._canvas.text_width(text, style)


def _gather(nodes: list[Node], kind: type[N], found: list[N]) -> None:
    for node in nodes:
        if isinstance(node, kind):
            found.append(node)
        if node.children:
            _gather(node.children, kind, found)


build_component(Node)
