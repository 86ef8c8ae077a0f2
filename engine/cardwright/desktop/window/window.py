"""The window: its input goes to a scene tree, and it draws only when the tree changes."""

import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pyglet

from cardwright.desktop.pictures.rasteriser import Rasteriser
from cardwright.desktop.window.controllers import Controllers
from cardwright.desktop.window.display import open_window
from cardwright.desktop.window.garbage import GarbageCollection
from cardwright.desktop.window.keyboard import Keyboard
from cardwright.desktop.window.loop import run_loop
from cardwright.errors import BadFile
from cardwright.loading.discovery import hangs
from cardwright.loading.edition import edition
from cardwright.scene import Node, SceneTree, Vec, events
from cardwright.scene.input.pointer import OUTSIDE
from cardwright.scene.viewport import layout_for

SMALLEST = (320, 320)
_FRAME_SECONDS = 1 / 60
_JOB_SECONDS = 0.006  # of a frame, in which it starts further pieces of work
_PATIENCE = 0.035  # seconds that a frame waits for its pictures, before the window looks at its events again
_STALE_AFTER = 0.15  # seconds into a hold, by which a player would have reacted to the next frame
_WATCH_SECONDS = 0.2  # a watch for hangs starts a thread, so frames in a row share one
_ICON_AFTER = 0.3
_CONTROLLERS_AFTER = 0.8  # pyglet's input module is slow to import
_PROGRESS_AFTER = 0.4
_FIRST_PROGRESS_AFTER = 0.25  # sooner, with no old frame to look at
_PROGRESS_EVERY = 0.1
_RESIZE_SETTLES = 0.15


@dataclass
class _Hold:
    """While a frame waits for its pictures, time stops and the last whole one stays. After a while, progress shows."""

    due: float  # when progress is next painted
    new_screen: bool  # then progress has the window to itself
    most: int = 1  # pictures lacking
    noticeable: bool = False  # progress has been painted
    began: float = field(default_factory=time.perf_counter)


