"""Meshes and the shapes they are built from. x is right, y up and z towards the viewer.

A paint is "#rrggbb" for a matt surface, "*rrggbb" for metal, and "!rrggbb" for one that shines by itself.
Lists of points are written as text: "0 0 0, 1 2 3".
"""

import itertools
import math
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Rows = str | Sequence[Sequence[float]]


class Lamp(NamedTuple):
    place: Array
    color: str
    reach: float
    halo: float  # the opacity of the glow drawn round it
    power: float  # how much it lights what is near


@dataclass(frozen=True)
class Mesh:
    corners: Array  # triangle, corner, axis
    paints: tuple[str, ...] = ()
    lamps: tuple[Lamp, ...] = ()

    def __add__(self, other: "Mesh") -> "Mesh":
        return join((self, other))

    def warp(self, change: Callable[[Array], Array], grow: float = 1) -> "Mesh":
        lamps = tuple(lamp._replace(place=change(lamp.place), reach=lamp.reach * grow) for lamp in self.lamps)
        return Mesh(change(self.corners), self.paints, lamps)

    def at(self, x: ArrayLike, y: float = 0, z: float = 0) -> "Mesh":
        offset = vector(x) if np.ndim(x) else np.array([x, y, z], dtype=float)
        return self.warp(lambda points: points + offset)

    def sized(self, x: float, y: float | None = None, z: float | None = None) -> "Mesh":
        factors = vector((x, abs(x) if y is None else y, abs(x) if z is None else z))
        return self.warp(lambda points: points * factors, abs(x))

    def spun(self, matrix: Array) -> "Mesh":
        return self.warp(lambda points: points @ matrix.T)

    def turn(self, degrees: float) -> "Mesh":
        """Its front swings to the right."""
        return self.spun(rotation(1, degrees))

    def tilt(self, degrees: float) -> "Mesh":
        """Its top comes towards the viewer."""
        return self.spun(rotation(0, degrees))

    def roll(self, degrees: float) -> "Mesh":
        """Clockwise."""
        return self.spun(rotation(2, -degrees))

    def paired(self) -> "Mesh":
        return self + self.sized(-1)

    def painted(self, paint: str) -> "Mesh":
        return Mesh(self.corners, (paint,) * len(self.paints))

    def along(self, start: ArrayLike, end: ArrayLike) -> "Mesh":
        """Stood at `start`, with its top towards `end`."""
        up = unit(vector(end) - vector(start))
        right = unit(np.cross(up, (0.001, 0, 1)))
        return self.spun(np.array([right, up, np.cross(right, up)]).T).at(start)


NOTHING = Mesh(np.zeros((0, 3, 3)))


def vector(values: ArrayLike) -> Array:
    return np.asarray(values, dtype=np.float64)


def unit(values: ArrayLike) -> Array:
    array = vector(values)
    return vector(array / np.maximum(np.linalg.norm(array, axis=-1, keepdims=True), 1e-9))


def rotation(axis: int, degrees: float) -> Array:
    cos, sin, matrix = math.cos(math.radians(degrees)), math.sin(math.radians(degrees)), np.eye(3)
    a, b = (axis + 1) % 3, (axis + 2) % 3
    matrix[a, a], matrix[a, b], matrix[b, a], matrix[b, b] = cos, -sin, sin, cos
    return matrix


def rows(points: Rows) -> list[list[float]]:
    if isinstance(points, str):
        return [[float(number) for number in row.split()] for row in points.split(",")]
    return [list(row) for row in points]


def chance(*key: object) -> np.random.Generator:
    """Seeded by what it is for, so that a rerun changes nothing."""
    return np.random.default_rng(zlib.crc32(repr(key).encode()))


def join(meshes: Iterable[Mesh]) -> Mesh:
    parts = [NOTHING, *meshes]
    paints = tuple(paint for part in parts for paint in part.paints)
    return Mesh(np.concatenate([p.corners for p in parts]), paints, tuple(lamp for p in parts for lamp in p.lamps))


def facets(paint: str, triangles: ArrayLike) -> Mesh:
    corners = vector(triangles).reshape(-1, 3, 3)
    return Mesh(corners, (paint,) * len(corners))


def lamp(color: str, reach: float, halo: float = 0.5, power: float = 1) -> Mesh:
    return Mesh(NOTHING.corners, (), (Lamp(np.zeros(3), color, reach, halo, power),))


def skin(paint: str, grid: ArrayLike) -> Mesh:
    """Triangles over rows of points."""
    points, triangles = vector(grid), list[tuple[Array, ...]]()
    for row, column in itertools.product(range(len(points) - 1), range(points.shape[1] - 1)):
        (a, b), (c, d) = points[row : row + 2, column : column + 2]
        triangles += [(a, b, c), (b, d, c)] if (row + column) % 2 else [(a, b, d), (a, d, c)]
    return facets(paint, triangles)


def tube(paint: str, stations: Rows, sides: int = 6, rough: float = 0.07, flat: float = 1) -> Mesh:
    """Rings along a path, each "x y z radius", or with a second radius for its depth."""
    table = rows(stations)
    path, rng = vector([row[:3] for row in table]), chance(len(table), sides, table[0][3])
    front, rings = vector((0.001, 0.002, 1)), []
    for row, centre, ahead in zip(table, path, unit(np.gradient(path, axis=0)), strict=True):
        right = unit(np.cross(ahead, front))
        front = np.cross(right, ahead)
        angles = (np.arange(sides) + rng.uniform(-2, 2, sides) * rough) * math.tau / sides
        ring = np.outer(np.sin(angles) * row[3], right) + np.outer(np.cos(angles) * row[-1] * flat, front)
        ring = ring * rng.uniform(1 - rough, 1 + rough, (sides, 1)) + np.outer(
            rng.uniform(-1, 1, sides) * rough * row[3], ahead
        )
        rings.append(centre + np.vstack([ring, ring[:1]]))
    return skin(paint, [np.tile(path[0], (sides + 1, 1)), *rings, np.tile(path[-1], (sides + 1, 1))])


