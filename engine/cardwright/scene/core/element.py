"""The part of a node that layout, tweens and bindings work on: its properties, its place and its look."""

import itertools
from typing import Any, ClassVar, Literal

from cardwright.scene import geometry
from cardwright.scene.core.properties import Affects, Property, build_component, new_components, prop
from cardwright.scene.core.state import LayoutState, PaintState, TweenState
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
    anchor: AnchorName | Vec = prop("top_left", "layout")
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
        clip = self.paint_state.clip
        return self.rect.contains(self.to_local(point)) and (clip is None or clip.contains(point))

    def look(self, variant: str = "") -> Style:
        """The theme's style for this node, or for one of its states or parts."""
        state = self.paint_state
        if variant not in state.looks:
            state.looks[variant] = state.theme.look((*self._type_names, self.style), variant)
        return state.looks[variant]

    def color_of(self, color: Color) -> Rgba:
        return self.paint_state.theme.color(color)


build_component(Element)
