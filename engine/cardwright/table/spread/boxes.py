"""Boxes of nodes, put side by side or one above another, for trying layouts before any node is moved."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardwright.scene import Node, Rect

GAP = 22


class Part(NamedTuple):
    node: Node
    rect: Rect
    card_width: float = 0


class Box(NamedTuple):
    width: float = 0
    height: float = 0
    parts: tuple[Part, ...] = ()

    def at(self, x: float, y: float) -> list[Part]:
        return [part._replace(rect=part.rect._replace(x=part.rect.x + x, y=part.rect.y + y)) for part in self.parts]


def holding(node: Node, width: float, height: float, card_width: float = 0) -> Box:
    return Box(width, height, (Part(node, Rect(0, 0, width, height), card_width),))


def across(boxes: Iterable[Box], gap: float = GAP, align: float = 0.5) -> Box:
    boxes = [box for box in boxes if box.width]
    height, left, parts = max((box.height for box in boxes), default=0), 0.0, []
    for box in boxes:
        parts += box.at(left, (height - box.height) * align)
        left += box.width + gap
    return Box(max(0, left - gap), height, tuple(parts))


def down(boxes: Iterable[Box], gap: float = 10, align: float = 0.5) -> Box:
    boxes = [box for box in boxes if box.height]
    width, top, parts = max((box.width for box in boxes), default=0), 0.0, []
    for box in boxes:
        parts += box.at((width - box.width) * align, top)
        top += box.height + gap
    return Box(width, max(0, top - gap), tuple(parts))


def wrapped(boxes: Sequence[Box], room: float, gap: float = GAP) -> Box:
    """Side by side, in as many rows as it takes."""
    rows: list[list[Box]] = [[]]
    for box in (box for box in boxes if box.width):
        if rows[-1] and sum(other.width + gap for other in rows[-1]) + box.width > room:
            rows.append([])
        rows[-1].append(box)
    return down(across(row, gap) for row in rows)


def collide(first: Rect, second: Rect) -> bool:
    shared = first.overlap(second)
    return shared.width > 0.5 and shared.height > 0.5
