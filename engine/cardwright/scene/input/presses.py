"""Which clicks and keys count. One that was aimed at something which has since changed does not."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from cardwright.scene.events import InputEvent, KeyPressed, PointerPressed, PointerReleased
from cardwright.scene.interfaces import Tree
from cardwright.scene.node import Node

DOUBLE_SECONDS = 0.45
_DOUBLE_DISTANCE = 12
_REACTION_SECONDS = 0.35
_STEERING = frozenset({"left", "right", "up", "down", "card_left", "card_right"})  # tapped or held to keep going


@dataclass
class _Press:
    event: PointerPressed | KeyPressed
    time: float
    layer: Node | None
    target: str  # a path, which outlasts the rebuilding of a form
    spent: bool = False
    doubled: bool = False


class Presses:
    def __init__(self, tree: Tree[Node]) -> None:
        self._tree = tree
        self._answering = False
        self._last: _Press | None = None
        self._noticed_at = -math.inf

    def spend(self) -> None:
        """The last press has done something that a double click, or a double key, must not do twice."""
        self._tree.pointer.lift()
        if self._last:
            self._last.spent = True

    def lead_on(self) -> None:
        """The last key has moved the focus to the next step of one action, which may follow at any speed."""
        self._last = None

    def surprise(self) -> None:
        """Something has come up. Unless a press asked for it, those already on their way were not meant for it."""
        self.spend()
        if not self._answering:
            self._noticed_at = self._tree.time + _REACTION_SECONDS

    def counts_from(self, event: PointerPressed | KeyPressed) -> float:
        """The time before which this press would be ignored."""
        acts = isinstance(event, PointerPressed) or "accept" in event.actions
        due = self._noticed_at if acts else -math.inf
        if (last := self._last) and _alike(last.event, event):
            changed = last.layer is not self._tree.active_layer or last.target != self._target(event)
            if last.spent or (acts and changed):
                due = max(due, last.time + DOUBLE_SECONDS)
        return due

    def admit(self, event: InputEvent, given: float) -> InputEvent | None:
        """The event to deliver, if any, for one that the player gave at that time."""
        tree, last = self._tree, self._last
        if isinstance(event, PointerReleased) and tree.pointer.held and last and isinstance(last.event, PointerPressed):
            last.event, last.time = replace(last.event, position=event.position), tree.time
        if not isinstance(event, PointerPressed | KeyPressed):
            return event
        repeat = last is not None and _alike(last.event, event) and given < last.time + DOUBLE_SECONDS
        if given < self.counts_from(event):
            # A third press is ignored too, but a steady beat of them gets through.
            if last and repeat and not last.doubled:
                last.time, last.doubled = max(last.time, given), True
            return None
        self._last = _Press(event, tree.time, tree.active_layer, self._target(event))
        return replace(event, repeat=repeat) if isinstance(event, PointerPressed) else event

    @contextmanager
    def answer(self) -> Iterator[None]:
        """Around the handling of an event."""
        self._answering = True
        try:
            yield
        finally:
            self._answering = False

    def _target(self, event: PointerPressed | KeyPressed) -> str:
        tree = self._tree
        node = tree.pointer.node_at(event.position) if isinstance(event, PointerPressed) else tree.focus.node
        return node.path if node else ""


def _alike(first: PointerPressed | KeyPressed, second: PointerPressed | KeyPressed) -> bool:
    if isinstance(first, PointerPressed) and isinstance(second, PointerPressed):
        return first.button == second.button and math.dist(first.position, second.position) < _DOUBLE_DISTANCE
    if isinstance(first, KeyPressed) and isinstance(second, KeyPressed) and not second.actions & _STEERING:
        return first.key == second.key or "accept" in first.actions & second.actions
    return False
