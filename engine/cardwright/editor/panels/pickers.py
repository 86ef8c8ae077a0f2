"""Popups that choose a colour, an anchor, or a file on this computer."""

import colorsys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from cardwright.editor.documents.document import icon
from cardwright.scene import Button, Canvas, Cell, GridBox, Label, Popup, Rect, Style, TextField, TreeItem, TreeView
from cardwright.scene.core.layout import ANCHORS
from cardwright.scene.drawing.theme import Rgba, Theme

_HUES = (0, 20, 38, 52, 90, 135, 170, 195, 220, 265, 305, 335)
_SHADES = ((0.9, 0.8), (0.76, 0.85), (0.6, 0.85), (0.48, 0.7), (0.34, 0.65), (0.2, 0.55))


def as_hex(color: Rgba | tuple[float, float, float]) -> str:
    return "#" + bytes(round(255 * part) for part in color[: 3 if color[3:] in ((), (1,)) else 4]).hex()


class _Swatch(Button):
    def __init__(self, name: str, color: str) -> None:
        super().__init__(name, size=(22, 22), tooltip=name, sound="")
        self._color = color

    def draw(self, canvas: Canvas) -> None:
        canvas.box(Style(fill=self._color, border="#ffffff" if self.hovered else "#ffffff28", radius=3), self.rect)


class _AnchorButton(Button):
    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        room, (across, down) = self.rect.grown(-7), ANCHORS[self.name]
        x, width = (room.x, room.width) if across is None else (room.x + (room.width - 8) * across, 8)
        y, height = (room.y, room.height) if down is None else (room.y + (room.height - 8) * down, 8)
        canvas.box(Style(border="faint"), room.grown(2))
        canvas.box(Style(fill="gold"), Rect(x, y, width, height))


class _Picker(Popup):
    def offer(self, heading: str, columns: int, buttons: Sequence[Button], choose: Callable[[str], object]) -> None:
        self.box.add_child(Label(text=heading, style="note"))
        grid = self.box.add_child(GridBox(columns=columns, gap=(2, 2)))
        for button in buttons:
            grid.add_child(button).pressed.connect(self.close)
            button.pressed.connect(partial(choose, button.name))


def color_picker(theme: Theme, choose: Callable[[str], object], *, named: bool) -> Popup:
    picker, names = _Picker(), [name for name in theme.colors if name and not name.startswith("#")]
    colors = [as_hex(colorsys.hls_to_rgb(hue / 360, *shade)) for shade in _SHADES for hue in _HUES]
    colors += (as_hex((1 - step / 11,) * 3) for step in range(12))
    if named:
        picker.offer("The theme’s colours", 12, [_Swatch(name, as_hex(theme.colors[name])) for name in names], choose)
    picker.offer("Any other can be typed, as #rrggbb", 12, [_Swatch(color, color) for color in colors], choose)
    return picker


def anchor_picker(choose: Callable[[str], object]) -> Popup:
    picker, names = _Picker(), list(ANCHORS)
    order = [*names[:3], "top_wide", "left_tall", *names[3:6], "bottom_wide", "right_tall", *names[6:9], "fill"]
    picker.offer("Anchor", 5, [_AnchorButton(name, size=(40, 40), tooltip=name, sound="") for name in order], choose)
    return picker


class FilePicker(Popup):
    """A path can be typed, or pasted, in its field."""

    last_folder = Path.home()

    def __init__(self, suffixes: Sequence[str], choose: Callable[[Path], object]) -> None:
        super().__init__()
        self._suffixes, self._choose = suffixes, choose
        self.box.add_child(Label(text="Double-click a file, or drop one on the window", style="note"))
        self._field = self.box.add_child(TextField("Path", autofocus=True, max_length=2000))
        self._list = self.box.add_child(TreeView("Files", size=(520, 338)))
        self._field.submitted.connect(lambda text: self._go(Path(text.strip().strip('"')).expanduser()))
        self._list.activated.connect(lambda: self._go(self._list.key))

    def ready(self) -> None:
        self._go(self.last_folder)

    def _go(self, path: Path) -> None:
        entries: list[Path] = []
        with suppress(OSError, ValueError):
            if (path := self.last_folder / path).is_file():
                FilePicker.last_folder = path.parent
                self.close()
                self._choose(path)
                return
            shown = (each for each in path.iterdir() if not each.name.startswith("."))
            entries = [each for each in shown if each.is_dir() or each.suffix.casefold() in self._suffixes]
            entries.sort(key=lambda each: (not each.is_dir(), each.name.casefold()))
            FilePicker.last_folder = path
        cells = [TreeItem(each, Cell(each.name, icon=icon("folder" if each.is_dir() else "file"))) for each in entries]
        self._list.fill([TreeItem(path.parent, Cell("..", icon=icon("folder"))), *cells])
        self._field.text, self._list.scroll = str(path), 0
