"""Pictures, sounds and fonts in forms that every browser takes, without what cameras and editors noted in them."""

import base64
import io
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import soundfile
import uharfbuzz as hb
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from cardwright.authoring.exporting.cargo import Cargo
from cardwright.desktop.pictures import bitmaps, svg
from cardwright.desktop.pictures.images import Images, natural_size
from cardwright.desktop.sound.decoding import read_sound
from cardwright.desktop.text import glyphs
from cardwright.loading.files.reading import decode_text, read_bytes
from cardwright.scene.drawing.canvas import Text

Converted = tuple[str, bytes]  # with its suffix
_SVG = "{http://www.w3.org/2000/svg}"
_LONGEST_SIDE, _LOSSLESS_PIXELS = 2560, 300_000
_LONG_SOUND = 10  # seconds
_SYMBOLS = range(0x2000, 0x2C00)
_PREVIEW = (1200, 630)


def picture(path: Path) -> Converted:
    data, (width, height) = read_bytes(path, svg.FILE_LIMIT), natural_size(path)
    if not svg.is_svg(data):
        scale = min(1, _LONGEST_SIDE / max(width, height))
        return _webp(bitmaps.decode(data, path, (max(1, round(width * scale)), max(1, round(height * scale)))))
    if (drawing := svg.prepare(data, path, _LONGEST_SIDE // 2)).font_files:  # a picture can't use the page's fonts
        return _webp(_drawn(path, min(4 * max(width, height), _LONGEST_SIDE)))
    return ".svg", _plain_svg(drawing.source, width, height)


def without_notes(path: Path) -> bytes:
    """For the desktop, which goes by what a file holds, and by a picture's own size."""
    data = read_bytes(path, svg.FILE_LIMIT)
    if svg.is_svg(data):
        return _plain_svg(ElementTree.tostring(svg.parse(data, path), "unicode"), *natural_size(path))
    image = bitmaps.decode(data, path, size := bitmaps.size_of(data, path))
    return _webp(image)[1] if max(size) < 2**14 else encoded(image, "PNG")


def sound(path: Path) -> Converted:
    """An effect is kept exactly, since an MP3 starts late."""
    samples, file = read_sound(path), io.BytesIO()
    kind = "MP3" if samples.seconds > _LONG_SOUND and samples.rate in (22050, 24000, 32000, 44100, 48000) else "FLAC"
    soundfile.write(file, np.frombuffer(samples.data, "<i2").reshape(-1, samples.channels), samples.rate, format=kind)
    return f".{kind.lower()}", file.getvalue()


def font(path: Path, *, only_symbols: bool = False) -> bytes:
    """Without the glyphs that plain text never reaches. For other scripts the browser has fonts of its own."""
    face, wanted = hb.Face(path.read_bytes()), hb.SubsetInput()
    wanted.unicode_set.update(_SYMBOLS if only_symbols else face.unicodes)
    wanted.layout_feature_tag_set.add(int.from_bytes(b"lnum"))
    wanted.flags = hb.SubsetFlags.NO_HINTING
    data: bytes = hb.subset(face, wanted).blob.data
    return data


def cover(cargo: Cargo) -> Path:
    return cargo.registry.resources_with(cargo.edition.mods).path(cargo.edition.icon)


def icon(cargo: Cargo, side: int) -> Image.Image:
    """A cover's picture is above its middle, and its title goes below."""
    image = ImageOps.fit(_drawn(cover(cargo), 2 * side), (side, side), Image.Resampling.LANCZOS, centering=(0.5, 0.3))
    return Image.alpha_composite(Image.new("RGBA", image.size, "#1b1424"), image)


def preview(cargo: Cargo) -> Converted:
    """What a link to the site shows: the covers, and the title."""
    resources, (width, height) = cargo.registry.resources_with(cargo.edition.mods), _PREVIEW
    covers = [
        _drawn(resources.path(game.cover or "res://cardwright/assets/cover.svg"), 700) for game in cargo.games[:5]
    ]
    sheet = ImageOps.fit(covers[0], _PREVIEW).filter(ImageFilter.GaussianBlur(24))
    sheet = Image.blend(sheet.convert("RGB"), Image.new("RGB", _PREVIEW, "#0d0a12"), 0.55)
    across = min(310, (width - 80) // len(covers) - 16)
    for number, each in enumerate(covers):
        mask = Image.new("L", size := (across, round(1.4 * across)))
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, *size), 14, 255)
        left = (width - len(covers) * (across + 16) + 16) // 2 + number * (across + 16)
        sheet.paste(ImageOps.fit(each, size), (left, (height - 110 - size[1]) // 2), mask)
    title = glyphs.set_text(Text(cargo.edition.title, "title", 72, 0), 1)[0].convert("RGBA")
    title.thumbnail((width - 80, 100))
    sheet.paste("#f2cc73", ((width - title.width) // 2, height - 75 - title.height // 2), title)
    return ".jpg", encoded(sheet, "JPEG", quality=88)


def encoded(image: Image.Image, kind: str, **settings: object) -> bytes:
    image.info.clear()
    image.save(file := io.BytesIO(), kind, **settings)
    return file.getvalue()


def _drawn(path: Path, longest: float) -> Image.Image:
    width, height = natural_size(path)
    scale = longest / max(width, height)
    return Images(None).read(path, (max(1, round(width * scale)), max(1, round(height * scale)))).convert("RGBA")


def _webp(image: Image.Image) -> Converted:
    return ".webp", encoded(image, "WEBP", lossless=image.width * image.height < _LOSSLESS_PIXELS, quality=90)


def _plain_svg(source: str, width: float, height: float) -> bytes:
    """Only what draws: an editor's own notes hold the paths of the author's files."""
    root = ElementTree.fromstring(source)
    for element in list(root.iter()):
        element.tag = element.tag.removeprefix(_SVG)
        element[:] = [
            c for c in element if not re.match(r"\{|metadata$|script$|foreignObject$", c.tag.removeprefix(_SVG))
        ]
        named = ((re.sub(r"\{.*/xlink\}", "", key), value) for key, value in element.items())
        element.attrib = {key: value for key, value in named if not re.match(r"on|\{(?!http://www.w3.org/XML)", key)}
        if inner := re.match(r"(data:image/svg\+xml;base64,)(.*)", element.get("href", "")):
            data = base64.b64decode(inner[2])
            plain = _plain_svg(decode_text(data), *svg.size_of(data, "A picture"))
            element.set("href", inner[1] + base64.b64encode(plain).decode())
    root.attrib = {"viewBox": f"0 0 {width} {height}", **root.attrib, "xmlns": _SVG.strip("{}")}
    root.attrib |= {"width": f"{width}", "height": f"{height}"}
    return ElementTree.tostring(root, "unicode").encode()
