"""A QR code, drawn as runs of dark squares."""

from itertools import groupby

from cardwright.scene import Canvas, Node, Rect, Style

_PAPER, _INK = Style(fill="#ffffff", radius=6), Style(fill="#000000")
_BORDER = 4
_BLEED = 0.25  # so that no seam shows between rows


class QrCode(Node):
    def __init__(self, text: str) -> None:
        import segno  # only a page that has rooms carries it

        super().__init__("QrCode", anchor="fill")
        self._rows = [list(row) for row in segno.make_qr(text, error="l").matrix_iter(border=_BORDER)]

    def draw(self, canvas: Canvas) -> None:
        side = min(self.extent) / len(self._rows)
        canvas.box(_PAPER, Rect(0, 0, *self.extent))
        for down, row in enumerate(self._rows):
            across = 0
            for is_dark, run in groupby(row):
                length = len(list(run))
                if is_dark:
                    canvas.box(_INK, Rect(across * side, down * side, length * side, side).grown(_BLEED))
                across += length
