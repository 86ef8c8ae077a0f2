"""The steps of a frame, which esper runs, highest priority first."""

from collections.abc import Callable

import esper

from cardwright.scene.interfaces import Tree
from cardwright.scene.node import Node


class Processor(esper.Processor):
    """A step of every frame, run in the scene's world. Frames come only while something changes, or it is `busy`."""

    busy = False
    """Set it to keep frames coming while nothing else changes."""

    def __init__(self, tree: Tree[Node]) -> None:
        self.tree = tree

    def process(self, seconds: float) -> None:
        """Called once a frame, with the time since the last."""
        raise NotImplementedError


class BuiltIn(esper.Processor):
    def __init__(self, step: Callable[[float], None]) -> None:
        self._step = step

    def process(self, seconds: float) -> None:
        self._step(seconds)
