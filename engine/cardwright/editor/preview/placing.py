"""Moving, resizing and anchoring a node of the preview, and snapping it to its neighbours."""

from collections.abc import Iterable
from typing import Any

from cardwright.scene import Node, Rect, Vec, geometry

GRID = 8
Guides = list[tuple[int, float]]  # each an axis, and a place along it


def put(node: Node, wanted: Rect) -> None:
    """Give a node this rectangle of the viewport, whatever its anchor or its container."""
    for axis in (0, 1):
        if abs(growth := _scaled(node, axis, wanted[2 + axis] - node.global_rect[2 + axis])) < 0.5:
            continue
        before, extent = node.size, node.extent[axis]
        node.size = _with(before, axis, max(1, round(extent + growth)))
        node.tree.update_geometry()
        if node.extent[axis] == extent:  # it is stretched, so only its margin can make room
            node.size, node.margin = before, _with(node.margin, 2 + axis, round(node.margin[2 + axis] - growth))
            node.tree.update_geometry()
    now = node.global_rect
    right, down = (_scaled(node, axis, wanted[axis] - now[axis]) for axis in (0, 1))
    node.position = (round(node.position[0] + right), round(node.position[1] + down))
    node.tree.update_geometry()


def keeping_place(node: Node, anchor: Any) -> dict[str, Any]:
    """The properties that give a node another anchor and leave it where it is; unless that anchor stretches it."""
    if isinstance(anchor, str) and anchor.endswith(("fill", "wide", "tall")):
        return {"anchor": anchor} | ({"position": [0, 0]} if any(node.position) else {})
    before, rect = placement(node), node.global_rect
    node.anchor = tuple(anchor) if isinstance(anchor, list) else anchor
    node.tree.update_geometry()
    put(node, rect)
    return {"anchor": anchor} | changes(node, before)


def placement(node: Node) -> dict[str, Any]:
    return {name: getattr(node, name) for name in ("position", "size", "margin")}


def changes(node: Node, before: dict[str, Any]) -> dict[str, Any]:
    return {name: list(value) for name, value in placement(node).items() if value != before[name]}


def dragged(start: Rect, grip: Vec, by: Vec, near: Iterable[Rect], reach: float, grid: bool) -> tuple[Rect, Guides]:
    """A grip of -1 or 1 holds the edge at that end of an axis; (0, 0) holds the whole. `reach` is how far it snaps."""
    rect, guides, others = list(start), Guides(), list(near)
    for axis in (axis for axis in (0, 1) if grip[axis] or not any(grip)):
        shares = ((grip[axis] + 1) / 2,) if any(grip) else (0, 0.5, 1)
        own = [start[axis] + start[2 + axis] * share + by[axis] for share in shares]
        lines = {other[axis] + other[2 + axis] * share for other in others for share in (0, 0.5, 1)}
        pull, line = min(((line - edge, line) for line in lines for edge in own), key=_distance, default=(1e9, 0))
        if abs(pull) <= reach:
            guides.append((axis, line))
        else:
            pull = round(own[0] / GRID) * GRID - own[0] if grid else 0
        step = by[axis] + pull
        if grip[axis]:
            rect[2 + axis] = max(GRID, start[2 + axis] + step * grip[axis])
        rect[axis] += start[2 + axis] - rect[2 + axis] if grip[axis] < 0 else step * (not any(grip))
    return Rect(*rect), guides


def _distance(pair: tuple[float, float]) -> float:
    return abs(pair[0])


def _scaled(node: Node, axis: int, length: float) -> float:
    """A length in the viewport, as its parent measures it."""
    unit = geometry.bounds(node.paint_state.inherited[0], Rect(0, 0, 1, 1))[2 + axis]
    return length / unit if unit else 0


def _with(values: Any, index: int, value: float) -> Any:
    return (*values[:index], value, *values[index + 1 :])
