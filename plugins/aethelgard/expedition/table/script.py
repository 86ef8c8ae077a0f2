"""The script of Expedition's table: it shows the page for what is going on, and words the moves."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from aethelgard.expedition.rules.components import SPOILS, Chart, Curio, Phase
from aethelgard.expedition.rules.values import here, rooms_after
from aethelgard.expedition.table import SCENES
from aethelgard.expedition.table.chart import ChartView
from aethelgard.expedition.table.effects import ExpeditionEffects
from aethelgard.rules.components import DECK, HERO, SHOP, Relic
from aethelgard.table.combat import CombatTable
from aethelgard.table.fighters import details
from aethelgard.table.shop import Shelf
from aethelgard.table.widgets import ASSETS, fill
from cardwright import CardView, Kind, Offer, Pick, View
from cardwright.scene import handler

_BACKDROPS = {Phase.SHOP: f"{ASSETS}backdrops/shop.svg", Phase.REST: f"{ASSETS}expedition/camp.svg"}
_PREVIEW = "Point at a card, or tap it once, to see what it would become."
_PAGES = {  # each one's heading, its advice, and the words on its way out
    Phase.REWARD: ("Choose a card", "", "Skip"),
    Phase.REST: ("A campfire", f"Rest, or upgrade a card. {_PREVIEW}", ""),
    Phase.SHOP: ("The shop", "", "Leave shop"),
    Phase.OUTCOME: ("", "", "Move on"),
    Phase.FORGE: ("Upgrade a card", _PREVIEW, ""),
    Phase.PURGE: ("Remove a card", "It leaves your deck for good, so you will draw the others more often.", ""),
}


class ExpeditionTable(CombatTable):
    effects_type = ExpeditionEffects

    # Wording

    def label(self, offer: Offer, picked: int = 0) -> str:
        facts, word = self.view.facts, offer.text.partition(" ")[2]
        if card := self._taken(offer):
            return f"Take {card.title}"
        if offer.verb == "choose" and facts["event"]:
            return next((str(one["label"]) for one in facts["event"]["choices"] if one["id"] == word), offer.label)
        if offer.verb == "go" and (chart := self.view.table.find(Chart)):
            rooms = (room for room in rooms_after(chart, here(chart)) if str(room.lane) == word)
            titles = (facts["room_kinds"][room.kind]["title"] for room in rooms)
            return next((f"Go to the {title.removeprefix('The ')}" for title in titles), offer.label)
        return super().label(offer, picked)

    def describe(self, offer: Offer) -> str:
        if offer.verb == "buy" and (ware := self.view.card(offer.picks[0].value)):
            return f"−{ware.facts['price']} Gold"
        return super().describe(offer)

    def ways(self, offer: Offer) -> Sequence[tuple[Pick, ...]]:
        """A reward's card is taken by a click on it, as well as by its button."""
        return [(Pick(Kind.CARD, card.handle),)] if (card := self._taken(offer)) else super().ways(offer)

    def _taken(self, offer: Offer) -> CardView | None:
        return next((card for card in self.view.zones[SPOILS].cards if offer.text == f"take {card.name}"), None)

    # Faces

    def face_of(self, card: CardView) -> Any:
        """A relic that is owned has the face that it had in the shop, for a closer look."""
        if card.find(Relic):
            card = replace(card, components={"aethelgard.Curio": Curio()})
        facts = {key: fact for key, fact in card.facts.items() if key not in ("forged", "charge")}
        ink = "#9cf58a" if card.title.endswith("+") else "#fff2d0"
        return super().face_of(
            replace(card, facts=facts | {"title": card.title, "name_ink": ink}) if card.face_up else card
        )

    def listed_as(self, card: CardView) -> str:
        return card.title

    # Following the match

    @handler
    def show_map(self) -> None:
        if self.view.facts["stage"] != Phase.MAP:
            sheet = self.tree.instantiate(f"{SCENES}map_sheet.toml", title=_floor(self.view)["title"])
            self.tree.push_overlay(sheet).get("%Rooms", ChartView).show_floor(self.view)

    @handler
    def show_state(self, view: View) -> None:
        now, facts = Phase(view.facts["stage"]), view.facts
        self.show_run(view, backdrop := _BACKDROPS.get(now) or _floor(view)["backdrop"])
        heading, advice, way_out = _PAGES.get(now, ("", "", ""))
        life, price = details(view.zones[HERO].cards[0]), facts["removal_price"]
        healed = min(facts["rest_heal"], life["most"] - life["hp"])
        self.provide(
            stage={name.value: now == name for name in Phase},
            place=f"Map · Floor {view.stats['floor']}",
            page={
                "shown": now not in (Phase.COMBAT, Phase.PORTAL),
                "shaded": now not in (Phase.COMBAT, Phase.PORTAL, Phase.REST),
                "backdrop": backdrop,
                "heading": (facts["event"] or {}).get("title") or heading or _floor(view)["title"],
                "advice": advice,
                "way_out": way_out,
                "rest": f"Rest: heal {healed} HP" if healed else "Rest (HP is full)",
                "removal": "Removal: sold out" if price is None else f"Remove a card: {price} Gold",
            },
        )
        self._fill_page(view, now)

    def _fill_page(self, view: View, now: Phase) -> None:
        deck = sorted(view.zones[DECK].cards, key=lambda card: card.title)
        picks = [card for card in deck if now is Phase.PURGE or card.facts.get("forged")]
        self.get("%Picks", Shelf).order = tuple(card.handle for card in picks)
        self.get("%Wares", Shelf).order = tuple(card.handle for card in view.zones[SHOP].cards)
        fill(self.get("%Takes"), f"{SCENES}take.toml", [{"id": card.name} for card in view.zones[SPOILS].cards])
        choices = (view.facts["event"] or {}).get("choices", ())
        choices = [one | {"tint": "unaffordable" if one["refused"] else "#ffffff"} for one in choices]
        fill(self.get("%Choices"), f"{SCENES}choice.toml", choices)
        found = [relic | {"title": f"New relic: {relic['title']}"} for relic in view.facts["found"]]
        for box in (self.get("%Reward/%Found"), self.get("%Event/%Found"), self.get("%Camp/%Found")):
            fill(box, "keyword.toml", found)
            box.visible = bool(found)
        if now is Phase.MAP:
            self.get("%Rooms", ChartView).show_floor(view)


def _floor(view: View) -> dict[str, Any]:
    return dict(view.facts["floors"][int(view.stats["floor"]) - 1])
