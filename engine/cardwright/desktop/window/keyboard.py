"""pyglet's keyboard events as the scene's, alike on every system."""

import sys
from collections.abc import Callable

import pyglet

from cardwright.scene import events
from cardwright.scene.drawing import line_breaks

_KEY_NAMES = {"return": "enter", "num_enter": "enter"}
if sys.platform == "linux":  # X11 gives Shift+Tab a symbol that pyglet lacks, so it comes as Tab's key code
    _KEY_NAMES["user_key(17)"] = "tab"
_MODIFIER_KEYS = ("shift", "ctrl", "alt", "command", "option", "windows", "meta")
_REPEATING = ("left", "right", "up", "down", "backspace", "delete")


class Keyboard:
    """Cocoa gives None for a key that pyglet has no symbol for, such as é. Its text still comes."""

    def __init__(self, send: Callable[[events.InputEvent], None], clipboard: Callable[[], str]) -> None:
        self._send, self._clipboard = send, clipboard
        self._held, self._repeats = "", False

    def let_go(self) -> None:
        self._held = ""

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        if symbol is not None and (name := _key_name(symbol))[1:] not in _MODIFIER_KEYS:
            key = pyglet.window.key
            masks = {"ctrl": key.MOD_CTRL | key.MOD_COMMAND, "alt": key.MOD_ALT, "shift": key.MOD_SHIFT}
            name = "+".join([*(prefix for prefix, mask in masks.items() if modifiers & mask), name])
            self._held, self._repeats = name, False
            self._send(events.TextTyped(self._clipboard()) if name == "ctrl+v" else events.KeyPressed(name))
        return True  # or pyglet would close the window on Escape

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        if symbol is not None:
            if (name := _key_name(symbol)) == self._held:
                self.let_go()
            self._send(events.KeyReleased(name))

    def on_text(self, text: str) -> None:
        if line_breaks.typable(text):
            self._send(events.TextTyped(text))

    def on_text_motion(self, motion: int) -> None:
        """Keys repeat only through this event. It comes with the first press too: before it on Cocoa, or else after."""
        if self._held in _REPEATING and self._held == _key_name(motion):
            if self._repeats:
                self._send(events.KeyPressed(self._held))
            self._repeats = True


def _key_name(symbol: int) -> str:
    name = pyglet.window.key.symbol_string(symbol).lower()
    return _KEY_NAMES.get(name, name.removeprefix("num_").lstrip("_"))
