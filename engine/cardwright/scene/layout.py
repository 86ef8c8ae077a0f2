"""Anchors, and the two passes of layout: measuring and placing."""

from typing import TYPE_CHECKING, Literal

from cardwright.scene.geometry import Rect, Vec

if TYPE_CHECKING:
    from cardwright.scene.node import Node

AnchorName = Literal[
    "top_left", "top", "top_right", "left", "center", "right", "bottom_left", "bottom", "bottom_right",
    "fill", "top_wide", "bottom_wide", "left_tall", "right_tall",
]  # fmt: skip
Anchor = AnchorName | Vec

_WIDTHS_KEPT = 8

# Where along each axis a node sits in its parent; None stretches it.
_ANCHORS: dict[str, tuple[float | None, float | None]] = {
    "top_left": (0, 0),
    "top": (0.5, 0),
    "top_right": (1, 0),
    "left": (0, 0.5),
    "center": (0.5, 0.5),
    "right": (1, 0.5),
    "bottom_left": (0, 1),
    "bottom": (0.5, 1),
    "bottom_right": (1, 1),
    "fill": (None, None),
    "top_wide": (None, 0),
    "bottom_wide": (None, 1),
    "left_tall": (0, None),
    "right_tall": (1, None),
}


def forget(node: "Node") -> None:
    """Have a node measured and placed again, and so all that contain it."""
    above: Node | None = node
    while above:
        above._laid_out_in = None
        above._wanted.clear()
        above = above.parent


def wanted(node: "Node", width: float) -> Vec:
    """The room a node asks for, margins included, when `width` is on offer."""
    if width not in node._wanted:
        if len(node._wanted) >= _WIDTHS_KEPT:
            node._wanted.clear()
        left, top, right, bottom = node.margin
        size = node.size
        if not (size[0] and size[1]):
            pad = node.look().padding
            across, down = pad[0] + pad[2], pad[1] + pad[3]
            content = node.measure(max(0, (size[0] or width - left - right) - across))
            size = (size[0] or content[0] + across, size[1] or content[1] + down)
        node._wanted[width] = (size[0] + left + right, size[1] + top + bottom)
    return node._wanted[width]


def place(node: "Node", room: Rect) -> None:
    """Give a node this room, margins included, and have it arrange its children."""
    if room == node._laid_out_in:
        return
    x, y, width, height = room.inset(node.margin)
    arranged = node._laid_out_in is not None and (width, height) == node.extent
    if ((x, y), (width, height)) != (node._origin, node.extent):
        node._origin, node.extent = (x, y), (width, height)
        node.invalidate("place")
    node._laid_out_in = room
    if arranged:  # it has only moved, and its children move with it
        return
    node.invalidate()
    try:
        node.arrange(node.rect.inset(node.look().padding))
    except BaseException:
        node._laid_out_in = None
        raise


def place_by_anchor(node: "Node", area: Rect) -> None:
    across, down = _ANCHORS[node.anchor] if isinstance(node.anchor, str) else node.anchor
    width, height = wanted(node, area.width)
    x, width = (area.x, area.width) if across is None else (area.x + (area.width - width) * across, width)
    y, height = (area.y, area.height) if down is None else (area.y + (area.height - height) * down, height)
    place(node, Rect(x, y, width, height))
