"""Getting an OpenGL context, or saying plainly why there is none. pyglet's options must be set before its GL loads."""

import os
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import TYPE_CHECKING, Any

import pyglet
from PIL import Image

from cardwright.errors import CardwrightError
from cardwright.scene.drawing.canvas import Draw
from cardwright.scene.drawing.figures import Figures
from cardwright.scene.viewport import Layout

if TYPE_CHECKING:
    from pyglet.window import BaseWindow

_NEEDED_NEXT = ("numpy", "numpy.typing")
_TERMINAL = "You can still play in this terminal, with: cardwright run GAME"


class NoDisplay(CardwrightError):
    """No window can be opened."""


def _has_display() -> bool:
    if not sys.platform.startswith("linux"):
        return True
    if not os.environ.get("DISPLAY"):
        return False
    try:
        from pyglet.libs.x11 import xlib
    except (ImportError, OSError):
        return False
    connection = xlib.XOpenDisplay(None)
    if connection:
        xlib.XCloseDisplay(connection)
    return bool(connection)


def require_display() -> None:
    if not _has_display():
        name = os.environ.get("DISPLAY")
        problem = f"The display {name} can't be reached." if name else "There is no display to open a window on."
        raise NoDisplay(f"{problem}\n{_TERMINAL}")


def open_window(*, offscreen: bool = False, **details: Any) -> "BaseWindow":
    """A window that is not shown yet."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start a thread for each core, and use none
    pyglet.options.shadow_window = False
    pyglet.options.debug_gl = False
    pyglet.options.dpi_scaling = "platform"  # type: ignore[assignment]  # points on macOS, and elsewhere pixels
    pyglet.options.headless = offscreen and not _has_display()
    try:
        from pyglet import gl, window

        config = gl.Config(major_version=3, minor_version=3, double_buffer=True)  # type: ignore[abstract]
        with ThreadPoolExecutor(1) as meanwhile:  # the driver takes long to load, and leaves Python free
            meanwhile.map(import_module, _NEEDED_NEXT)
            opened: BaseWindow = window.Window(config=config, visible=False, **details)
    except Exception as error:  # each platform's back end raises its own kinds
        raise NoDisplay(
            f"Cardwright draws with OpenGL 3.3, which isn't available here ({error or type(error).__name__}). "
            f"Update the graphics driver; on Debian or Ubuntu, install libgl1, libegl1 and libgl1-mesa-dri. {_TERMINAL}"
        ) from None
    return opened


class Camera:
    """Draws to images, with or without a display."""

    def __init__(self) -> None:
        self._window = open_window(offscreen=True, width=64, height=64)
        from cardwright.desktop.drawing.renderer import Renderer

        self.renderer = Renderer()

    def capture(self, draws: Sequence[Draw] | Figures, pixels: tuple[int, int], layout: Layout = "wide") -> Image.Image:
        return self.renderer.capture(draws, pixels, layout)

    def close(self) -> None:
        self.renderer.close()
        self._window.close()
