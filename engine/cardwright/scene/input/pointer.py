"""The pointer: what it is over, what it holds, and when a tooltip is due."""

from cardwright.scene.events import InputEvent, Interrupted, PointerEvent, PointerPressed, PointerReleased
from cardwright.scene.geometry import Vec
from cardwright.scene.input.focus import Focus
from cardwright.scene.interfaces import Tree
from cardwright.scene.node import Node
from cardwright.scene.nodes.labels import Tooltip
from cardwright.scene.timing.alarms import Alarm
from cardwright.scene.upkeep.members import Upkeep

OUTSIDE: Vec = (-1e6, -1e6)
_TOOLTIP_SECONDS = 0.45


def offer(event: InputEvent, nodes: list[Node]) -> bool:
    """Whether one of the nodes, tried in order, used the event up."""
    return any(node.entity and (node.input(event) or (node.entity and node.react(event))) for node in nodes)


class Pointer:
    def __init__(self, tree: Tree[Node], focus: Focus, upkeep: Upkeep) -> None:
        self.position = OUTSIDE
        self.hovered: Node | None = None
        self.held: Node | None = None
        self.is_touch = False
        self.tooltip = Tooltip("Tooltip", visible=False)
        self._tree, self._focus, self._upkeep = tree, focus, upkeep
        self._tip_for: tuple[Node, str] | None = None
        self._tip_alarm: Alarm | None = None

    def node_at(self, point: Vec) -> Node | None:
        """The topmost node of the active layer that catches the pointer there."""
        tree = self._tree
        if not tree.root.contains(point):
            return None
        for node in self._upkeep.painter.catchers:
            if node.entity and node.contains(point) and tree.is_active(node):
                return node
        return None

    def route(self, event: PointerEvent) -> Node | None:
        """Track an event, and say which node it goes to."""
        self.position, self.is_touch = event.position, event.touch
        self.update()
        target = self.held or self.hovered
        if isinstance(event, PointerPressed) and event.button == "left":
            self.held = target
            self._focus.show(False)
            self._focus.give(next((n for n in target.lineage() if n.focusable), None) if target else None)
        elif isinstance(event, PointerReleased) and event.button == "left":
            target, self.held = self.held, None
        return target

    def update(self) -> None:
        """Find what is hovered. Called every frame, since nodes move under a still pointer."""
        if self.held and not (self.held.entity and self._tree.is_active(self.held)):
            self.interrupt()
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

    def lift(self) -> None:
        """A finger has gone, so whatever comes to where it was is not pointed at."""
        if self.is_touch and not self.held:
            self.position = OUTSIDE

    def interrupt(self) -> None:
        """Let go of what is held, which will get no release."""
        held, self.held = self.held, None
        self._upkeep.redraw_all()
        offer(Interrupted(), list(held.lineage()) if held else [])

    def _update_tooltip(self) -> None:
        tree = self._tree
        node = None if self.held else tree.focus.node if tree.focus.showing else self.hovered
        wanted = (node, node.tooltip) if node and node.tooltip else None
        if wanted == self._tip_for:
            return
        self._tip_for = wanted
        self.tooltip.hide()
        if self._tip_alarm:
            self._tip_alarm.cancel()
        if wanted:
            self._tip_alarm = wanted[0].after(_TOOLTIP_SECONDS, lambda: self.tooltip.explain(wanted[0]))
