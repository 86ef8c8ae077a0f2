"""Taking queued input events to the nodes that they are for."""

import math
from collections import deque
from dataclasses import replace

from cardwright.scene.events import (
    InputEvent,
    Interrupted,
    KeyPressed,
    KeyReleased,
    PointerEvent,
    PointerMoved,
    Touched,
)
from cardwright.scene.input.focus import Focus
from cardwright.scene.input.pointer import Pointer, offer
from cardwright.scene.input.presses import Presses
from cardwright.scene.input.touch import Touch
from cardwright.scene.interfaces import Tree
from cardwright.scene.node import Node
from cardwright.scene.upkeep.members import Upkeep

_NAVIGATION = {"left", "right", "up", "down", "next", "previous", "accept"}


class Router:
    def __init__(self, tree: Tree[Node], upkeep: Upkeep) -> None:
        self.queue: deque[tuple[InputEvent, float]] = deque()  # each with the time that it was given
        self.focus = Focus(tree, upkeep.redraw_all)
        self.pointer, self.presses = Pointer(tree, self.focus, upkeep), Presses(tree)
        self._tree, self._upkeep = tree, upkeep
        self._touch, self._touch_at = Touch(tree, self._send_touch), 0

    def deliver(self) -> None:
        while self.queue and not self._tree.jobs:
            self._tree.update_geometry()  # an earlier event may have changed what is where
            event, given = self.queue.popleft()
            if isinstance(event, Touched):
                self._touch_at = 0
                self._touch.take(event, given)
                continue
            if isinstance(event, KeyPressed):
                event = replace(event, actions=self._tree.input_map.actions(event.key))
            if admitted := self.presses.admit(event, given):
                with self.presses.answer():
                    self._dispatch(admitted)

    def _send_touch(self, event: PointerEvent) -> None:
        """Ahead of any touches that came later."""
        self.queue.insert(min(self._touch_at, len(self.queue)), (event, self._tree.time))
        self._touch_at += 1

    def hover(self) -> None:
        self.focus.check()
        self.pointer.update()
        self._tree.update_geometry()

    def _dispatch(self, event: InputEvent) -> None:
        tree, focus = self._tree, self.focus
        if isinstance(event, PointerEvent):
            if isinstance(event, PointerMoved) and math.dist(event.position, self.pointer.position) > 2:
                focus.show(False)
            target = self.pointer.route(event)
            offer(event, list(target.lineage()) if target else [tree.active_layer or tree.root])
            return
        if isinstance(event, Interrupted):
            tree.input_map.held_keys.clear()
            self._touch.cancel()
            self.pointer.interrupt()
            return
        if isinstance(event, KeyPressed | KeyReleased):
            tree.input_map.note(event)
        focus.check()
        nearest = [focus.node] if focus.node else []
        # Then the rest, topmost first, so that a shortcut works wherever the focus is.
        others = [node for node in reversed(self._upkeep.painter.painted) if tree.is_active(node)]
        if isinstance(event, KeyPressed) and event.actions & _NAVIGATION:
            focus.show(True)
        order = dict.fromkeys([*nearest, *others])
        if not offer(event, list(order)) and isinstance(event, KeyPressed):
            focus.navigate(event)
