"""The viewport: the preview at any zoom, in which nodes are picked, moved and resized."""

import math
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from typing import Any

from cardwright.editor.documents.scene import SceneDocument
from cardwright.editor.panels.common import bench_of
from cardwright.editor.preview import placing
from cardwright.editor.preview.stage import Preview
from cardwright.scene import (
    Canvas,
    InputEvent,
    Interrupted,
    KeyPressed,
    Node,
    PointerMoved,
    PointerPressed,
    PointerReleased,
    Rect,
    Scrolled,
    Signal,
    Vec,
    geometry,
    prop,
)  # fmt: skip
from cardwright.scene.core import self_contained
from cardwright.scene.core.layout import ANCHORS
from cardwright.scene.files.scene_file import NodePath

_GRIPS = [(across, down) for across in (-1, 0, 1) for down in (-1, 0, 1) if across or down]
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_REACH = 6  # of a grip, and of snapping


@self_contained()
class _Projection(Node):
    """Draws another tree's last frame. It is apart from the marks over it, which change far more often."""

    preview: Preview | None = None
    view: geometry.Transform = geometry.IDENTITY

    def draw(self, canvas: Canvas) -> None:
        if self.preview:
            canvas.box(self.look(), frame := geometry.bounds(self.view, self.preview.frame))
            whole, seen = geometry.compose(self.transform, self.view), geometry.bounds(self.transform, frame)
            seen = seen.overlap(canvas.clip)
            for draw in self.preview.tree.draws:
                clip = geometry.bounds(whole, draw.clip).overlap(seen) if draw.clip else seen
                canvas.draws.append(draw._replace(transform=geometry.compose(whole, draw.transform), clip=clip))


@dataclass
class _Drag:
    node: Node
    pressed: Vec
    start: Rect
    grip: Vec
    before: dict[str, Any]
    near: list[Rect]
    moved: bool = False
    guides: placing.Guides = field(default_factory=list)


class _Marks(Node):
    def draw(self, canvas: Canvas) -> None:
        self.above(Viewport).draw_marks(canvas)


