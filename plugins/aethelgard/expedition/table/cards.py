"""A card that may be offered, bought, upgraded and played, and the line of enemies."""

from dataclasses import replace
from typing import Any

from aethelgard.rules.components import DECK, HAND
from aethelgard.table.cards import SkillCard, Ware
from aethelgard.table.fighters import Lineup
from cardwright import CardView
from cardwright.scene import Style
from cardwright.table import Card, Table


class DeckCard(Ware):
    """One node serves in every zone, as it follows its card. While it could be upgraded, lifting it shows how."""

    _faces: tuple[Any, Any] | None = None  # as it is, and upgraded

    def show_card(self, view: CardView, face: Any) -> None:
        super().show_card(view, face)
        self._faces = None
        self.visible |= view.zone != DECK  # that zone's shelf hides what can't be picked
        if forged := view.facts.get("forged"):
            upgraded = replace(view, title=f"{view.title}+", facts={**view.facts, **forged})
            self._faces = (face, self.above(Table).face_of(upgraded))
            self.changed("lift")

    def changed(self, name: str) -> None:
        if name == "lift" and self._faces:
            self.face = self._faces[self.lift > 0.5]

    def look(self, variant: str = "") -> Style:
        return SkillCard.look(self, variant) if self.view and self.view.zone == HAND else super().look(variant)

    def affordable(self, view: CardView) -> bool:
        return SkillCard.affordable(self, view) and super().affordable(view)


class Ranks(Lineup):
    """It keeps room for as many enemies as this combat has had at once."""

    _widest = 1

    def hold(self, cards: tuple[Card, ...]) -> None:
        super().hold(cards)
        self._widest = self.places() if cards else 1

    def places(self) -> int:
        return max([self._widest, *self._positions()])
