"""A line of text as pixels."""

import io
import math
from collections.abc import Iterable, Iterator
from contextlib import suppress

import numpy as np
import uharfbuzz as hb
from PIL import Image

from cardwright.desktop.text.fonts import Font
from cardwright.desktop.text.shaping import shape
from cardwright.scene.drawing.canvas import Draw, Text

_MOST_PIXELS = 16_384  # across or down, beyond which a line is cut off
_SHADES = 32  # of an outline's edge
_DIRECTIONS = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if math.gcd(x, y) == 1]
_Glyph = tuple[Font, int, float, float, float]  # its number, its scale, and its place in pixels, with y upwards


def with_emoji(draws: Iterable[Draw]) -> Iterator[Draw]:
    """Text takes its draw's colour, so whatever has colours of its own follows in a second draw."""
    for draw in draws:
        yield draw
        text = draw.picture
        if isinstance(text, Text) and any(run.font.colored for run in shape(text.text, text.font)):
            yield draw._replace(picture=text._replace(emoji=True), color=(1, 1, 1, draw.color[3]))


def set_text(text: Text, scale: float) -> tuple[Image.Image, tuple[int, int]]:
    """White text with a black outline, or else its emoji; and where in the image its baseline starts."""
    glyphs = [glyph for glyph in _glyphs(text, min(text.size * scale, 1000)) if _is_emoji(*glyph[:2]) == text.emoji]
    outline = 0 if text.emoji else min(text.outline * scale, 1000)
    area = _area(glyphs, math.ceil(outline) + 1)
    origin = -area.x_origin, area.y_origin + area.height
    if text.emoji:
        return _paint(glyphs, area), origin
    pen = hb.RasterDraw()
    pen.extents = area
    for font, number, size, x, y in glyphs:
        pen.transform = (size, 0, 0, size, x, y)
        pen.draw_glyph(font.hb, number)
    ink = _image(pen.render(), "L", "L")
    return Image.merge("RGBa", (ink, ink, ink, _grown(ink, outline) if outline else ink)), origin


def _glyphs(text: Text, size: float) -> Iterator[_Glyph]:
    left = 0.0
    for run in shape(text.text, text.font):
        scale = run.scale * size
        for number, x, y in run.glyphs:
            if left + x * scale < _MOST_PIXELS:
                yield run.font, number, scale, left + x * scale, y * scale
        left += run.width * size


def _is_emoji(font: Font, number: int) -> bool:
    kinds = (font.face.glyph_has_color_paint, font.face.get_glyph_color_layers)
    return font.colored and bool(any(has(number) for has in kinds) or len(font.hb.get_glyph_color_png(number)))


def _area(glyphs: list[_Glyph], margin: int) -> hb.RasterExtents:
    across, up = [], []
    for font, number, size, x, y in glyphs:
        if (box := font.hb.get_glyph_extents(number)) and box.width:
            across += [x + box.x_bearing * size, x + (box.x_bearing + box.width) * size]
            up += [y + box.y_bearing * size, y + (box.y_bearing + box.height) * size]
    left, bottom = (math.floor(min(edges, default=0)) - margin for edges in (across, up))
    right, top = (math.ceil(max(edges, default=0)) + margin for edges in (across, up))
    return hb.RasterExtents(left, bottom, min(right - left, _MOST_PIXELS), min(top - bottom, _MOST_PIXELS // 4), 0)


def _paint(glyphs: list[_Glyph], area: hb.RasterExtents) -> Image.Image:
    sheet = Image.new("RGBA", (area.width, area.height))
    for glyph in glyphs:
        font, number, size, x, y = glyph
        own = _area([glyph], 0)
        if not (own.width and own.height):
            continue
        corner = own.x_origin - area.x_origin, area.y_origin + area.height - own.y_origin - own.height
        if png := font.hb.get_glyph_color_png(number).data:  # which uharfbuzz's rasteriser can't decode
            with suppress(OSError, SyntaxError, ValueError, Image.DecompressionBombError):
                picture = Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGBA")
                sheet.alpha_composite(picture.resize((own.width, own.height), Image.Resampling.LANCZOS), corner)
        else:
            brush = hb.RasterPaint()
            brush.transform, brush.extents = (size, 0, 0, size, x, y), own
            brush.paint_glyph(font.hb, number)
            sheet.alpha_composite(_image(brush.render(), "RGBa", "BGRa").convert("RGBA"), corner)
    return sheet.convert("RGBa")


def _image(raster: hb.RasterImage | None, mode: str, layout: str) -> Image.Image:
    if raster is None or not (area := raster.extents).width:
        return Image.new(mode, (1, 1))
    return Image.frombytes(mode, (area.width, area.height), raster.buffer, "raw", layout, area.stride, -1)


def _grown(ink: Image.Image, radius: float) -> Image.Image:
    """Ink spreads `radius` pixels each way, in steps that double, losing a pixel's worth for each pixel it goes."""
    reach = np.asarray(ink).astype(np.int16) * _SHADES // 255
    reach[reach > 0] += round(radius * _SHADES)
    height, width = reach.shape
    for step in (2**power for power in range(math.ceil(radius).bit_length())):
        for x, y in ((x * step, y * step) for x, y in _DIRECTIONS):
            if (distance := math.hypot(x, y)) < radius + 1 and abs(x) < width and abs(y) < height:
                target = reach[max(y, 0) : height + min(y, 0), max(x, 0) : width + min(x, 0)]
                source = reach[max(-y, 0) : height + min(-y, 0), max(-x, 0) : width + min(-x, 0)]
                np.maximum(target, source - round(distance * _SHADES), out=target)
    return Image.fromarray((np.minimum(reach, _SHADES) * 255 // _SHADES).astype(np.uint8))
