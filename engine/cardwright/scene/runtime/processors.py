"""The steps of a frame, which esper runs, highest priority first."""

from collections.abc import Callable

import esper

from cardwright.scene.interfaces import Tree
from cardwright.scene.node import Node


class Processor(esper.Processor):
    """A step of every frame, run in the scene's world. Frames come only while something changes, or it is `busy`."""

    busy = False

    def __init__(self, tree: Tree[Node]) -> None:
        self.tree = tree

    def process(self, seconds: float) -> None:
        raise NotImplementedError


class BuiltIn(esper.Processor):
    def __init__(self, step: Callable[[float], None]) -> None:
        self._step = step

    def process(self, seconds: float) -> None:
        self._step(seconds)
