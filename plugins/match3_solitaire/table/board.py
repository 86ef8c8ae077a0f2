"""The grid and its places."""

from cardwright import View, Zone
from cardwright.scene import Canvas, Node, Rect, Sprite, Vec, prop
from cardwright.table import Pile, Spot, Table
from match3_solitaire.rules.grid import BOARD, CELLS, PLACES
from match3_solitaire.rules.values import Pair
from match3_solitaire.table.art import ASSETS, draw_suit, square

_NARROW = 100  # a place that has room for one word only
_INWARDS = {"N": (0, 1, 0), "S": (0, -1, 180), "W": (1, 0, -90), "E": (-1, 0, 90)}  # right, down and degrees


class Cell(Pile):
    """One of the grid's sixteen."""


class Place(Pile):
    """While it is empty, it shows what its lane holds and the cheapest way to claim it."""

    autofocus = True

    pair: Pair | None = None
    _affordable = False

    def prepare(self) -> None:
        self._pointer = self.add_child(
            Sprite(
                texture=f"{ASSETS}pointer.svg",
                anchor="center",
                size=(16, 8),
                rotation=_INWARDS[self.zone[0]][2],
                color="thread",
            )
        )

    def resize(self, size: Vec) -> None:
        (right, down, _), self.size = _INWARDS[self.zone[0]], size
        self.card_width = min(size[1] - 1, size[0] / 1.54)
        self._pointer.position = (right * (size[0] * 0.535 + 4), down * (size[1] / 2 + 5))

    def show_view(self, view: View) -> None:
        pair, empty = view.facts["pairs"].get(self.zone), not view.zones[self.zone].cards
        costs = () if pair is None else pair.donors.values() if pair.odd else (0,)
        self.pair, self._affordable = pair, any(cost <= view.stats["long_swaps"] for cost in costs)
        if empty != self._pointer.visible:
            self._pointer.visible = empty
            self.tween().to("tint", "#ffffff" if empty else "finished", 0.2 if empty else 0.9, "in_cubic")
        self.invalidate()

    @property
    def lit(self) -> bool:
        """While a move plays out, `glow` is already that of the position after it."""
        return self._affordable if self.above(Table).playing else bool(self.glow)

    def spots(self, extent: Vec) -> list[Spot]:
        """Crosswise, like a trick, so that a finished triple is never taken for part of the grid."""
        middle = (len(self.cards) - 1) / 2
        step = 4 / max(middle, 1)
        return [
            Spot(((middle - index) * step, 0), 90 + (index - middle) * step / 2) for index in range(len(self.cards))
        ]

    def draw(self, canvas: Canvas) -> None:
        canvas.image(f"{ASSETS}place.svg", self.rect)
        if self.cards:
            return
        pair, lit = self.pair, self.lit
        ready = pair is not None and pair.odd is None
        if lit:
            canvas.box(self.look("ready" if ready else "claimable"), self.rect)
        if self.glow in ("target", "picked"):
            canvas.box(self.look(self.glow), self.rect.grown(1))
        words = self.look("ready" if ready and lit else "claimable" if lit else "")
        if pair is None:
            canvas.text(self.zone, words, self.rect, "center")
            return
        (width, height), unit = self.extent, min(self.extent[0] / 104, self.extent[1] / 70, 1)
        line = Rect(width * 0.11, height * 0.75 - 12, width * 0.79, 24)
        for index in range(3):
            suit = pair.suit if ready or index < 2 else ""
            rect = square((width / 2 + 30 * unit * (index - 1), height * 0.33), 26 * unit)
            draw_suit(canvas, self, suit, rect, "ink" if ready and lit else "light")
        if not ready or width > _NARROW:
            canvas.text(self.zone, words, line)
        if ready:
            canvas.text("Ready", words, line, "end" if width > _NARROW else "center")
        elif pair.donors and self.glow not in ("target", "picked"):  # by then, the grid shows the costs
            icon = "token" if min(pair.donors.values()) else "short_across"
            canvas.image(
                f"{ASSETS}{icon}.svg",
                square((width * 0.76, height * 0.75), 30 * unit),
                "#ffffff" if lit else "#ffffff50",
            )
        if not lit:
            canvas.box(self.look("dormant"), self.rect.grown(-2))


class Board(Node):
    pitch: Vec = prop((122, 133))  # from one cell to the next
    to_places: Vec = prop((304, 310))  # from the middle
    card_width: float = prop(90)
    place_size: Vec = prop((116, 76))

    def prepare(self) -> None:
        self.places = {zone: self.add_child(Place(zone, zone=zone, anchor="center")) for zone in PLACES}
        self.cells = {zone: self.add_child(Cell(zone, zone=zone, anchor="center")) for zone in CELLS}
        self.zones: dict[Zone, Pile] = {**self.places, **self.cells}
        self.changed("pitch")

    def changed(self, name: str) -> None:
        for y, row in enumerate(BOARD):
            for x, zone in enumerate(row):
                if zone in self.places:
                    self.places[zone].resize(self.place_size)
                elif zone in self.cells:
                    self.cells[zone].card_width = self.card_width
                if zone in self.zones:
                    self.zones[zone].position = (self._across(x, 0), self._across(y, 1))

    def _across(self, index: int, axis: int) -> float:
        """The offset from the board's centre of a row or a column."""
        return {0: -self.to_places[axis], 5: self.to_places[axis]}.get(index, (index - 2.5) * self.pitch[axis])


class Seal(Node):
    """On a card's face: a court's suit, writ large, since only suits matter and a court shows little of its own."""

    rank: str = prop("")
    suit: str = prop("")
    color: str = prop("#000000", holds="color")

    def draw(self, canvas: Canvas) -> None:
        if self.rank in ("J", "Q", "K"):
            canvas.image(f"{ASSETS}seal.svg", self.rect)
            pip = square(self.rect.center, self.extent[0] * 0.58)
            canvas.image(f"res://cardwright/assets/suits/{self.suit}.svg", pip, self.color)
