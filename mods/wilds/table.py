"""The script of scenes/table.toml: walking by click or by a held key, and the effects that go with each event."""

import math
from collections.abc import Sequence
from typing import Any

from cardwright import Offer, View
from cardwright.kit import effects
from cardwright.scene import Particles, handler
from cardwright.table import Table

from . import land
from .chart import STRIDE, Chart
from .state import (
    DISCARD,
    FOES,
    HERO,
    REWARD,
    Attacked,
    Drank,
    End,
    Fight,
    Go,
    Journey,
    Met,
    Opened,
    Sight,
    Take,
    Wait,
    Won,
)

_KEYS = {"up": "north", "left": "west", "down": "south", "right": "east"}


class WildsTable(Table):
    spot = land.START
    _route: tuple[int, ...] = ()  # the spots of a clicked walk, from the one that the hero should be on

    @handler
    def show_state(self, view: View) -> None:
        sight, trip, chart = view.table.find(Sight), view.table.find(Journey), self.get("%Chart", Chart)
        assert sight and trip
        chart.show_travellers(trip.spot, view.facts["packs"])
        self.spot, chart.tiles, chart.route = trip.spot, sight.tiles, ()
        fighting = view.table.find(Fight) is not None
        self.provide(
            hero=view.zones[HERO].cards[0].facts["creature"],
            fighting=fighting,
            walking=not fighting and not view.zones[REWARD].cards,
            setting_out=trip.spot == land.START and trip.daylight == view.options["daylight"],
            hidden=sight.tiles[trip.spot] == land.BRACKEN,
        )

    # Walking

    def route_to(self, goal: int) -> tuple[int, ...]:
        """The shortest known way that runs into no pack before its end."""
        packs = {pack["spot"] for pack in self.view.facts["packs"]}
        tiles = self.get("%Chart", Chart).tiles
        steps = land.distances(tiles, self.spot, ends=packs)
        route = [goal] if goal in steps else []
        while route and route[-1] != self.spot:
            known = (
                near for near in land.NEIGHBOURS[route[-1]].values() if near in steps and tiles[near] != land.UNKNOWN
            )
            route.append(min((near for near in known if near not in packs or near == self.spot), key=steps.__getitem__))
        return tuple(reversed(route))

    @handler
    def show_route(self, goal: int = -1) -> None:
        self.get("%Chart", Chart).route = self.route_to(goal)[1:]

    @handler
    def walk_to(self, goal: int) -> None:
        self._route = self.route_to(goal)
        if not self._route:
            self.refuse("You know no way there.")
        elif goal == self.spot:
            self.submit("wait")
        else:
            self._step()

    @handler
    def walk_on(self) -> None:
        """A walk stops for anything that needs thought."""
        hunted = any(pack["hunting"] for pack in self.view.facts["packs"])
        if hunted or not self.data["walking"] or self._route[:1] != (self.spot,):
            self._route = ()
        if not hunted and self.data["walking"]:
            self.after(0, self._step)

    def _step(self) -> None:
        legal = {offer.text for offer in self.offers if not offer.reason}
        held = [way for key, way in _KEYS.items() if self.tree.input_map.held(key) and math.isfinite(self.tree.speed)]
        self._route = self._route[1:]
        ways = held or [way for way, near in land.NEIGHBOURS[self.spot].items() if (near,) == self._route[:1]]
        if ways and f"go {ways[0]}" in legal and self.tree.is_active(self):
            self.submit(f"go {ways[0]}")

    # Fighting

    def ways(self, offer: Offer) -> Sequence[tuple[Any, ...]]:
        """A lone foe needs no picking."""
        return [offer.picks[:1] if len(self.view.zones[FOES].cards) == 1 else offer.picks]

    def label(self, offer: Offer, picked: int = 0) -> str:
        cards = [card.title for pick in offer.picks[picked:] if (card := self.view.card(pick.value))]
        return f"Play {' on '.join(cards)}".strip() if offer.verb == "play" else super().label(offer, picked)

    def describe(self, offer: Offer) -> str:
        if offer.verb != "play" or not (preview := self.preview(offer.text)):
            return ""
        sums = {
            "blocked": sum(guarded.amount for guarded in preview.events(effects.Guarded)),
            "damage": sum(damaged.amount for damaged in preview.events(effects.Damaged)),
            "slain": len(preview.events(effects.Died)),
            "healed": sum(healed.amount for healed in preview.events(effects.Healed)),
            "block": sum(gained.stacks for gained in preview.events(effects.StatusGained)),
        }
        return ", ".join(f"{amount} {word}" for word, amount in sums.items() if amount)

    @handler
    def forecast(self, offers: tuple[Offer, ...]) -> None:
        aimed = len(offers) == 1 and len(self.ways(offers[0])[0]) == 2
        self.provide(forecast=self.describe(offers[0]) if aimed else "")

    @handler
    def act_out(self, event: object) -> None:
        match event:
            case Go() | Wait():
                self._sound("step")
                self.hold(STRIDE)
            case Opened() | Take() | Won() | Met() | Drank():
                self._sound(type(event).__name__.lower())
            case End():
                self.tree.focus.give(None)  # or Enter would end the next turn too
            case Attacked(monster) if card := self.card_node(monster):
                x, y = card.spot.offset if card.spot else card.position
                card.tween().to("position", (x - 70, y), 0.16, "in_back").to("position", (x, y), 0.25)
                self.hold(0.18)
            case effects.Guarded(target, amount=amount):
                self._show_change(target, f"{amount} blocked", "guard", "block")
            case effects.Damaged(target=target, amount=amount):
                self._show_change(target, f"−{amount}", "loss", "hit")
            case effects.Healed(target, amount):
                self._show_change(target, f"+{amount}", "gain", "heal")
            case effects.StatusGained(target, effects.BLOCK, stacks) if self.view.zones[
                DISCARD
            ].cards:  # not the opening block
                self._show_change(target, f"+{stacks} block", "guard", "block")

    def _show_change(self, handle: int, words: str, style: str, sound: str) -> None:
        card, splinters = self.card_node(handle), self.get("%Splinters", Particles)
        if card and card.shown:
            x, y = self.to_local(card.global_rect.center)
            splinters.position = (x, y + (60 if style == "guard" else -110))  # a blow can be both blocked and felt
            self.float_text(words, splinters, style)
            if style == "loss":
                card.shake()
                splinters.burst()
        else:
            self.float_text(words, self.get("%Wanderer"), style)
        self._sound(sound)
        self.hold(0.3)

    def _sound(self, name: str) -> None:
        self.tree.play_sound(f"res://wilds/assets/sounds/{name}.wav")
