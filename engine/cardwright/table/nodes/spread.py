"""The default table's layout: other seats at the top, what is shared in the middle, and one's own below."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from cardwright.errors import as_title
from cardwright.protocol.events import Finished, Visibility
from cardwright.protocol.views import View, ZoneView
from cardwright.scene import Label, Node, Rect, prop
from cardwright.scene.bindings import as_text
from cardwright.scene.core.layout import place, wanted
from cardwright.table.base import table_of
from cardwright.table.cards.zones import Hand, Pile, Row, ZoneNode
from cardwright.table.nodes.seats import Medallion, SeatPlate, remarks

_OTHERS, _SHARED, _OWN = range(3)
_BAND_SCALES = (0.72, 0.94, 1.04)
_GAP, _CAPTION, _REMARK = 28, 32, 54
_OPEN_ROW = 5  # an open zone with more cards than this overlaps them
_STACKED = ("pile", "discard")
_LAST_LOOK = 1.4  # seconds for the final position, before the end screen covers it


class _Item(NamedTuple):
    node: Node
    width: float
    height: float
    seat: int
    card_width: float = 0


class Spread(Node):
    """Gives a node to every zone that has none, with cards as large as will fit."""

    seated: bool = prop(False)  # also show the seats, what they did, and the game's stats and facts

    def prepare(self) -> None:
        self._owners: dict[str, int] = {}
        self._viewer = 0
        self._plates: dict[int, SeatPlate] = {}
        self._medallions: dict[str, Medallion] = {}
        self._remarks: dict[int, Label] = {}
        if self.seated:
            table = table_of(self)
            seats = range(1, len(table.host.names) + 1) if len(table.host.names) > 1 else ()
            for seat in seats:
                plate = SeatPlate(f"Seat{seat}", seat=seat, player=table.host.names[seat - 1])
                self._plates[seat] = self.add_child(plate)
            for seat in (0, *seats):
                style = "speech" if seat else "narration"
                label = Label(f"Remark{seat}", style=style, wrap=True, text_align="center", visible=False, z=45)
                self._remarks[seat] = self.add_child(label)
            table.settled.connect(self._show_remarks)
            table.event_shown.connect(self._linger)

    def adopt(self, view: View, taken: Collection[str], title: Callable[[str], str]) -> None:
        """Show the view's zones, but for those `taken` by other nodes."""
        self._viewer = view.seat
        nodes = {node.zone: node for node in self.children if isinstance(node, ZoneNode)}
        for name, node in nodes.items():
            node.visible = name in view.zones and name not in taken
        for name, zone in view.zones.items():
            if name not in taken:
                node = nodes.get(name) or self.add_child(_node_for(zone))
                self._owners[name] = zone.owner or 0
                node.caption = as_title(name.removesuffix(f"_{zone.owner}")) if self.seated else title(name)
                node.counted = len(zone.cards) > 1
                if isinstance(node, Hand):
                    node.fan = 3.5 if zone.owner == view.seat else 1.5
                elif isinstance(node, Row):
                    node.spacing = 1.08 if len(zone.cards) <= _OPEN_ROW else 0.3
        if self.seated:
            self._show_numbers(view)
        self.invalidate("layout")

    def move_of(self, zone: ZoneNode) -> str:
        """A click on the stock draws, where that can mean only one thing."""
        table = table_of(self)
        stocks = [z for z in table.view.zones.values() if z.visibility == Visibility.NOBODY and not z.owner]
        if not self.seated or [stock.name for stock in stocks] != [zone.zone]:
            return ""
        stock = {stocks[0].name, *(card.handle for card in stocks[0].cards)}
        picked = any(pick.value in stock for offer in table.offers for pick in offer.picks)
        return "draw" if not picked and any(offer.text == "draw" for offer in table.offers) else ""

    # Besides the cards

    def _show_numbers(self, view: View) -> None:
        table = table_of(self)
        table.shown_stats = tuple(dict.fromkeys((*table.shown_stats, *view.stats)))
        seats = range(1, len(view.players) + 1)
        stems = [name.removesuffix("_1") for name in view.stats if name.endswith("_1")]
        stems = [stem for stem in stems if all(f"{stem}_{seat}" in view.stats for seat in seats)]
        for seat, plate in self._plates.items():
            plate.lines = tuple(f"{as_title(stem)}: {as_text(view.stats[f'{stem}_{seat}'])}" for stem in stems)
            won = view.result is not None and seat in view.result.winners
            plate.standing = "winner" if won else "to_move" if seat == view.to_move else ""

        plated = {f"{stem}_{seat}" for stem in stems for seat in self._plates}
        values = {key: fact for key, fact in view.facts.items() if isinstance(fact, str | int | float) and fact != ""}
        values |= {name: value for name, value in view.stats.items() if name not in plated}
        for name, medallion in self._medallions.items():
            medallion.visible = name in values
        for name, value in values.items():
            text = ("Yes" if value else "No") if isinstance(value, bool) else as_text(value)
            if name not in self._medallions:
                self._medallions[name] = self.add_child(Medallion(caption=table.title(name), value=text))
            elif (medallion := self._medallions[name]).value != text:
                medallion.value = text
                medallion.tween().to("scale", (1.18, 1.18), 0.12).to("scale", (1, 1), 0.3)

    def _show_remarks(self) -> None:
        said = remarks(table_of(self).host.log(), self._viewer)
        for seat, label in self._remarks.items():
            text = said.get(seat, "")
            if text and text != label.text:
                label.scale = (0.6, 0.6)
                label.tween().to("scale", (1, 1), 0.2, "out_back")
            label.text, label.visible = text, bool(text)

    def _linger(self, event: object) -> None:
        if isinstance(event, Finished) and self._plates:
            self._show_remarks()
            table_of(self).hold(_LAST_LOOK)

    # Layout

    def arrange(self, area: Rect) -> None:
        for width in range(136, 15, -4):
            bands = [self._rows(band, round(width * scale), area.width) for band, scale in enumerate(_BAND_SCALES)]
            rows = [row for band in bands for row in band]
            heights = [max(item.height for item in row) for row in rows]
            beneath = [_CAPTION + _REMARK * (row in bands[_OTHERS] and self.seated) for row in rows]
            spare = area.height - sum(heights) - sum(beneath)
            if spare >= 8 * len(rows) and (len(bands[_OTHERS]) < 2 or width <= 96):
                break
        space = spare / (len(rows) + 1)
        top = area.y + space
        for row, height, under in zip(rows, heights, beneath, strict=True):
            self._place_row(row, Rect(area.x, top, area.width, height))
            top += height + under + space
        if narration := self._remarks.get(0):
            self._place_narration(narration, area, [item.node for row in bands[_SHARED] for item in row])

    def _band(self, seat: int) -> int:
        return _SHARED if not seat else _OWN if seat == self._viewer else _OTHERS

    def _rows(self, band: int, card_width: float, room: float) -> list[list[_Item]]:
        """A band's nodes, wrapped into rows. Seats run clockwise from the viewer's, and each keeps together."""
        seats = [seat for seat in {0, *self._plates, *self._owners.values()} if self._band(seat) == band]
        rows: list[list[_Item]] = []
        for seat in sorted(seats, key=lambda seat: (seat < self._viewer, seat)):
            items = self._items(seat, card_width, room, crowded=len(seats) > 2)
            for part in [items] if _span(items) <= room else [[item] for item in items]:
                if part and (not rows or _span(rows[-1] + part) > room):
                    rows.append([])
                if part:
                    rows[-1] += part
        return rows

    def _items(self, seat: int, card_width: float, room: float, *, crowded: bool) -> list[_Item]:
        plate = [_Item(self._plates[seat], *wanted(self._plates[seat], room), seat)] if seat in self._plates else []
        zones = []
        for node in self.shown_children:
            if isinstance(node, ZoneNode) and self._owners.get(node.zone) == seat:
                spread = node.spacing * max(len(node.cards) - 1, 0) if isinstance(node, Row) else 0
                most = card_width * 5.4
                if seat == self._viewer:
                    most = room - _span(plate) - 2 * _GAP
                elif seat and isinstance(node, Hand):
                    most = card_width * (1.5 if crowded else 3.4)
                caption = self.text_width(f"{node.caption} · 00", node.look()) - 24
                span = most if crowded and isinstance(node, Hand) else min(card_width * (1 + spread), most)
                zones.append(_Item(node, min(room, max(span, caption)), card_width * 1.4, seat, card_width))
        shared = [] if seat else [_Item(m, *wanted(m, room), 0) for m in self._medallions.values() if m.visible]
        return [*plate, *zones, *shared]

    def _place_row(self, row: list[_Item], area: Rect) -> None:
        left, spans = area.center[0] - _span(row) / 2, dict[int, list[float]]()
        for item, gap in zip(row, _gaps(row), strict=True):
            node, left, width = item.node, left + gap, item.width
            if isinstance(node, ZoneNode):
                node.card_width = item.card_width
                width = item.width if isinstance(node, Row) else item.card_width
            place(node, Rect(left + (item.width - width) / 2, area.center[1] - item.height / 2, width, item.height))
            spans.setdefault(item.seat, []).extend((left, left + item.width))
            left += item.width
        for seat, edges in spans.items():
            if seat and (label := self._remarks.get(seat)):
                width, height = wanted(label, area.width if len(spans) == 1 else edges[-1] - edges[0] + _GAP / 2)
                place(label, Rect((edges[0] + edges[-1] - width) / 2, area.bottom + _CAPTION, width, height))

    def _place_narration(self, label: Label, area: Rect, shared: list[Node]) -> None:
        """Beside the shared zones if there is room, else along the top."""
        left = min((node.layout_state.origin[0] for node in shared), default=area.x) - _GAP
        beside = left - area.x >= 200
        width, height = wanted(label, min(left - area.x, 300) if beside else area.width / 2)
        if beside:
            top = shared[0].layout_state.origin[1] + (shared[0].extent[1] - height) / 2
            place(label, Rect(left - width, top, width, height))
        else:
            place(label, Rect(area.center[0] - width / 2, max(area.y - height, -self.margin[1]), width, height))


def _gaps(row: list[_Item]) -> list[float]:
    """The room before each item: little after a seat's plate, so that its cards read as that seat's."""
    return [0, *(_GAP * 0.7 if isinstance(item.node, SeatPlate) else _GAP for item in row)][: len(row)]


def _span(row: list[_Item]) -> float:
    return sum(item.width for item in row) + sum(_gaps(row))


def _node_for(zone: ZoneView) -> ZoneNode:
    kind = {Visibility.NOBODY: Pile, Visibility.OWNER: Hand, Visibility.EVERYONE: Row}[Visibility(zone.visibility)]
    if kind is Row and any(word in zone.name for word in _STACKED):
        kind = Pile
    return kind(zone=zone.name, optional=True)
