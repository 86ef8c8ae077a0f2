"""Which layout suits a screen, and how large the viewport then is."""

from typing import Literal

from cardwright.scene.geometry import Vec

Layout = Literal["wide", "upright", "sideways"]
LEAST_SIZE: dict[Layout, Vec] = {"wide": (1280, 720), "upright": (520, 880), "sideways": (1000, 520)}
# The keys of a node's table that apply in each phone layout. The later wins.
OVERRIDES: dict[Layout, tuple[str, ...]] = {"upright": ("phone", "upright"), "sideways": ("phone", "sideways")}
TOUCH_SIZE = 59  # 44 pixels on a phone, whose scale is three quarters
_LEAST_SCALE = 0.75
_TALL = 1.5


def scale_for(pixels: Vec, layout: Layout = "wide") -> float:
    """Pixels per scene unit. The viewport is at least the layout's size, and grows along a screen's longer side."""
    return min(pixels[0] / LEAST_SIZE[layout][0], pixels[1] / LEAST_SIZE[layout][1])


def layout_for(points: Vec) -> Layout:
    """By the screen's size in CSS pixels, or as a window's is given."""
    if scale_for(points) >= _LEAST_SCALE and points[1] < _TALL * points[0]:
        return "wide"
    return max(OVERRIDES, key=lambda layout: scale_for(points, layout))
