"""What a placement would do, drawn over the board."""

import math
from collections import Counter

from cardwright import Preview
from cardwright.scene import Canvas, Node, Rect, Sprite, Vec
from cardwright.table import Card, Table
from ravenstorm.rules.events import Absorbed, Captured, Hit, Place, Wounded
from ravenstorm.table.paths import ASSETS

_ICON, _TAG_HEIGHT = 26, 32


def outcome(preview: Preview) -> str:
    if captures := len(preview.events(Captured)):
        return f"Captures {captures} card{'s' * (captures > 1)}"
    return "Hits, but captures nothing" if preview.events(Hit) else "Hits nothing"


def span(node: Node, start: Vec, end: Vec) -> None:
    """Centre a node between two points of its parent, turned to point from the one to the other."""
    node.position = ((start[0] + end[0] - node.size[0]) / 2, (start[1] + end[1] - node.size[1]) / 2)
    node.rotation = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


class Forecast(Node):
    """Lies exactly over the tiles. `captures` are the tiles that would fall, in order."""

    def prepare(self) -> None:
        self.captures: list[str] = []
        self._losses: dict[str, Counter[str]] = {}

    def centre_of(self, tile: str) -> Vec:
        return self.to_local(self.get(f"../Tiles/{tile}").global_rect.center)

    def foretell(self, table: Table, preview: Preview | None) -> None:
        self.clear()
        self.captures, self._losses = [], {}
        self.invalidate()
        if preview is None:
            return
        self.captures = [captured.tile for captured in preview.events(Captured)]
        for wounded in preview.events(Wounded):
            self._losses.setdefault(wounded.tile, Counter())["health"] += wounded.amount
        for absorbed in preview.events(Absorbed):
            self._losses.setdefault(absorbed.tile, Counter())["armour"] += absorbed.amount
        for step in preview.steps:
            if isinstance(step.event, Place):
                self._add_ghost(table, step.event)
            elif isinstance(step.event, Hit):
                ends = (step.view.card(handle) for handle in (step.event.striker, step.event.target))
                arrow = self.add_child(Sprite(texture=f"{ASSETS}icons/arrow.svg", size=(48, 48), z=50))
                span(arrow, *(self.centre_of(card.zone) for card in ends if card))

    def _add_ghost(self, table: Table, move: Place) -> None:
        held = table.card_node(move.card)
        if held and not held.dragged:
            (x, y), (width, height) = self.centre_of(move.tile), held.size
            ghost = Card(size=held.size, anchor="top_left", opacity=0.8, catches_pointer=False)
            ghost.face, ghost.position = held.face, (x - width / 2, y - height / 2)
            self.add_child(ghost)

    def draw(self, canvas: Canvas) -> None:
        for order, tile in enumerate(self.captures, 1):
            (x, y), side = self.centre_of(tile), self.get(f"../Tiles/{tile}").extent[0] - 4
            canvas.box(self.look("captured"), Rect(x - side / 2, y - side / 2, side, side))
            self._tag(canvas, (x, y), "capture", [("", "Capture" if len(self.captures) == 1 else f"Capture {order}")])
        for tile, losses in self._losses.items():
            if tile not in self.captures:
                parts = [(f"{ASSETS}badges/{name}.svg", f"−{amount}") for name, amount in losses.items()]
                self._tag(canvas, self.centre_of(tile), "damage", parts)

    def _tag(self, canvas: Canvas, centre: Vec, part: str, pieces: list[tuple[str, str]]) -> None:
        style = self.look(part)
        widths = [self.text_width(words, style) + (_ICON + 4 if icon else 0) for icon, words in pieces]
        left, top = centre[0] - sum(widths) / 2, centre[1] - _TAG_HEIGHT / 2 - 8
        canvas.box(style, Rect(left - 8, top, sum(widths) + 16, _TAG_HEIGHT))
        for (icon, words), width in zip(pieces, widths, strict=True):
            if icon:
                canvas.image(icon, Rect(left, top + (_TAG_HEIGHT - _ICON) / 2, _ICON, _ICON))
            canvas.text(words, style, Rect(left, top, width - (3 if icon else 0), _TAG_HEIGHT), "end")
            left += width
