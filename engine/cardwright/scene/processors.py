"""The esper processors that make a frame, highest priority first."""

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import esper

from cardwright.scene import geometry, layout
from cardwright.scene.canvas import multiply
from cardwright.scene.events import (
    InputEvent,
    Interrupted,
    KeyPressed,
    KeyReleased,
    PointerEvent,
    PointerMoved,
    bare_key,
)
from cardwright.scene.geometry import IDENTITY, Rect, Transform
from cardwright.scene.node import Node
from cardwright.scene.theme import WHITE, Rgba
from cardwright.scene.tween import Tween

if TYPE_CHECKING:
    from cardwright.scene.tree import SceneTree


@dataclass(frozen=True)
class Processing:
    """On a node whose `process` is called every frame."""


@dataclass(frozen=True)
class Bound:
    """On a node that has bindings."""


class Processor(esper.Processor):
    """A step of every frame, run in the scene's world. Frames come only while something changes, or it is `busy`."""

    busy = False

    def __init__(self, tree: "SceneTree") -> None:
        self.tree = tree

    def process(self, seconds: float) -> None:
        raise NotImplementedError


class InputProcessor(Processor):
    priority = 600

    def process(self, seconds: float) -> None:
        while self.tree._inputs:
            self.tree.update_geometry()  # an earlier event may have changed what is where
            self._dispatch(self.tree._inputs.popleft())

    def _dispatch(self, event: InputEvent) -> None:
        tree = self.tree
        if isinstance(event, PointerEvent):
            if isinstance(event, PointerMoved) and math.dist(event.position, tree.pointer.position) > 2:
                tree.focus.show(False)
            event, target = tree.pointer.route(event)
            offer(event, list(target.lineage()) if target else [tree.active_layer or tree.root])
            return
        if isinstance(event, Interrupted):
            tree.input_map.held_keys.clear()
            tree._interrupt()
            return
        if isinstance(event, KeyPressed):
            tree.input_map.held_keys.add(bare_key(event.key))
            event = replace(event, actions=tree.input_map.actions(event.key))
        elif isinstance(event, KeyReleased):
            tree.input_map.held_keys.discard(bare_key(event.key))
        tree.focus.check()
        nearest = [tree.focus.node] if tree.focus.node else []
        # Then the rest, topmost first, so that a shortcut works wherever the focus is.
        others = [node for node in reversed(tree._painted) if tree.is_active(node)]
        if isinstance(event, KeyPressed) and event.actions & _NAVIGATION:
            tree.focus.show(True)
        order = dict.fromkeys([*nearest, *others])
        if not offer(event, list(order)) and isinstance(event, KeyPressed):
            tree.focus.navigate(event)


def offer(event: InputEvent, nodes: list[Node]) -> bool:
    """Whether one of the nodes, tried in order, used the event up."""
    return any(node._tree and (node.input(event) or (node._tree and node.react(event))) for node in nodes)


_NAVIGATION = {"left", "right", "up", "down", "next", "previous", "accept"}


class ScriptProcessor(Processor):
    priority = 500

    def process(self, seconds: float) -> None:
        self.tree._clock.ring()
        for node in self.nodes():
            if node._tree:
                node.process(seconds)

    def nodes(self) -> list[Node]:
        """An overlay pauses the scripts beneath it."""
        nodes = (self.tree._nodes[entity] for entity, _ in self.tree._world.having(Processing))
        return [node for node in nodes if self.tree.is_active(node)]


class TweenProcessor(Processor):
    priority = 400

    def process(self, seconds: float) -> None:
        speed, world, done = self.tree.speed, self.tree._world, 0
        # At instant speed, tweens that start others run on within the frame.
        for _ in range(1000 if math.isinf(speed) else 1):
            fresh = [pair for pair in world.having(Tween) if pair[0] > done]
            for done, tween in fresh:
                if tween.running and tween.node._tree:
                    tween.advance(seconds if not tween.paced else speed if math.isinf(speed) else seconds * speed)
                if not (tween.running and tween.node._tree):
                    world.delete(done)
            if not fresh:
                return


class LayoutProcessor(Processor):
    priority = 300

    def process(self, seconds: float) -> None:
        tree = self.tree
        if "bindings" in tree._stale:
            tree._stale.discard("bindings")
            for entity, _ in tree._world.having(Bound):
                if node := tree._nodes.get(entity):
                    for binding in node._bindings:
                        binding.update(node)
        if "layout" in tree._stale:
            tree._stale.discard("layout")
            for node in tree._nodes.values():
                node._wanted.clear()
            layout.place(tree.root, Rect(0, 0, *tree.size))


class TransformProcessor(Processor):
    priority = 200

    def process(self, seconds: float) -> None:
        tree = self.tree
        if "transforms" not in tree._stale:
            return
        tree._stale.discard("transforms")
        tree._painted = []
        for layer in tree.root.children:
            found: list[tuple[int, Node]] = []
            _inherit(layer, IDENTITY, WHITE, None, 0, found)
            found.sort(key=lambda pair: pair[0])
            tree._painted += [node for _, node in found]


def _inherit(node: Node, outer: Transform, tint: Rgba, clip: Rect | None, z: int, out: list[tuple[int, Node]]) -> None:
    if not node.visible:
        return
    (x, y), (width, height), (right, down) = node._origin, node.extent, node.position
    pivot = (node.pivot[0] * width, node.pivot[1] * height)
    node.transform = geometry.compose(
        outer, geometry.placement((x + right, y + down), pivot, node.scale, node.rotation)
    )
    red, green, blue, alpha = node.color_of(node.tint)
    node._tint = multiply((red, green, blue, alpha * min(max(node.opacity, 0), 1)), tint)
    node._clip = clip
    z += node.z
    out.append((z, node))
    inner = node.global_rect.overlap(clip) if node.clip else clip
    for child in node.children:
        _inherit(child, node.transform, node._tint, inner, z, out)


class HoverProcessor(Processor):
    priority = 150

    def process(self, seconds: float) -> None:
        self.tree.focus.check()
        self.tree.pointer.update()
        self.tree.update_geometry()


class DrawProcessor(Processor):
    priority = 100

    def process(self, seconds: float) -> None:
        tree, canvas = self.tree, self.tree._canvas
        if "paint" not in tree._stale:
            return
        tree._stale.discard("paint")
        canvas.draws = []
        for node in tree._painted:
            if node._tint[3] <= 0 or (node._clip and not _shows_through(node, node._clip)):
                continue
            canvas.theme, canvas.transform, canvas.tint, canvas.clip = (
                node._theme,
                node.transform,
                node._tint,
                node._clip,
            )
            node.draw(canvas)
            if node is tree.focus.node and tree.focus.showing:
                canvas.box(node._theme.look(("Focus",), type(node).__name__), node.rect.grown(3))
        tree.draws = canvas.draws


def _shows_through(node: Node, clip: Rect) -> bool:
    seen = node.global_rect.grown(40).overlap(clip)
    return seen.width > 0 and seen.height > 0


BUILT_IN = (
    InputProcessor,
    ScriptProcessor,
    TweenProcessor,
    LayoutProcessor,
    TransformProcessor,
    HoverProcessor,
    DrawProcessor,
)
