"""The pointer: what it is over, what it holds, and when a tooltip is due."""

from typing import TYPE_CHECKING

from cardwright.scene.clock import Alarm
from cardwright.scene.events import PointerEvent, PointerPressed, PointerReleased
from cardwright.scene.geometry import Vec
from cardwright.scene.node import Node

if TYPE_CHECKING:
    from cardwright.scene.tree import SceneTree

OUTSIDE: Vec = (-1e6, -1e6)
_TOOLTIP_SECONDS = 0.45


class Pointer:
    def __init__(self, tree: "SceneTree") -> None:
        self.position = OUTSIDE
        self.hovered: Node | None = None
        self.held: Node | None = None
        self._tree = tree
        self._tip_for: tuple[Node, str] | None = None
        self._tip_alarm: Alarm | None = None

    def node_at(self, point: Vec) -> Node | None:
        """The topmost node of the active layer that catches the pointer there."""
        tree = self._tree
        if not tree.root.contains(point):
            return None
        for node in tree._stage.catchers:
            if node._tree and node.contains(point) and tree.is_active(node):
                return node
        return None

    def route(self, event: PointerEvent) -> Node | None:
        """Track an event, and say which node it goes to."""
        self.position = event.position
        self.update()
        target = self.held or self.hovered
        if isinstance(event, PointerPressed) and event.button == "left":
            self.held = target
            self._tree.focus.show(False)
            self._tree.focus.give(next((n for n in target.lineage() if n.focusable), None) if target else None)
        elif isinstance(event, PointerReleased) and event.button == "left":
            target, self.held = self.held, None
        return target

    def update(self) -> None:
        """Find what is hovered. Called every frame, since nodes move under a still pointer."""
        if self.held and not (self.held._tree and self._tree.is_active(self.held)):
            self._tree._interrupt()
        node = self.node_at(self.position)
        if self.held and node is not self.held:
            node = None
        if node is not self.hovered:
            old, self.hovered = self.hovered, node
            for changed in filter(None, (old, node)):
                changed.invalidate()
            if old and not old.freed:
                old.pointer_exited.emit()
            if node:
                node.pointer_entered.emit()
        self._update_tooltip()

    def _update_tooltip(self) -> None:
        tree = self._tree
        node = None if self.held else tree.focus.node if tree.focus.showing else self.hovered
        wanted = (node, node.tooltip) if node and node.tooltip else None
        if wanted == self._tip_for:
            return
        self._tip_for = wanted
        tree._tooltip.hide()
        if self._tip_alarm:
            self._tip_alarm.cancel()
        if wanted:
            self._tip_alarm = wanted[0].after(_TOOLTIP_SECONDS, lambda: tree._tooltip.explain(wanted[0]))
