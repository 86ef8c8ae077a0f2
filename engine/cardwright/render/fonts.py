"""Fonts, and text as pixels. Pillow sets it, so it measures the same with or without a window."""

import math
from functools import lru_cache

import fontpkg
from PIL import Image, ImageDraw, ImageFont, features

from cardwright.errors import BadFile

_FACES = {
    "text": ("Alegreya Sans", 500, "normal"),
    "bold": ("Alegreya Sans", 700, "normal"),
    "italic": ("Alegreya Sans", 500, "italic"),
    "title": ("Cinzel", 700, "normal"),
}
_MEASURED_AT = 200
_BREAKS = dict.fromkeys([*range(32), 0x85, 0x2028, 0x2029], " ")  # the shaping engine refuses a second paragraph
_LONGEST_LINE = 10_000
# Full-height digits need the shaping engine, which needs FriBiDi from the system.
_FEATURES = ["lnum"] if features.check("raqm") else None


def font_files() -> list[str]:
    return [str(fontpkg.path(*face)) for face in _FACES.values()]


@lru_cache(maxsize=128)
def _font(name: str, size: float) -> ImageFont.FreeTypeFont:
    try:
        font = ImageFont.truetype(fontpkg.path(*_FACES[name]) if name in _FACES else name, size)
    except OSError:
        raise BadFile(f"{name} can't be read as a font. Use a .ttf or an .otf file.") from None
    if name == "title":
        font.set_variation_by_axes([_FACES[name][1]])
    return font


@lru_cache(maxsize=20_000)
def em_width(text: str, font: str) -> float:
    return _font(font, _MEASURED_AT).getlength(_spaced(text), features=_FEATURES) / _MEASURED_AT


def _spaced(text: str) -> str:
    """The text font's space is so narrow that "lose 1" reads as one word. The shaping engine can make a wider one."""
    text = text[:_LONGEST_LINE].translate(_BREAKS)
    return text.replace(" ", "\N{MEDIUM MATHEMATICAL SPACE}") if _FEATURES else text


def set_text(text: str, font: str, size: float, outline: float) -> tuple[Image.Image, tuple[int, int]]:
    """White text with a black outline, and where in the image its baseline starts."""
    # Set large and reduced: hinting at small sizes would space the letters otherwise than they were measured.
    text = _spaced(text)
    times = max(1, min(4, math.ceil(64 / size)))
    face, stroke = _font(font, size * times), round(outline * times)
    left, top, right, bottom = face.getbbox(text, anchor="ls", features=_FEATURES, stroke_width=stroke)
    x, y = 1 - math.floor(left / times), 1 - math.floor(top / times)
    width, height = x + math.ceil(right / times) + 1, y + math.ceil(bottom / times) + 1

    def mask(stroke_width: int) -> Image.Image:
        large = Image.new("L", (width * times, height * times))
        ImageDraw.Draw(large).text(
            (x * times, y * times), text, 255, face, "ls", features=_FEATURES, stroke_width=stroke_width
        )
        return large.reduce(times)

    ink = mask(0)
    return Image.merge("RGBa", (ink, ink, ink, mask(stroke) if stroke else ink)), (x, y)
