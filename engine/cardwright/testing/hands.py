"""A stand-in for a player, who works a scene tree through its input events alone."""

import math

from cardwright.scene import Node, SceneTree, Vec, events
from cardwright.scene.input.pointer import OUTSIDE
from cardwright.scene.input.presses import DOUBLE_SECONDS

_FRAME = 1 / 30
_SAMPLES = (0.5, 0.25, 0.75, 0.1, 0.9, 0.03, 0.97, 0.005)


class Hands:
    """Its clicks and keys are deliberate: none is taken for half of a double one. `send` is not so careful."""

    def __init__(self, tree: SceneTree) -> None:
        self.tree = tree

    def point_on(self, node: Node) -> Vec:
        """A point where the pointer would hit the node, scrolling to it if need be."""
        for above in node.lineage():
            if reveal := getattr(above, "reveal", None):
                reveal(node)
        self.tree.update_geometry()
        for down in _SAMPLES:
            for across in _SAMPLES:
                point = node.to_global((node.extent[0] * across, node.extent[1] * down))
                hit = self.tree.pointer.node_at(point)
                if hit and (node in hit.lineage() or not node.catches_pointer) and node.contains(point):
                    return point
        raise LookupError(f"{node.path} is hidden, covered or off the screen.")

    def send(self, *inputs: events.InputEvent) -> None:
        for event in inputs:
            self.tree.send(event)
            self.tree.frame(0)

    def hover(self, target: Node | Vec) -> Vec:
        """Move the pointer onto a node or a point."""
        try:
            point = self.point_on(target) if isinstance(target, Node) else target
        except LookupError:  # perhaps under the label of whatever is hovered now
            self.send(events.PointerMoved(OUTSIDE))
            point = self.point_on(target) if isinstance(target, Node) else target
        self.send(events.PointerMoved(point))
        return point

    def click(self, target: Node | Vec, button: str = "left") -> None:
        """Click a node or a point."""
        point = self._aim(target)
        self.send(events.PointerPressed(point, button), events.PointerReleased(point, button))

    def tap(self, target: Node | Vec, seconds: float = 0) -> None:
        """Touch a node or a point with a finger, for so long."""
        self.tree.frame(DOUBLE_SECONDS)
        point = self.point_on(target) if isinstance(target, Node) else target
        self.send(events.Touched(point, "down"))
        self.wait(seconds)
        self.send(events.Touched(point, "up"))

    def drag(self, source: Node | Vec, target: Node | Vec, *, release: bool = True) -> None:
        start, end = self._aim(source), target.global_rect.center if isinstance(target, Node) else target
        halfway = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        self.send(events.PointerPressed(start), events.PointerMoved(halfway), events.PointerMoved(end))
        if release:
            self.send(events.PointerReleased(end))

    def press(self, *keys: str) -> None:
        for key in keys:
            self._wait_to(events.KeyPressed(key, self.tree.input_map.actions(key)))
            self.send(events.KeyPressed(key), events.KeyReleased(key))

    def type(self, text: str) -> None:
        """Type some text."""
        for letter in text:
            self.send(events.KeyPressed(letter.lower()), events.TextTyped(letter), events.KeyReleased(letter.lower()))

    def wait(self, seconds: float) -> None:
        """Let so many seconds of frames pass."""
        for _ in range(math.ceil(seconds / _FRAME)):
            self.tree.frame(_FRAME)

    def _aim(self, target: Node | Vec) -> Vec:
        self.tree.frame(DOUBLE_SECONDS)
        self._wait_to(events.PointerPressed(OUTSIDE))
        return self.hover(target)

    def _wait_to(self, press: events.PointerPressed | events.KeyPressed) -> None:
        while (left := self.tree.presses.counts_from(press) - self.tree.time) > 0:
            self.tree.frame(left)
