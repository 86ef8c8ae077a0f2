"""What the window shows while pictures are being made. It needs no file but a font."""

from cardwright.desktop.text import shaping
from cardwright.loading.edition import edition
from cardwright.scene import Rect, Vec
from cardwright.scene.drawing.canvas import Box, Draw, Text
from cardwright.scene.drawing.theme import WHITE, Rgba
from cardwright.scene.geometry import IDENTITY

_GOLD, _DEEP_GOLD, _TRACK, _CLEAR = (0.95, 0.8, 0.45, 1), (0.8, 0.6, 0.25, 1), (1, 1, 1, 0.12), (0, 0, 0, 0)
_WIDTH, _HEIGHT = 320, 8


def progress_screen(share: float, viewport: Vec) -> list[Draw]:
    x, y = viewport[0] / 2, viewport[1] / 2
    title = Text(edition().title, "title", 44, 0)
    width = shaping.em_width(title.text, title.font) * title.size
    return [
        Draw(title, Rect(x - width / 2, y - 10, width, 0), IDENTITY, _GOLD, None),
        *_bar(share, Rect(x - _WIDTH / 2, y + 20, _WIDTH, _HEIGHT)),
    ]


def progress_line(share: float, viewport: Vec) -> list[Draw]:
    return _bar(share, Rect(0, 0, viewport[0], _HEIGHT / 2))


def _bar(share: float, rect: Rect) -> list[Draw]:
    def part(top: Rgba, bottom: Rgba, length: float) -> Draw:
        box = Box(top, bottom, _CLEAR, 0, rect.height / 2, _CLEAR, 0, 0)
        return Draw(box, rect._replace(width=rect.width * length), IDENTITY, WHITE, None)

    return [part(_TRACK, _TRACK, 1), part(_GOLD, _DEEP_GOLD, 0.1 + 0.9 * share)]
