"""Tweens: properties eased towards new values, in sequence and in parallel.

Position, scale, rotation and opacity *glide*: they are not set each frame, but worked out when read.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

from cardwright.errors import suggest
from cardwright.scene.core import Element, store
from cardwright.scene.drawing.figures import Course
from cardwright.scene.signals import Signal
from cardwright.scene.timing.schedule import Schedule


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

_GLIDERS = ("position", "scale", "rotation", "opacity")
_BRIEF = 0.35  # seconds
_MOMENT = 1e-9  # times this close are the same time


@dataclass(eq=False, slots=True)
class Track:
    tween: "Tween"
    begins: float
    seconds: float
    call: Callable[[], object] | None = None
    node: Element | None = None
    name: str = ""
    target: Any = None
    ease: str = "linear"
    origin: Any = None
    started: bool = False

    @property
    def course(self) -> Course:
        tween = self.tween
        return Course(self.origin, self.target, self.ease, tween.paced, tween.zero + self.begins, self.seconds)

    @property
    def gliding(self) -> Element | None:
        """The node, if this track is gliding it."""
        return self.node if self.node and self.node.tween_state.glides.get(self.name) is self else None

    def value(self) -> Any:
        assert self.node
        share = (self.tween.elapsed - self.begins) / self.seconds
        return self.target if share >= 1 else _blend(self.node, self.origin, self.target, EASINGS[self.ease](share))


class Tween:
    """Made by `node.tween()`. Starts with the next frame, and ends with its node.

    When two tweens animate the same property, the one that reached it last takes over.
    """

    finished = Signal()
    """The signal that its last step is over."""

    def __init__(self, node: Element, schedule: Schedule, paced: bool) -> None:
        self.node = node
        self.paced = paced
        self.running = True
        self._schedule = schedule
        self._tracks: list[Track] = []
        self._stage_begins = self._length = 0.0
        self._cuts: dict[tuple[Element, str, float], Track] = {}  # by when each brief movement would have ended
        self.zero = self._schedule.clocks[paced]  # what its clock read when it began
        self._schedule.add(self)

    def to(self, name: str, value: Any, seconds: float, ease: str = "out_cubic", *, on: Element | None = None) -> Self:
        """After all that came before, ease a property of the node, or of `on`, to `value`."""
        self._stage_begins = self._length
        return self.also(name, value, seconds, ease, on=on)

    def also(
        self, name: str, value: Any, seconds: float, ease: str = "out_cubic", *, on: Element | None = None
    ) -> Self:
        """As `to`, but starting together with the last `to`."""
        node = on or self.node
        if ease not in EASINGS:
            raise ValueError(f"There is no easing '{ease}'. {suggest(ease, EASINGS)}")
        if name not in node.properties:
            raise ValueError(f"{node.path} has no property '{name}'. {suggest(name, node.properties)}")
        track = Track(self, self._stage_begins, seconds, None, node, name, value, ease)
        if node.paint_state.comfort.reduced_motion and name in _GLIDERS and name != "opacity":
            self._cut(node, track)
        else:
            self._tracks.append(track)
        self._length = max(self._length, self._stage_begins + seconds)
        self.wake()
        return self

    def _cut(self, node: Element, track: Track) -> None:
        """In place of a movement. A run of brief ones, such as a shake, is one cut to where it ends."""
        seconds, cut = track.seconds, self._cuts.pop((node, track.name, track.begins), track)
        if cut not in self._tracks:
            self._tracks.append(cut := track)
        cut.target, cut.seconds = track.target, 0
        if seconds < _BRIEF:
            self._cuts[node, track.name, track.begins + seconds] = cut

    def wait(self, seconds: float) -> Self:
        """Add a pause of so many seconds."""
        self._stage_begins = self._length = self._length + seconds
        return self

    def call(self, function: Callable[[], object]) -> Self:
        """Add a step that calls a function."""
        self._stage_begins = self._length
        self._tracks.append(Track(self, self._length, 0, function))
        return self

    def stop(self) -> None:
        """End here, leaving the properties as they are."""
        self.running = False
        for track in self._tracks:
            if node := track.gliding:
                value = track.value()
                del node.tween_state.glides[track.name]
                store(node, track.name, value)
                node.invalidate("motion")
        self._tracks.clear()
        self._schedule.remove(self)

    def finish(self) -> None:
        """Jump to the end."""
        self.advance(math.inf)

    def advance(self, seconds: float) -> None:
        """Move it on by so many seconds at once."""
        self.zero -= seconds
        for track in self._tracks:
            if node := track.gliding:
                node.invalidate("motion")
        self.wake()
        self.catch_up()

    # For the scene layer

    def wake(self) -> None:
        self._schedule.wake(self)

    @property
    def elapsed(self) -> float:
        return self._schedule.clocks[self.paced] - self.zero

    def catch_up(self) -> float:
        """Play what is due. Returns what its clock will read when it next has something to do."""
        now, due = self.elapsed + _MOMENT, math.inf
        for track in tuple(self._tracks):
            if not self.running or self.node.freed:
                break
            if track.begins > now:
                due = min(due, track.begins)
            elif track in self._tracks:
                due = min(due, self._play(track, now))
        if self.running and now >= self._length and not self._tracks:
            self.stop()
            self.finished.emit()
        return self.zero + min(due, self._length) - _MOMENT

    def _play(self, track: Track, now: float) -> float:
        """Returns when the track must be played again."""
        ends, node, name = track.begins + track.seconds, track.node, track.name
        if done := now >= ends:
            self._tracks.remove(track)
        if track.call:
            track.call()
        elif node and node.tween_state.glides.get(name) is track:
            if done:  # it is already shown there
                del node.tween_state.glides[name]
                store(node, name, track.target)
        elif node and not node.freed:
            if not track.started:
                track.started, track.origin = True, getattr(node, name)
                node.tween_state.owners[name] = id(track)
            if node.tween_state.owners[name] != id(track):
                return math.inf if done else ends
            value = track.target if done else track.value()  # a target of the wrong shape fails here
            # A node that overrides `changed` must hear of every step.
            if done or name not in _GLIDERS or type(node).changed is not Element.changed:
                setattr(node, name, value)
                return math.inf if done else 0
            node.tween_state.glides[name] = track
            node.invalidate("motion")
        return math.inf if done else ends


def _blend(node: Element, origin: Any, target: Any, share: float) -> Any:
    if isinstance(origin, str) or isinstance(target, str):
        origin, target = node.color_of(origin), node.color_of(target)
    if not isinstance(origin, tuple):
        return origin + (target - origin) * share
    if len(origin) == len(target) == 2:
        return origin[0] + (target[0] - origin[0]) * share, origin[1] + (target[1] - origin[1]) * share
    return tuple(first + (last - first) * share for first, last in zip(origin, target, strict=True))
