"""Which font draws a character: the one asked for, or else one of ours, a plugin's or the system's, in that order."""

import os
import struct
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from cardwright.errors import BadFile
from cardwright.loading.discovery.sources import files_in
from cardwright.loading.files import folders
from cardwright.loading.files.reading import read_bytes

SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
FILE_LIMIT = 128 * 1024 * 1024
TEXT, TITLE, SYMBOLS = "Alegreya Sans", "Cinzel", "DejaVu Sans"
SANS, SERIF, MONOSPACE = "Arimo", "Source Serif 4", "Roboto Mono"
_OURS = (TEXT, SYMBOLS, SANS, SERIF, MONOSPACE, TITLE)
_DRAWABLE = {"glyf", "CFF ", "CFF2", "CBDT", "sbix"}
# The system's families to try first, by how their names begin. Chinese and Japanese draw some characters differently.
_USUAL = {
    "ja": ("Noto Sans CJK JP", "Yu Gothic", "Meiryo", "Hiragino Sans"),
    "ko": ("Noto Sans CJK KR", "Malgun Gothic", "Apple SD Gothic"),
    "zh-Hans": ("Noto Sans CJK SC", "Microsoft YaHei", "Hiragino Sans GB", "Heiti SC"),
    "zh-Hant": ("Noto Sans CJK TC", "Microsoft JhengHei", "Heiti TC"),
}
_PLAIN = ("Noto Sans", "Segoe UI", "Nirmala UI", "Leelawadee UI")


class Typeface(NamedTuple):
    """A font as it is asked for."""

    name: str  # a family of ours or a plugin's
    weight: float = 400
    italic: bool = False
    file: bool = False  # whether the name is a path instead


THEME_FONTS = {
    "text": Typeface(TEXT, 500),
    "bold": Typeface(TEXT, 700),
    "italic": Typeface(TEXT, 500, italic=True),
    "title": Typeface(TITLE, 700),
}


class Font:
    """One face of a font file. A variable font is set to `weight`."""

    def __init__(self, path: Path, face: hb.Face, weight: float | None = None) -> None:
        self.path, self.face, self.hb = path, face, hb.Font(face)
        names = (face.get_name(hb.OTNameIdPredefined[name]) for name in ("TYPOGRAPHIC_FAMILY", "FONT_FAMILY"))
        self.family: str = next(filter(None, names), "")
        self.em: int = face.upem
        self.variable = any(axis.tag == "wght" for axis in face.axis_infos)
        if weight and self.variable:
            self.hb.set_variations({"wght": weight})
        self.weight: float = self.hb.get_style_value(hb.StyleTag.WEIGHT)
        self.italic = bool(self.hb.get_style_value(hb.StyleTag.ITALIC))
        self.colored: bool = face.has_color_png or face.has_color_layers or face.has_color_paint

    def has(self, text: str) -> bool:
        return all(self.hb.get_nominal_glyph(ord(character)) for character in text)

    def distance(self, wanted: Typeface) -> tuple[bool, float, float]:
        narrowed = abs(self.hb.get_style_value(hb.StyleTag.WIDTH) - 100)
        # Between two weights as near, the lighter.
        return self.italic != wanted.italic, narrowed, 0 if self.variable else abs(self.weight - wanted.weight + 1)


_plugin_folders: tuple[Path, ...] = ()


def use_plugins(plugins: Iterable[Path]) -> None:
    """Fall back on the font files in these folders, and read any that were open again."""
    global _plugin_folders
    _plugin_folders = tuple(plugins)
    for remembered in (_plugins, primary, fallback):
        remembered.cache_clear()


def read(path: Path) -> list[Font]:
    """A plugin's font file. It is read whole, so that it can be replaced or deleted while the program runs."""
    data = read_bytes(path, FILE_LIMIT)
    if (fonts := _faces(path, hb.Blob(data))) and not _is_cut_short(data):
        return fonts
    raise BadFile(f"{path} can't be read as a font. Use a whole .ttf or .otf file.")


def family_named(name: str) -> str | None:
    """How a font of ours or a plugin's spells this family."""
    families = (*_OURS, *(font.family for font in _plugins()))
    return next((known for known in families if known.casefold() == name.casefold()), None)


def family(name: str) -> list[Font]:
    """Ours, or else a plugin's."""
    return _ours(name) if name in _OURS else [font for font in _plugins() if font.family == name]


