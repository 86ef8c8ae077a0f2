"""The shop: its shelf of cards, their filters, and the upgrades."""

from functools import partial

from aethelgard.rules.components import HERO, SHOP
from aethelgard.table.widgets import fill
from cardwright import CardView, View
from cardwright.scene import Button, Checkbox, Node, Rect, ScrollBox, Vec, handler, prop
from cardwright.table import Card, Spot, ZoneNode

_FILTERS = {"hero": "Heroes", "type": "Types"}  # a card fact, and the box of its buttons


class Shelf(ZoneNode):
    """The cards in `order`, in rows. The rest are hidden."""

    columns: int = prop(6, "layout")  # at most
    gap: Vec = prop((7, 46), "layout")
    order: tuple[int, ...] = prop((), "layout")  # handles
    outlined = False

    def measure(self, width: float) -> Vec:
        rows = -(-len(self.order) // (columns := self._columns(width)))
        return (self.card_width + self.gap[0]) * columns, (self.card_size[1] + self.gap[1]) * rows

    def _columns(self, width: float) -> int:
        return max(1, min(self.columns, int((width + 0.5) // (self.card_width + self.gap[0]))))

    def hold(self, cards: tuple[Card, ...]) -> None:
        super().hold(cards)
        self.changed("order")

    def changed(self, name: str) -> None:
        if name == "order":
            places = {handle: place for place, handle in enumerate(self.order)}
            ranks: dict[Node, int] = {card: places.get(card.view.handle, -1) for card in self.cards if card.view}
            for card, rank in ranks.items():
                card.visible = rank >= 0
            self.children.sort(key=lambda child: ranks.get(child, -1))  # the order in which the focus visits them

    def spots(self, extent: Vec) -> list[Spot]:
        (across, down), places = self.card_size, {handle: place for place, handle in enumerate(self.order)}
        columns = self._columns(extent[0])
        cells = (divmod(places.get(card.view.handle, 0) if card.view else 0, columns) for card in self.cards)
        left, top = (across + self.gap[0] - extent[0]) / 2, (down - extent[1]) / 2
        return [Spot((left + x * (across + self.gap[0]), top + y * (down + self.gap[1]))) for y, x in cells]

    def arrange(self, area: Rect) -> None:
        """A filter takes effect at once, where a flight from row to row would hide the result."""
        for card, spot in zip(self.cards, self.spots(self.extent), strict=True):
            if card.spot != spot:
                card.appear_at(spot, fade=False)
        super().arrange(area)


class Shop(Node):
    advice: tuple[str, ...] = prop(())  # what the merchant says on each floor; the last serves for the rest

    _view: View | None = None

    def prepare(self) -> None:
        self._filters = dict.fromkeys(_FILTERS, "")
        self._tabs: dict[str, dict[str, Button]] = {fact: {} for fact in _FILTERS}

    def rehearse(self, view: View) -> None:
        """Make and measure its parts with the table, so that its first opening is no slower than the rest."""
        self.show_stock(view)
        self.tree.update_geometry()
        self.measure(self.tree.size[0])

    def show_stock(self, view: View) -> None:
        self._view = view
        floor, room, floors = int(view.stats["floor"]), int(view.stats["room"]), view.facts["floors"]
        if room > len(floors[floor - 1]["rooms"]):
            floor, room = min(floor + 1, len(floors)), 0
        rooms, boss = floors[floor - 1]["rooms"], floors[floor - 1]["boss"]
        foes = f"{rooms[room]} {'enemy' if rooms[room] == 1 else 'enemies'}" if room < len(rooms) else boss
        self.provide(
            shop={
                "advice": self.advice[min(floor, len(self.advice)) - 1] if self.advice else "",
                "next": f"Next: floor {floor}, room {room + 1} · {foes}",
            }
        )
        upgrades = [
            upgrade
            | {"tag": "Max" if upgrade["price"] is None else upgrade["price"], "move": f"upgrade {upgrade['id']}"}
            | {"tint": "#ffffff" if (upgrade["price"] or 0) <= view.stats["gold"] else "#b0aab8"}
            for upgrade in view.facts["upgrades"]
        ]
        fill(self.get("%Upgrades"), "upgrade.toml", upgrades)
        for fact in _FILTERS:
            self._add_tabs(fact, view.zones[SHOP].cards)
        self._lay_shelf()

    def show_all(self) -> None:
        self._filters = dict.fromkeys(_FILTERS, "")
        self.get("%Affordable", Checkbox).checked = False
        self.refilter()

    @handler
    def refilter(self) -> None:
        self.get("%Stock", ScrollBox).scroll = 0
        self._lay_shelf()

    def _add_tabs(self, fact: str, cards: tuple[CardView, ...]) -> None:
        for value in dict.fromkeys(("", *(card.facts[fact] for card in cards))):
            if value not in self._tabs[fact]:
                tab = self._tabs[fact][value] = Button(text=value.replace("_", " ").title() or "All")
                self.get(f"%{_FILTERS[fact]}").add_child(tab).pressed.connect(partial(self._choose, fact, value))

    def _choose(self, fact: str, value: str) -> None:
        self._filters[fact] = value
        self.refilter()

    def _lay_shelf(self) -> None:
        if (view := self._view) is None:
            return
        thrifty, own = self.get("%Affordable", Checkbox).checked, view.zones[HERO].cards[0].name
        cards = [
            card
            for card in view.zones[SHOP].cards
            if all(value in ("", card.facts[fact]) for fact, value in self._filters.items())
            and not (thrifty and card.facts.get("price", 0) > view.stats["gold"])
        ]
        cards.sort(key=lambda card: card.facts["hero"] != own)
        self.get("%Shelf", Shelf).order = tuple(card.handle for card in cards)
        self.get("%Bare").visible = not cards
        for fact, tabs in self._tabs.items():
            for value, tab in tabs.items():
                tab.style = "chosen_tab" if value == self._filters[fact] else "tab"
