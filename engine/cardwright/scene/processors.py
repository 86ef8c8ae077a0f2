"""The esper processors that make a frame, highest priority first."""

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import esper

from cardwright.scene import layout
from cardwright.scene.events import (
    InputEvent,
    Interrupted,
    KeyPressed,
    KeyReleased,
    PointerEvent,
    PointerMoved,
    bare_key,
)
from cardwright.scene.geometry import Rect
from cardwright.scene.node import Node

if TYPE_CHECKING:
    from cardwright.scene.tree import SceneTree


@dataclass(frozen=True)
class Processing:
    """On a node whose `process` is called every frame."""


@dataclass(frozen=True)
class Watchful:
    """On a node whose layout may depend on anything."""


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
        tree = self.tree
        while tree._inputs and tree._input_waits_for not in tree._schedule.live:
            tree.update_geometry()  # an earlier event may have changed what is where
            event, given = tree._inputs.popleft()
            if isinstance(event, KeyPressed):
                event = replace(event, actions=tree.input_map.actions(event.key))
            if admitted := tree.presses.admit(event, given):
                with tree.presses.answer():
                    self._dispatch(admitted)

    def _dispatch(self, event: InputEvent) -> None:
        tree = self.tree
        if isinstance(event, PointerEvent):
            if isinstance(event, PointerMoved) and math.dist(event.position, tree.pointer.position) > 2:
                tree.focus.show(False)
            target = tree.pointer.route(event)
            offer(event, list(target.lineage()) if target else [tree.active_layer or tree.root])
            return
        if isinstance(event, Interrupted):
            tree.input_map.held_keys.clear()
            tree._interrupt()
            return
        if isinstance(event, KeyPressed):
            tree.input_map.held_keys.add(bare_key(event.key))
        elif isinstance(event, KeyReleased):
            tree.input_map.held_keys.discard(bare_key(event.key))
        tree.focus.check()
        nearest = [tree.focus.node] if tree.focus.node else []
        # Then the rest, topmost first, so that a shortcut works wherever the focus is.
        others = [node for node in reversed(tree._stage.painted) if tree.is_active(node)]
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
        tree = self.tree
        tree._schedule.tick(seconds, tree.speed)
        tree._stage.tick(tree._schedule.clocks)
        tree._schedule.play(instant=math.isinf(tree.speed))


class LayoutProcessor(Processor):
    priority = 300

    def process(self, seconds: float) -> None:
        tree = self.tree
        if "bindings" in tree._stale:
            tree._stale.discard("bindings")
            tree._rebinding.run()
        if "layout" in tree._stale:
            tree._stale.discard("layout")
            for entity, _ in tree._world.having(Watchful):
                layout.forget(tree._nodes[entity])
            layout.place(tree.root, Rect(0, 0, *tree.size))


class TransformProcessor(Processor):
    priority = 200

    def process(self, seconds: float) -> None:
        stale, stage = self.tree._stale, self.tree._stage
        if "order" in stale:
            stale.discard("order")
            stage.sort()
        if stage.moved:
            stage.place()


class HoverProcessor(Processor):
    priority = 150

    def process(self, seconds: float) -> None:
        self.tree.focus.check()
        self.tree.pointer.update()
        self.tree.update_geometry()


class DrawProcessor(Processor):
    priority = 100

    def process(self, seconds: float) -> None:
        stale = self.tree._stale
        if "paint" in stale or "draws" in stale:
            self.tree.update_geometry()
            everything = "paint" in stale
            stale -= {"paint", "draws"}
            self.tree._stage.draw(everything)


BUILT_IN = (
    InputProcessor,
    ScriptProcessor,
    TweenProcessor,
    LayoutProcessor,
    TransformProcessor,
    HoverProcessor,
    DrawProcessor,
)
