"""Themes: named colours, and a style for each node type."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from cardwright.errors import BadFile, suggest
from cardwright.loading.files.converting import convert
from cardwright.loading.files.reading import merged, read_toml
from cardwright.loading.files.resources import Resources
from cardwright.scene.geometry import Margins

Rgba = tuple[float, float, float, float]
Color = str | Rgba
"""A colour: "#rrggbb", "#rrggbbaa", or the name of one in the theme."""
FontSize = Annotated[float, Meta(ge=0, le=400)]
Thickness = Annotated[float, Meta(ge=0, le=200)]
WHITE: Rgba = (1, 1, 1, 1)
FONTS = ("text", "bold", "italic", "title")
COLOR_FIELDS = ("color", "fill", "fill_to", "border", "shadow")


@dataclass(frozen=True)
class Style:
    """How a node looks, as its theme says: font, colours, border, shadow and padding."""

    font: str = "text"  # one of FONTS, or a font file's res:// path
    font_size: FontSize = 20
    color: str = "#ffffff"
    outline: Thickness = 0
    fill: str = ""
    fill_to: str = ""  # makes the fill a gradient, from top to bottom
    border: str = ""
    border_width: Thickness = 1
    radius: Thickness = 0
    shadow: str = ""
    shadow_size: Thickness = 0
    shadow_drop: Thickness = 0
    padding: Margins = (0, 0, 0, 0)


@dataclass(frozen=True)
class _ThemeFile:
    colors: dict[str, str] = field(default_factory=dict)
    style: dict[str, dict[str, Any]] = field(default_factory=dict)


class Theme:
    def __init__(self, colors: dict[str, Rgba] | None = None, styles: dict[str, Any] | None = None) -> None:
        self.colors = colors or {}
        self.styles = styles or {}
        self._looks: dict[tuple[tuple[str, ...], str], Style] = {}
        self._extensions: dict[str, Theme] = {}

    def extended(self, resource: str, resources: Resources) -> "Theme":
        """This theme with a theme file laid over it."""
        if resource not in self._extensions:
            theme = self
            for path in (resources.path(resource), *resources.patches(resource)):
                file: _ThemeFile = convert(read_toml(path), _ThemeFile, path)
                theme = Theme(dict(theme.colors), merged(theme.styles, file.style))
                for name, value in file.colors.items():
                    theme.colors[name] = theme.color(value, f"{path}: colors.{name}")
                for name, table in file.style.items():
                    theme._check(table, path, f"style.{name}", resources)
            self._extensions[resource] = theme
        return self._extensions[resource]

    def color(self, color: Color, where: str = "A colour") -> Rgba:
        if not isinstance(color, str):
            return color
        if color not in self.colors:
            if not re.fullmatch(r"#([0-9a-fA-F]{6}|[0-9a-fA-F]{8})?", color or "#") or color == "#":
                fix = "Write it as #rrggbb or #rrggbbaa." if color.startswith("#") else suggest(color, self._names())
                raise BadFile(f"{where} can't be '{color}', which is not a colour of the theme. {fix}")
            red, green, blue, alpha = (part / 255 for part in bytes.fromhex(f"{color[1:]}ff"[:8] if color else "0" * 8))
            self.colors[color] = (red, green, blue, alpha)
        return self.colors[color]

    def look(self, names: tuple[str, ...], variant: str = "") -> Style:
        """The styles called `names` laid one over another, and then their tables for a state or a part."""
        if (names, variant) not in self._looks:
            tables = [self.styles.get(name, {}) for name in names]
            tables += [table.get(variant, {}) for table in tables]
            fields = {key: value for table in tables for key, value in table.items() if not isinstance(value, dict)}
            self._looks[names, variant] = msgspec.convert(fields, Style)  # each table has been checked
        return self._looks[names, variant]

    def _names(self) -> list[str]:
        return [name for name in self.colors if name and not name.startswith("#")]

    def _check(self, table: dict[str, Any], path: Path, key: str, resources: Resources) -> None:
        style = convert({name: value for name, value in table.items() if not isinstance(value, dict)}, Style, path, key)
        for name in COLOR_FIELDS:
            self.color(getattr(style, name), f"{path}: {key}.{name}")
        if style.font not in FONTS and not resources.exists(style.font):
            raise BadFile(f"{path}: {key}.font is neither a font nor a font file. {suggest(style.font, FONTS)}")
        for name, variant in table.items():
            if isinstance(variant, dict):
                self._check(variant, path, f"{key}.{name}", resources)