class Window:
    def __init__(self, size: tuple[int, int] | None) -> None:
        window = open_window(caption=edition().title, resizable=True, file_drops=True, width=1280, height=720)
        from cardwright.desktop.drawing.renderer import Renderer

        self._window = window
        self._surface = self._framebuffer()
        window.set_minimum_size(*SMALLEST)
        window.set_size(*_opening_size(size, window.screen.width, window.screen.height))
        self._rasteriser = Rasteriser()
        self.renderer = Renderer(self._rasteriser)
        self._pixels = self._framebuffer()
        self._last_frame = self._idle_since = time.perf_counter()
        self._wake_at: float | None = None
        self._exposed = True
        self._stirred = False  # something has happened that the tree must see, even during a hold
        self._keyboard = Keyboard(self._send, window.get_clipboard_text)
        self._controllers = Controllers(self._send)
        self._watch, self._watch_ends = ExitStack(), 0.0
        self._showing: Node | None = None
        self._hold: _Hold | None = None
        self._garbage = GarbageCollection()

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
            self._keyboard.let_go()
            if not full:
                self._window.set_minimum_size(*SMALLEST)

    def greet_a_first_launch(self) -> None:
        """With every picture still to be made, progress is sure to show: it needn't wait for the scene."""
        if self.renderer.images.nothing_cached:
            self._window.set_visible(True)
            self._pixels = self._framebuffer()
            self.renderer.fit(self._pixels, layout_for(self.size))
            self._hold = _Hold(0, new_screen=True)
            self._show()

    def run(
        self,
        tree: SceneTree,
        recover: Callable[[BaseException], None],
        ask_to_quit: Callable[[], None],
        once_shown: Callable[[], None],
    ) -> None:
        """Until `quit`, which closing leaves to `ask_to_quit`. `recover` must leave the tree able to draw."""
        self._tree, self._recover, self._ask_to_quit, self._once_shown = tree, recover, ask_to_quit, [once_shown]
        pyglet.clock.schedule_once(self._set_icon, _ICON_AFTER)
        pyglet.clock.schedule_once(self._controllers.look, _CONTROLLERS_AFTER)
        self._window.push_handlers(self, self._keyboard)
        self._window.set_visible(True)
        self._apply_size(0)
        try:
            with self._watch, self._garbage:
                run_loop(self._window, self.on_close)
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
        self._tree.jobs.deadline = now + _JOB_SECONDS
        try:
            if self._once_shown and self._showing and not self._hold:
                self._once_shown.pop()()
            # A held frame is left alone, or one that kept changing might never be shown.
            runs, self._stirred = self._stirred or not self._hold, False
            if (runs and self._tree.frame(0 if self._hold else seconds)) or self.renderer.lacking:
                self._load(now)
            self._garbage.after_frame(time.perf_counter() - now)
        except (Exception, SystemExit) as error:
            self._stirred = True
            self._recover(error)
        else:
            if self._exposed and not (self._hold and now < self._hold.due):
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
        renderer, scene, before = self.renderer, self._tree.scene, self._showing
        if scene is not before:
            self._showing = scene
            self._garbage.new_screen()
        renderer.load(self._tree.figures, self._pixels, _PATIENCE, self._tree.jobs.deadline)
        self._exposed = True
        # A match that is opened again, to restart or reload it, is the same screen.
        if not before or (scene and scene.source != before.source):
            due = self._hold.due if self._hold else now + (_PROGRESS_AFTER if before else _FIRST_PROGRESS_AFTER)
            self._hold = _Hold(due, new_screen=True)
        if renderer.held or (renderer.lacking and self._hold and self._hold.new_screen):
            self._hold = self._hold or _Hold(now + _PROGRESS_AFTER, new_screen=False)
        else:
            self._hold = None

    def _show(self) -> None:
        self._exposed = False
        if self._surface != self._framebuffer():  # Mesa takes up a new size only at a flip, and would crop
            self._surface = self._framebuffer()
            self._window.flip()
        self._paint()
        self._window.flip()

    def _paint(self) -> None:
        hold, now, lacking = self._hold, time.perf_counter(), self.renderer.lacking
        if hold and (hold.noticeable or now >= hold.due):
            hold.due, hold.most, hold.noticeable = now + _PROGRESS_EVERY, max(hold.most, lacking), True
            self.renderer.paint_progress(1 - lacking / hold.most, self._framebuffer(), alone=hold.new_screen)
        else:
            self.renderer.paint(self._framebuffer())

    def _framebuffer(self) -> tuple[int, int]:
        width, height = self._window.get_framebuffer_size()
        return max(width, 16), max(height, 16)

    def _apply_size(self, _: float) -> None:
        self._window.switch_to()
        self._pixels, self._exposed, self._stirred = self._framebuffer(), True, True
        self._tree.resize(self._pixels, self.size)
        self._wake()

    def _set_icon(self, _: float) -> None:
        """Once the first screen is up, since pyglet's image module is slow to import."""
        if self.renderer.lacking:
            pyglet.clock.schedule_once(self._set_icon, _ICON_AFTER)
            return
        with suppress(BadFile):
            path = self._tree.resources.path(edition().icon)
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
        try:
            self._ask_to_quit()
        except (Exception, SystemExit) as error:
            self._recover(error)
        self._stirred = True
        self._wake()
        return True

    def on_activate(self) -> None:
        self._controllers.is_heeded = True

    def on_deactivate(self) -> None:
        self._controllers.is_heeded = False
        self._keyboard.let_go()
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

    def on_file_drop(self, x: float, y: float, paths: list[str]) -> None:
        self._send(events.FilesDropped(tuple(map(Path, paths)), self._point(x, y)))

    def _send(self, event: events.InputEvent) -> None:
        now, hold = time.perf_counter(), self._hold
        unseen = not self._showing or (hold and (hold.new_screen or now > hold.began + _STALE_AFTER))
        if unseen and isinstance(event, events.PointerPressed | events.KeyPressed):
            return  # it would land on a frame that the player has not seen
        # A slow frame's time is left out, or it would turn a double click into two clicks.
        self._tree.send(event, now - self._idle_since)
        self._stirred = True
        self._wake()

    def _point(self, x: float, y: float) -> Vec:
        # By shares of the window, which hold whatever the ratio of its size to its pixels.
        (width, height), scale = self._window.get_size(), self._tree.scale
        return (x + 0.5) / width * self._pixels[0] / scale, (1 - (y + 0.5) / height) * self._pixels[1] / scale


def _opening_size(remembered: tuple[int, int] | None, across: int, down: int) -> tuple[int, int]:
    """As last time, or two thirds of the screen's height; never larger than the screen."""
    height = max(720, down * 2 // 3)
    width, height = remembered or (height * 16 // 9, height)
    return max(min(width, across), SMALLEST[0]), max(min(height, down), SMALLEST[1])
