"""The default table's layout: other seats' zones at the top, shared ones in the middle, and one's own below."""

from collections.abc import Callable, Collection

from cardwright.rules.state import Visibility
from cardwright.rules.view import View, ZoneView
from cardwright.scene.geometry import Rect
from cardwright.scene.layout import place
from cardwright.scene.node import Node
from cardwright.table.zones import Hand, Pile, Row, ZoneNode

_GAP, _CAPTION = 40, 48
_BAND_SCALES = (0.62, 0.94, 1.08)
_OPEN_ROW = 5  # an open zone with more cards than this overlaps them


class Spread(Node):
    """Gives a node to every zone that has none, with cards as large as will fit."""

    def prepare(self) -> None:
        self._bands: dict[str, int] = {}

    def adopt(self, view: View, taken: Collection[str], title: Callable[[str], str]) -> None:
        """Show the view's zones, but for those `taken` by other nodes."""
        nodes = {node.zone: node for node in self.children if isinstance(node, ZoneNode)}
        for name, node in nodes.items():
            node.visible = name in view.zones and name not in taken
        for name, zone in view.zones.items():
            if name not in taken:
                node = nodes.get(name) or self.add_child(_node_for(zone))
                self._bands[name] = 1 if zone.owner is None else 2 if zone.owner == view.seat else 0
                node.caption, node.counted = title(name), len(zone.cards) > 1
                if type(node) is Row:
                    node.spacing = 1.08 if len(zone.cards) <= _OPEN_ROW else 0.3
        self.invalidate("layout")

    def arrange(self, area: Rect) -> None:
        for width in range(136, 15, -8):
            rows = self._rows(width, area.width)
            heights = [row[0][1] * 1.4 + _CAPTION for row in rows]
            if sum(heights) <= area.height:
                break
        space, top = (area.height - sum(heights)) / (len(rows) + 1), area.y
        for row, height in zip(rows, heights, strict=True):
            top += space
            left = area.center[0] - (sum(span for *_, span in row) + _GAP * (len(row) - 1)) / 2
            for node, card_width, span in row:
                node.card_width = card_width
                inner = span if isinstance(node, Row) else card_width
                place(node, Rect(left + (span - inner) / 2, top, inner, height - _CAPTION))
                left += span + _GAP
            top += height

    def _rows(self, width: float, room: float) -> list[list[tuple[ZoneNode, float, float]]]:
        """Each zone with its cards' width and its own, wrapped into rows."""
        rows: list[list[tuple[ZoneNode, float, float]]] = []
        for band, factor in enumerate(_BAND_SCALES):
            used = room
            for node in self.shown_children:
                if isinstance(node, ZoneNode) and self._bands.get(node.zone) == band:
                    card_width = round(width * factor)
                    spread = node.spacing * max(len(node.cards) - 1, 0) if isinstance(node, Row) else 0
                    most = room if band == 2 else card_width * (2.4 if band == 0 and isinstance(node, Hand) else 5.4)
                    caption = self.text_width(f"{node.caption} · 00", node.look()) - 24
                    span = min(room, max(min(card_width * (1 + spread), most), caption))
                    if used + _GAP + span > room:
                        rows.append([])
                        used = -_GAP
                    rows[-1].append((node, card_width, span))
                    used += _GAP + span
        return rows


def _node_for(zone: ZoneView) -> ZoneNode:
    kind = {Visibility.NOBODY: Pile, Visibility.OWNER: Hand, Visibility.EVERYONE: Row}[Visibility(zone.visibility)]
    return kind(zone=zone.name, optional=True)
