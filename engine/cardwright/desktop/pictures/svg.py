"""SVG files, made ready for resvg: it is handed every picture and font that it needs, and looks for none itself."""

import base64
import gzip
import io
import os
import re
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, unquote_to_bytes
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from cardwright.desktop.pictures import bitmaps
from cardwright.desktop.pictures.svg_values import kind, length
from cardwright.errors import BadFile
from cardwright.loading.discovery.sources import MANIFEST
from cardwright.loading.files.reading import decode_text, read_bytes
from cardwright.loading.files.resources import PREFIX, Resources, find_entry
from cardwright.scene import Vec

FILE_LIMIT = 64 * 1024 * 1024
INNER_LIMIT = 500  # pictures in one SVG
NESTING_LIMIT = 100
_DEEPEST = 4  # SVG within SVG
_HEAD = 2048  # bytes, in which an SVG file usually gives its size
_GZIP = b"\x1f\x8b"


class Drawing(NamedTuple):
    source: str
    font_files: list[str]
    self_contained: bool  # whether the file's bytes alone decide how it looks


def is_svg(data: bytes) -> bool:
    """By what it holds, since a file's name often says otherwise."""
    start = data[:_HEAD].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")
    return data.startswith(_GZIP) or (start.startswith(b"<") and not re.match(rb"(?i)<(!doctype )?html", start))


def size_of(data: bytes, name: object) -> Vec:
    if len(data) > _HEAD:  # a large file is not parsed to its end just to be measured
        with suppress(ElementTree.ParseError, StopIteration, ValueError, LookupError):
            return _size(next(ElementTree.iterparse(io.BytesIO(data[:_HEAD]), ["start"]))[1], name)
    return _size(parse(data, name), name)


