"""Card faces. A face is a scene, baked into one picture for each card that looks different."""

import zlib
from typing import Any

import msgspec

from cardwright.errors import as_title
from cardwright.kit import PlayingCard
from cardwright.protocol.faces import CORNERS, card_notes, shown_face
from cardwright.protocol.views import CardView, card_data
from cardwright.scene import Canvas, Color, Node, Rect, geometry, prop
from cardwright.scene.bindings import as_text
from cardwright.scene.drawing.canvas import Baked

PLAIN_FACE = "res://cardwright/scenes/faces/plain.toml"
ANY_CARD = "*"
_TEXT_SIZES = ((36, 30), (66, 26), (110, 22), (200, 18), (float("inf"), 15))
_HUES = ("#b5523f", "#4f7fb5", "#5d9455", "#8b62ad", "#b98a35", "#3f9490", "#a8506e")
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
        data = self._data(card, four_colour)
        named = (scene for key, scene in reversed(scenes.items()) if key in card.components or key == card.name)
        scene = _path(data.get("face")) or next(named, scenes.get(ANY_CARD, PLAIN_FACE))
        key = (scene, msgspec.json.encode([data, card.printed]))
        if key not in self._baked:
            if len(self._baked) >= _KEPT:
                self._baked.clear()
            self._baked[key] = self._table.tree.bake(scene, self._table, card=data, face=_plain_face(card))
        return self._baked[key]

    def _data(self, card: CardView, four_colour: bool) -> dict[str, Any]:
        data = {
            "ink": "black",
            "text": "\n".join(f"{as_title(key)}: {as_text(fact)}" for key, fact in card.facts.items()),
        }
        if face := card.find(PlayingCard):
            ink = (_FOUR_INKS if four_colour else _TWO_INKS).get(face.suit, "black")
            data |= {"rank": face.rank, "suit": face.suit, "ink": ink}
        return {key: value for key, value in (data | card_data(card)).items() if key != "handle"}


def _path(fact: object) -> str:
    return fact if isinstance(fact, str) and fact.casefold().startswith("res://") else ""


def _plain_face(card: CardView) -> dict[str, Any]:
    """What the default face binds. A number that play has changed is coloured, and marked."""
    face, text = shown_face(card), card_notes(card)
    data: dict[str, Any] = {"text": text, "font_size": next(size for most, size in _TEXT_SIZES if len(text) <= most)}
    data |= {key: as_text(face.get(key, "")) for key in ("type", *CORNERS)} | {"art": _path(face.get("art"))}
    data["hue"] = _HUES[zlib.crc32((data["type"] or card.name).encode(errors="replace")) % len(_HUES)]
    data["title_margin"] = (66 if data["cost"] else 20, 12, 66 if data["points"] else 16, 0)
    data["text_margin"] = (20, 0, 20, (62 if text else 26) if data["attack"] or data["health"] else 18)
    for key in CORNERS:
        now, printed = face.get(key), card.printed.get(key)
        change = now - printed if isinstance(now, int) and isinstance(printed, int) else 0
        better = change < 0 if key == "cost" else change > 0
        data[f"{key}_colour"] = "#a6ffa0" if better else "#ffd0c8" if change else "#ffffff"
        data[f"{key}_change"] = "▲" if change > 0 else "▼" if change else ""
    return data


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
    """The card's rank."""
    suit: str = prop("")
    """The card's suit."""
    color: Color = prop("#000000", holds="color")
    """The colour of the pips."""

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
