"""A theme's rounded boxes as pixels."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from cardwright.scene.drawing.canvas import Box
from cardwright.scene.drawing.theme import Rgba

STRETCH = 24  # pixels in the middle of a box, which are stretched to any size


def overhang(box: Box, scale: float) -> int:
    """Pixels that the shadow needs on every side."""
    return math.ceil((box.shadow_size + box.shadow_drop) * scale) + 1 if box.shadow[3] else 1


def corner(box: Box, scale: float) -> int:
    """Pixels inside each edge that must not be stretched."""
    shadow = box.shadow_size / 2 + box.shadow_drop if box.shadow[3] else 0
    return math.ceil(max(box.radius + shadow, box.border_width) * scale) + 1


def paint_box(box: Box, size: tuple[int, int], scale: float, stretched: bool = False) -> Image.Image:
    """A box of `size` pixels, with its overhang around it. If it is to be `stretched`, only its middle shades."""
    (width, height), pad = size, overhang(box, scale)
    half = (width + 1) // 2  # the right is the left, mirrored
    x = np.arange(-pad, half, dtype=np.float32)[None, :] + 0.5 - width / 2
    y = np.arange(-pad, height + pad, dtype=np.float32)[:, None] + 0.5 - height / 2
    radius = min(box.radius * scale, width / 2, height / 2)

    def distance(down: float) -> NDArray[np.float32]:
        across, along = np.abs(x) - width / 2 + radius, np.abs(y - down) - height / 2 + radius
        outside = np.hypot(np.maximum(across, 0), np.maximum(along, 0))
        edge: NDArray[np.float32] = outside + np.minimum(np.maximum(across, along), 0) - radius
        return edge

    edge = distance(0)
    whole = np.clip(0.5 - edge, 0, 1)
    inner = np.clip(0.5 - edge - (max(1, box.border_width * scale) if box.border_width else 0), 0, 1)
    shade = np.clip(y / (STRETCH if stretched else height) + 0.5, 0, 1)
    filled, shadow = whole * (1 - box.border[3] * (whole - inner)), np.zeros_like(whole)
    if box.shadow[3] and box.shadow_size:
        fade = np.clip((1 - distance(box.shadow_drop * scale) / (box.shadow_size * scale)) / 1.5, 0, 1)
        shadow = fade * fade * (3 - 2 * fade) * (1 - whole)
    shares = np.stack((whole - inner, filled * (1 - shade), filled * shade, shadow), -1)
    colors = np.array([_premultiplied(color) for color in (box.border, box.fill, box.fill_to, box.shadow)], np.float32)
    left = (shares @ (colors * 255) + 0.5).astype(np.uint8).view(np.uint32)
    both = np.hstack((left, left[:, : pad + width - half][:, ::-1]))
    return Image.frombytes("RGBa", (width + 2 * pad, height + 2 * pad), both.tobytes())


def _premultiplied(color: Rgba) -> list[float]:
    return [*(part * color[3] for part in color[:3]), color[3]]
