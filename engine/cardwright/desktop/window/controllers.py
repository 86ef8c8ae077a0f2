"""Game controllers' buttons and sticks as keys, named as web/page/controllers.js names them."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import pyglet

from cardwright.scene import events

_NAMES = {"leftshoulder": "lb", "rightshoulder": "rb", "lefttrigger": "lt", "righttrigger": "rt"}
_DIRECTIONS = ("pad_left", "pad_right", "pad_up", "pad_down")
_PRESSED, _STILL_PRESSED = 0.6, 0.4  # so that a stick which trembles on the line is one press
_REPEAT_AFTER, _REPEAT_EVERY = 0.4, 0.12


class Controllers:
    def __init__(self, send: Callable[[events.InputEvent], None]) -> None:
        self._send, self.is_heeded = send, True
        self._held: dict[tuple[object, str], str] = {}  # by controller and control

    def look(self, _: float = 0) -> None:
        """For those that are plugged in, now or later. A machine with no input devices raises errors of its own."""
        with suppress(Exception):
            self._manager = pyglet.input.ControllerManager()
            self._manager.push_handlers(self)
            for controller in self._manager.get_controllers():
                self.on_connect(controller)

    def on_connect(self, controller: Any) -> None:
        with suppress(Exception):
            controller.open()
            controller.push_handlers(self)

    def on_disconnect(self, controller: Any) -> None:
        for control in [control for owner, control in self._held if owner is controller]:
            self._hold(controller, control, "")

    def on_button_press(self, controller: Any, button: str) -> None:
        self._hold(controller, button, _NAMES.get(button, button))

    def on_button_release(self, controller: Any, button: str) -> None:
        self._hold(controller, button, "")

    def on_trigger_motion(self, controller: Any, trigger: str, value: float) -> None:
        self._hold(controller, trigger, _NAMES[trigger] if self._reaches(controller, trigger, value) else "")

    def on_dpad_motion(self, controller: Any, vector: Any) -> None:
        self.on_stick_motion(controller, "dpad", vector)

    def on_stick_motion(self, controller: Any, stick: str, vector: Any) -> None:
        x, y = vector
        way = ("right" if x > 0 else "left") if abs(x) > abs(y) else "up" if y > 0 else "down"
        name = f"aim_{way}" if stick == "rightstick" else way
        self._hold(
            controller, f"{stick} tilt", name if self._reaches(controller, f"{stick} tilt", max(abs(x), abs(y))) else ""
        )

    def _reaches(self, controller: Any, control: str, value: float) -> bool:
        return value > (_STILL_PRESSED if (controller, control) in self._held else _PRESSED)

    def _hold(self, controller: Any, control: str, name: str) -> None:
        """A controller speaks to every program at once, so only the window that has the keyboard heeds it."""
        key, before = f"pad_{name}" if name and self.is_heeded else "", self._held.pop((controller, control), "")
        if key:
            self._held[controller, control] = key
        if key == before:
            return
        pyglet.clock.unschedule(self._repeat)
        if before:
            self._send(events.KeyReleased(before))
        if key:
            self._repeat(0, key, _REPEAT_AFTER)

    def _repeat(self, _: float, key: str, wait: float = _REPEAT_EVERY) -> None:
        self._send(events.KeyPressed(key))
        if key in _DIRECTIONS and self.is_heeded:
            pyglet.clock.schedule_once(self._repeat, wait, key)
