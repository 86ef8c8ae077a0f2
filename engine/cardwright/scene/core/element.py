"""The part of a node that layout, tweens and bindings work on: its properties, its place and its look."""

import itertools
from typing import Any, ClassVar, Literal

from cardwright.scene import geometry
from cardwright.scene.core.properties import Affects, Property, build_component, new_components, prop
from cardwright.scene.core.state import LayoutState, PaintState, TweenState
from cardwright.scene.drawing.comfort import enlarged
from cardwright.scene.drawing.theme import WHITE, Color, Rgba, Style
from cardwright.scene.geometry import Margins, Rect, Transform, Vec

AnchorName = Literal[
    "top_left", "top", "top_right", "left", "center", "right", "bottom_left", "bottom", "bottom_right",
    "fill", "top_wide", "bottom_wide", "left_tall", "right_tall",
]  # fmt: skip
_serials = itertools.count(1)


class Element:
    """`Node` is its one direct subclass, and adds children and the tree."""

    properties: ClassVar[dict[str, Property]]
    component: ClassVar[type]
    color_properties: ClassVar[tuple[str, ...]]  # those that hold one
    _type_names: ClassVar[tuple[str, ...]] = ()

    visible: bool = prop(True, "layout")
    """Whether it and its children are shown."""
    anchor: AnchorName | Vec = prop("top_left", "layout")
    """Where it sits in its parent, such as "center", "bottom_right" or "fill"."""
    position: Vec = prop((0, 0), "motion")
    """An offset from where its anchor or its container puts it."""
    size: Vec = prop((0, 0), "layout")
    """Its width and height; 0 is as large as its content."""
    shrinks: bool = prop(False, "layout")
    """Whether it is made smaller where its parent has too little room for it."""
    touch_size: float = prop(0, "layout")
    """Its least width and height on a phone."""
    margin: Margins = prop((0, 0, 0, 0), "layout")
    """The room round it: left, top, right and bottom."""
    expand: float = prop(0, "layout")
    """Its share of a box's spare room."""
    align: Literal["fill", "start", "center", "end"] = prop("fill", "layout")
    """Where it sits across a box."""
    scale: Vec = prop((1, 1), "motion")
    """How much it is enlarged, across and down."""
    rotation: float = prop(0, "motion")
    """Degrees, clockwise."""
    pivot: Vec = prop((0.5, 0.5), "place")
    """The point that it turns and grows about, as shares of its size."""
    opacity: float = prop(1, "motion")
    """From 0, unseen, to 1."""
    tint: Color = prop(WHITE, "place", "color")
    """A colour that it and its children are multiplied by."""
    z: int = prop(0, "order")
    """A node with a higher number is drawn over one with a lower."""
    clip: bool = prop(False, "place")
    """Whether its children are cut off at its edges."""
    style: str = prop("", "theme")
    """The name of a style in the theme."""
    theme: str = prop("", "theme", "resource")
    """A theme file for it and its children."""
    groups: tuple[str, ...] = prop(())
    """Names by which `tree.group` finds it."""
    tooltip: str = prop("", "order")
    """Words to show when the pointer rests on it."""
    catches_pointer: bool = prop(False, "order")
    """Whether the pointer can hit it."""
    focusable: bool = prop(False)
    """Whether the keyboard can reach it."""
    autofocus: bool = prop(False)
    """Whether the keyboard starts here."""

    def __init_subclass__(cls) -> None:
        if Element not in cls.__bases__:  # Node's component is this class's
            build_component(cls)
        cls._type_names = (*cls._type_names, cls.__name__)

    def __init__(self, name: str) -> None:
        self.name = name or f"{type(self).__name__}{next(_serials)}"
        self.parent: Element | None = None
        self.entity = 0  # while it is outside a tree
        self.freed = False
        self.extent: Vec = (0, 0)  # the size that layout gave it
        self.data: dict[str, Any] = {}
        self.source = ""  # the scene file and key that declared it, for errors
        self.property_sources: dict[str, str] = {}
        self.layout_state, self.paint_state, self.tween_state = LayoutState(), PaintState(), TweenState()
        new_components(self)

    @property
    def path(self) -> str:
        """The names from the root down to it, with slashes."""
        return f"{self.parent.path.removesuffix('/')}/{self.name}" if self.parent else "/"

    def where(self, name: str) -> str:
        """The file and key that set a property, for an error message."""
        return self.property_sources.get(name) or f"{self.source or self.path}.{name}"

    def changed(self, name: str) -> None:
        """Called when a property changes while the node is in the tree."""

    def invalidate(self, what: Affects = "paint") -> None:
        raise NotImplementedError

    def measure(self, width: float) -> Vec:
        raise NotImplementedError

    def arrange(self, area: Rect) -> None:
        raise NotImplementedError

    # Geometry and looks

    @property
    def transform(self) -> Transform:
        """From its own coordinates to the viewport's."""
        return self.transform_now() if self.paint_state.figure.glide else self.paint_state.transform

    def transform_now(self) -> Transform:
        (x, y), (width, height), (right, down) = self.layout_state.origin, self.extent, self.position
        pivot = (self.pivot[0] * width, self.pivot[1] * height)
        own = geometry.placement((x + right, y + down), pivot, self.scale, self.rotation)
        return geometry.compose(self.paint_state.inherited[0], own)

    @property
    def rect(self) -> Rect:
        """Its rectangle in its own coordinates, starting at (0, 0)."""
        return Rect(0, 0, *self.extent)

    @property
    def global_rect(self) -> Rect:
        """Its rectangle in the viewport."""
        return geometry.bounds(self.transform, self.rect)

    def to_global(self, point: Vec) -> Vec:
        return geometry.apply(self.transform, point)

    def to_local(self, point: Vec) -> Vec:
        """A point of the viewport, in the node's own coordinates."""
        return geometry.unapply(self.transform, point)

    def contains(self, point: Vec) -> bool:
        """Whether a point of the viewport is on the node, and not clipped away."""
        clip = self.paint_state.clip
        return self.rect.contains(self.to_local(point)) and (clip is None or clip.contains(point))

    def look(self, variant: str = "") -> Style:
        """The theme's style for this node, or for one of its states or parts."""
        state = self.paint_state
        if variant not in state.looks:
            style = state.theme.look((*self._type_names, self.style), variant)
            state.looks[variant] = enlarged(style, state.comfort.text_scale)
        return state.looks[variant]

    def color_of(self, color: Color) -> Rgba:
        """A colour's red, green, blue and alpha, looked up in the node's theme."""
        return self.paint_state.theme.color(color)


build_component(Element)
