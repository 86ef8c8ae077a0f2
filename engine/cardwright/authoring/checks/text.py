"""Finding the text of a plugin's that could not be drawn."""

import ast
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cardwright.desktop.pictures import svg, svg_text
from cardwright.desktop.text import fonts, shaping
from cardwright.errors import BadFile
from cardwright.loading.files.reading import read_bytes, read_text, read_toml
from cardwright.loading.files.resources import PICTURES
from cardwright.loading.files.sheets import is_sheet, read_sheet
from cardwright.loading.registry import Registry

_MOST_NAMED = 8
_FONT_FIX = "Put a .ttf or .otf file that has them in the plugin's folder, or write something else."


def faults_in_text(registry: Registry, file: Path) -> Iterator[str]:
    """Raises BadFile for a font that can't be read. `shaping.use_plugins` says whose fonts count."""
    suffix = file.suffix.casefold()
    if suffix in fonts.SUFFIXES or suffix in (".woff", ".woff2"):
        fonts.read(file)
    elif suffix in PICTURES:
        if svg.is_svg(data := read_bytes(file, svg.FILE_LIMIT)):
            root = svg.parse(data, file)
            for text in svg_text.undrawn(root):
                fix = "Convert it to plain text or to paths; in Inkscape, with Text > Convert to Text."
                yield f"{file}: '{text[:60]}' can't be drawn, being HTML or flowed into a shape. {fix}"
            yield from _lacking(file, {"its text": svg_text.words(root)})
    elif suffix == ".toml":
        yield from _lacking(file, dict(_values(read_toml(file), "")))
    elif is_sheet(file):
        with suppress(BadFile):  # it is no content table
            sheet = read_sheet(file)
            cells = (
                (n, column, text) for n, row in sheet.rows for column, text in enumerate(row) if not text.isascii()
            )
            yield from _lacking(file, {sheet.cell(n, column).rpartition(", ")[2]: text for n, column, text in cells})
    elif suffix == ".py" and not file.name.startswith("test_"):
        yield from _lacking(file, _literals(file))
    elif suffix in (".md", ".markdown", ".txt") and _is_a_rules_page(registry, file):
        yield from _lacking(file, {f"line {n}": line for n, line in enumerate(read_text(file).split("\n"), 1)})


def _lacking(file: Path, texts: dict[str, str]) -> Iterator[str]:
    if characters := shaping.missing("".join(texts.values())):
        first = next(place for place, text in texts.items() if characters[0] in text)
        names = [f"U+{ord(one):04X} {unicodedata.name(one, '')}".strip() for one in characters]
        shown = [f"{one} ({name})" if one.isprintable() else name for one, name in zip(characters, names, strict=True)]
        more = f" and {len(shown) - _MOST_NAMED} more" * (len(shown) > _MOST_NAMED)
        yield f"{file}, {first}: no font has the characters {', '.join(shown[:_MOST_NAMED])}{more}. {_FONT_FIX}"


def _values(value: object, key: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, dict):
        for name, part in value.items():
            yield from _values(part, f"{key}.{name}" if key else name)
    elif isinstance(value, list):
        for number, part in enumerate(value, 1):
            yield from _values(part, f"{key}[{number}]")


def _literals(file: Path) -> dict[str, str]:
    """Only characters that are typed as they are: escapes are mostly the bounds of ranges."""
    source, texts = read_text(file), dict[str, str]()
    typed = set(source)
    with suppress(SyntaxError, ValueError):  # importing it says so
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                place = f"line {node.lineno}"
                texts[place] = texts.get(place, "") + "".join(filter(typed.__contains__, node.value))
    return texts


def _is_a_rules_page(registry: Registry, file: Path) -> bool:
    replacing = [own for part in registry.contributions for _, own in part.replacements]
    pages = filter(registry.resources.exists, (*(game.rules for game in registry.games.values()), *replacing))
    return file.resolve() in map(registry.resources.path, pages)
