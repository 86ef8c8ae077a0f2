"""The window: its input goes to a scene tree, and it draws only when the tree changes."""

import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyglet

from cardwright.errors import BadFile
from cardwright.loading import hangs
from cardwright.render.collector import Collector
from cardwright.render.display import open_window
from cardwright.render.rasteriser import Rasteriser
from cardwright.scene import events
from cardwright.scene.geometry import Vec
from cardwright.scene.pointer import OUTSIDE
from cardwright.scene.tree import SceneTree, scale_for

SMALLEST = (960, 540)
_FRAME_SECONDS = 1 / 60
_STEPS_SECONDS = 0.008  # of a frame, in which it starts further steps of an instant move
_PATIENCE = 0.01  # seconds that a frame waits for new pictures
_PICTURES_BY = 0.03  # seconds into a slow frame, after which they are left to the next
_PATIENCE_FOR_A_SCREEN = 0.035
_WATCH_SECONDS = 0.2  # a watch for hangs starts a thread, so frames in a row share one
_ICON_AFTER = 0.3
_PROGRESS_AFTER = 0.4
_FIRST_PROGRESS_AFTER = 0.25  # sooner, with no old frame to look at
_PROGRESS_EVERY = 0.1
_RESIZE_SETTLES = 0.15
_KEY_NAMES = {"return": "enter", "num_enter": "enter"}
if sys.platform == "linux":  # X11 gives Shift+Tab a symbol that pyglet lacks, so it comes as Tab's key code
    _KEY_NAMES["user_key(17)"] = "tab"
_MODIFIER_KEYS = ("shift", "ctrl", "alt", "command", "option", "windows", "meta")


@dataclass
class _Curtain:
    """Down while a new screen or backdrop is being made. Time stops, the old frame stays, and then progress shows."""

    due: float  # when progress is next painted
    new_screen: bool
    most: int = 1  # pictures lacking


