"""Nodes that are seen or heard, and take no input."""

import math
import random
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from cardwright.scene.core import prop, self_contained
from cardwright.scene.drawing.canvas import Canvas, Fit
from cardwright.scene.drawing.theme import WHITE, Color
from cardwright.scene.geometry import Rect, Vec
from cardwright.scene.node import Node
from cardwright.scene.signals import Signal, handler
from cardwright.scene.timing.alarms import Alarm


@self_contained()
class Panel(Node):
    """Draws its style's box."""

    def draw(self, canvas: Canvas) -> None:
        canvas.box(self.look(), self.rect)


@self_contained()
class Sprite(Node):
    """Shows a picture."""

    texture: str = prop("", "layout", "resource")
    """The picture's `res://` path."""
    fallback: str = prop("", "layout", "resource")
    """A picture to show when a bound texture doesn't exist."""
    fit: Fit = prop("contain")
    """Whether the picture is contained in the node, covers it, or is stretched."""
    color: Color = prop(WHITE, holds="color")
    """A colour that the picture is multiplied by."""

    def measure(self, width: float) -> Vec:
        if not (texture := self._texture()):
            return 0, 0
        natural = self.tree.metrics.image_size(self.tree.resources.path(texture))
        factor = self.size[0] / natural[0] or self.size[1] / natural[1] or min(1, width / natural[0])
        return natural[0] * factor, natural[1] * factor

    def draw(self, canvas: Canvas) -> None:
        if texture := self._texture():
            canvas.image(texture, self.rect, self.color, fit=self.fit)

    def _texture(self) -> str:
        return self.fallback if self.fallback and not self.tree.resources.exists(self.texture) else self.texture


@self_contained()
class ProgressBar(Node):
    """Eases to its value. `forecast` marks where a change would take it."""

    value: float = prop(0)
    """How full it is, out of `maximum`."""
    maximum: float = prop(100)
    """The value at which it is full."""
    forecast: float | None = prop(None)
    """A value that it may be about to take, shown as a gain or a loss."""
    text: str = prop("")
    """Words on the bar."""
    level: float = prop(0)
    """The value as it is drawn, which follows `value`."""

    def prepare(self) -> None:
        self._fresh = True
        self.level = self.value

    def changed(self, name: str) -> None:
        if name == "value" and self._fresh:
            self.level = self.value
        elif name == "value":
            self.tween().to("level", self.value, 0.5)

    def measure(self, width: float) -> Vec:
        return min(width, 200), 22

    def draw(self, canvas: Canvas) -> None:
        self._fresh = False
        canvas.box(self.look(), self.rect)
        track = self.rect.inset(self.look().padding)

        def fill(part: str, value: float) -> None:
            share = min(max(value / self.maximum, 0), 1) if self.maximum > 0 else 0
            canvas.box(self.look(part), track._replace(width=max(track.width * share, 4) if share else 0))

        target = self.value if self.forecast is None else self.forecast
        fill("gain" if target > self.level else "loss", max(target, self.level))
        fill("bar", min(target, self.level))
        canvas.text(self.text, self.look(), self.rect, "center")


@dataclass(frozen=True)
class _Particle:
    start: Vec
    velocity: Vec
    size: float
    life: float


