"""The node that draws the map, and the tokens that walk on it."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from cardwright.scene import Canvas, InputEvent, Node, PointerMoved, PointerPressed, Rect, Signal, Vec, prop

from . import land

TILE = 52
STRIDE = 0.14  # seconds
_ART = "res://wilds/assets/map/"
# For each mark, the pictures to choose from and their width in tiles.
_SCENERY = {
    land.GRASS: (("", "tuft", "", "", "mushrooms", "", "tuft", "", "stones", "", ""), 1.0),
    land.BRACKEN: (("bracken",), 1.2),
    land.TREE: (("pine", "oak", "pine", "snag", "pine", "oak", "pine"), 1.5),
    land.CACHE: (("cache",), 1.15),
    land.SPRING: (("spring",), 1.15),
    land.THRONE: (("throne",), 1.5),
}


def corner(spot: int) -> Vec:
    x, y = land.coordinates(spot)
    return x * TILE, y * TILE


@cache
def around(spot: int, tiles: float) -> Rect:
    return Rect(*corner(spot), TILE, TILE).grown((tiles - 1) * TILE / 2)


class Chart(Node):
    tiles: str = prop("")
    route: tuple[int, ...] = prop(())  # the way that a click would take
    size = (land.WIDTH * TILE, land.HEIGHT * TILE)
    catches_pointer = True

    pointed_at = Signal()  # (spot)
    clicked = Signal()  # (spot)

    def prepare(self) -> None:
        self._tokens: dict[int, Node] = {}
        self._drawn: tuple[object, list[Any]] = (None, [])

    def show_travellers(self, hero: int, packs: Sequence[Mapping[str, Any]]) -> None:
        self.get("Wanderer").tween().to("position", corner(hero), STRIDE if self.tiles else 0, "linear")
        for number in self._tokens.keys() - {pack["number"] for pack in packs}:
            self._tokens.pop(number).free()
        for pack in packs:
            if (token := self._tokens.get(pack["number"])) is None:
                token = self._tokens[pack["number"]] = self.tree.instantiate("res://wilds/scenes/token.toml", pack=pack)
                token.position, token.opacity = corner(pack["spot"]), 0
                self.add_child(token)
            token.provide(pack=pack)
            token.tween().to("position", corner(pack["spot"]), STRIDE, "linear").also("opacity", 1, 2 * STRIDE)

    def input(self, event: InputEvent) -> bool:
        if isinstance(event, PointerMoved | PointerPressed) and self.contains(event.position):
            x, y = self.to_local(event.position)
            clicked = isinstance(event, PointerPressed) and event.button == "left"
            (self.clicked if clicked else self.pointed_at).emit(int(y // TILE) * land.WIDTH + int(x // TILE))
            return clicked
        return False

    def draw(self, canvas: Canvas) -> None:
        canvas.clip, first = self.global_rect, len(canvas.draws)
        # The land is some 400 pictures, which change far less often than frames come.
        if self._drawn[0] == (key := (self.tiles, canvas.transform, canvas.tint)):
            canvas.draws += self._drawn[1]
        else:
            self._draw_land(canvas)
            self._drawn = key, canvas.draws[first:]
        for spot in self.route:
            canvas.box(self.look("step"), around(spot, 0.2))
        if self.route:
            canvas.box(self.look("goal"), around(self.route[-1], 0.92))

    def _draw_land(self, canvas: Canvas) -> None:
        canvas.image(f"{_ART}ground.svg", self.rect, fit="stretch")
        for layer in ("shore", "water"):  # each overlaps its neighbours, so that tiles run together into ponds
            for spot in self._spots(land.WATER):
                canvas.image(f"{_ART}{layer}.svg", around(spot, 1.4))
        for spot, mark in enumerate(self.tiles):
            pictures, width = _SCENERY.get(mark, (("",), 0))
            if picture := pictures[spot * spot % 97 % len(pictures)]:
                rect = around(spot, width)
                canvas.image(f"{_ART}{picture}.svg", rect._replace(y=rect.y - (width - 1) * TILE / 2))
        for spot in self._spots(land.UNKNOWN):
            canvas.image(f"{_ART}fog.svg", around(spot, 1.75))
        for spot in self._spots(land.UNKNOWN):
            if all(self.tiles[near] == land.UNKNOWN for near in land.NEIGHBOURS[spot].values()):
                canvas.image(f"{_ART}mist{spot * spot % 97 % 4}.svg", around(spot, 2))

    def _spots(self, wanted: str) -> list[int]:
        return [spot for spot, mark in enumerate(self.tiles) if mark == wanted]


class Lantern(Node):
    """Darkens all of the chart that is far from it."""

    def draw(self, canvas: Canvas) -> None:
        canvas.clip = self.above(Chart).global_rect
        canvas.image(f"{_ART}dusk.svg", self.rect.grown(land.WIDTH * TILE), detail=(512, 512))
