"""Flat, faceted backgrounds."""

import math
from collections.abc import Callable

import numpy as np

from .mesh import Array, chance, skin
from .render import as_hex, rgb


def ramp(colors: str, share: float) -> Array:
    stops = np.array([rgb(color) for color in colors.split()])
    return np.array([np.interp(share, np.linspace(0, 1, len(stops)), stops[:, part]) for part in range(3)])


def mosaic(width: int, height: int, cell: int, color: Callable[[float, float], Array], grain: float = 0.08) -> str:
    rng = chance(width, height, cell)
    grid = np.array(
        [[(x, y, 0) for x in range(-cell, width + 2 * cell, cell)] for y in range(-cell, height + 2 * cell, cell)]
    )
    paths = []
    for corners in skin("", grid + rng.uniform(-0.33, 0.33, grid.shape) * cell).corners[:, :, :2]:
        if (corners.max(axis=0) > 0).all() and (corners.min(axis=0) < (width, height)).all():
            paint = as_hex(color(*corners.mean(axis=0)) * rng.uniform(1 - grain, 1 + grain))
            paths.append(f'<path d="M{" ".join(f"{x:.0f} {y:.0f}" for x, y in corners)}z" color="{paint}"/>')
    return f'<rect width="{width}" height="{height}" color="{as_hex(color(0, 0))}"/>\n' + "\n".join(paths)


def aura(width: int, height: int, cell: int, colors: str, x: float = 0.5, y: float = 0.5, reach: float = 0.58) -> str:
    """Facets that run through `colors`, outwards from a point."""
    radius = reach * max(width, height)
    return mosaic(width, height, cell, lambda a, b: ramp(colors, math.hypot(a - x * width, b - y * height) / radius))


def dusk(width: int, height: int, top: float, bottom: float) -> str:
    """Darkens the top and the bottom, where words will go."""
    stops = ((0, top), (0.25, 0), (0.62, 0), (1, bottom))
    gradient = "".join(f'<stop offset="{at}" stop-color="#06040a" stop-opacity="{alpha}"/>' for at, alpha in stops)
    return (
        f'<linearGradient id="dusk" x2="0" y2="1">{gradient}</linearGradient>\n'
        f'<rect width="{width}" height="{height}" fill="url(#dusk)" stroke="none"/>'
    )
