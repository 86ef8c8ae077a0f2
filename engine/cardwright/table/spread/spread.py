"""The node that lays out every zone which a scene leaves without one."""

from collections.abc import Callable, Collection

from cardwright.errors import as_title
from cardwright.protocol.events import Finished
from cardwright.protocol.values import Kind
from cardwright.protocol.views import View
from cardwright.scene import Node, Rect, Sprite, Vec, prop
from cardwright.scene.core.layout import place, wanted
from cardwright.scene.viewport import Layout
from cardwright.table.base import table_of
from cardwright.table.cards.zones import Hand, Pile, ZoneNode
from cardwright.table.nodes.tray import Tray
from cardwright.table.spread.boxes import Box, Part, across, collide, down, wrapped
from cardwright.table.spread.company import Company
from cardwright.table.spread.places import Place
from cardwright.table.spread.seating import Seating, with_caption
from cardwright.table.spread.spotlight import Spotlight
from cardwright.table.spread.tableau import lay_out_tableau

_PLAYING_CARD = "cardwright.PlayingCard"
_FACES = "res://cardwright/scenes/faces/"
_FELT = "res://cardwright/assets/backdrops/felt.svg"
# The match screen's heading and toolbar, in the top corners. Upright, they lie above the table.
_CORNERS: dict[Layout, tuple[Vec, Vec]] = {
    "wide": ((250, 62), (350, 48)),
    "sideways": ((200, 60), (256, 60)),
    "upright": ((1, 0), (1, 0)),
}
_TRAY_HEIGHT, _PHONE_TRAY_HEIGHT, _CORNER_TRAY = 54, 70, (210, 120)
_NARRATION_WIDTH = 250


