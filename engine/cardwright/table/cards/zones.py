"""Nodes that show a zone's cards."""

import math
from typing import Annotated

from msgspec import Meta

from cardwright.errors import BadFile, as_title
from cardwright.kit.showing import shown_order
from cardwright.protocol.views import ZoneView
from cardwright.scene import Canvas, GridBox, Node, Rect, Vec, prop
from cardwright.scene.core import self_contained
from cardwright.scene.drawing.canvas import ALIGNMENT, TextAlign
from cardwright.table.cards.card import Card, Spot

CardWidth = Annotated[float, Meta(ge=8, le=1000)]
Count = Annotated[int, Meta(ge=0, le=1000)]
FAN_STEP = 0.26
_LAYOUTS_KEPT = 200


@self_contained(callbacks="hold", layout="spots", drawing="outlines")
class ZoneNode(Node):
    """Shows the zone named `zone`. A subclass says where its cards lie, in `spots`."""

    zone: str = prop("")
    """The name of the zone that it shows."""
    optional: bool = prop(False)
    """Whether the zone may be missing from the match."""
    card_width: CardWidth = prop(120, "layout")
    """The width of a card."""
    card_ratio: Annotated[float, Meta(ge=0.1, le=10)] = prop(1.4, "layout")
    """A card's height, divided by its width."""
    card_scene: str = prop("", holds="resource")
    """A scene whose root is a `Card`, for the cards that start here."""
    caption: str = prop("")
    """Words beneath it."""
    counted: bool = prop(False)
    """Whether the caption says how many cards it holds."""
    outlined: bool = prop(True)
    """Whether its place is marked while it is empty."""
    move: str = prop("")
    """A move that a click here plays, such as "draw"."""
    glow: str = prop("")
    """The part of its style that it is lit with. The table sets it."""
    catches_pointer = True

    cards: tuple[Card, ...] = ()
    """Its cards' nodes, in the zone's order."""
    zone_view: ZoneView | None = None

    @property
    def card_size(self) -> Vec:
        """A card's width and height."""
        return self.card_width, self.card_width * self.card_ratio

    @property
    def reachable(self) -> tuple[Card, ...]:
        """The cards that can be picked."""
        return self.cards

    @property
    def stacked(self) -> bool:
        """Whether some of its cards lie wholly under others, and can be seen only by browsing."""
        return False

    def spots(self, extent: Vec) -> list[Spot]:
        """Where each of its cards lies, when the node is this large."""
        raise NotImplementedError

    def carried_with(self, card: Card) -> tuple[Card, ...]:
        """The cards that come along when this one is dragged."""
        return ()

    def glow_rect(self) -> Rect:
        return self.rect

    def add_card(self, back: str) -> Card:
        """Make a node for a card that starts here."""
        card = self.tree.instantiate(self.card_scene) if self.card_scene else Card()
        if not isinstance(card, Card):
            raise BadFile(f'{self.where("card_scene")} names a scene that is no card. Give its root type = "Card".')
        card.size, card.back = self.card_size, back
        return self.add_child(card)

    def hold(self, cards: tuple[Card, ...]) -> None:
        """Called with its cards whenever a view is laid out."""
        if cards != self.cards:
            self.cards = cards
            self.children = list(dict.fromkeys((*cards, *self.children)))
            self.invalidate("layout")

    def measure(self, width: float) -> Vec:
        return self.card_size

    def arrange(self, area: Rect) -> None:
        for card, spot in zip(self.cards, self.spots(self.extent), strict=True):
            card.resize(self.card_size)
            card.rest_at(spot)
        super().arrange(area)

    def outlines(self) -> list[Vec]:
        """The centres of the empty places to mark."""
        return [] if self.cards else [(0, 0)]

    def draw(self, canvas: Canvas) -> None:
        (width, height), (x, y) = self.card_size, self.rect.center
        for right, down in self.outlines() if self.outlined else ():
            canvas.box(self.look(), Rect(x + right - width / 2, y + down - height / 2, width, height))
        if self.glow:
            canvas.box(self.look(self.glow), self.glow_rect().grown(5))
        words = [word for word in (self.caption, str(len(self.cards)) if self.counted else "") if word]
        canvas.text(" · ".join(words), self.look(), Rect(-12, self.extent[1] + 6, self.extent[0] + 24, 24), "center")


