"""Keyboard focus."""

import math
from collections.abc import Callable

from cardwright.scene.events import KeyPressed
from cardwright.scene.interfaces import Tree
from cardwright.scene.node import Node

_DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Focus:
    def __init__(self, tree: Tree[Node], redraw: Callable[[], None]) -> None:
        self.node: Node | None = None
        self.showing = False
        self._tree, self._redraw = tree, redraw

    def give(self, node: Node | None, *, scroll: bool = True) -> None:
        if node is self.node:
            return
        old, self.node = self.node, node
        for changed in filter(None, (old, node)):
            changed.invalidate()
        if old and not old.freed:
            old.focus_exited.emit()
        if node:
            if scroll:
                self.scroll_to()
            node.focus_entered.emit()

    def scroll_to(self) -> None:
        """Bring the focus into view."""
        node = self.node
        for above in node.lineage() if node else ():
            if reveal := getattr(above, "reveal", None):
                reveal(node)

    def show(self, showing: bool) -> None:
        if showing != self.showing:
            self.showing = showing
            self._redraw()

    def candidates(self) -> list[Node]:
        layer = self._tree.active_layer
        return [node for node in layer.walk() if node.focusable and node.shown] if layer else []

    def start(self, *, scroll: bool = True) -> None:
        """Focus the active layer's `autofocus` node, if it has one."""
        self.give(next((node for node in self.candidates() if node.autofocus), None), scroll=scroll)

    def check(self) -> None:
        """Let go of a node that can no longer hold the focus."""
        node = self.node
        if node and not (node.focusable and node.shown and self._tree.is_active(node)):
            self.give(None)

    def navigate(self, event: KeyPressed) -> bool:
        action = next((name for name in (*_DIRECTIONS, "next", "previous") if name in event.actions), None)
        if action is None or not (nodes := self.candidates()):
            return False
        if self.node not in nodes:
            self.give(next((node for node in nodes if node.autofocus), nodes[0]))
        elif action in _DIRECTIONS:
            costs = [(_cost(self.node, node, _DIRECTIONS[action]), index) for index, node in enumerate(nodes)]
            if min(costs)[0] < math.inf:
                self.give(nodes[min(costs)[1]])
        else:
            self.give(nodes[(nodes.index(self.node) + (1 if action == "next" else -1)) % len(nodes)])
        return True


def _cost(origin: Node, target: Node, direction: tuple[int, int]) -> float:
    """Distance in a direction, with a heavy toll on leaving the origin's row or column."""
    here, there = origin.global_rect, target.global_rect
    across, down = there.center[0] - here.center[0], there.center[1] - here.center[1]
    ahead = across * direction[0] + down * direction[1]
    if direction[0]:
        aside, gap = abs(down), abs(down) - (here.height + there.height) / 2
    else:
        aside, gap = abs(across), abs(across) - (here.width + there.width) / 2
    if ahead < 4 or (gap < 0 and ahead < 16 and aside > ahead):
        return math.inf
    # A scrolled list is walked to its end before the focus leaves it.
    leaves = 2000 if origin.paint_state.clip != target.paint_state.clip else 0
    return ahead + aside * 0.1 + (0 if gap < 0 else 400 + 3 * gap) + leaves