@lru_cache(maxsize=128)
def primary(wanted: Typeface) -> Font:
    """A file that can't be read is named, and the text font stands in for it."""
    if not wanted.file:
        return _weighted(min(family(wanted.name), key=lambda font: font.distance(wanted)), wanted.weight)
    try:
        return read(Path(wanted.name))[0]
    except BadFile as error:
        print(error, file=sys.stderr)
        return primary(THEME_FONTS["text"])


@lru_cache(maxsize=20_000)
def fallback(text: str, wanted: Typeface, language: str = "", emoji: bool = False) -> Font | None:
    """The first font that has all of the text. An emoji prefers one in colour, and other text does not."""
    spellings = {text, unicodedata.normalize("NFC", text)}
    usual = (*_USUAL.get(language, ()), *_PLAIN)

    def rank(font: Font) -> tuple[object, ...]:
        familiar = next((place for place, name in enumerate(usual) if font.family.startswith(name)), len(usual))
        return familiar, "Mono" in font.family, "Serif" in font.family, font.distance(wanted), len(font.family)

    second_best = None
    for group in _groups(wanted):
        for font in sorted((font for font in group if any(map(font.has, spellings))), key=rank):
            if font.colored == emoji:
                return _weighted(font, wanted.weight)
            second_best = second_best or _weighted(font, wanted.weight)
    return second_best


def system_folders() -> list[Path]:
    home, setting = Path.home(), os.environ.get
    if sys.platform == "win32":
        own = Path(setting("LOCALAPPDATA") or home / "AppData/Local", "Microsoft/Windows/Fonts")
        return [Path(setting("WINDIR") or "C:/Windows", "Fonts"), own]
    if sys.platform == "darwin":
        return [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"]
    shared = (setting("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    data = [*shared, setting("XDG_DATA_HOME") or home / ".local/share"]
    return [*(Path(folder, "fonts") for folder in data), home / ".fonts"]


def _groups(wanted: Typeface) -> Iterator[list[Font]]:
    """Each is opened only when those before it have failed."""
    yield from map(_ours, (SERIF, *_OURS) if wanted.name == TITLE else _OURS)
    yield _plugins()
    yield _system(tuple(system_folders()))


@cache
def _ours(name: str) -> list[Font]:
    if name == SYMBOLS:
        return _installed(folders.engine_data() / "assets/fonts")
    return _installed(import_module(f"fontpkg_{name.lower().replace(' ', '_')}").ROOT / "files")


@cache
def _plugins() -> list[Font]:
    fonts = []
    for folder in _plugin_folders:
        for path in files_in(folder):
            if path.suffix.casefold() in SUFFIXES and path.resolve().is_relative_to(folder.resolve()):
                with suppress(BadFile):  # `check` names it
                    fonts += read(path)
    return fonts


@cache
def _system(places: tuple[Path, ...]) -> list[Font]:
    # macOS hides its own fonts behind a dot, and one of them has a box for every character.
    fonts = (font for place in places for font in _installed(place))
    return [font for font in fonts if not font.family.startswith((".", "LastResort"))]


def _installed(folder: Path) -> list[Font]:
    """The files are mapped, so only what is looked at is read."""
    fonts = []
    for path in files_in(folder):
        if path.suffix.casefold() in SUFFIXES:
            with suppress(hb.HarfBuzzError):
                fonts += _faces(path, hb.Blob.from_file_path(path))
    return fonts


def _is_cut_short(data: bytes) -> bool:
    """HarfBuzz would draw the lost glyphs as blanks."""
    start = int.from_bytes(data[12:16]) if data.startswith(b"ttcf") else 0
    tables = data[start + 12 :][: 16 * int.from_bytes(data[start + 4 : start + 6])]
    return any(offset + size > len(data) for offset, size in struct.iter_unpack(">8xII", tables))


def _faces(path: Path, blob: hb.Blob) -> list[Font]:
    faces = (hb.Face(blob, index) for index in range(hb.Face(blob).count))
    return [Font(path, face) for face in faces if face.glyph_count and _DRAWABLE.intersection(face.table_tags)]


@lru_cache(maxsize=256)
def _weighted(font: Font, weight: float) -> Font:
    weighted = Font(font.path, font.face, weight)
    if weight >= 600 > weighted.weight and not font.colored:
        weighted.hb.synthetic_bold = (0.012, 0.006, True)
    return weighted
