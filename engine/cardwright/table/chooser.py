"""The panel beside a card that says what each of its moves would do, and asks which when there are several."""

from collections.abc import Sequence

from cardwright.rules.view import Offer
from cardwright.scene import layout
from cardwright.scene.buttons import ICONS, Button
from cardwright.scene.containers import ScrollBox, VBox
from cardwright.scene.geometry import Rect, Vec
from cardwright.scene.node import Node
from cardwright.scene.text import Label, beside
from cardwright.table.card import Card
from cardwright.table.controls import MoveButton, table_of

_PREVIEWED = 8
_GAP = 12
_WIDEST_CARD = 200


class Chooser(ScrollBox):
    """It is a part of its card: the pointer can cross to it, and a click on a move plays that move."""

    visible = False
    max_height = 330
    z = 200

    asking = False
    subject: Node | None = None  # the card or zone that it speaks for
    _shown: object = None
    _near = _bridge = Rect(0, 0, 0, 0)

    def prepare(self) -> None:
        self._rows = self.add_child(VBox("Rows", gap=5))

    @property
    def buttons(self) -> list[MoveButton]:
        return self._rows.below(MoveButton)

    def open(self, offers: Sequence[Offer], picked: int, near: Rect, *, asking: bool) -> None:
        """List offers of which the first `picked` arguments are settled. It takes the keyboard only if `asking`."""
        table = table_of(self)
        if changed := self._shown != (key := (tuple(offers), asking, table.offers, table.hint)):
            self._shown, self.asking, self.scroll = key, asking, 0
            self._rows.clear()
            for number, offer in enumerate(offers):
                if offer.reason:
                    self._rows.add_child(Label(text=offer.reason, wrap=True, style="refusal", size=(250, 0)))
                    continue
                button = MoveButton(
                    move=offer.text,
                    text=table.label(offer, picked),
                    icon=f"{ICONS}hint.svg" if offer.text == table.hint else table.move_icons.get(offer.verb, ""),
                    note=table.describe(offer) if number < _PREVIEWED else "",
                    warning=number < _PREVIEWED and table.warns(offer),
                    text_align="start",
                    style="choice" if asking else "forecast",
                    focusable=asking,
                )
                button.offer = offer
                self._rows.add_child(button)
            self.visible = True
            self.changed("opacity")
        if changed or near != self._near:
            self._stand_beside(near)

    def close(self) -> None:
        self.visible, self.asking, self._shown = False, False, None
        self._rows.clear()

    def changed(self, name: str) -> None:
        if name == "opacity":  # a script that fades it out means it to be gone
            for node in (self, *self.below(MoveButton)):
                node.catches_pointer = self.opacity > 0

    def measure(self, width: float) -> Vec:
        """No narrower than its card, so that the pointer can't miss it on the way."""
        (across, down), (left, _, right, _) = super().measure(width), self.look().padding
        return max(across, min(self._near.width, _WIDEST_CARD) - left - right), down

    def contains(self, point: Vec) -> bool:
        return super().contains(point) or self._bridge.contains(point)

    def _stand_beside(self, near: Rect) -> None:
        """Under or over `near`, unless it would hide something there and nothing on another side."""
        self._near = near
        self.invalidate("layout")
        self.tree.update_geometry()
        size, screen = layout.wanted(self, self.tree.size[0]), Rect(0, 0, *self.tree.size).grown(-4)
        usual = Rect(*beside(near, size, self.tree.size, _GAP), *size)
        level = usual._replace(y=max(screen.y, min(near.center[1] - size[1] / 2, screen.bottom - size[1])))
        others = [
            usual._replace(y=near.y - _GAP - size[1]),
            level._replace(x=near.right + _GAP),
            level._replace(x=near.x - _GAP - size[0]),
        ]
        own = {*self.walk()}
        nodes = (node for node in self.tree.root.below(Node) if isinstance(node, Card | Button | Label))
        taken = [node.global_rect.overlap(node._clip) for node in nodes if node not in own and _can_be_seen(node)]
        fitting = (place for place in (usual, *others) if _area(place.overlap(screen)) > _area(place) - 1)
        best = next((place for place in fitting if not any(_area(place.overlap(rect)) for rect in taken)), usual)
        self.position, self._bridge = (best.x, best.y), _between(near, best)


def _between(near: Rect, place: Rect) -> Rect:
    """The gap from a card's whole side to the panel beside it."""
    if place.y >= near.bottom or place.bottom <= near.y:
        top = min(near.bottom, place.bottom) - 2
        return Rect(near.x, top, near.width, max(near.y, place.y) + 2 - top)
    left = min(near.right, place.right) - 2
    return Rect(left, near.y, max(0, max(near.x, place.x) + 2 - left), near.height)


def _area(rect: Rect) -> float:
    return rect.width * rect.height


def _can_be_seen(node: Node) -> bool:
    return all(above.visible and above.opacity > 0 for above in node.lineage())
