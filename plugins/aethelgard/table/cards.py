"""Playable cards, the shop's wares, relics, and the hand."""

import itertools
import math
from typing import Any

from aethelgard.rules.components import HAND
from aethelgard.table.widgets import ASSETS, fill
from cardwright import CardView
from cardwright.scene import Canvas, Node, Rect, Style, Vec, handler, prop
from cardwright.table import Card, Spot, Table, ZoneNode

_LEGIBLE_WIDTH = 140
_PLACEHOLDER = f"{ASSETS}illustrations/placeholder.svg"


def illustration(card: CardView, node: Node) -> str:
    """The picture that its row names, else one named for its id, else the placeholder."""
    named = (f"{ASSETS}illustrations/{card.name}.{kind}" for kind in ("svg", "png"))
    return next(
        (art for art in (card.facts.get("art"), *named) if art and node.tree.resources.exists(art)), _PLACEHOLDER
    )


class SkillCard(Card):
    """Glows in the colour of its type, and dims while it can't be paid for."""

    _art = _PLACEHOLDER  # kept while the card turns face down

    def show_card(self, view: CardView, face: Any) -> None:
        super().show_card(view, face)
        seen = self.above(Table).view
        choosing = bool(seen.prompt) and view.zone == HAND
        self.style = "chosen_card" if choosing else f"{view.facts['type']}_card" if "type" in view.facts else ""
        self.tint = "#ffffff" if choosing or self.affordable(view) else "unaffordable"
        if view.face_up:
            self._art = illustration(view, self)
        self.back = seen.facts["card_back"]

    def affordable(self, view: CardView) -> bool:
        return bool(view.zone != HAND or view.facts.get("cost", 0) <= self.above(Table).view.stats["energy"])

    @handler
    def explain(self) -> None:
        if self.view and self.size[0] >= _LEGIBLE_WIDTH and (self.hovered or self.tree.focus.showing):
            self._show_keywords(self.view.facts.get("keywords", ()))

    @handler
    def stop_explaining(self) -> None:
        self._show_keywords(())

    def exit(self) -> None:
        if self.hovered or self.focused:
            self.stop_explaining()

    def _show_keywords(self, keywords: Any) -> None:
        for node in self.tree.group("under_glossaries"):
            node.visible = not keywords
        for glossary in self.tree.group("glossaries"):
            glossary.visible = bool(keywords and glossary.parent and glossary.parent.shown)
            if glossary.visible:
                fill(glossary, "keyword.toml", keywords)

    def draw(self, canvas: Canvas) -> None:
        """In a pile, where its words would be too small to read, it shows its picture alone."""
        if self.size[0] * self.scale[0] >= _LEGIBLE_WIDTH * 0.6 or self.turn < 1:
            super().draw(canvas)
        elif self.flying or not (self.spot and self.spot.buried):
            canvas.box(self.look("miniature"), self.rect)
            canvas.image(self._art, self.rect.grown(-3), fit="cover")


class Ware(SkillCard):
    """A card for sale, over its price and the number owned."""

    def look(self, variant: str = "") -> Style:
        """A shelf of cards all aglow would dazzle, so only the one in mind is."""
        return super().look("for_sale" if variant == "legal" and self.lift < 0.5 else variant)

    def affordable(self, view: CardView) -> bool:
        return bool(view.facts.get("price", 0) <= self.above(Table).view.stats["gold"])

    def draw(self, canvas: Canvas) -> None:
        if self.dragged:
            canvas.clip = None
        super().draw(canvas)
        if self.view and "price" in self.view.facts and not self.dragged:
            tag, owned = Rect(6, self.extent[1] + 5, self.extent[0] - 12, 28), self.view.facts["owned"]
            canvas.box(self.look("price"), tag)
            canvas.image(f"{ASSETS}icons/gold.svg", Rect(tag.x + 6, tag.y + 3, 22, 22))
            canvas.text(str(self.view.facts["price"]), self.look("price"), tag.inset((32, 0, 0, 0)))
            canvas.text(f"Own {owned}" if owned else "New", self.look("owned"), tag.inset((0, 0, 11, 0)), "end")


class Figure(Card):
    """A card shown as something else, which is never dealt or turned over."""

    def deal_from(self, offset: Vec, width: float, spot: Spot, delay: float) -> None:
        self.appear_at(spot, fade=True)

    def draw(self, canvas: Canvas) -> None:
        if self.focused and self.tree.focus.showing:
            canvas.box(self.look("focus"), self.rect)


class RelicToken(Figure):
    def show_card(self, view: CardView, face: Any) -> None:
        super().show_card(view, face)
        self.provide(relic={"title": view.title, "art": "", "charge": "", "text": "", **view.facts})


class Rack(ZoneNode):
    """The hand, in columns. Each card keeps its place, so none slides under the pointer as another is played."""

    columns: int = prop(2, "layout")
    rows: int = prop(3, "layout")
    gap: float = prop(6, "layout")

    def prepare(self) -> None:
        self._places: dict[Card, int] = {}

    def hold(self, cards: tuple[Card, ...]) -> None:
        kept = {card: place for card, place in self._places.items() if card in cards}
        free = (place for place in itertools.count() if place not in kept.values())
        self._places = {card: kept[card] if card in kept else next(free) for card in cards}
        super().hold(cards)

    def measure(self, width: float) -> Vec:
        across, down = self.card_size
        return (across + self.gap) * self.columns - self.gap, (down + self.gap) * self.rows - self.gap

    def spots(self, extent: Vec) -> list[Spot]:
        return [Spot(self._offset(self._places[card], extent)) for card in self.cards]

    def outlines(self) -> list[Vec]:
        return [self._offset(place, self.extent) for place in range(self._room)] if not self._crowded else []

    @property
    def _room(self) -> int:
        return self.columns * self.rows - 1  # the piles lie in the last place

    @property
    def _crowded(self) -> bool:
        return max(self._places.values(), default=0) >= self._room

    def _offset(self, place: int, extent: Vec) -> Vec:
        (across, down), (row, column) = self.card_size, divmod(place, self.columns)
        step = down + self.gap
        if self._crowded and self.rows < 3:
            return (place / max(self._places.values()) - 0.5) * (extent[0] - across), (down - extent[1]) / 2
        if self._crowded:  # a larger hand than the rules' own overlaps, clear of the piles
            step *= (self.rows - 2) / math.floor(max(self._places.values()) / self.columns)
        return (across - extent[0]) / 2 + column * (across + self.gap), (down - extent[1]) / 2 + row * step
