"""Card faces. A face is a scene, baked into one picture for each card that looks different."""

from typing import Any

import msgspec

from cardwright.errors import as_title
from cardwright.kit import PlayingCard
from cardwright.protocol.views import CardView, card_data
from cardwright.scene import Canvas, Color, Node, Rect, geometry, prop
from cardwright.scene.bindings import as_text
from cardwright.scene.drawing.canvas import Baked

PLAIN_FACE = "res://cardwright/scenes/faces/plain.toml"
_ART = "res://cardwright/assets/"
_TWO_INKS = {"D": "red", "H": "red"}
_FOUR_INKS = {"C": "green", "D": "blue", "H": "red"}
_KEPT = 1000


class Faces:
    def __init__(self, table: Node) -> None:
        self._table = table
        self._baked: dict[tuple[str, bytes], Baked] = {}
        self._latest: dict[int, tuple[object, Baked]] = {}  # by handle: most cards are as they were in the last view

    def of(self, card: CardView, scenes: dict[str, str], four_colour: bool) -> Baked | None:
        if not card.face_up:
            return None
        asked, latest = (card, four_colour, dict(scenes)), self._latest.get(card.handle)
        if latest is None or latest[0] != asked:
            if len(self._latest) >= _KEPT:
                self._latest.clear()
            latest = self._latest[card.handle] = asked, self._bake(card, scenes, four_colour)
        return latest[1]

    def _bake(self, card: CardView, scenes: dict[str, str], four_colour: bool) -> Baked:
        scene = next((scene for tag, scene in reversed(scenes.items()) if tag in card.components), PLAIN_FACE)
        data = self._data(card, four_colour)
        key = (scene, msgspec.json.encode(data))
        if key not in self._baked:
            if len(self._baked) >= _KEPT:
                self._baked.clear()
            self._baked[key] = self._table.tree.bake(scene, self._table, card=data)
        return self._baked[key]

    def _data(self, card: CardView, four_colour: bool) -> dict[str, Any]:
        text = "\n".join(f"{as_title(key)}: {as_text(fact)}" for key, fact in card.facts.items())
        data = {"ink": "black", "text": text}
        if face := card.find(PlayingCard):
            ink = (_FOUR_INKS if four_colour else _TWO_INKS).get(face.suit, "black")
            data |= {"rank": face.rank, "suit": face.suit, "ink": ink}
        return {key: value for key, value in (data | card_data(card)).items() if key != "handle"}


def _columns(*rows: float) -> list[tuple[float, float]]:
    return [(side, row) for row in rows for side in (0.0, 1.0)]


# Pips from (0, 0), the top left one, to (1, 1).
_PIPS: dict[str, list[tuple[float, float]]] = {
    "2": [(0.5, 0), (0.5, 1)],
    "3": [(0.5, 0), (0.5, 0.5), (0.5, 1)],
    "4": _columns(0, 1),
    "5": [*_columns(0, 1), (0.5, 0.5)],
    "6": _columns(0, 0.5, 1),
    "7": [*_columns(0, 0.5, 1), (0.5, 0.25)],
    "8": [*_columns(0, 0.5, 1), (0.5, 0.25), (0.5, 0.75)],
    "9": [*_columns(0, 1 / 3, 2 / 3, 1), (0.5, 0.5)],
    "10": [*_columns(0, 1 / 3, 2 / 3, 1), (0.5, 1 / 6), (0.5, 5 / 6)],
}


class Pips(Node):
    """The middle of a playing card: its pips, its court figure or its ace."""

    rank: str = prop("A")
    suit: str = prop("")
    color: Color = prop("#000000", holds="color")

    def draw(self, canvas: Canvas) -> None:
        (width, height), (x, y) = self.extent, self.rect.center
        if self.rank in _PIPS:
            side = width * 0.3
            for across, down in _PIPS[self.rank]:
                center = (x + (across - 0.5) * width * 0.56, y + (down - 0.5) * (height - side * 1.3))
                self._pip(canvas, center, side, down > 0.5)
        elif self.rank == "A":
            canvas.image(f"{_ART}cards/ace.svg", self.rect.grown(width * 0.08), self.color)
            self._pip(canvas, (x, y), width * 0.46, False)
        elif self.tree.resources.exists(court := f"{_ART}cards/courts/{self.rank}{self.suit}.svg"):
            canvas.image(court, self.rect, fit="stretch")
            for sign in (-1, 1):
                self._pip(canvas, (x + sign * width * 0.37, y + sign * height * 0.415), width * 0.18, sign > 0)

    def _pip(self, canvas: Canvas, center: tuple[float, float], side: float, inverted: bool) -> None:
        if self.suit:
            turn = geometry.placement((0, 0), center, (1, 1), 180 * inverted)
            canvas.transform = geometry.compose(self.transform, turn)
            rect = Rect(center[0] - side / 2, center[1] - side / 2, side, side)
            canvas.image(f"{_ART}suits/{self.suit}.svg", rect, self.color)
            canvas.transform = self.transform