class Spread(Node):
    """Gives a node to every zone that has none, by its kind, with cards as large as will fit."""

    seated: bool = prop(False)
    """Whether it also shows the seats, what they did, and the game's stats and facts."""
    keeps_room: bool = prop(False)
    """Whether it lays the rest out as if the zones that have nodes of their own were still in their usual places."""

    def prepare(self) -> None:
        self._table = table_of(self)
        self._places: dict[str, Place] = {}
        self._company = Company(self) if self.seated else None
        self._start_over()
        self.tree.layout_changed.connect(self._start_over)
        if self._company:
            self._table.is_default_table = True
            if (
                self._table.host.backdrop
                and (backdrop := self._table.find("Backdrop"))
                and isinstance(backdrop, Sprite)
            ):
                backdrop.texture = self._table.host.backdrop if backdrop.texture == _FELT else backdrop.texture
            self._table.add_child(Spotlight("Spotlight"))
            self._table.get("%Tray", Tray).filled.connect(self._make_room_for_tray)
            self._table.settled.connect(self._company.show_remarks)
            self._table.event_shown.connect(self._remark_on_the_end)

    @property
    def is_tableau(self) -> bool:
        return len(self._table.view.players) == 1 and self._has("column")

    def adopt(self, view: View, taken: Collection[str], title: Callable[[str], str]) -> None:
        """Show the view's zones, but for those `taken` by other nodes."""
        offers = [offer for offer in self._table.offers if not offer.reason]
        pickable = {value for offer in offers for kind, value in offer.picks if kind is Kind.CARD}
        pickable.update(*{offer.choosing.cards for offer in offers if offer.choosing})
        for each in (each for name, each in self._places.items() if name in taken or name not in view.zones):
            each.present = each.node.visible = False
        for name, zone in view.zones.items():
            if self.keeps_room or name not in taken:
                if name not in self._places:
                    self._places[name] = Place.of(zone)
                    self.add_child(self._places[name].node)
                self._places[name].present, self._places[name].node.visible = True, name not in taken
                caption = as_title(name.removesuffix(f"_{zone.owner}")) if self.seated else title(name)
                self._places[name].update(zone, view, caption, pickable)
        if self._company:
            self._suit_the_game(view)
            self._company.compact = self.is_tableau or self._has("trick", "battlefield")
            self._company.show(view)
        self.invalidate("layout")

    def _start_over(self) -> None:
        self._tray_height: float = _TRAY_HEIGHT if self.tree.layout == "wide" else _PHONE_TRAY_HEIGHT
        if self._company and self._places:
            self._place_tray()

    @property
    def _has_corner_tray(self) -> bool:
        return self.tree.layout != "upright" and (self._has("battlefield") or self.is_tableau)

    def _place_tray(self) -> None:
        if self._has("battlefield") or self.is_tableau:
            tray, cornered = self._table.get("%Tray"), self._has_corner_tray
            tray.anchor, tray.size = ("bottom_right", (_CORNER_TRAY[0], 0)) if cornered else ("bottom", (0, 0))

    def _make_room_for_tray(self, height: float) -> None:
        """It stays, so that the cards don't jump at each turn."""
        if height - self.margin[3] > self._tray_height:
            self._tray_height = height - self.margin[3]
            self.invalidate("layout")

    def _suit_the_game(self, view: View) -> None:
        table, piles = self._table, [each for each in self._places.values() if isinstance(each.node, Pile)]
        if self._has("column") and table.faces.get(_PLAYING_CARD) == f"{_FACES}playing_card.toml":
            table.faces = {**table.faces, _PLAYING_CARD: f"{_FACES}playing_card_fanned.toml"}
        used = {name for offer in table.offers for way in table.ways(offer) for _, name in way}
        for pile in piles:
            node, cards = pile.node, view.zones[pile.node.zone].cards if pile.present else ()
            assert isinstance(node, Pile)
            # A stock that is dealt out at once needn't be pointed out, and nor need tricks that are not yet taken.
            dealt_out = not cards and node.zone not in used and (self._has("trick") or not pile.most)
            pile.aside = pile.kind == "stock" and not pile.owner and dealt_out
            node.outlined = node.catches_pointer = not pile.aside
            if pile.aside or (pile.owner and self._has("trick")):
                node.caption, node.counted, node.outlined = node.caption * bool(cards), False, False
            elif self.is_tableau:
                node.caption, node.counted = "", pile.kind == "stock" and bool(cards)
                node.mark = "res://cardwright/assets/icons/restart.svg" if pile.kind == "stock" else node.mark
        self._place_tray()

    def _has(self, *kinds: str) -> bool:
        return any(each.kind in kinds and each.present for each in self._places.values())

    def _remark_on_the_end(self, event: object) -> None:
        if isinstance(event, Finished) and self._company:
            self._company.show_remarks()

    def arrange(self, area: Rect) -> None:
        parts = self._tableau(area) if self.is_tableau else self._seating(area).lay_out(area)
        middle = [Part(each.node, Rect(*area.center, 0, 0), 60) for each in self._places.values() if each.aside]
        for node, rect, card_width in (*parts, *middle):
            if isinstance(node, ZoneNode):
                node.card_width = max(round(card_width), 8)
            if isinstance(node, Hand):  # it has been given room for a second row
                node.wrap = -(-len(node.cards) // 2) if rect.height > 1.5 * card_width and len(node.cards) > 4 else 0
            place(node, rect)
        if self._company:
            self._place_narration(area, [*(with_caption(part).grown(10) for part in parts), *self._taken(area)])

    def _shown(self) -> list[Place]:
        return [each for each in self._places.values() if each.present and not each.aside]

    def _tableau(self, area: Rect) -> list[Part]:
        pills = across(self._company.medallions(small=True), 10) if self._company else Box()
        layout = self.tree.layout
        top = {"wide": 54, "upright": 46, "sideways": 40}[layout]
        below = area.inset((0, top, 0, self._tray_height * (layout == "upright"))) if self._company else area
        if layout == "sideways" and self._company:  # between the heading and the toolbar
            below = below.inset((_CORNERS[layout][1][0], 0, _CORNERS[layout][1][0], 0))
        return [*pills.at(area.center[0] - pills.width / 2, area.y + 4), *lay_out_tableau(self._shown(), below)]

    def _seating(self, area: Rect) -> Seating:
        view, company = self._table.view, self._company
        count = len(view.players)
        return Seating(
            places=self._shown(),
            plates=company.plates(view.seat) if company else {},
            viewer=view.seat,
            others=[(view.seat + step - 1) % count + 1 for step in range(1, count)],
            middle=company.medallions(small=False) if company else [],
            corners=(self._pills(company), company.score_pad()) if company else (Box(), Box()),
            taken=self._taken(area) if company else [],
            round_table=bool(view.teams) or self._has("trick"),
            layout=self.tree.layout,
        )

    def _pills(self, company: Company) -> Box:
        pills = company.medallions(small=True)
        return down(pills, 5, 0) if self.tree.layout == "wide" else wrapped(pills, 300, 5)

    def _taken(self, area: Rect) -> list[Rect]:
        """What the match screen and the tray cover."""
        tray = Rect(area.x, area.bottom - self._tray_height, area.width, self._tray_height)
        if self._has_corner_tray:
            tray = Rect(area.right - _CORNER_TRAY[0], area.bottom - _CORNER_TRAY[1], *_CORNER_TRAY)
        heading, toolbar = _CORNERS[self.tree.layout]
        return [Rect(area.x, area.y, *heading), Rect(area.right - toolbar[0], area.y, *toolbar), tray]

    def _place_narration(self, area: Rect, taken: list[Rect]) -> None:
        """In the free spot nearest the middle; if there is none, it is left to the log."""
        assert self._company
        label = self._company.narration
        if not label.visible:
            return
        (width, height), (x, y) = wanted(label, _NARRATION_WIDTH), area.center
        spots = [
            Rect(area.x + (area.width - width) * i / 24, area.y + (area.height - height) * j / 16, width, height)
            for i in range(25)
            for j in range(17)
        ]
        spots.sort(key=lambda spot: abs(spot.center[0] - x) + 2 * abs(spot.center[1] - y + 20))
        spot = next((spot for spot in spots if not any(collide(spot, rect) for rect in taken)), None)
        label.opacity = float(spot is not None)
        place(label, spot or Rect(area.x, area.y, 0, 0))
