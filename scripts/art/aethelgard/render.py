"""From a mesh to SVG: project it, light each facet, and drop whatever is hidden."""

import math
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .mesh import Array, Mesh, chance, unit, vector

Point = tuple[float, float]
Line = tuple[float, float, float]  # a*x + b*y + c, which is positive inside
Job = tuple[str, Callable[[], str]]  # a file's name, and what draws it
_BUFFER = 700


@dataclass(frozen=True)
class Camera:
    width: int
    height: int
    zoom: float
    x: float = 0  # the point in the middle of the picture
    y: float = 0
    distance: float = 900

    def project(self, points: Array) -> Array:
        """Picture x and y, and a nearness that is linear across the picture."""
        grow = self.distance / np.maximum(self.distance - points[..., 2], 1)
        across = self.width / 2 + (points[..., 0] - self.x) * grow * self.zoom
        down = self.height / 2 - (points[..., 1] - self.y) * grow * self.zoom
        return np.stack([across, down, (grow - 1) * self.distance], axis=-1)


@dataclass(frozen=True)
class Light:
    rim: str = "#7fb4ff"  # from behind, on the left
    back: str = "#ff9a50"  # from behind, on the right
    key: str = "#fff0dc"
    ambient: str = "#4a4868"
    source: tuple[float, float, float] = (0.45, 0.7, 0.6)
    fog: str = "#000000"
    fog_depth: float = math.inf


def rgb(color: str) -> Array:
    return vector(list(bytes.fromhex(color[1:]))) / 255


def as_hex(color: Array) -> str:
    return "#" + bytes(int(part) for part in np.clip(color, 0, 1) * 255).hex()


def glow(x: float, y: float, radius: float, color: str, opacity: float, squash: float = 1) -> str:
    name = f"g{color[1:]}"
    stops = "".join(
        f'<stop offset="{offset}" stop-color="#{color[1:]}" stop-opacity="{alpha}"/>'
        for offset, alpha in ((0, 1), (0.25, 0.55), (0.6, 0.15), (1, 0))
    )
    return (
        f'<radialGradient id="{name}">{stops}</radialGradient>\n<ellipse cx="{x:.0f}" cy="{y:.0f}" rx="{radius:.0f}" '
        f'ry="{radius * squash:.0f}" fill="url(#{name})" stroke="none" opacity="{opacity:.2f}"/>\n'
    )


def document(width: int, height: int, *layers: str, shrink: float = 1) -> str:
    lines = "\n".join(layers).splitlines()
    gradients = dict.fromkeys(line for line in lines if line.startswith("<radialGradient"))
    body = "\n".join([*gradients, *(line for line in lines if line and line not in gradients)])
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width / shrink:g}" height="{height / shrink:g}" '
        f'viewBox="0 0 {width} {height}" fill="currentColor" stroke="currentColor" stroke-width="{shrink * 0.8:g}" '
        f'stroke-linejoin="bevel">\n{body}\n</svg>\n'
    )


def draw(mesh: Mesh, camera: Camera, light: Light, opacity: float = 1) -> str:
    flat = camera.project(mesh.corners)
    normals = np.cross(flat[:, 1] - flat[:, 0], flat[:, 2] - flat[:, 0])
    solid = np.abs(normals[:, 2]) > 1
    planes = -normals / np.where(solid, normals[:, 2], 1)[:, None]
    planes[:, 2] = flat[:, 0, 2] - (planes[:, :2] * flat[:, 0, :2]).sum(axis=1)
    seen, shade = _survey(flat, planes, solid, camera)
    order = seen[np.argsort(flat[seen, :, 2].mean(axis=1), kind="stable")]
    colors = _light(mesh, camera, light, shade)
    paths = [
        f'<path d="{outline}" color="{as_hex(colors[index])}"/>'
        for index, outline in zip(order, _outlines(flat[order], planes[order]), strict=True)
        if outline
    ]
    behind, before = [], []
    for lamp in mesh.lamps:
        x, y, nearness = camera.project(lamp.place)
        radius = lamp.reach * camera.zoom * (1 + nearness / camera.distance)
        if lamp.halo:
            behind.append(glow(x, y, radius, lamp.color, lamp.halo))
            before.append(glow(x, y, radius * 0.8, lamp.color, lamp.halo * 0.45))
    body = "\n".join([*behind, *paths, *before])
    return body if opacity == 1 else f'<g opacity="{opacity}">\n{body}\n</g>'


def _edges(corners: Array) -> list[Line]:
    a, b, c = corners[:, :2].tolist()
    if (b[0] - a[0]) * (c[1] - a[1]) < (b[1] - a[1]) * (c[0] - a[0]):
        b, c = c, b
    return [(p[1] - q[1], q[0] - p[0], p[0] * q[1] - p[1] * q[0]) for p, q in ((a, b), (b, c), (c, a))]


