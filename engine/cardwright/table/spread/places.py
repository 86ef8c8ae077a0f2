"""The node for each kind of zone, and the room that it needs."""

from dataclasses import dataclass

from cardwright.kit import SUIT_NAMES, PlayingCard
from cardwright.protocol.views import View, ZoneView
from cardwright.scene.viewport import TOUCH_SIZE
from cardwright.table.cards.shapes import Battlefield, Column, Square, Trick, square_size, trick_size
from cardwright.table.cards.zones import FAN_STEP, Hand, Pile, Row, ZoneNode
from cardwright.table.nodes.icons import pip_of
from cardwright.table.spread.boxes import Box, holding

_NODES: dict[str, type[ZoneNode]] = {
    "stock": Pile, "pile": Pile, "hand": Hand, "column": Column, "row": Row, "square": Square, "trick": Trick,
    "battlefield": Battlefield,
}  # fmt: skip
_CAPTION = 28
_OPEN_ROW = 6  # a row with more cards than this overlaps them
_FEW = 12


@dataclass
class Place:
    """A zone on the default table. It keeps room for the most cards that it has held, so that nothing jumps about."""

    node: ZoneNode
    kind: str
    owner: int
    count: int = 0
    most: int = 0
    present: bool = True  # it takes room, though its node may be hidden
    aside: bool = False  # it is empty, and needs no room
    wordy: bool = False  # its cards have more to read than a corner

    @classmethod
    def of(cls, zone: ZoneView) -> "Place":
        return cls(_NODES[zone.kind](zone=zone.name, optional=True), zone.kind, zone.owner or 0)

    def update(self, zone: ZoneView, view: View, title: str, pickable: set[int]) -> None:
        node, count, own = self.node, len(zone.cards), zone.owner == view.seat
        self.count, self.most = count, max(self.most, count)
        self.wordy |= any(card.face_up and not card.find(PlayingCard) for card in zone.cards)
        plain = self.kind in ("column", "square", "trick", "battlefield") or (self.kind == "hand" and self.owner)
        lone = self.kind == "row" and self.owner and self.most == 1 and self.wordy
        node.caption = "" if plain or lone else title
        node.counted = count > 1 and (not plain or (self.kind == "hand" and not own))
        if isinstance(node, Pile):
            # A card that can be picked, or has been shown, mustn't be buried.
            buried = any(c.handle in pickable or (c.face_up and zone.visibility == "nobody") for c in zone.cards[:-1])
            node.spread_out = buried or (node.spread_out and count <= _FEW and zone.visibility == "nobody")
            node.fanned, node.mark = zone.fanned, pip_of(_suit_named(zone.name))
        elif isinstance(node, Hand):
            node.arrangeable = all(card.face_up for card in zone.cards) and zone.owner in (None, view.seat)
            node.fan, node.spacing = (0.8, 1.03) if self.wordy else (2.2, 0.62) if node.arrangeable else (1.5, 0.3)
        elif isinstance(node, Trick):
            node.seats, node.viewer = len(view.players), view.seat
        elif type(node) is Row:
            node.spacing = 1.08 if count <= _OPEN_ROW or self.wordy else 0.45

    def box(self, card_width: float, room: float, *, two_rows: bool = False) -> Box:
        """With its caption. Its cards overlap as much as they must to fit `room`, or if they may, lie in two rows."""
        node, (width, height) = self.node, (card := (card_width, card_width * 1.4))
        if isinstance(node, Pile):
            extra = 1.1 * (self.count - 1) if node.spread_out else FAN_STEP * (node.fanned - 1)
            width = min(max(room, width), width * (1 + max(extra, 0)))
        elif isinstance(node, Row):
            count = max(self.most, 7) if self.kind == "battlefield" else self.most
            spacing = 1.08 if type(node) is Row and count <= _OPEN_ROW else node.spacing
            if two_rows and count > 1 and (room - width) / (count - 1) < TOUCH_SIZE:
                count, height = -(-count // 2), height * (2 if self.wordy else 1.45)
            width = min(max(room, width), width * (1 + spacing * max(count - 1, 0)))
            if self.kind == "battlefield":  # its cards' corners must show, so they shrink before they overlap
                card_width = max(card_width * 0.7, min(card_width, width / (1 + spacing * max(self.count - 1, 0))))
        elif isinstance(node, Column):
            height *= 1 + 0.2 * min(max(self.most - 1, 2), 5)
        else:
            width, height = trick_size(card) if isinstance(node, Trick) else square_size(self.most, card)
        if not (
            node.caption
            or node.counted
            or (self.kind == "hand" and not getattr(node, "arrangeable", False) and self.most > 1)
        ):
            return holding(node, width, height, card_width)
        words = node.text_width(f"{node.caption} · 00" if self.most > 1 else node.caption, node.look()) - 8
        spare = max(0, words - width)
        return Box(width + spare, height + _CAPTION, tuple(holding(node, width, height, card_width).at(spare / 2, 0)))


def _suit_named(zone: str) -> str:
    """That of a pile such as `home_c` or `hearts`."""
    word = zone.rpartition("_")[2].casefold()
    return SUIT_NAMES.get(word.upper(), word)