@self_contained()
class Particles(Node):
    """A burst of sprites from anywhere in the node's rectangle."""

    texture: str = prop("res://cardwright/assets/particles/dot.svg", holds="resource")
    """The picture of one particle."""
    amount: Annotated[int, Meta(ge=0, le=2000)] = prop(24)
    """How many a burst has."""
    lifetime: float = prop(0.8)
    """How many seconds a burst lasts."""
    speed: Vec = prop((80, 260))
    """The slowest and the fastest."""
    direction: float = prop(-90)
    """Where they fly, in degrees clockwise from the right."""
    spread: float = prop(360)
    """The angle that they fan out over, in degrees."""
    gravity: Vec = prop((0, 300))
    """What pulls them, across and down."""
    particle_size: Vec = prop((8, 20))
    """The smallest and the largest."""
    color: Color = prop(WHITE, holds="color")
    """A colour that their picture is multiplied by."""
    additive: bool = prop(True)
    """Whether they brighten what is behind them, as sparks do."""
    age: float = prop(0)
    """How far the burst has got. `burst` animates it."""

    finished = Signal()
    """The signal that a burst is over."""
    _particles: tuple[_Particle, ...] = ()

    @handler
    def burst(self) -> None:
        """Throw the particles."""
        amount = 0 if self.paint_state.comfort.reduced_motion else self.amount
        self._particles, self.age = tuple(self._particle() for _ in range(amount)), 0
        self.tween().to("age", self.lifetime, self.lifetime, "linear").call(self.finished.emit)

    def _particle(self) -> _Particle:
        angle = math.radians(self.direction + (random.random() - 0.5) * self.spread)
        speed, start = random.uniform(*self.speed), (random.random(), random.random())
        life = self.lifetime * random.uniform(0.55, 1)
        velocity = (speed * math.cos(angle), speed * math.sin(angle))
        return _Particle(start, velocity, random.uniform(*self.particle_size), life)

    def draw(self, canvas: Canvas) -> None:
        red, green, blue, alpha = self.color_of(self.color)
        age, largest = self.age, max(self.particle_size)
        for particle in self._particles:
            if age < particle.life:
                x, y = (
                    particle.start[axis] * self.extent[axis]
                    + (particle.velocity[axis] + self.gravity[axis] * age / 2) * age
                    for axis in (0, 1)
                )
                left = 1 - (age / particle.life) ** 2
                size = particle.size * (0.4 + 0.6 * left)
                rect, color = Rect(x - size / 2, y - size / 2, size, size), (red, green, blue, alpha * left)
                canvas.image(self.texture, rect, color, detail=(largest, largest), additive=self.additive)


class Sound(Node):
    """A sound that a script or a signal can play."""

    file: str = prop("", holds="resource")
    """A WAV, OGG, MP3 or FLAC file."""
    volume: float = prop(1)
    """From 0 to 1."""

    @handler
    def play(self) -> None:
        """Play it once."""
        if self.file:
            self.tree.play_sound(self.file, self.volume)


class Music(Node):
    """Loops a file for as long as it is in the tree, fading in and out. A second one can add wind or rain."""

    file: str = prop("", holds="resource")
    """A WAV, OGG, MP3 or FLAC file. If the next scene has the same one, it plays on."""
    volume: float = prop(1)
    """From 0 to 1, as a share of the player's setting for music."""

    def prepare(self) -> None:
        self.changed("file")

    def changed(self, name: str) -> None:
        self.tree.set_loop(self, self.file, self.volume)

    def exit(self) -> None:
        self.tree.set_loop(self, "", 0)


class Timer(Node):
    """Sends a signal after a wait."""

    seconds: Annotated[float, Meta(gt=0)] = prop(1)
    """How long it waits."""
    repeat: bool = prop(False)
    """Whether it starts again each time."""
    autostart: bool = prop(False)
    """Whether it starts as it enters the tree."""

    timeout = Signal()
    """The signal that the time is up."""
    _alarm: Alarm | None = None

    def prepare(self) -> None:
        if self.autostart:
            self.start()

    @property
    def running(self) -> bool:
        """Whether it is waiting."""
        return self._alarm is not None and self._alarm.pending

    @handler
    def start(self) -> None:
        """Start the wait from the beginning."""
        self.stop()
        self._alarm = self.after(self.seconds, self._ring)

    @handler
    def stop(self) -> None:
        """Stop it, with no signal."""
        if self._alarm:
            self._alarm.cancel()

    def _ring(self) -> None:
        if self.repeat and self._alarm:
            late = self.tree.time - self._alarm.due
            self._alarm = self.after(self.seconds - late % self.seconds, self._ring)
        if self.tree.is_active(self) or not self.repeat:
            self.timeout.emit()