def parse(data: bytes, name: object) -> Element:
    if data.startswith(_GZIP):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(FILE_LIMIT + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise BadFile(f"{name} is damaged or cut short ({error}). Export it again.") from None
        if len(data) > FILE_LIMIT:
            raise BadFile(f"{name} unpacks to more than the limit of {FILE_LIMIT // 1024**2} MB.")
    if declared := re.match(rb"(?i)<\?xml[^>]*encoding=.(?!utf)([\w-]+)", data):
        with suppress(LookupError, UnicodeError):
            data = data.decode(declared[1].decode()).encode()
    try:
        return ElementTree.fromstring(decode_text(data).lstrip())
    except ElementTree.ParseError as error:
        raise BadFile(f"{name}, line {error.position[0]}: this is not valid SVG ({error}). Export it again.") from None


def prepare(data: bytes, path: Path, pixels: int) -> Drawing:
    """To be drawn with a longer side of `pixels`."""
    preparer = _Preparer(path, pixels)
    source = preparer.source(data, path, path, 1)
    return Drawing(source, sorted(map(str, preparer.fonts)), not (preparer.fonts or preparer.has_links))


class _Preparer:
    def __init__(self, path: Path, pixels: int) -> None:
        self.fonts: set[Path] = set()
        self.has_links = False
        self._path, self._pixels = path, pixels
        self._count = self._bytes = 0

    def source(self, data: bytes, name: object, file: Path, depth: int) -> str:
        root = parse(data, name)
        elements, level = list(root.iter()), [root]
        for _ in range(NESTING_LIMIT):
            level = [child for element in level for child in element]
        if level:  # resvg would overflow its stack
            raise BadFile(f"{name} nests its groups deeper than the limit of {NESTING_LIMIT}. Ungroup some.")
        if any(kind(element) in ("text", "flowRoot") for element in elements):
            from cardwright.desktop.pictures import svg_text

            self.fonts |= svg_text.set_text(root)
        for element in elements:
            for key, link in element.items() if kind(element) in ("image", "feImage") else ():
                if key.endswith("href") and link.strip() and not link.startswith("#"):
                    element.set(key, self._embed(link.strip(), element, root, file, depth))
        return ElementTree.tostring(root, "unicode")

    def _embed(self, link: str, element: Element, root: Element, file: Path, depth: int) -> str:
        name: object = f"A picture embedded in {file}"
        if link.startswith("data:"):
            data = _unpack(link, name)
        else:
            name = file = _locate(link, file)
            data, self.has_links = read_bytes(file, FILE_LIMIT), True
        self._spend(1, len(data))
        if not is_svg(data):
            media, data = "png", self._plain_png(data, name, element, root)
        elif depth < _DEEPEST:
            media, data = "svg+xml", self.source(data, name, file, depth + 1).encode()
        else:
            raise BadFile(
                f"{self._path} holds SVG within SVG more than {_DEEPEST} deep, or links to itself. Flatten it."
            )
        self._spend(0, len(data))
        return f"data:image/{media};base64,{base64.b64encode(data).decode()}"

    def _plain_png(self, data: bytes, name: object, element: Element, root: Element) -> bytes:
        """resvg knows no orientations or profiles, and passes over a damaged picture in silence."""
        size = bitmaps.size_of(data, name)
        if kind(element) == "image" and not {"width", "height"} & set(element.keys()):
            element.attrib |= {"width": str(size[0]), "height": str(size[1])}
        # Twice as fine as it would be drawn if nothing enlarged it, and allowing for its being cropped.
        shown = max(length(element.get(side, "")) for side in ("width", "height"))
        pixels = 2 * self._pixels * max(1, shown / max(_view_box(root) or _size(root, self._path)))
        factor = min(1, pixels / min(size), (bitmaps.PIXEL_LIMIT / size[0] / size[1]) ** 0.5)
        png, reduced = io.BytesIO(), (max(1, round(size[0] * factor)), max(1, round(size[1] * factor)))
        bitmaps.decode(data, name, reduced).save(png, "PNG", compress_level=1, icc_profile=None)
        return png.getvalue()

    def _spend(self, count: int, size: int) -> None:
        self._count, self._bytes = self._count + count, self._bytes + size
        if self._count > INNER_LIMIT or self._bytes > 4 * FILE_LIMIT:
            limit = f"{INNER_LIMIT} pictures, or {4 * FILE_LIMIT // 1024**2} MB of them"
            raise BadFile(f"{self._path} holds more than the limit of {limit}. Export it as one PNG.")


def _unpack(link: str, name: object) -> bytes:
    head, _, body = link.partition(",")
    try:
        data = unquote_to_bytes(body)
        return base64.b64decode(data + b"==") if head.casefold().endswith(";base64") else data
    except ValueError:
        raise BadFile(f"{name} is damaged or cut short. Export it again.") from None


def _locate(link: str, file: Path) -> Path:
    """A linked file, which must be in the same plugin."""
    file = file.resolve()
    plugin = next((folder for folder in file.parents if find_entry(folder, MANIFEST)), file.parent)
    target = Path(os.path.normpath(file.parent / unquote(link.partition("#")[0]).replace("\\", "/")))
    problem = "which is outside its plugin"
    if not re.match(r"\w+:|[/\\]", link) and target.is_relative_to(plugin):
        with suppress(BadFile, OSError, ValueError):
            return Resources({"own": plugin}).path(f"{PREFIX}own/{target.relative_to(plugin).as_posix()}")
        problem = "which is not among its plugin's files"
    fix = "Put the picture beside the SVG and link to it there, or embed it."
    raise BadFile(f"{file} links to '{link[:200]}', {problem}. {fix}")


def _view_box(root: Element) -> list[float]:
    size = [length(part) for part in root.get("viewBox", "").replace(",", " ").split()[2:]]
    return size if len(size) == 2 and min(size) > 0 else []


def _size(root: Element, name: object) -> Vec:
    size = [length(root.get(side, "")) for side in ("width", "height")]
    size = size if all(size) else _view_box(root)
    if not size or not all(0 < side < 1e6 for side in size):
        raise BadFile(f'{name} has no size. Give its <svg> a viewBox, such as viewBox="0 0 250 350".')
    return size[0], size[1]
