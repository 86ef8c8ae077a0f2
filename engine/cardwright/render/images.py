"""Image files as pixels. SVG is rasterised at the size asked for, and kept on disk by content and size."""

import hashlib
import io
import os
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from xml.etree import ElementTree

import resvg_py
from PIL import Image

from cardwright.errors import BadFile
from cardwright.loading.files import decode_text, read_bytes
from cardwright.play.storage import write_atomically
from cardwright.render import fonts, shaping
from cardwright.render.rasteriser import Rasteriser
from cardwright.scene.geometry import Vec

FILE_LIMIT = 32 * 1024 * 1024
PIXEL_LIMIT = 40_000_000
CACHE_LIMIT = 300 * 1024 * 1024
_HEAD = 2048  # bytes, in which an SVG file usually gives its size
_UNITS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_BITMAPS = ("PNG", "JPEG", "WEBP")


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
    if not _is_svg(path):
        return _bitmap(path).size
    root = _opening_tag(path)
    lengths = [re.fullmatch(r"\s*(\d*\.?\d+)\s*([a-z]*)\s*", root.get(side, "")) for side in ("width", "height")]
    size = [float(found[1]) * _UNITS.get(found[2], 0) if found else 0 for found in lengths]
    with suppress(ValueError):
        size = size if all(size) else [float(part) for part in root.get("viewBox", "").replace(",", " ").split()][2:]
    if len(size) != 2 or not all(0 < side < 1e6 for side in size):
        raise BadFile(f'{path} has no size. Give its <svg> a viewBox, such as viewBox="0 0 250 350".')
    return size[0], size[1]


def check_image(path: Path) -> None:
    """Raises BadFile for a file that could not be drawn, as it is on disk now."""
    natural_size.__wrapped__(path)
    if _is_svg(path):
        _parse(path)


class Images:
    def __init__(self, cache: Path, rasteriser: Rasteriser | None = None) -> None:
        self._cache, self._rasteriser = cache, rasteriser

    @property
    def nothing_cached(self) -> bool:
        return not self._cache.exists()

    def load(self, path: Path, size: tuple[int, int]) -> Image.Image:
        """The image at exactly `size`, with premultiplied alpha."""
        try:
            image = (self._rasterise(path, size) if _is_svg(path) else _bitmap(path)).convert("RGBA").convert("RGBa")
        except OSError as error:
            raise BadFile(f"{path} is damaged: {error}. Export it again.") from None
        return image if image.size == size else image.resize(size, Image.Resampling.LANCZOS)

    def trim(self) -> None:
        """Forget the rasters used longest ago, once they pass the limit."""
        with suppress(OSError):
            files = sorted(((file.stat(), file) for file in self._cache.iterdir()), key=lambda pair: -pair[0].st_mtime)
            total = 0
            for stat, file in files:
                total += stat.st_size
                if total > CACHE_LIMIT:
                    file.unlink()

    def _rasterise(self, path: Path, size: tuple[int, int]) -> Image.Image:
        natural = natural_size(path)
        zoom = max(size[0] / natural[0], size[1] / natural[1])
        zoom = min(zoom, (PIXEL_LIMIT / natural[0] / natural[1]) ** 0.5)
        data = read_bytes(path, FILE_LIMIT)
        name = hashlib.sha256(data + f"{zoom:.5f} {resvg_py.__resvg_version__}".encode()).hexdigest()[:32]
        cached = self._cache / f"{name}.png"
        with suppress(OSError, SyntaxError), Image.open(cached) as image:  # a damaged entry is made again
            image.load()
            os.utime(cached)
            return image
        _parse(path)
        try:
            png = (self._rasteriser or resvg_py).svg_to_bytes(
                svg_string=re.sub(r"^\s*<\?xml.*?\?>", "", decode_text(data)),
                zoom=zoom,
                dpi=96,
                skip_system_fonts=True,
                font_files=[str(fonts.primary(face).path) for face in fonts.THEME_FONTS.values()],
                font_family="Alegreya Sans",
                sans_serif_family="Alegreya Sans",
                serif_family="Cinzel",
            )
        except ValueError as error:
            raise BadFile(f"{path} can't be drawn: {error}. Export it again as plain SVG.") from None
        with suppress(BadFile):  # a full or read-only cache only costs time
            write_atomically(cached, png, durable=False)
        return Image.open(io.BytesIO(png))


def _is_svg(path: Path) -> bool:
    return path.suffix.casefold() == ".svg"


def _opening_tag(path: Path) -> ElementTree.Element:
    """A large file is not parsed to its end just to be measured."""
    data = read_bytes(path, FILE_LIMIT)
    if len(data) > _HEAD:
        with suppress(ElementTree.ParseError, StopIteration, ValueError, LookupError):
            root: ElementTree.Element = next(ElementTree.iterparse(io.BytesIO(data[:_HEAD]), ["start"]))[1]
            return root
    return _parse(path)


def _parse(path: Path) -> ElementTree.Element:
    try:
        root = ElementTree.fromstring(decode_text(read_bytes(path, FILE_LIMIT)).lstrip())
    except ElementTree.ParseError as error:
        raise BadFile(f"{path}, line {error.position[0]}: this is not valid SVG ({error}). Export it again.") from None
    for element in root.iter():
        links = (value for key, value in element.attrib.items() if key.endswith("href"))
        if element.tag.endswith(("image", "feImage")) and any(not link.startswith(("data:", "#")) for link in links):
            raise BadFile(f"{path} links to another file, which is refused. Embed the picture in the SVG.")
    return root


def _bitmap(path: Path) -> Image.Image:
    try:
        image = Image.open(io.BytesIO(read_bytes(path, FILE_LIMIT)), formats=_BITMAPS)
    except Image.DecompressionBombError:
        image = None
    except OSError:
        raise BadFile(f"{path} can't be read as an image. Use SVG, PNG, JPEG or WebP.") from None
    if image is None or image.width * image.height > PIXEL_LIMIT:
        raise BadFile(f"{path} has more than the limit of {PIXEL_LIMIT:,} pixels. Make it smaller.")
    return image