class Window:
    def __init__(self, size: tuple[int, int] | None) -> None:
        self._window = window = open_window(
            caption="Cardwright", resizable=True, file_drops=True, width=1280, height=720
        )
        from cardwright.render.renderer import Renderer

        self._surface = self._framebuffer()
        window.set_minimum_size(*SMALLEST)
        window.set_size(*_opening_size(size, window.screen.width, window.screen.height))
        self._rasteriser = Rasteriser()
        self.renderer = Renderer(self._rasteriser)
        self._pixels = self._framebuffer()
        self._last_frame = self._idle_since = time.perf_counter()
        self._wake_at: float | None = None
        self._exposed = True
        self._fresh_key = False
        self._watch, self._watch_ends = ExitStack(), 0.0
        self._showing: object = None
        self._restarts = 0
        self._curtain: _Curtain | None = None
        self._collector = Collector()

    @property
    def size(self) -> tuple[int, int]:
        """In the units that a window is opened in, which on macOS are points and not pixels."""
        (width, height), unit = self._window.get_size(), self._window.scale if sys.platform == "darwin" else 1
        return round(width / unit), round(height / unit)

    def set_full_screen(self, full: bool) -> None:
        if full != self._window.fullscreen:
            self._window.set_fullscreen(full)
            self._window.switch_to()
            # On X11 this makes a new window, which has no size limit and never hears of the key's release.
            getattr(self._window, "pressed_keys", set()).clear()
            if not full:
                self._window.set_minimum_size(*SMALLEST)

    def greet_a_first_launch(self) -> None:
        """With every picture still to be made, progress is sure to show: it needn't wait for the scene."""
        if self.renderer.images.nothing_cached:
            self._window.set_visible(True)
            self._pixels = self._framebuffer()
            self.renderer.fit(self._pixels)
            self._curtain = _Curtain(0, new_screen=True)
            self._show()

    def run(self, tree: SceneTree, recover: Callable[[BaseException], None]) -> None:
        """Until `quit`. A fault in a frame goes to `recover`, which must leave the tree able to draw."""
        self._tree, self._recover = tree, recover
        pyglet.clock.schedule_once(self._set_icon, _ICON_AFTER)
        self._window.push_handlers(self)
        self._window.set_visible(True)
        self._apply_size(0)
        try:
            with self._watch, self._collector:
                pyglet.app.run(None)
        finally:
            self.renderer.images.trim()

    def copy(self, text: str) -> None:
        self._window.set_clipboard_text(text)

    def quit(self) -> None:
        pyglet.app.exit()

    def close(self) -> None:
        self.renderer.close()
        self._rasteriser.close()
        self._window.close()

    # Frames

    def _wake(self, delay: float = 0) -> None:
        now = time.perf_counter()
        due = max(now + delay, self._last_frame + _FRAME_SECONDS)
        if self._wake_at is None or due < self._wake_at:
            self._wake_at = due
            pyglet.clock.unschedule(self._frame)
            pyglet.clock.schedule_once(self._frame, due - now)

    def _frame(self, _: float) -> None:
        now = time.perf_counter()
        seconds, self._last_frame, self._wake_at = now - self._last_frame, now, None
        if now > self._watch_ends:
            self._watch.close()
            self._watch.enter_context(hangs.watching())
            self._watch_ends = now + _WATCH_SECONDS
        self._tree.deadline = now + _STEPS_SECONDS
        try:
            changed = self._tree.frame(0 if self._curtain else seconds)
            if changed or self.renderer.lacking:
                self._load(now)
            self._collector.after_frame(time.perf_counter() - now)
        except (Exception, SystemExit) as error:
            self._recover(error)
        else:
            if self._exposed and not (self._curtain and now < self._curtain.due):
                self._show()
        delay = 0 if self.renderer.lacking else self._tree.next_frame_in()
        if delay != 0:
            self._watch.close()
            self._watch_ends = 0
            self.renderer.rest()
        if delay is not None:
            self._wake(delay)
        self._idle_since = time.perf_counter()

    def _load(self, now: float) -> None:
        renderer, scene, first = self.renderer, self._tree.scene, self._showing is None
        if new := scene is not self._showing:
            self._showing = scene
            self._collector.new_screen()
        patience = _PATIENCE if new else min(_PATIENCE, now + _PICTURES_BY - time.perf_counter())
        if self._curtain:  # nothing shows meanwhile, so in mid-match a busy frame leaves its pictures to the next
            patience = _PATIENCE_FOR_A_SCREEN if self._curtain.new_screen else _PATIENCE + now - time.perf_counter()
        renderer.load(self._tree.figures, self._pixels, patience)
        restarted, self._restarts, self._exposed = renderer.restarts != self._restarts, renderer.restarts, True
        if not renderer.lacking:
            self._curtain = None
        elif not self._curtain and (new or restarted or renderer.lacks_scenery):
            self._curtain = _Curtain(now + (_FIRST_PROGRESS_AFTER if first else _PROGRESS_AFTER), new)

    def _show(self) -> None:
        self._exposed = False
        if self._surface != self._framebuffer():  # Mesa takes up a new size only at a flip, and would crop
            self._surface = self._framebuffer()
            self._window.flip()
        self._paint()
        self._window.flip()

    def _paint(self) -> None:
        if curtain := self._curtain:
            curtain.due, curtain.most = time.perf_counter() + _PROGRESS_EVERY, max(curtain.most, self.renderer.lacking)
            self.renderer.paint_progress(1 - self.renderer.lacking / curtain.most, self._framebuffer())
        else:
            self.renderer.paint(self._framebuffer())

    def _framebuffer(self) -> tuple[int, int]:
        width, height = self._window.get_framebuffer_size()
        return max(width, 16), max(height, 16)

    def _apply_size(self, _: float) -> None:
        self._window.switch_to()
        self._pixels, self._exposed = self._framebuffer(), True
        self._tree.resize(self._pixels)
        self._wake()

    def _set_icon(self, _: float) -> None:
        """Once the first screen is up, since pyglet's image module is slow to import."""
        if self.renderer.lacking:
            pyglet.clock.schedule_once(self._set_icon, _ICON_AFTER)
            return
        with suppress(BadFile):
            path = self._tree.resources.path("res://cardwright/assets/logo.svg")
            pixels = self.renderer.images.load(path, (64, 64)).convert("RGBA").tobytes()
            self._window.set_icon(pyglet.image.ImageData(64, 64, "RGBA", pixels, pitch=-64 * 4))

    # pyglet's events

    def on_resize(self, width: int, height: int) -> bool:
        """Rasterising at every size on the way would stutter, so the old picture is stretched until it settles."""
        pyglet.clock.unschedule(self._apply_size)
        pyglet.clock.schedule_once(self._apply_size, _RESIZE_SETTLES)
        self.on_expose()
        return True

    def on_scale(self, scale: float, dpi: int) -> None:
        self.on_resize(*self.size)

    def on_expose(self) -> None:
        self._exposed = True
        self._wake()

    def on_draw(self) -> None:
        self._paint()  # while Windows holds the loop for a drag of the frame

    def on_close(self) -> bool:
        self.quit()
        return True

    def on_deactivate(self) -> None:
        self._send(events.Interrupted())

    def on_mouse_motion(self, x: float, y: float, *_: Any) -> None:
        self._send(events.PointerMoved(self._point(x, y)))

    on_mouse_drag = on_mouse_enter = on_mouse_motion

    def on_mouse_leave(self, x: float, y: float) -> None:
        if self._tree.pointer.held is None:
            self._send(events.PointerMoved(OUTSIDE))

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._send(events.PointerPressed(self._point(x, y), pyglet.window.mouse.buttons_string(button).lower()))

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._send(events.PointerReleased(self._point(x, y), pyglet.window.mouse.buttons_string(button).lower()))

    def on_mouse_scroll(self, x: float, y: float, across: float, up: float) -> None:
        self._send(events.Scrolled(self._point(x, y), (across, up)))

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        self._fresh_key = True
        key, name = pyglet.window.key, _key_name(symbol)
        if name[1:] not in _MODIFIER_KEYS:
            masks = {"ctrl": key.MOD_CTRL | key.MOD_COMMAND, "alt": key.MOD_ALT, "shift": key.MOD_SHIFT}
            name = "+".join([*(prefix for prefix, mask in masks.items() if modifiers & mask), name])
            self._send(
                events.TextTyped(self._window.get_clipboard_text()) if name == "ctrl+v" else events.KeyPressed(name)
            )
        return True  # or pyglet would close the window on Escape

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._send(events.KeyReleased(_key_name(symbol)))

    def on_file_drop(self, x: float, y: float, paths: list[str]) -> None:
        self._send(events.FilesDropped(tuple(map(Path, paths))))

    def on_text(self, text: str) -> None:
        if text.isprintable():
            self._send(events.TextTyped(text))

    def on_text_motion(self, motion: int) -> None:
        """Arrows and backspace repeat only through this event, which also follows the first press."""
        name = _key_name(motion)
        if not self._fresh_key and name in ("left", "right", "up", "down", "backspace", "delete"):
            self._send(events.KeyPressed(name))
        self._fresh_key = False

    def _send(self, event: events.InputEvent) -> None:
        if self._curtain and isinstance(event, events.PointerPressed | events.KeyPressed):
            return  # it would land on a screen that the player has not seen
        # A slow frame's time is left out, or it would turn a double click into two clicks.
        self._tree.send(event, time.perf_counter() - self._idle_since)
        self._wake()

    def _point(self, x: float, y: float) -> Vec:
        # By shares of the window, which hold whatever the ratio of its size to its pixels.
        (width, height), scale = self._window.get_size(), scale_for(self._pixels)
        return (x + 0.5) / width * self._pixels[0] / scale, (1 - (y + 0.5) / height) * self._pixels[1] / scale


def _opening_size(remembered: tuple[int, int] | None, across: int, down: int) -> tuple[int, int]:
    """As last time, or two thirds of the screen's height; never larger than the screen."""
    height = max(720, down * 2 // 3)
    width, height = remembered or (height * 16 // 9, height)
    return max(min(width, across), SMALLEST[0]), max(min(height, down), SMALLEST[1])


def _key_name(symbol: int) -> str:
    name = pyglet.window.key.symbol_string(symbol).lower()
    return _KEY_NAMES.get(name, name.removeprefix("num_").lstrip("_"))
