"""A finger as a pointer: a tap is a click, a long press is a right click, and a swipe scrolls or drags."""

import math
from collections.abc import Callable
from typing import Literal

from cardwright.scene.events import PointerEvent, PointerMoved, PointerPressed, PointerReleased, Touched
from cardwright.scene.geometry import Vec
from cardwright.scene.input.pointer import OUTSIDE
from cardwright.scene.interfaces import Tree
from cardwright.scene.node import Node
from cardwright.scene.nodes.containers import ScrollBox
from cardwright.scene.timing.alarms import Alarm

LONG_SECONDS = 0.5
_SLIP = 12  # how far a tap may wander
_COASTING = 0.25  # seconds for which a flick's speed is kept up, in all
_STILL_SECONDS = 0.1


class Touch:
    """The press waits until it is plain what the finger means. After a tap the pointer stays, to show what is there."""

    def __init__(self, tree: Tree[Node], send: Callable[[PointerEvent], None]) -> None:
        self._tree, self._send = tree, send
        self._doing: Literal["", "waiting", "dragging", "scrolling"] = ""
        self._start = self._last = OUTSIDE
        self._alarm: Alarm | None = None
        self._box: ScrollBox | None = None
        self._on_control = False
        self._speed = self._moved_at = 0.0

    def take(self, event: Touched, given: float) -> None:
        if event.phase == "down":
            self._begin(event.position)
        elif event.phase == "move":
            self._move(event.position, given)
        else:
            self._end(event.position, given)
        self._last, self._moved_at = event.position, given

    def cancel(self) -> None:
        self._doing = ""
        if self._alarm:
            self._alarm.cancel()

    def _begin(self, point: Vec) -> None:
        self.cancel()
        under = list(node.lineage()) if (node := self._tree.pointer.node_at(point)) else []
        self._box = next((node for node in under if isinstance(node, ScrollBox) and node.overflows), None)
        self._doing, self._start, self._on_control = "waiting", point, any(node.touch_size for node in under)
        self._send(PointerMoved(point, touch=True))
        if self._box:
            self._box.coast(0)
        if not self._on_control:
            self._alarm = self._tree.root.after(LONG_SECONDS, self._press_long)

    def _press_long(self) -> None:
        self._doing = ""
        self._send(PointerPressed(self._start, "right", touch=True))
        self._send(PointerReleased(self._start, "right", touch=True))

    def _move(self, point: Vec, given: float) -> None:
        if self._doing == "waiting" and math.dist(point, self._start) > _SLIP:
            self.cancel()
            scrolls = self._box and abs(point[1] - self._start[1]) > abs(point[0] - self._start[0])
            self._doing, self._speed = "scrolling" if scrolls else "dragging", 0
            self._send(PointerMoved(OUTSIDE, touch=True) if scrolls else PointerPressed(self._start, touch=True))
        if self._doing == "dragging":
            self._send(PointerMoved(point, touch=True))
        elif self._doing == "scrolling" and self._box:
            self._box.scroll += (distance := self._last[1] - point[1])
            self._speed = (self._speed + distance / max(given - self._moved_at, 0.01)) / 2

    def _end(self, point: Vec, given: float) -> None:
        doing = self._doing
        self.cancel()
        if doing == "waiting":
            self._send(PointerPressed(self._start, touch=True))
            self._send(PointerReleased(self._start, touch=True))
        elif doing == "dragging":
            self._send(PointerReleased(point, touch=True))
        elif doing == "scrolling" and self._box and self._box.entity and given - self._moved_at < _STILL_SECONDS:
            self._box.coast(self._speed * _COASTING)
        if doing == "dragging" or self._on_control:
            self._send(PointerMoved(OUTSIDE, touch=True))