@self_contained()
class Viewport(Node):
    zoom: float = prop(0)  # 0 fits the whole frame in
    snap: bool = prop(True)
    grid: bool = prop(False)
    catches_pointer = focusable = clip = True

    context_requested = Signal()  # (point)
    zoomed = Signal()

    def ready(self) -> None:
        self._bench, self._picture = bench_of(self), self.add_child(_Projection(anchor="fill", style="stage"))
        self._marks = self.add_child(_Marks(anchor="fill"))
        self._pan: Vec = (0, 0)
        self._drag: _Drag | None = None
        self._panning: Vec | None = None
        self._hovered: Node | None = None

    def refresh(self) -> None:
        before, preview = self._picture.preview, self._bench.preview
        if before and preview and before.frame != preview.frame:
            self.zoom, self._pan = 0, (0, 0)
        self._picture.preview, self._hovered = preview, None
        self._project()

    def arrange(self, area: Rect) -> None:
        super().arrange(area)
        self._project()

    @property
    def _preview(self) -> Preview:
        assert self._bench.preview
        return self._bench.preview

    @property
    def magnification(self) -> float:
        return self._picture.view[0]

    def zoom_by(self, factor: float, about: Vec | None = None) -> None:
        """A factor of 0 fits the frame in."""
        (x, y), (middle, half), old = about or self.rect.center, self.rect.center, self.magnification
        self.zoom = min(max(old * factor, 0.1), 8) if factor else 0
        ratio = self.zoom / old
        pan = (x - middle + (middle + self._pan[0] - x) * ratio, y - half + (half + self._pan[1] - y) * ratio)
        self._pan = pan if factor else (0, 0)
        self._project()

    def to_stage(self, point: Vec) -> Vec:
        return geometry.unapply(self._picture.view, self.to_local(point))

    def from_stage(self, point: Vec) -> Vec:
        return self.to_global(geometry.apply(self._picture.view, point))

    def path_at(self, point: Vec) -> NodePath | None:
        """That of the smallest node there, as the large ones mostly lie round or over the others."""
        at, painted = self.to_stage(point), self._preview.tree.upkeep.painter.painted
        hits = [(path, node) for path, node in self._nodes().items() if node in painted and node.contains(at)]
        seen = ((path, node) for path, node in reversed(hits) if node.paint_state.tint[3] > 0)
        return min(seen, key=lambda hit: (math.prod(hit[1].extent), not _draws(hit[1])), default=(None, None))[0]

    def _nodes(self) -> dict[NodePath, Node]:
        document, preview = self._bench.document, self._bench.preview
        paths = document.entries if isinstance(document, SceneDocument) and not self._bench.problem else ()
        return {path: node for path in paths if preview and (node := preview.node(path))}

    def _project(self) -> None:
        if preview := self._picture.preview:
            frame, (x, y) = preview.frame, self.rect.center
            fit = min((self.extent[0] - 24) / max(frame.width, 1), (self.extent[1] - 24) / max(frame.height, 1), 2)
            zoom = self.zoom or max(fit, 0.05)
            shift = (x + self._pan[0] - frame.center[0] * zoom, y + self._pan[1] - frame.center[1] * zoom)
            self._picture.view = (zoom, 0, 0, zoom, *shift)
            self.zoomed.emit()
        self._picture.invalidate()

    # Input

    def react(self, event: InputEvent) -> bool:
        if not self._bench.preview:
            return False
        match event:
            case Scrolled(point, notches):
                self.zoom_by(1.2 ** notches[1], self.to_local(point))
            case PointerPressed(point, "left"):
                self._press(point)
            case PointerPressed(point):
                self._panning, self._panned = point, False
            case PointerMoved(point):
                self._follow(point)
            case PointerReleased(point, "left"):
                self._release(point)
            case PointerReleased(point, button):
                if self._panning and not self._panned and button == "right":
                    self._pick(point)
                    self.context_requested.emit(point)
                self._panning = None
            case Interrupted() | KeyPressed("escape") if self._drag or self._panning:
                self._drag = self._panning = None
                self._bench.rebuild()
            case KeyPressed(key) if self.focused and key.removeprefix("shift+") in _ARROWS and self._bench.node:
                node, step = self._bench.node, placing.GRID if key.startswith("shift+") else 1
                before, (right, down) = placing.placement(node), _ARROWS[key.removeprefix("shift+")]
                node.position = (node.position[0] + right * step, node.position[1] + down * step)
                self._commit(node, before, "Move")
            case _:
                return False
        return True

    def _pick(self, point: Vec) -> None:
        if (path := self.path_at(point)) is not None and path != self._bench.document.key:
            self._bench.select(path)

    def _press(self, point: Vec) -> None:
        """What is selected can be dragged by any part of it, unless it fills the view. Empty space pans."""
        node, at, frame = self._bench.node, self.to_stage(point), self._preview.frame
        grips = (
            grip for grip in _GRIPS if node and math.dist(self._grip(node, grip), self.to_local(point)) < _REACH + 2
        )
        grip = next(grips, (0, 0))
        if not (node and (any(grip) or (node.contains(at) and math.prod(node.extent) < math.prod(frame[2:]) / 2))):
            self._pick(point)
            node = self._bench.node if self.path_at(point) is not None else None
        if node is None or self._bench.problem:
            self._panning, self._panned = point, False
            return
        others = (other for other in self._nodes().values() if other is node.parent or other.parent is node.parent)
        near = [other.global_rect for other in others if other is not node and other.shown and all(other.extent)]
        self._drag = _Drag(node, at, node.global_rect, grip, placing.placement(node), near)

    def _follow(self, point: Vec) -> None:
        if self._panning:
            self._panned |= math.dist(point, self._panning) > 2
            self._pan = (self._pan[0] + point[0] - self._panning[0], self._pan[1] + point[1] - self._panning[1])
            self._panning = point
            self._project()
        elif drag := self._drag:
            (x, y), reach = self.to_stage(point), _REACH / self.magnification
            by = (x - drag.pressed[0], y - drag.pressed[1])
            if drag.moved or math.hypot(*by) > reach / 2:
                near, drag.moved = drag.near if self.snap else (), True
                rect, drag.guides = placing.dragged(drag.start, drag.grip, by, near, reach, self.grid)
                placing.put(drag.node, rect)
                self._preview.tree.settle()
                self._picture.invalidate()
        elif (hovered := self._nodes().get(self.path_at(point) or ())) is not self._hovered:
            self._hovered = hovered
            self._marks.invalidate()

    def _release(self, point: Vec) -> None:
        drag, self._drag, self._panning = self._drag, None, None
        self._marks.invalidate()
        if drag and drag.moved:
            self._commit(drag.node, drag.before, "Resize" if any(drag.grip) else "Move")
        elif drag and not any(drag.grip):
            self._pick(point)

    def _commit(self, node: Node, before: dict[str, Any], verb: str) -> None:
        document = self._bench.document
        assert isinstance(document, SceneDocument)
        place = partial(document.place, document.key, placing.changes(node, before))
        self._preview.tree.settle()
        # A binding would win over the value, and only showing the scene afresh would reveal that.
        bound = any(binding.name in before for binding in node.tree_state.bindings)
        self._bench.edit(f"{verb} {node.name}", place, shown=not bound)

    # Marks

    def _rect_of(self, node: Node) -> Rect:
        return geometry.bounds(self._picture.view, node.global_rect)

    def _grip(self, node: Node, grip: Vec) -> Vec:
        rect = self._rect_of(node).grown(3)
        return rect.center[0] + grip[0] * rect.width / 2, rect.center[1] + grip[1] * rect.height / 2

    def draw(self, canvas: Canvas) -> None:
        canvas.box(self.look(), self.rect)

    def draw_marks(self, canvas: Canvas) -> None:
        node, (width, height) = self._bench.node, self.extent
        if self._hovered and self._hovered.entity and self.hovered and not self._drag:
            canvas.box(self.look("hover"), self._rect_of(self._hovered))
        for axis, place in self._drag.guides if self._drag else ():
            x, y = geometry.apply(self._picture.view, (place, place))
            canvas.box(self.look("guide"), Rect(0, y, width, 1) if axis else Rect(x, 0, 1, height))
        if node is None or not node.shown:
            return
        if node.parent and type(node.parent).arrange is Node.arrange:
            outer, shares = (
                self._rect_of(node.parent),
                ANCHORS[node.anchor] if isinstance(node.anchor, str) else node.anchor,
            )
            for x, y in product(*((0, 1) if share is None else (share,) for share in shares)):
                canvas.box(
                    self.look("anchor"), Rect(outer.x + outer.width * x - 5, outer.y + outer.height * y - 5, 10, 10)
                )
        canvas.box(self.look("selection"), self._rect_of(node).grown(1))
        for x, y in (self._grip(node, grip) for grip in _GRIPS):
            canvas.box(self.look("grip"), Rect(x - 4, y - 4, 8, 8))


def _draws(node: Node) -> bool:
    return bool(node.paint_state.figure.draws)
