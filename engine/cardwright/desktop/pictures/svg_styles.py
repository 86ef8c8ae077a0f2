"""The style of each piece of text in an SVG file, from its attributes, style sheets and ancestors."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

from cardwright.desktop.pictures.svg_values import kind, length
from cardwright.desktop.text import fonts
from cardwright.desktop.text.fonts import Typeface

XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_INHERITED = (
    *("text-anchor", "text-align", "direction", "writing-mode", "letter-spacing", "word-spacing", "line-height"),
    *("white-space", "dominant-baseline", "alignment-baseline", "shape-inside", XML_SPACE),
)
_SIZES = {"xx-small": 9, "x-small": 10, "small": 13, "medium": 16, "large": 18, "x-large": 24, "xx-large": 32}
_SHORTHAND = re.compile(r"((?:\S+ +)*?)([\d.]+[a-z%]+|[a-z-]*(?:small|medium|large))(?: */ *(\S+))? +(.+)")
# Which of our families stands in for one that we lack, by its name.
_STAND_INS = {
    fonts.MONOSPACE: r"mono(?!type)|courier|consol|menlo|monaco|\bcode\b|typewriter",
    fonts.SANS: "sans|arial|helvetica|verdana|tahoma|calibri|segoe|system-ui",
    fonts.SERIF: "serif|times|georgia|garamond|palatino|cambria|baskerville|book|minion|caslon|didot|bodoni|constantia",
}


class TextStyle(NamedTuple):
    face: Typeface
    size: float
    values: dict[str, str]
    css: str = ""  # what the element says of its font, in words that resvg reads as we do

    def value(self, name: str) -> str:
        return self.values.get(name, "")


def text_styles(root: Element) -> dict[Element, TextStyle]:
    sheets = cssselect2.Matcher()
    for sheet in (element for element in root.iter() if kind(element) == "style"):
        for rule in tinycss2.parse_stylesheet("".join(sheet.itertext())):
            with suppress(cssselect2.SelectorError):
                for selector in cssselect2.compile_selector_list(rule.prelude) if rule.type == "qualified-rule" else ():
                    sheets.add_selector(selector, list(_declarations(rule.content)))
    styles: dict[Element, TextStyle] = {}
    root.attrib.setdefault("font-family", fonts.SANS)
    for wrapped in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        element = wrapped.etree_element
        declared = [*(part for match in sheets.match(wrapped) for part in match[-1])]
        declared += _declarations(element.get("style", ""))
        values = element.attrib | {name: value for _, name, value in sorted(declared, key=lambda part: part[0])}
        above = styles[wrapped.parent.etree_element] if wrapped.parent else TextStyle(Typeface(fonts.SANS), 16, {})
        styles[element] = _computed({name: value for name, value in values.items() if value != "inherit"}, above)
    return styles


def _declarations(css: Any) -> Iterator[tuple[bool, str, str]]:
    """Whether each is important, its name and its value."""
    for part in tinycss2.parse_blocks_contents(css):
        if part.type == "declaration":
            value = tinycss2.serialize(part.value).strip()
            values = _longhands(value) if part.lower_name == "font" else {part.lower_name: value}
            yield from ((part.important, name, value) for name, value in values.items())


def _longhands(font: str) -> dict[str, str]:
    if not (found := _SHORTHAND.fullmatch(" ".join(font[:500].split()))):
        return {}
    words = found[1].split()
    return {
        "font-style": next((word for word in words if word in ("italic", "oblique")), "normal"),
        "font-weight": next((word for word in words if word.isdigit() or word.startswith("bold")), "normal"),
        "font-size": found[2],
        "line-height": found[3] or "normal",
        "font-family": found[4],
    }


def _computed(values: dict[str, str], above: TextStyle) -> TextStyle:
    family, weight, size, slant = (values.get(f"font-{name}", "") for name in ("family", "weight", "size", "style"))
    weights = {"normal": 400, "bold": 700, "bolder": 700, "lighter": 300}
    face = Typeface(
        _family(family) if family else above.face.name,
        weights.get(weight) or length(weight) or above.face.weight,
        slant != "normal" if slant else above.face.italic,
    )
    sizes = {**_SIZES, "larger": above.size * 1.2, "smaller": above.size / 1.2}
    inherited = above.values | {name: values[name] for name in _INHERITED if name in values}
    pixels = sizes.get(size) or length(size, above.size) or above.size
    plain = {
        "font-family": quoted(face.name),
        "font-size": f"{pixels}px",
        "font-weight": min(max(round(face.weight / 100), 1), 9) * 100,
        "font-style": "italic" if face.italic else "normal",
    }
    css = ";".join(f"{name}:{value} !important" for name, value in plain.items() if name in values)
    return TextStyle(face, pixels, inherited, css)


def quoted(family: str) -> str:
    return f'"{family}"' if "'" in family else f"'{family}'"


def _family(names: str) -> str:
    """Never one of the system's, so that a picture is the same on every machine."""
    listed = [name.strip(" \t\n'\"") for name in names.split(",")]
    alike = (ours for name in listed for ours, like in _STAND_INS.items() if re.search(like, name, re.IGNORECASE))
    return next(filter(None, map(fonts.family_named, listed)), None) or next(alike, fonts.SANS)
