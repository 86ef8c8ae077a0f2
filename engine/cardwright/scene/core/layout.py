"""Anchors, and the two passes of layout: measuring and placing."""

from cardwright.scene.core.element import Element
from cardwright.scene.geometry import Rect, Vec

_WIDTHS_KEPT = 8

# Where along each axis a node sits in its parent; None stretches it.
ANCHORS: dict[str, tuple[float | None, float | None]] = {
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


def forget(node: Element) -> None:
    """Have a node measured and placed again, and so all that contain it."""
    above: Element | None = node
    while above:
        above.layout_state.forget()
        above = above.parent


def wanted(node: Element, width: float) -> Vec:
    """The room a node asks for, margins included, when `width` is on offer."""
    known = node.layout_state.wanted
    if width not in known:
        if len(known) >= _WIDTHS_KEPT:
            known.clear()
        left, top, right, bottom = node.margin
        size = (min(node.size[0], max(width - left - right, 1)), node.size[1]) if node.shrinks else node.size
        if not (size[0] and size[1]):
            pad = node.look().padding
            across, down = pad[0] + pad[2], pad[1] + pad[3]
            content = node.measure(max(0, (size[0] or width - left - right) - across))
            size = (size[0] or content[0] + across, size[1] or content[1] + down)
        if node.layout_state.on_phone and (least := node.touch_size):
            size = (max(size[0], least), max(size[1], least))
        known[width] = (size[0] + left + right, size[1] + top + bottom)
    return known[width]


def place(node: Element, room: Rect) -> None:
    """Give a node this room, margins included, and have it arrange its children."""
    state = node.layout_state
    if room == state.room:
        return
    x, y, width, height = room.inset(node.margin)
    arranged = state.room is not None and (width, height) == node.extent
    if ((x, y), (width, height)) != (state.origin, node.extent):
        state.origin, node.extent = (x, y), (width, height)
        node.invalidate("place")
    state.room = room
    if arranged:  # it has only moved, and its children move with it
        return
    node.invalidate()
    try:
        node.arrange(node.rect.inset(node.look().padding))
    except BaseException:
        state.room = None
        raise


def place_by_anchor(node: Element, area: Rect) -> None:
    across, down = ANCHORS[node.anchor] if isinstance(node.anchor, str) else node.anchor
    width, height = wanted(node, area.width)
    height = min(height, area.height) if node.shrinks else height
    x, width = (area.x, area.width) if across is None else (area.x + (area.width - width) * across, width)
    y, height = (area.y, area.height) if down is None else (area.y + (area.height - height) * down, height)
    place(node, Rect(x, y, width, height))
