"""A line of text as placed glyphs. HarfBuzz does it, so it measures alike on every system, with or without a window."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import accumulate, groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz as hb

from cardwright.desktop.text import fonts
from cardwright.desktop.text.fonts import Font, Typeface
from cardwright.scene.drawing.line_breaks import clusters, is_latin, is_right_to_left

_LONGEST_LINE = 10_000
_TIDIED = {
    **dict.fromkeys([*range(32), *range(0x7F, 0xA0), 0x2028, 0x2029], " "),
    **dict.fromkeys(range(0xD800, 0xE000), "\N{REPLACEMENT CHARACTER}"),
}
_TURNING = {"R", "AL", "AN", "RLE", "RLO", "RLI"}
_BY_CHARACTER = ("", "Latn", "Hani", "Hira", "Kana", "Hang")  # other scripts keep to one font for a whole line
# The theme's fonts have small letters for their size, so those that stand in for them are reduced to match.
_STAND_IN, _STAND_INS = 0.9, {fonts.TEXT: 1, fonts.SERIF: 1, fonts.SYMBOLS: 0.86}


class Run(NamedTuple):
    """Part of a line, in one font and one direction."""

    font: Font
    start: int
    end: int
    backwards: bool
    scale: float  # from the font's units to ems
    glyphs: list[tuple[int, int, int]]  # each one's number and place, in the font's units
    advances: list[tuple[int, int]]  # for each glyph, the first character that it stands for and its width
    width: float  # in ems


def use_plugins(folders: Iterable[Path]) -> None:
    """The plugins whose fonts may be fallen back on. Everything is measured afresh."""
    fonts.use_plugins(folders)
    em_width.cache_clear()
    shape.cache_clear()


@lru_cache(maxsize=20_000)
def em_width(text: str, font: str) -> float:
    return sum(run.width for run in shape(text, font))


@lru_cache(maxsize=256)
def shape(text: str, font: str) -> list[Run]:
    """From left to right. `font` is one of the theme's names, or a file's path."""
    text, wanted = tidied(text), fonts.THEME_FONTS.get(font) or Typeface(font, file=True)
    pieces = in_order(text, is_right_to_left(text))
    return [run for piece in pieces for run in shape_piece(text, *piece, wanted, themed=font in fonts.THEME_FONTS)]


def carets(text: str, font: str) -> list[float]:
    """How many ems from the left a caret stands before each code point, and after the last."""
    places, x, after_last = [0.0] * (len(text) + 1), 0.0, 0.0
    for run in shape(text, font):
        widths: dict[int, float] = {}
        for first, advance in run.advances:
            widths[first] = widths.get(first, 0) + advance * run.scale
        edge, sign = (x + run.width, -1) if run.backwards else (x, 1)
        for first, end in pairwise([*sorted(widths), run.end]):  # a ligature is shared out evenly
            places[first:end] = (edge + sign * widths[first] * step / (end - first) for step in range(end - first))
            edge += sign * widths[first]
        x, after_last = x + run.width, edge if run.end == len(text) else after_last
    return [*places[:-1], after_last]


def missing(text: str) -> list[str]:
    """The characters that no font has."""
    wanted = fonts.THEME_FONTS["text"]
    own = fonts.primary(wanted)
    visible = (_visible(character) for character in dict.fromkeys(text.translate(_TIDIED)) if not own.has(character))
    return [character for character in visible if character and not fonts.fallback(character, wanted)]


def tidied(text: str) -> str:
    return text[:_LONGEST_LINE].translate(_TIDIED)


def in_order(text: str, backwards: bool, cuts: Collection[int] = ()) -> list[tuple[int, int, bool]]:
    """The stretches that have one direction, from left to right: start, end, and whether it is right to left."""
    levels = _levels(text, backwards)
    if levels is None and not cuts:
        return [(0, len(text), False)]
    levels = levels or [0] * len(text)
    edges = sorted({0, *cuts, *accumulate(len(list(same)) for _, same in groupby(levels))})
    pieces = [(start, end, levels[start]) for start, end in pairwise(edges)]
    for level in range(max(levels, default=0), 0, -1):
        groups = groupby(pieces, lambda piece, level=level: piece[2] >= level)  # type: ignore[misc]
        pieces = [piece for turned, group in groups for piece in list(group)[:: -1 if turned else 1]]
    return [(start, end, level % 2 == 1) for start, end, level in pieces]


def shape_piece(text: str, start: int, end: int, backwards: bool, wanted: Typeface, *, themed: bool) -> list[Run]:
    """One of `in_order`'s stretches, from left to right."""
    own, piece = fonts.primary(wanted), text[start:end]
    if is_latin(piece) and own.has(piece):
        language, parts = "", [(own, len(piece))]
    else:
        language = _language(text)
        chosen = groupby(_choose(piece, wanted, language), lambda choice: choice[:2])
        parts = [(font, sum(choice[2] for choice in same)) for (font, _), same in chosen]
    runs = []
    for font, length in parts:
        runs.append(_run(text, start, start + length, backwards, font, language, own if themed else None))
        start += length
    return runs[::-1] if backwards else runs


