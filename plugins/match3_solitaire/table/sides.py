"""Beside the cloth: the long swaps, and the cards still to come."""

import math

from cardwright import CardView, View
from cardwright.kit import PlayingCard
from cardwright.scene import Canvas, Node, Rect, Sprite, prop
from match3_solitaire.rules.grid import CELLS, STOCK
from match3_solitaire.rules.values import SUIT_WORDS
from match3_solitaire.table.art import ASSETS, draw_suit, square

_DEALS_LISTED = 12


class Tokens(Node):
    """A brass token for each long swap left, and a hollow for each one spent."""

    left: int = prop(0)
    total: int = prop(0)

    def slot(self, index: int) -> Rect:
        count = max(self.total, self.left, index + 1)
        rows = math.ceil(math.sqrt(count * 0.5))
        columns = math.ceil(count / rows)
        side, (row, column) = min(self.extent[0] / columns, self.extent[1] / rows, 64), divmod(index, columns)
        in_row, (x, y) = min(columns, count - row * columns), self.rect.center
        return square((x + (column - (in_row - 1) / 2) * side, y + (row - (rows - 1) / 2) * side), side)

    def draw(self, canvas: Canvas) -> None:
        for index in range(max(self.total, self.left)):
            canvas.image(f"{ASSETS}{'token' if index < self.left else 'recess'}.svg", self.slot(index))

    def toss(self, index: int) -> None:
        """Spin a token out of its hollow."""
        x, y, side, _ = self.slot(index)
        token = self.add_child(Sprite(texture=f"{ASSETS}token.svg", position=(x, y), size=(side, side), z=80))
        token.tween().to("position", (x, y - 56), 0.6).wait(0.1).call(token.free)
        spin = token.tween()
        for height in (0.1, 1.2, 0.1, 1.3):
            spin.to("scale", (1.25, height), 0.11, "in_out_sine")
        spin.to("opacity", 0, 0.25)


class Ledger(Node):
    """The stock's suits: deal by deal where its order can be seen, and otherwise as a tally. Then the grid's."""

    rows: int = prop(6)  # of deals. With fewer than six, the tally goes across too

    view: View | None = None

    @staticmethod
    def heading(view: View) -> str:
        cards = view.zones[STOCK].cards
        return "Move by move" if any(card.face_up for card in cards) else "Still to come" if cards else "On the grid"

    def show_view(self, view: View) -> None:
        self.view = view
        self.invalidate()

    def draw(self, canvas: Canvas) -> None:
        if self.view is None:
            return
        cards = self.view.zones[STOCK].cards[::-1]
        if any(card.face_up for card in cards):
            self._draw_order(canvas, list(map(_suit_of, cards)), int(self.view.stats["filled"]))
        elif cards:
            self._draw_tally(canvas, self.view.facts["suits_to_come"])
        else:
            suits = [_suit_of(card) for cell in CELLS for card in self.view.zones[cell].cards]
            self._draw_tally(canvas, {suit: suits.count(suit) for suit in SUIT_WORDS})

    def _draw_order(self, canvas: Canvas, suits: list[str], moves_made: int) -> None:
        width, height = self.extent[0] * self.rows / _DEALS_LISTED, self.extent[1] / self.rows
        for deal in range(min(math.ceil(len(suits) / 3), _DEALS_LISTED)):
            x, y = deal // self.rows * width, deal % self.rows * height
            if not deal:
                canvas.box(self.look("next"), Rect(x + 1, y + 1, width, height - 2))
            canvas.text(str(moves_made + deal + 1), self.look("move"), Rect(x, y, 19, height), "end")
            for index, suit in enumerate(suits[3 * deal : 3 * deal + 3]):
                draw_suit(canvas, self, suit, square((x + 34 + 23 * index, y + height / 2), 21), "ink")

    def _draw_tally(self, canvas: Canvas, counts: dict[str, int]) -> None:
        width, height = self.extent[0] / len(counts), self.extent[1] / len(counts)
        if self.rows < 6:
            for column, (suit, count) in enumerate(counts.items()):
                draw_suit(canvas, self, suit, square(((column + 0.5) * width, height * 1.3), 29), "ink")
                canvas.text(str(count), self.look(), Rect(column * width, height * 2.2, width, 30), "center")
            return
        for row, (suit, count) in enumerate(counts.items()):
            y = (row + 0.5) * height
            draw_suit(canvas, self, suit, square((26, y), 29), "ink")
            canvas.text(str(count), self.look(), Rect(44, y - 16, 32, 30), "center")
            for mark in range(min(count, 13)):
                canvas.box(self.look("mark"), Rect(86 + 6.4 * mark + 5 * (mark // 5), y - 10, 2.6, 20))


def _suit_of(card: CardView) -> str:
    face = card.find(PlayingCard)
    return face.suit if face else ""
