"""Flattening a scene, such as a card's face, into one image."""

import math
from functools import lru_cache

from PIL import Image as Pillow

from cardwright.desktop.drawing import boxes
from cardwright.desktop.pictures.images import Images
from cardwright.desktop.text import glyphs
from cardwright.scene import Rect, geometry
from cardwright.scene.drawing.canvas import Baked, Box, Draw, Image, Text
from cardwright.scene.drawing.theme import WHITE


class Baker:
    def __init__(self, images: Images, layers_kept: int = 0) -> None:
        """Keeping layers costs memory, and saves time when many large faces are made in a row."""
        self._layer = lru_cache(maxsize=layers_kept)(self._make_layer)
        self._image = lru_cache(maxsize=8)(images.load)  # frames and pips recur from card to card
        self._flat = lru_cache(maxsize=12)(lambda picture, scale: self.flatten(picture, scale).convert("RGBa"))

    def forget(self) -> bool:
        """Returns whether anything was remembered."""
        remembered = self._flat.cache_info().currsize > 0
        self._layer.cache_clear()
        self._image.cache_clear()
        self._flat.cache_clear()
        return remembered

    def bake(self, picture: Baked, size: tuple[int, int]) -> Pillow.Image:
        """Flattened at one of a few scales and reduced, so that a card's parts are rasterised once for all sizes."""
        needed = max(size[0] / picture.size[0], size[1] / picture.size[1])
        scale = 1.25 * 2 ** max(0, math.ceil(math.log2(needed / 1.25)))
        return self._flat(picture, scale).resize(size, Pillow.Resampling.LANCZOS)

    def flatten(self, picture: Baked, scale: float) -> Pillow.Image:
        """At exactly this scale, and not premultiplied."""
        sheet = Pillow.new("RGBA", _pixels(picture.size, scale))
        for draw in glyphs.with_emoji(picture.draws):
            layer, corner = self._layer(draw, scale)
            sheet.alpha_composite(layer, corner)
        return sheet

    def _make_layer(self, draw: Draw, scale: float) -> tuple[Pillow.Image, tuple[int, int]]:
        """One part as it lies on the sheet, without its clear margins; and its top left corner."""
        image, rect = self._part(draw, scale)
        layer = _tinted(image.convert("RGBA"), draw)
        transform = geometry.compose((scale, 0, 0, scale, 0, 0), draw.transform)
        area = geometry.bounds(transform, rect)
        if transform[:4] != (scale, 0, 0, scale):
            layer = _turned(layer, rect, transform, area)
        left, top = round(area.x), round(area.y)
        if draw.clip:
            x, y, width, height = (round(side * scale) for side in draw.clip)
            layer, left, top = layer.crop((x - left, y - top, x - left + width, y - top + height)), x, y
        box = layer.getbbox() or (0, 0, 1, 1)
        return layer.crop(box), (left + box[0], top + box[1])

    def _part(self, draw: Draw, scale: float) -> tuple[Pillow.Image, Rect]:
        picture, rect, size = draw.picture, draw.rect, _pixels(draw.rect[2:], scale)
        if isinstance(picture, Text):
            image, (x, y) = glyphs.set_text(picture, scale)
            return image, Rect(rect.x - x / scale, rect.y - y / scale, image.width / scale, image.height / scale)
        if isinstance(picture, Box):
            return boxes.paint_box(picture, size, scale), rect.grown(boxes.overhang(picture, scale) / scale)
        return self._image(picture.path, size) if isinstance(picture, Image) else self.bake(picture, size), rect


def _pixels(size: tuple[float, ...], scale: float) -> tuple[int, int]:
    return min(max(1, round(size[0] * scale)), 4096), min(max(1, round(size[1] * scale)), 4096)


def _tinted(image: Pillow.Image, draw: Draw) -> Pillow.Image:
    if draw.color == WHITE:
        return image
    return image.point([min(255, round(level * share)) for share in draw.color for level in range(256)])


def _turned(image: Pillow.Image, rect: Rect, transform: geometry.Transform, area: Rect) -> Pillow.Image:
    """The image as it lies in `area` once scaled and rotated."""
    if min(area.width, area.height) < 1:
        return Pillow.new("RGBA", (1, 1))
    to_rect = (rect.width / image.width, 0, 0, rect.height / image.height, rect.x, rect.y)
    whole = geometry.compose(transform, to_rect)
    (x, y), right, down = (geometry.unapply(whole, (area.x + dx, area.y + dy)) for dx, dy in ((0, 0), (1, 0), (0, 1)))
    matrix = (right[0] - x, down[0] - x, x, right[1] - y, down[1] - y, y)
    return image.transform(_pixels(area[2:], 1), Pillow.Transform.AFFINE, matrix, Pillow.Resampling.BICUBIC)
