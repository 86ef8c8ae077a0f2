"""What a player can ask of every scene, whoever wrote it: larger text, more contrast and less motion."""

from dataclasses import dataclass, replace
from functools import lru_cache

from cardwright.scene.drawing.theme import Rgba, Style

_LARGE_ENOUGH = 26


@dataclass(frozen=True)
class Comfort:
    text_scale: float = 1
    high_contrast: bool = False
    reduced_motion: bool = False


@lru_cache(maxsize=512)
def enlarged(style: Style, scale: float) -> Style:
    """Headings stay as they are, since they seldom have room to grow."""
    size = style.font_size
    return (
        style
        if scale == 1 or style.font == "title"
        else replace(style, font_size=max(size, min(round(size * scale), _LARGE_ENOUGH)))
    )


def is_light(color: Rgba) -> bool:
    return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2] > 0.4


def starker(color: Rgba) -> Rgba:
    """Halfway to white or to black, whichever is nearer. A veil stays one, and a pane becomes solid."""
    end, (red, green, blue, alpha) = float(is_light(color)), color
    return (red + end) / 2, (green + end) / 2, (blue + end) / 2, 1 if alpha > 0.55 else alpha
