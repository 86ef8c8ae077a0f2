"""Turning a draw list into textured quads, in painting order."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image as Pillow

from cardwright.render import boxes, fonts
from cardwright.render.atlas import Atlas, Region
from cardwright.render.baking import Baker
from cardwright.render.images import Images
from cardwright.scene.canvas import Baked, Box, Draw, Image, Text
from cardwright.scene.geometry import Rect

Quad = tuple[float, float, float, float, float, float, float, float]  # two corners, then their texture coordinates
Run = tuple[int, Rect | None, int]  # a texture, a clip, and how many quads in a row use both
_LARGE_STEP = 128


class Quads:
    def __init__(self, atlas: Atlas, images: Images) -> None:
        self._atlas, self._images, self._baker = atlas, images, Baker(images)

    def build(self, draws: Sequence[Draw], scale: float) -> tuple[NDArray[np.float32], list[Run]]:
        """Six vertices a quad, each a position in pixels, a texture coordinate and a premultiplied colour."""
        rows: list[tuple[float, ...]] = []
        runs: list[Run] = []
        for draw in draws:
            a, b, c, d, e, f = draw.transform
            zoom = math.sqrt(max(a * a + b * b, c * c + d * d))
            detail = scale if zoom <= 1.2 else scale * 2 ** min(3, math.ceil(math.log2(zoom)))
            x, y = draw.rect[:2]
            left, top = (a * x + c * y + e) * scale, (b * x + d * y + f) * scale
            width, height = draw.rect.width * detail, draw.rect.height * detail
            if (a, b, c, d) == (1, 0, 0, 1):  # on whole pixels, so that text and edges stay sharp
                left, top, width, height = round(left), round(top), max(1, round(width)), max(1, round(height))
            region, quads = self._quads(draw, width, height, detail)
            red, green, blue, alpha = draw.color
            unit = scale / detail
            shared = (a * unit, b * unit, c * unit, d * unit, left, top)
            color = (red * alpha, green * alpha, blue * alpha, 0 if draw.additive else alpha)
            rows += [quad + shared + color for quad in quads]
            if runs and runs[-1][:2] == (region.texture, draw.clip):
                runs[-1] = (region.texture, draw.clip, runs[-1][2] + len(quads))
            else:
                runs.append((region.texture, draw.clip, len(quads)))
        return _vertices(np.array(rows, dtype=np.float32).reshape(-1, 18)), runs

    def _quads(self, draw: Draw, width: float, height: float, detail: float) -> tuple[Region, list[Quad]]:
        picture = draw.picture
        if isinstance(picture, Text):
            size, outline = min(picture.size * detail, 1000), picture.outline * detail
            region = self._atlas.region(
                (picture, detail), lambda: fonts.set_text(picture.text, picture.font, size, outline)
            )
            x, y = region.origin
            return region, [(-x, -y, region.width - x, region.height - y, *region[3:7])]
        if isinstance(picture, Box):
            return self._box(picture, width, height, detail)
        if isinstance(picture, Image):
            pixels = self._fitted(picture.size[0] * detail, picture.size[1] * detail)
            region = self._region((picture.path, pixels), lambda: self._images.load(picture.path, pixels))
        else:
            baked: Baked = picture
            pixels = self._fitted(width, height)
            region = self._region((baked, pixels), lambda: self._baker.bake(baked, pixels))
        return region, [(0, 0, width, height, *region[3:7])]

    def _region(self, key: object, make: Callable[[], Pillow.Image]) -> Region:
        return self._atlas.region(key, lambda: (make(), (0, 0)))

    def _fitted(self, width: float, height: float) -> tuple[int, int]:
        """Large images come in steps, so that not every size of window rasterises its backdrop again."""
        longest = max(width, height, 1)
        if longest > 1000:
            factor = min(math.ceil(round(longest) / _LARGE_STEP) * _LARGE_STEP, self._atlas.largest) / longest
            width, height = width * factor, height * factor
        return max(1, round(width)), max(1, round(height))

    def _box(self, box: Box, width: float, height: float, detail: float) -> tuple[Region, list[Quad]]:
        """Nine slices of one small raster, whatever the box's size."""
        pad, corner = boxes.overhang(box, detail), boxes.corner(box, detail)
        most = 2 * corner + boxes.STRETCH
        size = (min(max(1, round(width)), most), min(max(1, round(height)), most))
        region = self._region((box, size, detail), lambda: boxes.paint_box(box, size, detail, size[1] == most))

        def cuts(length: float, pixels: int, start: float, end: float) -> list[tuple[float, float]]:
            inset = (end - start) * (pad + corner) / (pixels + 2 * pad)
            middle = [(corner, start + inset), (length - corner, end - inset)] if pixels == most else []
            return [(-pad, start), *middle, (length + pad, end)]

        columns = list(pairwise(cuts(width, size[0], region.left, region.right)))
        rows = pairwise(cuts(height, size[1], region.top, region.bottom))
        return region, [
            (x0, y0, x1, y1, u0, v0, u1, v1) for (y0, v0), (y1, v1) in rows for (x0, u0), (x1, u1) in columns
        ]


def _vertices(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    across, down = [0, 2, 2, 0, 2, 0], [1, 1, 3, 1, 3, 3]
    x, y = rows[:, across], rows[:, down]
    a, b, c, d, e, f = (rows[:, column, None] for column in range(8, 14))
    vertices = np.empty((len(rows), 6, 8), dtype=np.float32)
    vertices[..., 0], vertices[..., 1] = a * x + c * y + e, b * x + d * y + f
    vertices[..., 2], vertices[..., 3] = rows[:, 4:8][:, across], rows[:, 4:8][:, down]
    vertices[..., 4:] = rows[:, None, 14:]
    return vertices
