"""The default table's own effects: a card enlarged for reading, numbers that rise, and pauses to see what happened."""

from cardwright.kit import PlayingCard
from cardwright.protocol.events import Finished
from cardwright.protocol.faces import shown_face
from cardwright.protocol.values import Kind, arguments_of, shape_of
from cardwright.protocol.views import CardView, View
from cardwright.scene import Canvas, Node, Rect
from cardwright.scene.drawing.canvas import Baked
from cardwright.table.base import signed, table_of

_SIZE = (250, 350)
_LAST_LOOK = 1.4  # seconds for the final position, before the end screen covers it
_TRICK_LOOK = 1.1
_READING = 1.5


class Spotlight(Node):
    anchor = "fill"
    style = "Card"
    z = 180

    _face: Baked | None = None
    _on_right = False
    _last: View | None = None

    def prepare(self) -> None:
        self._table = table_of(self)
        self._table.event_shown.connect(self._follow)
        self._table.looked_at.connect(self._look)

    def draw(self, canvas: Canvas) -> None:
        if self._face:
            width = _SIZE[1] * self._face.size[0] / self._face.size[1]
            x = self.extent[0] - width if self._on_right else 0
            rect = Rect(x, self.rect.center[1] - _SIZE[1] / 2 - 30, width, _SIZE[1])
            canvas.box(self.look("lifted"), rect.grown(-2))
            canvas.baked(self._face, rect)

    def _look(self, card: CardView | None, on_right: bool) -> None:
        """On a phone it would cover the table, and a long press does the same."""
        self._enlarge(card if self.tree.layout == "wide" else None, on_right)

    def _enlarge(self, card: CardView | None, on_right: bool = False) -> None:
        """A playing card needs no reading."""
        face = self._table.face_of(card) if card and not card.find(PlayingCard) else None
        if (face, on_right) != (self._face, self._on_right):
            self._face, self._on_right = face, on_right
            self.invalidate()

    def _follow(self, event: object, view: View) -> None:
        before, self._last = self._last, view
        if isinstance(event, Finished) and len(view.players) > 1:
            self._table.hold(_LAST_LOOK)
        tricks = [zone.cards for zone in view.zones.values() if zone.kind == "trick"]
        if shape_of(event).role == "move":
            if tricks and sum(map(len, tricks)) >= len(view.players):
                self._table.hold(_TRICK_LOOK)
            self._act_out(
                [card for kind, value in arguments_of(event) if kind is Kind.CARD and (card := view.card(value))]
            )
        if before and before.seat == view.seat:
            self._show_health(before, view)

    def _act_out(self, cards: list[CardView]) -> None:
        """Show a card that another seat has played; and have a card in play lunge at the one that it is aimed at."""
        view, nodes = self._table.view, [self._table.card_node(card.handle) for card in cards]
        if not cards or not (first := nodes[0]) or cards[0].find(PlayingCard) is not None:
            return
        if first.flying and view.zones[cards[0].zone].owner not in (None, view.seat):
            self._enlarge(cards[0])
            self._table.hold(_READING)
            self.tween().wait(_READING).call(lambda: self._enlarge(None))
        elif len(nodes) == 2 and nodes[1] and not first.flying and view.zones[cards[0].zone].kind == "battlefield":
            first.lunge_at(nodes[1].global_rect.center)
            self._table.hold(0.3)

    def _show_health(self, before: View, view: View) -> None:
        for card in (card for zone in view.zones.values() for card in zone.cards if "health" in card.facts):
            was = before.card(card.handle)
            old, new = (shown_face(each).get("health") if each else None for each in (was, card))
            node = self._table.card_node(card.handle)
            if node and was and was.zone == card.zone and isinstance(old, int) and isinstance(new, int) and old != new:
                self._table.float_text(signed(new - old), node, "gain" if new > old else "loss")
                self._table.hold(0.35)