def lathe(paint: str, profile: Rows, sides: int = 8, rough: float = 0.04, flat: float = 1) -> Mesh:
    """An upright tube, each ring "y radius"."""
    return tube(paint, [(0, y, 0, radius) for y, radius in rows(profile)], sides, rough, flat)


def limb(paint: str, start: ArrayLike, end: ArrayLike, *radii: float, sides: int = 6) -> Mesh:
    path = np.linspace(vector(start), vector(end), len(radii))
    return tube(paint, [(*point, radius) for point, radius in zip(path, radii, strict=True)], sides)


def ball(paint: str, x: float, y: float = 0, z: float = 0, rough: float = 0.07, sides: int = 7) -> Mesh:
    count = max(3, sides * 2 // 3)
    angles = [math.pi * step / count for step in range(count + 1)]
    return lathe(paint, [(-math.cos(a), math.sin(a)) for a in angles], sides, rough).sized(x, y or x, z or x)


def plate(paint: str, outline: Rows, depth: float, inset: float = 0, face: str = "") -> Mesh:
    """An outline of "x y" that rises to a point, or with `inset` to a bevelled face."""
    edge = vector([(x, y, 0) for x, y in rows(outline)])
    centre, edge = edge.mean(axis=0), np.vstack([edge, edge[:1]])
    peak = np.tile(centre + vector((0, 0, depth)), (len(edge), 1))
    inner = centre + (edge - centre) * inset + vector((0, 0, depth * 0.7))
    half = skin(paint, [edge, inner]) + skin(face or paint, [inner, peak]) if inset else skin(paint, [edge, peak])
    return half + half.sized(1, 1, -0.5)


def both_sides(half: str) -> list[list[float]]:
    """An outline from its right half, given from top to bottom."""
    right = rows(half)
    return right + [[-x, y] for x, y in reversed(right) if x]


def block(paint: str, width: float, height: float, depth: float, bevel: float = 0.12) -> Mesh:
    """A dressed stone, about its centre."""
    cut, square = bevel * min(width, height, depth), vector([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)])
    levels = ((0, -0.5 * depth), (1, -0.5 * depth), (1, depth / 2 - cut), (2, depth / 2), (0, depth / 2))
    sizes = ((0, 0), (width / 2, height / 2), (width / 2 - cut, height / 2 - cut))
    return skin(paint, [[(*(corner * sizes[size]), z) for corner in square] for size, z in levels])


def hoop(paint: str, radius: float, thick: float, count: int = 12, start: float = 0, end: float = 360) -> Mesh:
    """A ring facing the viewer, or an arc that tapers. Angles run clockwise from the top."""
    shares, whole = np.linspace(0, 1, count + 1), end - start == 360
    angles = np.radians(start + shares * (end - start))
    widths = thick * (np.ones(count + 1) if whole else np.sin(shares * math.pi))
    section = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 0))
    return skin(
        paint,
        [
            [((radius + out * w) * math.sin(a), (radius + out * w) * math.cos(a), z * w * 0.7) for out, z in section]
            for a, w in zip(angles, widths, strict=True)
        ],
    )


def cloth(paint: str, top: Rows, middle: Rows, hem: Rows, folds: int = 9, deep: float = 2, rag: float = 0.2) -> Mesh:
    """A pleated sheet through three lines of points, with a torn hem."""
    rng, lines = chance(paint, folds), []
    for line in map(vector, map(rows, (top, middle, hem))):
        shares = np.linspace(0, len(line) - 1, folds)
        lines.append(np.array([np.interp(shares, np.arange(len(line)), line[:, axis]) for axis in range(3)]).T)
    a, b, c = lines
    grid = np.array([(1 - t) * (1 - 2 * t) * a + 4 * t * (1 - t) * b + t * (2 * t - 1) * c for t in np.arange(5) / 4])
    zigzag = np.arange(folds) % 2
    grid[-1] += (grid[-2] - grid[-1]) * (zigzag * rng.uniform(0.5, 1, folds) * rag * 4)[:, None].clip(0, 0.95)
    grid[:, :, 2] += np.outer(np.linspace(0.2, 1, 5), zigzag * 2 - 1) * deep
    grid[1:] += rng.uniform(-1, 1, grid[1:].shape) * deep * 0.35
    return skin(paint, grid)


def around(mesh: Mesh, count: int, start: float = 0, end: float = 360) -> Mesh:
    """Copies, rolled about the origin."""
    return join(mesh.roll(float(a)) for a in np.linspace(start, end, count, endpoint=end - start != 360))


def scatter(mesh: Mesh, count: int, x: float, y: float, z: float = 0, spin: float = 180) -> Mesh:
    """Copies of mixed sizes, up to x, y and z from the origin."""
    rng = chance(count, x, y)
    return join(
        mesh.sized(rng.uniform(0.45, 1.2)).turn(rng.uniform(-spin, spin)).roll(rng.uniform(-spin, spin)).at(place)
        for place in rng.uniform(-1, 1, (count, 3)) * (x, y, z)
    )
