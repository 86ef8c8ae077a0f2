"""The card face, the board's tiles and the racks."""

from cardwright.scene import Canvas, GridBox, Node, Rect, Vec, prop
from cardwright.table import Pile, Spot, ZoneNode
from ravenstorm.rules.components import Slot
from ravenstorm.rules.grid import COLUMNS, EDGES, ROWS, TILES
from ravenstorm.table.paths import ASSETS

_TILE_PICTURES = 3


class CardFace(Node):
    def ready(self) -> None:
        face = self.data["card"]["face"]
        self.provide(
            edges={edge: "attack" if edge in face["edges"] else "defence" for edge in EDGES},
            badges={name: name if face[name] else f"{name}_spent" for name in ("health", "armour")},
        )


class Tile(Pile):
    blocked: float = prop(0)  # from 0 to 1, as the rocks rise
    latest: bool = prop(False)  # it holds the card placed last
    card_ratio = 1

    def draw(self, canvas: Canvas) -> None:
        picture = (TILES.index(self.zone) + ROWS.index(self.zone[1])) % _TILE_PICTURES + 1
        if self.blocked < 1:
            canvas.image(f"{ASSETS}tiles/free_{picture}.svg", self.rect)
        if self.blocked > 0:
            canvas.image(f"{ASSETS}tiles/blocked_{picture}.svg", self.rect, (1, 1, 1, self.blocked))
        if self.latest:
            canvas.box(self.look("latest"), self.rect.grown(2))
        if self.glow:
            canvas.box(self.look(self.glow), self.rect.grown(-1))


class Tiles(GridBox):
    """The sixteen tiles, with their letters and numbers outside them."""

    tile_width: float = prop(140)
    columns = len(COLUMNS)

    def prepare(self) -> None:
        for tile in TILES:
            self.add_child(Tile(tile, zone=tile))
        self.changed("tile_width")

    def changed(self, name: str) -> None:
        for tile in self.below(Tile):
            tile.size, tile.card_width = (self.tile_width, self.tile_width), self.tile_width - 4

    def draw(self, canvas: Canvas) -> None:
        style, width = self.look("coordinate"), self.tile_width
        for index, (letter, number) in enumerate(zip(COLUMNS, ROWS, strict=True)):
            along = index * (width + self.gap[0])
            canvas.text(letter, style, Rect(along, -10 - width * 0.12, width, 20), "center")
            canvas.text(number, style, Rect(-10 - width * 0.115, along, 20, width), "center")


class Rack(ZoneNode):
    """A hand in two columns. A card keeps its place all round, and the last place is left for the deck."""

    gap: float = prop(10, "layout")
    in_line: bool = prop(False, "layout")  # in one row instead
    card_ratio = 1
    _PLACES = 5

    def _slots(self) -> list[int]:
        found = (card.view.find(Slot) if card.view else None for card in self.cards)
        return [slot.number - 1 if slot else index for index, slot in enumerate(found)]

    def _offset(self, slot: int, count: int) -> Vec:
        """A mod's larger hand is squeezed into the same room."""
        step, rows = self.card_width + self.gap, (count + 1) // 2
        if self.in_line:
            return (slot / (max(count, self._PLACES) - 1) - 0.5) * step * (self._PLACES - 1), 0
        down = slot // 2 * step if count <= self._PLACES else slot // 2 * step / (rows - 1)
        return (slot % 2 - 0.5) * step, down - step

    def spots(self, extent: Vec) -> list[Spot]:
        slots = self._slots()
        return [Spot(self._offset(slot, max(slots) + 1)) for slot in slots]

    def outlines(self) -> list[Vec]:
        return [self._offset(slot, self._PLACES) for slot in range(self._PLACES)]

    def measure(self, width: float) -> Vec:
        columns, rows = (self._PLACES, 1) if self.in_line else (2, 3)
        return columns * (self.card_width + self.gap) - self.gap, rows * (self.card_width + self.gap) - self.gap
