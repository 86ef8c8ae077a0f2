"""Points, rectangles and affine transforms, in scene units with y pointing down."""

import math
from typing import NamedTuple

Vec = tuple[float, float]
"""A point or a size: two numbers, across and down."""
Margins = tuple[float, float, float, float]  # left, top, right, bottom
Transform = tuple[float, float, float, float, float, float]  # x' = a x + c y + e, y' = b x + d y + f
IDENTITY: Transform = (1, 0, 0, 1, 0, 0)


class Rect(NamedTuple):
    """A rectangle, with y counted downwards."""

    x: float
    """Its left edge."""
    y: float
    """Its top edge."""
    width: float
    """From its left edge to its right."""
    height: float
    """From its top edge to its bottom."""

    @property
    def center(self) -> Vec:
        """Its middle point."""
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def right(self) -> float:
        """Its right edge."""
        return self.x + self.width

    @property
    def bottom(self) -> float:
        """Its bottom edge."""
        return self.y + self.height

    def contains(self, point: Vec) -> bool:
        """Whether a point is inside it."""
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def inset(self, margins: Margins) -> "Rect":
        """A smaller one, by these amounts at the left, top, right and bottom."""
        left, top, right, bottom = margins
        return Rect(self.x + left, self.y + top, max(0, self.width - left - right), max(0, self.height - top - bottom))

    def grown(self, by: float) -> "Rect":
        """A larger one, by this much on every side."""
        return self.inset((-by, -by, -by, -by))

    def overlap(self, other: "Rect | None") -> "Rect":
        if other is None:
            return self
        x, y = max(self.x, other.x), max(self.y, other.y)
        return Rect(x, y, max(0, min(self.right, other.right) - x), max(0, min(self.bottom, other.bottom) - y))


def compose(outer: Transform, inner: Transform) -> Transform:
    a, b, c, d, e, f = outer
    g, h, i, j, k, m = inner
    return a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * m + e, b * k + d * m + f


def placement(origin: Vec, pivot: Vec, scale: Vec, degrees: float) -> Transform:
    """Scale and turn clockwise about `pivot`, then move to `origin`."""
    cos, sin = (math.cos(math.radians(degrees)), math.sin(math.radians(degrees))) if degrees else (1, 0)
    a, b, c, d = cos * scale[0], sin * scale[0], -sin * scale[1], cos * scale[1]
    x, y = pivot
    return a, b, c, d, origin[0] + x - a * x - c * y, origin[1] + y - b * x - d * y


def apply(transform: Transform, point: Vec) -> Vec:
    a, b, c, d, e, f = transform
    return a * point[0] + c * point[1] + e, b * point[0] + d * point[1] + f


def unapply(transform: Transform, point: Vec) -> Vec:
    """The point that `transform` takes to `point`; infinitely far off if the transform is flat."""
    a, b, c, d, e, f = transform
    determinant, x, y = a * d - b * c, point[0] - e, point[1] - f
    return ((d * x - c * y) / determinant, (a * y - b * x) / determinant) if determinant else (math.inf, math.inf)


def bounds(transform: Transform, rect: Rect) -> Rect:
    corners = [apply(transform, (x, y)) for x in (rect.x, rect.right) for y in (rect.y, rect.bottom)]
    xs, ys = zip(*corners, strict=True)
    return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