@self_contained()
class Pile(ZoneNode):
    """A stack, of which only the top card can be picked. A click on an open one browses it."""

    fanned: Count = prop(1, "layout")
    """How many of the top cards show, side by side."""
    mark: str = prop("", holds="resource")
    """A picture for its empty place."""
    spread_out: bool = prop(False, "layout")
    """Whether every card shows, and can be picked."""

    @property
    def reachable(self) -> tuple[Card, ...]:
        return self.cards if self.spread_out else self.cards[-1:]

    @property
    def stacked(self) -> bool:
        return not self.spread_out

    def measure(self, width: float) -> Vec:
        return self.card_width * (1 + FAN_STEP * max(self.fanned - 1, 0)), self.card_size[1]

    def outlines(self) -> list[Vec]:
        return [((self.card_width - self.extent[0]) / 2 if self.fanned > 1 or self.spread_out else 0, 0)]

    def spots(self, extent: Vec) -> list[Spot]:
        count = len(self.cards)
        if self.fanned > 1 or self.spread_out:
            showing, spare = count if self.spread_out else min(count, self.fanned), max(0, extent[0] - self.card_width)
            step = min(self.card_width * (1.1 if self.spread_out else FAN_STEP), spare / max(showing - 1, 1))
            places = [index - count + showing for index in range(count)]
            return [Spot((max(place, 0) * step - spare / 2, 0), 0, place < -1) for place in places]
        step = self.card_width / 14 / max(count, 40)
        edges = max(8, count // 5)
        return [Spot((-i * step * 0.6, -i * step), 0, i % edges != 0 and i < count - 2) for i in range(count)]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.mark:
            x, y, side = self.rect.center[0] + self.outlines()[0][0], self.rect.center[1], self.card_width * 0.46
            canvas.image(self.mark, Rect(x - side / 2, y - side / 2, side, side), self.look("mark").color)


@self_contained()
class Row(ZoneNode):
    """Cards side by side, overlapping when they must. With `slots`, a card that leaves leaves a gap."""

    spacing: float = prop(1.1, "layout")
    """From one card to the next, in card widths."""
    slots: Count = prop(0, "layout")
    """How many places it keeps, so that a card that leaves leaves a gap."""
    justify: TextAlign = prop("center", "layout")
    """Where the cards sit when there is room to spare: start, center or end."""
    fanned: Count = prop(0, "layout")
    """If set, only the last so many show, and a click browses them all."""
    wrap: Count = prop(0, "layout")
    """If set, it starts another row after so many cards."""
    arrangeable: bool = prop(False)
    """Whether it sorts itself, and lets the player drag its cards into another order."""

    _places: dict[Card, int] | None = None
    _last = 0
    _by_hand = False  # the player has put the cards in this order

    @property
    def stacked(self) -> bool:
        return 0 < self.fanned < len(self.cards)

    def prepare(self) -> None:
        self._layouts: dict[tuple[int, ...], list[int]] = {}

    def hold(self, cards: tuple[Card, ...]) -> None:
        kept = [self._places.get(card, -1) for card in cards] if self._places and self.slots else [-1]
        if -1 in kept or kept != sorted(kept):
            kept = list(range(len(cards)))
        if self.fanned:
            kept = [max(0, place - max(0, len(cards) - self.fanned)) for place in range(len(cards))]
        elif self.slots:  # an undo puts cards back in the slots they had
            kept = self._layouts.setdefault(tuple(card.view.handle for card in cards if card.view), kept)
            if len(self._layouts) > _LAYOUTS_KEPT:
                del self._layouts[next(iter(self._layouts))]
        elif self.zone_view and (self.arrangeable or self.zone_view.sort) and len(cards) == len(self.zone_view.cards):
            order = [cards[index] for index in shown_order(self.zone_view)]
            before = self._places or {}
            self._by_hand &= any(card in before for card in cards)
            if self._by_hand:
                order.sort(key=lambda card: before.get(card, len(before)))
            kept = [*map({card: place for place, card in enumerate(order)}.__getitem__, cards)]
        super().hold(cards)
        self._lay(dict(zip(cards, kept, strict=True)))

    def place_of(self, card: Card) -> int:
        """Where a card shows, counted from 0 at the left."""
        return (self._places or {})[card]

    def rearrange(self, card: Card, place: int) -> None:
        """Show a card at another place in the row. The rules know nothing of it."""
        order = sorted((other for other in self.cards if other is not card), key=self.place_of)
        order.insert(max(place, 0), card)
        self._by_hand = True
        self._lay({other: order.index(other) for other in self.cards})

    def _lay(self, places: dict[Card, int]) -> None:
        if [*places.items()] != [*(self._places or {}).items()] or self._places is None:
            self._places, self._last = places, max(places.values(), default=0)
            self.children = list(dict.fromkeys((*sorted(places, key=places.__getitem__), *self.children)))
            self.invalidate("layout")

    def _count(self) -> int:
        return max(self.slots, self._last + 1)

    def _shape(self) -> tuple[int, int]:
        """Its columns and rows."""
        columns = min(self._count(), self.wrap or self._count())
        return columns, -(-self._count() // columns)

    def measure(self, width: float) -> Vec:
        (columns, rows), (across, down) = self._shape(), self.card_size
        return min(width, across * (1 + self.spacing * (columns - 1))), down + self._row_step * (rows - 1)

    @property
    def _row_step(self) -> float:
        return self.card_size[1] + (self.spacing - 1) * self.card_width

    def _offset(self, place: int, extent: Vec) -> Vec:
        (columns, rows), (across, down) = self._shape(), self.card_size
        (row, column), spare = divmod(place, columns), max(0, extent[0] - across)
        step = min(self.spacing * across, spare / (columns - 1)) if columns > 1 else 0
        drop = min(self._row_step, max(0, extent[1] - down) / (rows - 1)) if rows > 1 else 0
        left = (spare - step * (columns - 1)) * ALIGNMENT[self.justify] - spare / 2
        return left + step * column, (row - (rows - 1) / 2) * drop

    def spots(self, extent: Vec) -> list[Spot]:
        return [Spot(self._offset(place, extent)) for place in (self._places or {}).values()]

    def outlines(self) -> list[Vec]:
        places = range(self.slots) if self.slots else () if self.cards else (0,)
        return [self._offset(place, self.extent) for place in places]


@self_contained()
class Hand(Row):
    """A fan."""

    fan: float = prop(3.5, "layout")
    """The degrees from one card to the next."""
    spacing = 0.62
    outlined = False

    def spots(self, extent: Vec) -> list[Spot]:
        spots, middle = super().spots(extent), (len(self.cards) - 1) / 2
        if self._shape()[1] > 1:
            return spots
        turn = min(self.fan, 22 / max(len(spots) - 1, 1))
        sag = self.card_width * math.sin(math.radians(turn * middle)) * 0.7
        return [
            Spot((spot.offset[0], sag * (((index - middle) / (middle or 1)) ** 2 - 0.6)), (index - middle) * turn)
            for index, spot in zip(map(self.place_of, self.cards), spots, strict=True)
        ]


class Grid(GridBox):
    """A board: a `Pile` for each of `zones`, row by row. An empty name leaves a gap."""

    zones: tuple[str, ...] = prop(())
    """The zones' names, row by row."""
    gap = (14, 14)
    card_width: CardWidth = prop(90)
    """The width of a card."""
    card_ratio: Annotated[float, Meta(ge=0.1, le=10)] = prop(1.4)
    """A card's height, divided by its width."""

    def prepare(self) -> None:
        for zone in self.zones:
            cell = Pile(as_title(zone), zone=zone, card_width=self.card_width, card_ratio=self.card_ratio)
            cell.property_sources = {"zone": self.where("zones")}
            self.add_child(cell if zone else Node(size=cell.card_size))
