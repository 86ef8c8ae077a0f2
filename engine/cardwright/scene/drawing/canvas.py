"""What nodes draw on: a list of pictures in painting order."""

from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from cardwright.loading.files.resources import Resources
from cardwright.scene.drawing.comfort import is_light, starker
from cardwright.scene.drawing.line_breaks import shortened
from cardwright.scene.drawing.theme import FONTS, WHITE, Color, Rgba, Style, Theme
from cardwright.scene.geometry import IDENTITY, Rect, Transform, Vec, bounds

Fit = Literal["contain", "cover", "stretch"]
TextAlign = Literal["start", "center", "end"]
LINE_HEIGHT = 1.25
SMALLEST_TEXT = 16  # 12 pixels in the smallest window
_HALF_CAPITAL = 0.33
ALIGNMENT = {"start": 0.0, "center": 0.5, "end": 1.0}


class Metrics(Protocol):
    """Measures what only the renderer can. A font is one of the theme's names, or a file's path."""

    def text_width(self, text: str, font: str, size: float) -> float: ...
    def carets(self, text: str, font: str, size: float) -> list[float]: ...
    def image_size(self, path: Path) -> Vec: ...


class Image(NamedTuple):
    path: Path
    size: Vec  # the size to rasterise for


class Text(NamedTuple):
    """One line. Its rectangle runs along its baseline."""

    text: str
    font: str
    size: float
    outline: float
    emoji: bool = False  # the renderer draws these apart, since they keep their own colours


class Box(NamedTuple):
    fill: Rgba
    fill_to: Rgba
    border: Rgba
    border_width: float
    radius: float
    shadow: Rgba
    shadow_size: float
    shadow_drop: float


class Baked:
    """A whole scene, to be flattened into one picture. Equal ones share their place in the atlas."""

    def __init__(self, size: Vec, draws: "tuple[Draw, ...]") -> None:
        self.size, self.draws = size, draws
        self._hash = hash((size, draws))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Baked) or self._hash != other._hash:
            return False
        return (self.size, self.draws) == (other.size, other.draws)


Picture = Image | Text | Box | Baked


class Draw(NamedTuple):
    picture: Picture
    rect: Rect
    transform: Transform
    color: Rgba
    clip: Rect | None
    additive: bool = False


class Canvas:
    """Coordinates are those of the node being drawn, whose top left corner is (0, 0)."""

    def __init__(self, metrics: Metrics, resources: Resources) -> None:
        self.draws: list[Draw] = []
        self.expected: list[Draw] = []
        self.theme, self.high_contrast = Theme(), False
        self.transform: Transform = IDENTITY
        self.tint: Rgba = WHITE
        self.clip: Rect | None = None
        self._metrics, self._resources = metrics, resources

    def box(self, style: Style, rect: Rect, opacity: float = 1) -> None:
        """Paint a style's fill, border and shadow in a rectangle."""
        if (style.fill or style.border or style.shadow) and rect.width > 0 and rect.height > 0:
            fill, fill_to, border, shadow = map(
                self.theme.color, (style.fill, style.fill_to or style.fill, style.border, style.shadow)
            )
            width = style.border_width if style.border else 0
            if self.high_contrast and style.fill and not is_light(fill):
                fill, fill_to = starker(fill), starker(fill_to)
                border = starker(border) if is_light(border) else (0.6, 0.6, 0.6, border[3])
            box = Box(fill, fill_to, border, width, style.radius, shadow, style.shadow_size, style.shadow_drop)
            self._add(box, rect, (1, 1, 1, opacity))

    def image(
        self,
        texture: str,
        rect: Rect,
        color: Color = WHITE,
        *,
        fit: Fit = "contain",
        detail: Vec | None = None,
        additive: bool = False,
    ) -> None:
        """`detail` is a fixed size to rasterise at, for an image whose rectangle changes every frame."""
        path, clip = self._resources.path(texture), self.clip
        if fit != "stretch":
            width, height = self._metrics.image_size(path)
            factor = (min if fit == "contain" else max)(rect.width / width, rect.height / height)
            if fit == "cover":
                clip = bounds(self.transform, rect).overlap(clip)
            x, y = rect.center
            rect = Rect(x - width * factor / 2, y - height * factor / 2, width * factor, height * factor)
        if rect.width > 0 and rect.height > 0:
            picture = Image(path, detail or (rect.width, rect.height))
            self.draws.append(Draw(picture, rect, self.transform, self._tinted(color), clip, additive))

    def text(self, text: str, style: Style, rect: Rect, align: TextAlign = "start", color: Color = "") -> None:
        """One line, centred in the rectangle's height. If it is too long it shrinks, and then ends in an ellipsis."""
        size, room = style.font_size, max(rect.width, 0)
        if (width := self.text_width(text, style)) > room + 0.5:
            size = max(min(SMALLEST_TEXT, size), int(size * room / width))
            while (width := self.text_width(text, style) * size / style.font_size) > room + 0.5 and len(text) > 1:
                text = shortened(text, min(len(text) - 2, int(len(text) * room / width) + 1)).rstrip() + "…"
        if text.strip() and size:
            x = rect.x + (rect.width - width) * ALIGNMENT[align]
            line = Rect(x, rect.center[1] + size * _HALF_CAPITAL, width, 0)
            ink, outline = self.theme.color(color or style.color), style.outline
            if self.high_contrast:
                ink, outline = starker(ink), max(outline, 1.5 * is_light(ink))
            self._add(Text(text, font_of(style, self._resources), size, outline), line, ink)

    def baked(self, picture: Baked, rect: Rect, color: Color = WHITE) -> None:
        self._add(picture, rect, color)

    def expect(self, picture: Baked, rect: Rect) -> None:
        """Have a picture rasterised that will soon be drawn."""
        self.expected.append(Draw(picture, rect, IDENTITY, WHITE, None))

    def text_width(self, text: str, style: Style) -> float:
        """How wide a line of text is in a style."""
        return self._metrics.text_width(text, font_of(style, self._resources), style.font_size)

    def _add(self, picture: Picture, rect: Rect, color: Color) -> None:
        self.draws.append(Draw(picture, rect, self.transform, self._tinted(color), self.clip))

    def _tinted(self, color: Color) -> Rgba:
        return multiply(self.theme.color(color), self.tint)


def font_of(style: Style, resources: Resources) -> str:
    return style.font if style.font in FONTS else str(resources.path(style.font))


def multiply(first: Rgba, second: Rgba) -> Rgba:
    if second == WHITE:
        return first
    return first[0] * second[0], first[1] * second[1], first[2] * second[2], first[3] * second[3]
