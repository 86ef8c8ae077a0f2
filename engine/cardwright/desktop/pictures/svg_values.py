"""Reading SVG's names and lengths."""

import re
from xml.etree.ElementTree import Element

_UNITS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}


def kind(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def length(text: str, em: float = 0) -> float:
    """In the drawing's units; 0 for what is no length."""
    found = re.fullmatch(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d\d?)?)\s*([a-z%]*)", text.strip()[:50])
    return float(found[1]) * {**_UNITS, "em": em, "ex": em / 2, "%": em / 100}.get(found[2], 0) if found else 0
