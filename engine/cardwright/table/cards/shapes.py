"""Zones whose cards lie in a shape: a column, a square, a trick and a battlefield."""

import math

from cardwright.scene import Canvas, Rect, Vec, prop
from cardwright.scene.core import self_contained
from cardwright.table.cards.card import Card, Spot
from cardwright.table.cards.zones import Row, ZoneNode

_UP_STEP, _DOWN_STEP = 0.29, 0.075  # in card heights: enough to show a corner, and to count the backs
_SQUARE_STEP = 1.07
_TRICK_REACH = (0.92, 0.4)  # in cards, from the middle


@self_contained()
class Column(ZoneNode):
    """Cards fanned downwards, and squeezed to fit its height. A dragged card takes those on it along."""

    def carried_with(self, card: Card) -> tuple[Card, ...]:
        return self.cards[self.cards.index(card) + 1 :]

    def measure(self, width: float) -> Vec:
        return self.card_width, self.card_size[1] * 3

    def spots(self, extent: Vec) -> list[Spot]:
        height, room = self.card_size[1], max(0, extent[1] - self.card_size[1])
        ups = [card.view is not None and card.view.face_up for card in self.cards[:-1]]
        up, down = sum(ups), len(ups) - sum(ups)
        # The backs give way first, to half their step.
        down_step = max(
            _DOWN_STEP * height / 2, min(_DOWN_STEP * height, (room - up * _UP_STEP * height) / (down or 1))
        )
        down_step = min(down_step, room / (len(ups) or 1))
        up_step = min(_UP_STEP * height, (room - down * down_step) / (up or 1))
        spots, y = [], -room / 2
        for is_up in (*ups, True)[: len(self.cards)]:
            spots.append(Spot((0, y)))
            y += up_step if is_up else down_step
        return spots

    def outlines(self) -> list[Vec]:
        return [(0, min(0, self.card_size[1] - self.extent[1]) / 2)]

    def glow_rect(self) -> Rect:
        (width, height), (x, y) = self.card_size, self.rect.center
        down = self.spots(self.extent)[-1].offset[1] if self.cards else self.outlines()[0][1]
        return Rect(x - width / 2, y + down - height / 2, width, height)


@self_contained()
class Square(ZoneNode):
    """Cards in a block, row by row, as near to a square as they make."""

    def measure(self, width: float) -> Vec:
        return square_size(len(self.cards), self.card_size)

    def spots(self, extent: Vec) -> list[Spot]:
        (across, down), (width, height) = _square_shape(len(self.cards)), self.card_size
        gap = width * (_SQUARE_STEP - 1)
        places = (
            (index % across - (across - 1) / 2, index // across - (down - 1) / 2) for index in range(len(self.cards))
        )
        return [Spot((x * (width + gap), y * (height + gap))) for x, y in places]


@self_contained()
class Trick(ZoneNode):
    """The cards of a trick, each on the side of the seat that played it."""

    seats: int = prop(4, "layout")
    """How many sit round it."""
    viewer: int = prop(1, "layout")
    """The seat at the bottom."""

    outlined = False

    def measure(self, width: float) -> Vec:
        return trick_size(self.card_size)

    def spots(self, extent: Vec) -> list[Spot]:
        spots, (width, height), earlier = [], self.card_size, list[int]()
        for card in self.cards:
            seat = card.view.played_by if card.view else 0
            angle = math.tau * (seat - self.viewer) / max(self.seats, 1)
            x, y = -math.sin(angle) * width * _TRICK_REACH[0], math.cos(angle) * height * _TRICK_REACH[1]
            aside = earlier.count(seat) * width * 0.28 + (self.seats == 2) * math.cos(angle) * width * 0.3
            spots.append(Spot((x + aside, y), -4 * math.sin(angle)))
            earlier.append(seat)
        return spots

    def draw(self, canvas: Canvas) -> None:
        canvas.box(self.look("mat"), self.rect)
        super().draw(canvas)


@self_contained()
class Battlefield(Row):
    """A row of cards in play, on a mat."""

    spacing = 1.07
    outlined = False

    def draw(self, canvas: Canvas) -> None:
        canvas.box(self.look("mat"), self.rect.grown(5))
        super().draw(canvas)


def square_size(count: int, card: Vec) -> Vec:
    (across, down), gap = _square_shape(count), card[0] * (_SQUARE_STEP - 1)
    return across * (card[0] + gap) - gap, down * (card[1] + gap) - gap


def trick_size(card: Vec) -> Vec:
    return card[0] * (1.25 + 2 * _TRICK_REACH[0]), card[1] * (1.1 + 2 * _TRICK_REACH[1])


def _square_shape(count: int) -> tuple[int, int]:
    across = math.ceil(math.sqrt(max(count, 1)))
    return across, math.ceil(max(count, 1) / across)
