"""Turning a draw list into textured quads, in painting order."""

import math
import struct
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from cardwright.desktop.drawing import boxes
from cardwright.desktop.drawing.atlas import Region
from cardwright.desktop.drawing.baking import Baker
from cardwright.desktop.drawing.loader import Loader
from cardwright.desktop.pictures.images import Images
from cardwright.desktop.text import glyphs
from cardwright.scene import Rect
from cardwright.scene.drawing.canvas import Baked, Box, Draw, Image, Text

Quad = tuple[float, float, float, float, float, float, float, float]  # two corners, then their texture coordinates
Run = tuple[int, Rect | None, int]  # a texture, a clip, and how many quads in a row use both
ATTRIBUTES = (4, 3, 4)  # of a vertex: its draw's anchor and its offset from that; texture coordinates and slot; colour
MOST_STRETCH = 1.2  # beyond which a picture is rasterised more finely
_ROW = struct.Struct("19f")  # a quad, its transform, its premultiplied colour and its glide's slot
_LARGE_STEP = 128


class Quads:
    """For one scale of window."""

    def __init__(self, loader: Loader, images: Images, baker: Baker, scale: float, largest: int) -> None:
        self._loader, self._images, self._baker, self._scale, self._largest = loader, images, baker, scale, largest

    def build(self, draws: Sequence[Draw], enlarged: float, slot: int) -> tuple[bytes, list[Run]]:
        """A row for each quad. A picture that the loader lacks is left out."""
        scale, rows = self._scale, []
        runs: list[Run] = []
        for draw in glyphs.with_emoji(draws):
            a, b, c, d, e, f = draw.transform
            zoom = math.sqrt(max(a * a + b * b, c * c + d * d)) * enlarged
            detail = scale if zoom <= MOST_STRETCH else scale * 2 ** min(3, math.ceil(math.log2(zoom)))
            x, y, width, height = draw.rect
            left, top = (a * x + c * y + e) * scale, (b * x + d * y + f) * scale
            width, height = width * detail, height * detail
            if (a, b, c, d) == (1, 0, 0, 1):  # on whole pixels, so that text and edges stay sharp
                width, height = max(1, round(width)), max(1, round(height))
                if not slot:  # for a glide, the shader rounds
                    left, top = round(left), round(top)
            if found := self._quads(draw, width, height, detail):
                red, green, blue, alpha = draw.color
                unit = scale / detail
                shared = (a * unit, b * unit, c * unit, d * unit, left, top)
                color = (red * alpha, green * alpha, blue * alpha, 0 if draw.additive else alpha)
                rows += [_ROW.pack(*quad, *shared, *color, slot) for quad in found[1]]
                extend(runs, found[0].texture, draw.clip, len(found[1]))
        return b"".join(rows), runs

    def _quads(self, draw: Draw, width: float, height: float, detail: float) -> tuple[Region, list[Quad]] | None:
        picture = draw.picture
        if isinstance(picture, Text):
            line = self._loader.make((picture, detail), lambda: glyphs.set_text(picture, detail))
            x, y = line.origin
            return line, [(-x, -y, line.width - x, line.height - y, *line[3:7])]
        if isinstance(picture, Box):
            return self._box(picture, width, height, detail)
        if isinstance(picture, Image):
            pixels = self._fitted(picture.size[0] * detail, picture.size[1] * detail)
            region = self._loader.order((picture.path, pixels), lambda: self._images.load(picture.path, pixels))
        else:
            baked: Baked = picture
            pixels = self._fitted(width, height)
            region = self._loader.order((baked, pixels), lambda: self._baker.bake(baked, pixels))
        return (region, [(0, 0, width, height, *region[3:7])]) if region else None

    def _fitted(self, width: float, height: float) -> tuple[int, int]:
        """Large images come in steps, so that not every size of window rasterises its backdrop again."""
        longest = max(width, height, 1)
        if longest > 1000:
            factor = min(math.ceil(round(longest) / _LARGE_STEP) * _LARGE_STEP, self._largest) / longest
            width, height = width * factor, height * factor
        return max(1, round(width)), max(1, round(height))

    def _box(self, box: Box, width: float, height: float, detail: float) -> tuple[Region, list[Quad]]:
        """Nine slices of one small raster, whatever the box's size."""
        pad, corner = boxes.overhang(box, detail), boxes.corner(box, detail)
        most = 2 * corner + boxes.STRETCH
        size = (min(max(1, round(width)), most), min(max(1, round(height)), most))
        region = self._loader.make(
            (box, (size, detail)), lambda: (boxes.paint_box(box, size, detail, size[1] == most), (0, 0))
        )

        def cuts(length: float, pixels: int, start: float, end: float) -> list[tuple[float, float]]:
            inset = (end - start) * (pad + corner) / (pixels + 2 * pad)
            middle = [(corner, start + inset), (length - corner, end - inset)] if pixels == most else []
            return [(-pad, start), *middle, (length + pad, end)]

        columns = list(pairwise(cuts(width, size[0], region.left, region.right)))
        rows = pairwise(cuts(height, size[1], region.top, region.bottom))
        return region, [(x, y, x2, y2, u, v, u2, v2) for (y, v), (y2, v2) in rows for (x, u), (x2, u2) in columns]


def extend(runs: list[Run], texture: int, clip: Rect | None, count: int) -> None:
    if runs and runs[-1][0] == texture and runs[-1][1] == clip:
        runs[-1] = (texture, clip, runs[-1][2] + count)
    else:
        runs.append((texture, clip, count))


# Which of a row's numbers each corner takes, in the order of ATTRIBUTES.
_CORNERS = np.array([[12, 13, x, y, 4 + x, 4 + y, 18, 14, 15, 16, 17] for x, y in ((0, 1), (2, 1), (2, 3), (0, 3))])


def vertices(packed: bytearray) -> NDArray[np.float32]:
    """Four for each row."""
    rows = np.frombuffer(packed, dtype=np.float32).reshape(-1, _ROW.size // 4)
    corners = rows.take(_CORNERS, axis=1)
    x, y = corners[..., 2], corners[..., 3]
    a, b, c, d = (rows[:, column, None] for column in range(8, 12))
    corners[..., 2], corners[..., 3] = a * x + c * y, b * x + d * y
    return corners


def indices(count: int) -> NDArray[np.uint32]:
    return (4 * np.arange(count)[:, None] + (0, 1, 2, 0, 2, 3)).astype(np.uint32)
