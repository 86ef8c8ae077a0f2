"""The card node."""

import math
from typing import NamedTuple

from cardwright.protocol.faces import shown_face
from cardwright.protocol.views import CardView
from cardwright.scene import Canvas, Node, Rect, Tween, Vec, geometry, prop
from cardwright.scene.core import self_contained
from cardwright.scene.drawing.canvas import Baked, Text

FLIGHT = 0.36
_GATHERED_LIFT = 3.2
_LEGIBLE = 12  # pixels
_FLYING, _RAISED, _DRAGGED = 50, 40, 100


class Spot(NamedTuple):
    """Where a card rests: its centre, from the centre of its zone's node."""

    offset: Vec
    """The card's centre, from the centre of its zone's node."""
    rotation: float = 0
    """Degrees, clockwise."""
    buried: bool = False
    """Whether it is wholly covered, and so not worth drawing."""


@self_contained(callbacks="show_card deal_from")
class Card(Node):
    """One card, placed by its zone's node. `view` is what the seat may know of it."""

    back: str = prop("res://cardwright/assets/cards/back.svg", holds="resource")
    """The picture on its back."""
    turn: float = prop(1)
    """From 0, face down, to 1, face up."""
    lift: float = prop(0)
    """How far it is raised; 1 under the pointer."""
    glow: str = prop("")
    """A part of the style `Card` to outline it with: legal, target or picked."""
    anchor = "center"
    size: Vec = (120, 168)
    catches_pointer = True

    view: CardView | None = None
    """What the seat may know of it."""
    spot: Spot | None = None
    """Where it rests in its zone."""
    delay = 0.0  # before its next flight, so that several cards leave one by one
    dragged = False
    """Whether the player is holding it."""
    followers: "tuple[Card, ...]" = ()  # dragged with it
    _baked_face: Baked | None = None
    _flight: Tween | None = None
    _flip: Tween | None = None
    _raised, _in_front = 0.0, False

    @property
    def face(self) -> Baked | None:
        """Its face as one picture."""
        return self._baked_face

    @face.setter
    def face(self, face: Baked | None) -> None:
        if face is not self._baked_face:
            self._baked_face = face
            self.invalidate()

    @property
    def flying(self) -> bool:
        """Whether it is on its way to its spot."""
        return self._flight is not None and self._flight.running

    @property
    def resting_rect(self) -> Rect:
        """Where it lies, or will when it lands, in the viewport."""
        if not (self.spot and self.parent):
            return self.global_rect
        (x, y), (right, down), (width, height) = self.parent.global_rect.center, self.spot.offset, self.size
        return Rect(x + right - width / 2, y + down - height / 2, width, height)

    @property
    def small_print(self) -> str:
        """Its text, if its face has that too small to read where it lies."""
        if not (self.entity and self.view and self.view.face_up and self.face):
            return ""
        text, scale = str(shown_face(self.view).get("text", "")), self.tree.scale * self.size[0] / self.face.size[0]
        lines = (line for line, *_ in self.face.draws if isinstance(line, Text) and " " in line.text)
        return text if any(line.text in text and line.size * scale < _LEGIBLE for line in lines) else ""

    def show_card(self, view: CardView, face: Baked | None) -> None:
        """Called with each new view of the card. It turns over if it must."""
        was_up = self.view.face_up if self.view else None
        if view != self.view:
            self.invalidate()
        self.view, self.face = view, face or self.face  # the old face shows until it has turned over
        if was_up is None:
            self.turn = float(view.face_up)
        elif was_up != view.face_up:
            self._turn_to(float(view.face_up))

    def hand_over(self, zone: Node, size: Vec) -> None:
        """Join another zone's node, without moving on screen."""
        x, y = zone.to_local(self.global_rect.center)
        self.reparent(zone)
        self.dragged = False
        self.position, self.spot = (x - zone.extent[0] / 2, y - zone.extent[1] / 2), None
        self.resize(size)

    def resize(self, size: Vec) -> None:
        """Take another size, at a scale that makes it look as it did."""
        if size != self.size:
            factor = self.scale[0] * self.size[0] / size[0]
            self.size, self.scale, self.spot = size, (factor, factor), None

    def appear_at(self, spot: Spot, *, fade: bool) -> None:
        """Put it at a spot at once, or fade it in there."""
        if self._flight:
            self._flight.stop()
        self.spot, self.position, self.rotation, self.z = spot, spot.offset, spot.rotation, 0
        self.scale = (1, 1)
        self.invalidate()
        if fade:
            self.opacity = 0
            self.tween().to("opacity", 1, 0.25)

    def deal_from(self, offset: Vec, width: float, spot: Spot, delay: float) -> None:
        """Fly it in from a pile, face down, after a delay."""
        turned, self.turn, factor = self.turn, 0, width / self.size[0]
        self.spot, self.position, self.scale, self.delay = None, offset, (factor, factor), delay
        self._turn_to(turned)
        self.rest_at(spot)

    def rest_at(self, spot: Spot) -> None:
        if spot == self.spot:
            return
        arriving, self.spot = self.spot is None, spot
        if not self.dragged:
            self._fly(spot, high=(arriving or self.z == _FLYING) and not spot.buried)
        self.delay = 0

    def raise_up(self, raised: bool, *, in_front: bool, high: bool = False) -> None:
        lift = _GATHERED_LIFT if high else float(raised)
        if (lift, raised and in_front) != (self._raised, self._in_front):
            self._raised, self._in_front = lift, raised and in_front
            self.tween().to("lift", lift, 0.14)
            self._settle_depth()

    def contains(self, point: Vec) -> bool:
        """A card brought to the front doesn't take the pointer from those that lie on it at rest.

        Nor does one in the air, from whatever it passes over.
        """
        if self.z == _FLYING and self.flying and not self.resting_rect.contains(point):
            return False
        siblings = self.parent.children if self.parent and self._in_front and not self.dragged else [self]
        above = (card for card in siblings[siblings.index(self) + 1 :] if isinstance(card, Card) and card.view)
        return super().contains(point) and not any(Node.contains(card, point) for card in above)

    def drag_to(self, center: Vec) -> None:
        for card in self.followers:
            down = card.spot.offset[1] - self.spot.offset[1] if card.spot and self.spot else 0
            card.drag_to((center[0], center[1] + down))
        if self._flight:
            self._flight.stop()
        if self.parent:
            x, y = self.parent.to_local(center)
            self.position = (x - self.parent.extent[0] / 2, y - self.parent.extent[1] / 2)
        self.dragged, self.rotation, self.z = True, 0, _DRAGGED

    def drop(self) -> None:
        followers, self.followers, self.dragged = self.followers, (), False
        for card in (card for card in followers if card.dragged):
            card.drop()
        if self.spot and self.entity:
            self._fly(self.spot, high=True)

    def lunge_at(self, point: Vec) -> None:
        """Dart most of the way to a point in the viewport, and back."""
        if self.spot:
            (x, y), (from_x, from_y) = self.spot.offset, self.resting_rect.center
            reach = (x + (point[0] - from_x) * 0.7, y + (point[1] - from_y) * 0.7)
            self.z, self.dragged = _FLYING, False
            self._flight = self.tween().to("position", reach, 0.16, "in_quad").to("position", (x, y), 0.3)
            self._flight.finished.connect(self._settle_depth)

    def shake(self) -> None:
        """Wobble it, to say no."""
        rest = self.spot.rotation if self.spot else 0
        tween = self.tween()
        for swing in (-4, 4, -2.5, 0):
            tween.to("rotation", rest + swing, 0.06, "in_out_sine")

    def _turn_to(self, turn: float) -> None:
        if self._flip:  # it may still be waiting to start, and would then undo this one
            self._flip.stop()
        self._flip = self.tween().wait(self.delay).to("turn", turn, FLIGHT, "in_out_sine")

    def _fly(self, spot: Spot, high: bool) -> None:
        if self._flight:
            self._flight.stop()
        self.z = _FLYING if high else 0
        flight = self._flight = self.tween().wait(self.delay).to("position", spot.offset, FLIGHT)
        flight.also("rotation", spot.rotation, FLIGHT).also("scale", (1, 1), FLIGHT)
        flight.finished.connect(self._settle_depth)
        self.invalidate()

    def _settle_depth(self) -> None:
        if not self.flying and not self.dragged:
            self.z = _RAISED if self._in_front else 0
        self.invalidate()

    def draw(self, canvas: Canvas) -> None:
        if self.spot and self.spot.buried and not self.flying:
            return
        rect, outer, grown = self.rect, canvas.transform, 1 + 0.05 * min(self.lift, 1)
        # Only the picture lifts: were the node to, it would slip from under a pointer at its edge.
        width = abs(math.cos(self.turn * math.pi))
        rise = -0.045 * rect.height * self.lift
        lifted = geometry.placement((0, rise), rect.center, (grown * width, grown), 0)
        canvas.transform = geometry.compose(outer, lifted)
        canvas.box(self.look("lifted" if self.lift > 0.5 or self.dragged else ""), rect.grown(-2))
        if self.focused and self.tree.focus.showing:
            canvas.box(self.look("focus"), rect.grown(5))
        if self.glow and self.turn in (0, 1) and (self.turn or not self.flying):
            canvas.box(self.look(self.glow), rect.grown(2))
        if self.face and self.turn > 0.5:
            canvas.baked(self.face, rect)
        else:
            canvas.image(self.back, rect, fit="stretch")
            if self.face and self.view and self.view.face_up:
                canvas.expect(self.face, rect)
        canvas.transform = outer
