"""The panel beside a card that says what each of its moves would do, and asks which when there are several."""

from collections.abc import Sequence

from cardwright.protocol.views import Offer
from cardwright.scene import Button, Label, Node, Rect, ScrollBox, VBox, Vec
from cardwright.scene.core import layout, self_contained
from cardwright.scene.nodes.buttons import ICONS
from cardwright.scene.nodes.labels import beside
from cardwright.table.base import table_of
from cardwright.table.cards.card import Card
from cardwright.table.cards.zones import ZoneNode
from cardwright.table.nodes.controls import MoveButton
from cardwright.table.nodes.numbers import NumberPicker, by_control

_PREVIEWED = 8
_GAP = 12
_WIDEST_CARD = 200


@self_contained()
class Chooser(ScrollBox):
    """It is a part of its card: the pointer can cross to it, and a click on a move plays that move."""

    visible = False
    max_height = 330
    z = 200

    asking = False
    """Whether it is waiting for the player to choose one of its moves."""
    subject: Node | None = None
    """The card or the zone that it speaks for."""
    _shown: object = None
    _was_playing = _has_offers = False
    _near = _bridge = Rect(0, 0, 0, 0)

    def prepare(self) -> None:
        self._rows = self.add_child(VBox("Rows", gap=5))

    @property
    def buttons(self) -> list[MoveButton]:
        return self._rows.below(MoveButton)

    def open(self, offers: Sequence[Offer], picked: int, near: Rect, *, asking: bool) -> None:
        """List offers of which the first `picked` arguments are settled. It takes the keyboard only if `asking`."""
        table, text = table_of(self), self.subject.small_print if isinstance(self.subject, Card) else ""
        if changed := self._shown != (key := (tuple(offers), asking, table.offers, table.hinted_move, text)):
            self._shown, self.asking, self.scroll, self._has_offers = key, asking, 0, bool(offers)
            self._rows.clear()
            if text and not asking:
                self._rows.add_child(Label("Text", text=text, wrap=True, style="small_print", size=(280, 0)))
            for number, (offer, *others) in enumerate(by_control(offers)):
                if others:
                    self._rows.add_child(NumberPicker([offer, *others], picked)).button.focusable = asking
                    continue
                if offer.reason:
                    self._rows.add_child(Label(text=offer.reason, wrap=True, style="refusal", size=(250, 0)))
                    continue
                button = MoveButton(
                    move=offer.text,
                    text=table.label(offer, picked),
                    icon=f"{ICONS}hint.svg"
                    if offer.text == table.hinted_move
                    else table.move_icons.get(offer.verb, ""),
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
        if changed or near != self._near or self._was_playing != table.playing:  # cards may have come to lie under it
            self._was_playing = table.playing
            self._stand_beside(near)

    def close(self) -> None:
        """Hide it."""
        self.visible, self.asking, self._shown = False, False, None
        self._rows.clear()

    def changed(self, name: str) -> None:
        if name == "opacity":  # a script that fades it out means it to be gone
            for node in (self, *self.below(MoveButton)):
                node.catches_pointer = self.opacity > 0 and self._has_offers

    def measure(self, width: float) -> Vec:
        """No narrower than its card, so that the pointer can't miss it on the way."""
        (across, down), (left, _, right, _) = super().measure(width), self.look().padding
        return max(across, min(self._near.width, _WIDEST_CARD) - left - right), down

    def contains(self, point: Vec) -> bool:
        return super().contains(point) or self._bridge.contains(point)

    def _stand_beside(self, near: Rect) -> None:
        """Under or over `near`, unless it would be less in the way on another side."""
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
        taken = [
            (rect, cost / _area(rect))
            for node in self.tree.root.below(Node)
            if node not in own
            and (cost := _cost_of_hiding(node))
            and _area(rect := getattr(node, "resting_rect", node.global_rect).overlap(node.paint_state.clip))
        ]

        def hidden(place: Rect) -> float:
            return sum(_area(place.overlap(rect)) * cost for rect, cost in taken) + (place is not usual) * 0.2

        best = min([usual, *(place for place in others if _area(place.overlap(screen)) > _area(place) - 1)], key=hidden)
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


def _cost_of_hiding(node: Node) -> float:
    """A button costs most, since a click that was meant for it would play the card."""
    cost = 8 if isinstance(node, Button) else 2 if isinstance(node, Label) else 0
    if isinstance(node, Card) and isinstance(node.parent, ZoneNode):
        cost = node in node.parent.reachable
    return cost if cost and all(above.visible and above.opacity > 0 for above in node.lineage()) else 0
