"""Image files as pixels. SVG is rasterised at the size asked for, and kept on disk by content and size."""

import hashlib
import io
import os
import sys
import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import resvg_py
from PIL import Image

from cardwright.desktop.pictures import bitmaps, svg
from cardwright.desktop.pictures.rasteriser import Rasteriser
from cardwright.desktop.text import shaping
from cardwright.errors import BadFile
from cardwright.loading.discovery.sources import stamps
from cardwright.loading.files.reading import read_bytes
from cardwright.scene import Vec
from cardwright.system.files import write_atomically

CACHE_LIMIT = 300 * 1024 * 1024
_VERSION = f"3 {resvg_py.__resvg_version__}"  # of how SVG is drawn, so that no raster outlives a change to that
_CHECKED_AT = (32, 32)
_CHECKER = Rasteriser()  # mods are checked at launch, and one that crashes resvg must not take the launcher with it
_UNKNOWN_SIZE = (100, 100)


class Metrics:
    """What the scene layer measures with."""

    def text_width(self, text: str, font: str, size: float) -> float:
        return shaping.em_width(text, font) * size

    def carets(self, text: str, font: str, size: float) -> list[float]:
        return [place * size for place in shaping.carets(text, font)]

    def image_size(self, path: Path) -> Vec:
        return natural_size(path)


@lru_cache(maxsize=4096)
def natural_size(path: Path) -> Vec:
    try:
        data = read_bytes(path, svg.FILE_LIMIT)
        return svg.size_of(data, path) if svg.is_svg(data) else bitmaps.size_of(data, path)
    except BadFile:  # drawing it will say so
        return _UNKNOWN_SIZE


def check_image(path: Path) -> None:
    """Raises BadFile for a file that could not be drawn, as it is on disk now."""
    Images(None, _CHECKER).read(path, _CHECKED_AT)


class Images:
    def __init__(self, cache: Path | None, rasteriser: Rasteriser | None = None) -> None:
        self._cache, self._rasteriser = cache, rasteriser
        self._told: set[str] = set()

    @property
    def nothing_cached(self) -> bool:
        return not (self._cache and self._cache.exists())

    def load(self, path: Path, size: tuple[int, int]) -> Image.Image:
        """The image at exactly `size`, with premultiplied alpha. A bad file is named, and shown as a crossed box."""
        try:
            return self.read(path, size)
        except BadFile as error:
            if str(error) not in self._told:
                self._told.add(str(error))
                print(error, file=sys.stderr)
            return _crossed_box(size)

    def read(self, path: Path, size: tuple[int, int]) -> Image.Image:
        """The same, but a bad file raises BadFile."""
        data = read_bytes(path, svg.FILE_LIMIT)
        return self._rasterise(data, path, size) if svg.is_svg(data) else _fit(bitmaps.decode(data, path, size), size)

    def trim(self) -> None:
        """Forget the rasters used longest ago, once they pass the limit."""
        with suppress(OSError):
            files = [(file.stat(), file) for file in self._cache.iterdir()] if self._cache else []
            total = 0
            for stat, file in sorted(files, key=lambda pair: -pair[0].st_mtime):
                total += stat.st_size
                if total > CACHE_LIMIT:
                    file.unlink()

    def _rasterise(self, data: bytes, path: Path, size: tuple[int, int]) -> Image.Image:
        if image := _cached(entry := self._entry(data, size), size):
            return image
        natural = svg.size_of(data, path)
        zoom = max(size[0] / natural[0], size[1] / natural[1])
        zoom = min(zoom, (bitmaps.PIXEL_LIMIT / natural[0] / natural[1]) ** 0.5)
        drawing = svg.prepare(data, path, round(max(natural) * zoom))
        if not drawing.self_contained:
            entry = self._entry(f"{drawing.source}{stamps(map(Path, drawing.font_files))}".encode(), size)
            if image := _cached(entry, size):
                return image
        try:
            png = (self._rasteriser or resvg_py).svg_to_bytes(
                svg_string=drawing.source, zoom=zoom, dpi=96, skip_system_fonts=True, font_files=drawing.font_files
            )
        except ValueError as error:
            raise BadFile(f"{path} can't be drawn: {error}. Export it again as plain SVG.") from None
        image = _fit(Image.open(io.BytesIO(png)), size)
        if entry:  # not as PNG, which is three times slower to read
            with suppress(BadFile):  # a full or read-only cache only costs time
                write_atomically(entry, zlib.compress(image.tobytes(), 1), durable=False)
        return image

    def _entry(self, content: bytes, size: tuple[int, int]) -> Path | None:
        name = hashlib.sha256(content + f"{size} {_VERSION}".encode()).hexdigest()[:32]
        return self._cache and self._cache / f"{name}.pixels"


def _fit(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    return image.convert("RGBA").convert("RGBa").resize(size, Image.Resampling.LANCZOS)


def _cached(entry: Path | None, size: tuple[int, int]) -> Image.Image | None:
    if entry:
        with suppress(OSError, ValueError, zlib.error):  # a damaged entry is made again
            os.utime(entry)
            return Image.frombytes("RGBa", size, zlib.decompress(entry.read_bytes(), bufsize=4 * size[0] * size[1]))
    return None


def _crossed_box(size: tuple[int, int]) -> Image.Image:
    from PIL import ImageDraw

    image, (width, height) = Image.new("RGBA", size, (60, 56, 68, 160)), size
    corners = [(0, 0), (width, height), (width, 0), (0, height), (0, 0), (width, 0), (width, height), (0, height)]
    ImageDraw.Draw(image).line(corners, (150, 144, 160, 255), 2)
    return image.convert("RGBa")
