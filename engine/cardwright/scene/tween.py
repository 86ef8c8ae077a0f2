"""Tweens: properties eased towards new values, in sequence and in parallel."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from cardwright.errors import suggest
from cardwright.scene.signals import Signal

if TYPE_CHECKING:
    from cardwright.scene.node import Node


def _bounce(t: float) -> float:
    return abs(math.cos((1 - t) * 2.5 * math.pi)) * t**2


_CURVES: dict[str, Callable[[float], float]] = {
    "sine": lambda t: 1 - math.cos(t * math.pi / 2),
    "quad": lambda t: t**2,
    "cubic": lambda t: t**3,
    "back": lambda t: t * t * (2.70158 * t - 1.70158),
    "elastic": lambda t: t**4 * math.cos((1 - t) * 6 * math.pi),
    "bounce": _bounce,
}


def _directions(name: str, curve: Callable[[float], float]) -> dict[str, Callable[[float], float]]:
    return {
        f"in_{name}": curve,
        f"out_{name}": lambda t: 1 - curve(1 - t),
        f"in_out_{name}": lambda t: curve(2 * t) / 2 if t < 0.5 else 1 - curve(2 - 2 * t) / 2,
    }


EASINGS: dict[str, Callable[[float], float]] = {"linear": lambda t: t}
for _name, _curve in _CURVES.items():
    EASINGS |= _directions(_name, _curve)


@dataclass(eq=False)
class _Track:
    begins: float
    seconds: float
    call: Callable[[], object] | None = None
    node: "Node | None" = None
    name: str = ""
    target: Any = None
    ease: Callable[[float], float] = EASINGS["linear"]
    origin: Any = None
    started: bool = False


class Tween:
    """Made by `node.tween()`. Starts with the next frame, and ends with its node.

    When two tweens animate the same property, the one that reached it last takes over.
    """

    finished = Signal()

    def __init__(self, node: "Node", paced: bool) -> None:
        self.node = node
        self.paced = paced
        self.running = True
        self._tracks: list[_Track] = []
        self._time = self._stage_begins = self._length = 0.0

    def to(self, name: str, value: Any, seconds: float, ease: str = "out_cubic", *, on: "Node | None" = None) -> Self:
        """After all that came before, ease a property of the node, or of `on`, to `value`."""
        self._stage_begins = self._length
        return self.also(name, value, seconds, ease, on=on)

    def also(self, name: str, value: Any, seconds: float, ease: str = "out_cubic", *, on: "Node | None" = None) -> Self:
        """As `to`, but starting together with the last `to`."""
        node = on or self.node
        if ease not in EASINGS:
            raise ValueError(f"There is no easing '{ease}'. {suggest(ease, EASINGS)}")
        if name not in node.properties:
            raise ValueError(f"{node.path} has no property '{name}'. {suggest(name, node.properties)}")
        self._tracks.append(_Track(self._stage_begins, seconds, None, node, name, value, EASINGS[ease]))
        self._length = max(self._length, self._stage_begins + seconds)
        return self

    def wait(self, seconds: float) -> Self:
        self._stage_begins = self._length = self._length + seconds
        return self

    def call(self, function: Callable[[], object]) -> Self:
        self._stage_begins = self._length
        self._tracks.append(_Track(self._length, 0, function))
        return self

    def stop(self) -> None:
        """End here, leaving the properties as they are."""
        self.running = False

    def finish(self) -> None:
        """Jump to the end."""
        self.advance(math.inf)

    def advance(self, seconds: float) -> None:
        self._time += seconds
        for track in tuple(self._tracks):
            if not self.running or self.node.freed:
                break
            if track.begins <= self._time and track in self._tracks:
                self._play(track)
        if self.running and self._time >= self._length and not self._tracks:
            self.running = False
            self.finished.emit()

    def _play(self, track: _Track) -> None:
        done = self._time >= track.begins + track.seconds
        if done:
            self._tracks.remove(track)
        if track.call:
            track.call()
        elif (node := track.node) and not node.freed:
            if not track.started:
                track.started, track.origin = True, getattr(node, track.name)
                node._animated[track.name] = id(track)
            if node._animated[track.name] == id(track):
                share = 1 if done else track.ease((self._time - track.begins) / track.seconds)
                setattr(node, track.name, track.target if done else _blend(node, track.origin, track.target, share))


def _blend(node: "Node", origin: Any, target: Any, share: float) -> Any:
    origin, target = (node.color_of(end) if isinstance(end, str) else end for end in (origin, target))
    if isinstance(origin, tuple):
        return tuple(first + (last - first) * share for first, last in zip(origin, target, strict=True))
    return origin + (target - origin) * share