def _survey(flat: Array, planes: Array, solid: NDArray[np.bool_], camera: Camera) -> tuple[NDArray[np.intp], Array]:
    """Which facets show at all, and how deep each lies among its neighbours, by a depth buffer."""
    step = max(1, max(camera.width, camera.height) / _BUFFER / (2 if camera.width > 2000 else 1))
    shape = (int(camera.height / step), int(camera.width / step))
    depth, owner = np.full(shape, -1e9), np.full(shape, -1)
    low = np.clip(flat[:, :, :2].min(axis=1) / step, 0, shape[::-1]).astype(int)
    high = np.clip(flat[:, :, :2].max(axis=1) / step + 1, 0, shape[::-1]).astype(int)
    for index in np.flatnonzero(solid & (high > low).all(axis=1)):
        (left, top), (right, bottom) = low[index], high[index]
        x, y = (np.arange(left, right) + 0.5) * step, (np.arange(top, bottom)[:, None] + 0.5) * step
        near = planes[index, 0] * x + planes[index, 1] * y + planes[index, 2]
        won = near > depth[top:bottom, left:right]
        for a, b, c in _edges(flat[index]):
            won &= a * x + c >= -b * y
        depth[top:bottom, left:right][won], owner[top:bottom, left:right][won] = near[won], index
    filled, reach = owner >= 0, max(2, int(2.5 * camera.zoom / step))
    shifts = ((reach, 0), (reach, -reach), (0, reach), (0, -reach), (2 * reach, 0), (reach, reach))
    covered = np.mean([np.roll(depth, shift, (0, 1)) - depth > 4 for shift in shifts], axis=0)
    pixels = np.bincount(owner[filled], minlength=len(flat))
    return np.flatnonzero(pixels), vector(np.bincount(owner[filled], covered[filled], len(flat)) / pixels.clip(1))


def _light(mesh: Mesh, camera: Camera, light: Light, shade: Array) -> Array:
    corners, centres = mesh.corners, mesh.corners.mean(axis=1)
    eye = unit(vector((camera.x, camera.y, camera.distance)) - centres)
    normals = unit(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))
    normals *= np.sign((normals * eye).sum(axis=1, keepdims=True))
    base, kinds = np.array([rgb(paint) for paint in mesh.paints]), np.array([[paint[0]] for paint in mesh.paints])

    def facing(direction: tuple[float, float, float] | Array) -> Array:
        return vector((normals * unit(direction)).sum(axis=1, keepdims=True).clip(0))

    lit = rgb(light.ambient) * (1 + 0.3 * normals[:, 1:2]) + rgb(light.key) * facing(light.source) ** 1.25 * 0.95
    lit *= 1 - 0.55 * shade[:, None]
    for lamp in mesh.lamps:
        apart = np.linalg.norm(lamp.place - centres, axis=1, keepdims=True) / (lamp.reach * 2.2)
        lit += rgb(lamp.color) * (0.2 + facing(lamp.place - centres)) * (1 - apart).clip(0) ** 2 * 1.6 * lamp.power
    colors = base * lit
    colors += (kinds == "*") * facing(unit(light.source) + eye) ** 16 * (0.16 + base * 0.25) * rgb(light.key)
    for color, direction, gain in ((light.rim, (-0.8, 0.45, -0.45), 0.8), (light.back, (0.85, 0.1, -0.55), 0.6)):
        colors += rgb(color) * ((facing(direction) - 0.08) * 2).clip(0, 1) * gain * (1 - shade[:, None]) ** 2
    colors = np.where(kinds == "!", base * (0.8 + 0.3 * facing(light.source)), colors)
    colors *= chance(len(colors)).uniform(0.95, 1.05, (len(colors), 1))
    mist = (1 - np.exp(centres[:, 2:].clip(None, 0) / light.fog_depth)) * np.where(kinds == "!", 0.3, 1)
    return vector(colors * (1 - mist) + rgb(light.fog) * mist)


def _outlines(flat: Array, planes: Array) -> list[str]:
    """Facets are painted far to near, so each need only be cut where an earlier one pierces it."""
    low, high, edges, outlines = flat.min(axis=1), flat.max(axis=1), [_edges(facet) for facet in flat], []
    for index, facet in enumerate(flat):
        pieces = [[(x, y) for x, y, _ in facet.tolist()]]
        near = (low[:index, :2] < high[index, :2]).all(axis=1) & (high[:index] > low[index]).all(axis=1)
        for other in np.flatnonzero(near):
            a, b, c = (planes[other] - planes[index]).tolist()
            pieces = [rest for piece in pieces for rest in _without(piece, [(a, b, c - 0.02), *edges[other]])]
        outlines.append("".join("M" + " ".join(f"{x:.0f} {y:.0f}" for x, y in piece) + "z" for piece in pieces))
    return outlines


def _without(polygon: list[Point], region: list[Line]) -> list[list[Point]]:
    stages = [polygon]
    for line in region:
        stages.append(_clip(stages[-1], line))
        if _area(stages[-1]) < 2:
            return [polygon]
    outside = (_clip(stage, (-a, -b, -c)) for stage, (a, b, c) in zip(stages, region, strict=False))
    return [piece for piece in outside if _area(piece) > 1.5]


def _clip(polygon: list[Point], line: Line) -> list[Point]:
    sides, kept = [line[0] * x + line[1] * y + line[2] for x, y in polygon], []
    for index, (x, y) in enumerate(polygon):
        if (sides[index] > 0) != (sides[index - 1] > 0):
            share, (last_x, last_y) = sides[index] / (sides[index] - sides[index - 1]), polygon[index - 1]
            kept.append((x + (last_x - x) * share, y + (last_y - y) * share))
        if sides[index] > 0:
            kept.append((x, y))
    return kept


def _area(polygon: list[Point]) -> float:
    return abs(sum(polygon[i - 1][0] * y - x * polygon[i - 1][1] for i, (x, y) in enumerate(polygon))) / 2


def write_all(folder: str, jobs: Iterable[Job]) -> None:
    """Into a folder of the game's assets: every picture, or those that the command line names a part of."""
    for name, paint in jobs:
        if any(word in name for word in sys.argv[1:] or [""]):
            path = Path(__file__).resolve().parents[3] / "plugins/aethelgard/assets" / folder / f"{name}.svg"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(paint(), encoding="utf-8")