def _run(text: str, start: int, end: int, backwards: bool, font: Font, language: str, theme: Font | None) -> Run:
    features, scale = {}, 1 / font.em
    if theme:
        features = {"lnum": True, "smcp": theme.family == fonts.TITLE and font.family == fonts.SERIF}
        scale *= 1 if font is theme else _STAND_INS.get(font.family, _STAND_IN)
    before = max(0, start - 5)  # HarfBuzz looks this far around a run, to join letters
    around = text[before : end + 5]
    if theme:  # the text font's space is so narrow that "lose 1" reads as one word
        around = around.replace(" ", "\N{MEDIUM MATHEMATICAL SPACE}")
    buffer = hb.Buffer()
    buffer.add_str(around, start - before, end - start)
    buffer.direction, buffer.language = "rtl" if backwards else "ltr", language or "und"  # never the machine's own
    buffer.guess_segment_properties()
    hb.shape(font.hb, buffer, features)
    glyphs, advances, x = [], [], 0
    for info, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
        glyphs.append((info.codepoint, x + place.x_offset, place.y_offset))
        advances.append((before + info.cluster, place.x_advance))
        x += place.x_advance
    return Run(font, start, end, backwards, scale, glyphs, advances, x * scale)


def _choose(text: str, wanted: Typeface, language: str) -> Iterator[tuple[Font, str, int]]:
    """For each cluster, its font, its script and its length."""
    own, parts = fonts.primary(wanted), clusters(text)
    letters: dict[str, set[str]] = {}
    for cluster in parts:
        letters.setdefault(_script(cluster[0]), set()).update(_visible(cluster))

    def having(needed: str, emoji: bool = False) -> Font | None:
        if own.has(needed) and (own.colored or not emoji):
            return own
        return fonts.fallback(needed, wanted, language, emoji)

    whole = {name: having("".join(sorted(used))) for name, used in letters.items() if name not in _BY_CHARACTER}
    font, script = own, ""
    for cluster in parts:
        if needed := _visible(cluster):
            emoji = bool(_patterns()[1](cluster))
            found = whole.get(_script(cluster[0])) or having(needed, emoji) or having(needed[0], emoji)
            font = found or fonts.primary(Typeface(fonts.SYMBOLS))  # which has a box to show for it
        elif cluster == " ":
            font = own
        script = _script(cluster[0]) or script
        yield font, script, len(cluster)


@lru_cache(maxsize=20_000)
def _visible(cluster: str) -> str:
    """Without the spaces and joiners, which HarfBuzz supplies whatever the font."""
    return str(_patterns()[0]("", cluster))


@cache
def _patterns() -> tuple[Any, Any]:
    import regex  # slow to import, and most text is Latin

    emoji = r"(?!.*\ufe0e)(?:\p{Emoji_Presentation}|\p{Emoji}[\ufe0f\u200d\u20e3\p{Emoji_Modifier}])"
    return regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Zs}]").sub, regex.compile(emoji).match


@lru_cache(maxsize=20_000)
def _script(character: str) -> str:
    """Its four-letter name, or nothing for digits, punctuation and symbols."""
    buffer = hb.Buffer()
    buffer.add_str(character)
    buffer.guess_segment_properties()
    return buffer.script or ""


@lru_cache(maxsize=16)
def _language(text: str) -> str:
    """Which of the languages that share Chinese characters this seems to be."""
    scripts = {character: _script(character) for character in set(text)}
    for script, language in (("Hira", "ja"), ("Kana", "ja"), ("Hang", "ko")):
        if script in scripts.values():
            return language
    han = "".join(character for character, script in scripts.items() if script == "Hani")
    for repertoire, language in (("gb2312", "zh-Hans"), ("big5", "zh-Hant")) if han else ():
        with suppress(UnicodeEncodeError):
            han.encode(repertoire)
            return language
    return "ja" if han else ""


def _levels(text: str, backwards: bool) -> list[int] | None:
    """Each character's depth in the Unicode bidirectional algorithm, or None if all are 0. Odd is right to left."""
    if not backwards and (is_latin(text) or _TURNING.isdisjoint(map(unicodedata.bidirectional, text))):
        return None
    from bidi import get_display

    # The library gives its levels only in this report, one for each byte of UTF-8.
    report = str(get_display(text, base_dir="R" if backwards else "L", debug=True))
    by_byte = re.findall(r"\d+", report.rpartition("levels: [")[2])
    return [int(by_byte[end - 1]) for end in accumulate(len(character.encode()) for character in text)]
