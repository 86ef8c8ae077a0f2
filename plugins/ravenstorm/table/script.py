"""The script of scenes/table.toml: what each view shows, and the effects that go with each event."""

import math

from msgspec.structs import replace

from cardwright import Offer, Preview, View
from cardwright.scene import Node, Overlay, Particles, Sprite, handler
from cardwright.table import Card, Table
from ravenstorm.rules import reading
from ravenstorm.rules.components import Blocked, other
from ravenstorm.rules.events import (
    Absorbed,
    Captured,
    Hit,
    MatchBegan,
    Place,
    RoundBegan,
    RoundTied,
    RoundWon,
    ShardTaken,
    Wounded,
)
from ravenstorm.table import captions
from ravenstorm.table.forecast import Forecast, outcome, span
from ravenstorm.table.nodes import Tile
from ravenstorm.table.paths import ASSETS, SCENES
from ravenstorm.table.screens import PrizeScreen, browse_deck, shard_icon

_CAPTURE_SOUNDS = 4
_THUNDER_AT = 3  # captures in one cascade
_FLOATS_ACROSS = {"chain": -46, "wound": 0, "armour": 46}


class StormTable(Table):
    _links = 0
    _opened = False
    _foretold: Preview | None = None

    def ready(self) -> None:
        self.tree.layout_changed.connect(self._place_verdict)

    def describe(self, offer: Offer) -> str:
        preview = self.preview(offer.text)
        return outcome(preview) if preview and offer.verb == "place" else super().describe(offer)

    def label(self, offer: Offer, picked: int = 0) -> str:
        if picked or offer.verb not in ("place", "keep"):
            return super().label(offer, picked)
        tile = offer.picks[-1].value
        lying = self.view.zones[tile].cards
        card = lying[-1] if lying else self.view.card(offer.picks[0].value)
        return f"{offer.label} the {card.title if card else 'card'} on {tile}"

    # Views

    @handler
    def show_state(self, view: View) -> None:
        for seat in (1, 2):
            self._show_side(view, seat)
        for tile in self.below(Tile):
            self._show_tile(view, tile)
        prizes = captions.prizes(view)
        self.get("%Prize", PrizeScreen).offer(self, prizes)
        self.provide(heading=captions.heading(view), guide=captions.guide(view), is_run=reading.is_run(view))
        self.provide(choosing=bool(prizes), has_deck=view.facts["deck"] is not None)
        if view.result and view.result.winners:
            art = f"{ASSETS}triumphs/{reading.clan_of(view, view.result.winners[0])}.svg"
            if self.tree.resources.exists(art):
                self.win_art = self.loss_art = art
        if not self._opened:
            self._opened = True
            at_start = reading.run_of(view).stage == reading.round_of(view).number == 1 and not reading.on_board(view)
            if at_start and reading.is_run(view) and self.host.attended:
                self.after(0, lambda: self._open_map("To battle"))

    def _show_side(self, view: View, seat: int) -> None:
        side = self.get(f"%Side{seat}")
        side.provide(side=captions.side(view, seat, self.host.names[seat - 1]), control=view.stats[f"control_{seat}"])
        row, held = side.get("%Shards"), reading.shards_of(view, seat)
        if tuple(icon.name for icon in row.children) != held:
            row.clear()
            for shard in held:
                icon, lore = row.add_child(shard_icon(shard, 32)), view.facts["lore"]["shards"][shard]
                icon.name, icon.tooltip = shard, f"The shard of {lore['name']}. {lore['lore']}"

    def _show_tile(self, view: View, tile: Tile) -> None:
        blocked = float(view.zones[tile.zone].find(Blocked) is not None)
        if not self._opened:
            tile.blocked = blocked
        elif bool(tile.tooltip) != bool(blocked):
            tile.tween().to("blocked", blocked, 0.45)
        tile.tooltip = "Blocked for this round." if blocked else ""
        tile.latest = reading.round_of(view).last_tile == tile.zone and bool(view.zones[tile.zone].cards)

    @handler
    def forecast(self, offers: tuple[Offer, ...]) -> None:
        """Only once a card and a tile are both in mind, and the board has caught up with the match."""
        settled = len(offers) == 1 and offers[0].verb == "place" and not self.playing
        preview = self.preview(offers[0].text) if settled else None
        if preview is not self._foretold:
            self._foretold = preview
            self.get("%Forecast", Forecast).foretell(self, preview)
            self.provide(outcome=outcome(preview) if preview else "")

    @handler
    def open_deck(self) -> None:
        if self.view.facts["deck"] is not None:  # a spectator has none
            browse_deck(self)

    @handler
    def open_map(self) -> None:
        self._open_map("Back to the board")

    def _open_map(self, button: str) -> Overlay:
        overlay = self.tree.push_overlay(self.tree.instantiate(f"{SCENES}map.toml", view=self.view, button=button))
        assert isinstance(overlay, Overlay)
        return overlay

    # Events

    @handler
    def act_out(self, event: object) -> None:
        match event:
            case Place():
                self._links = 0
            case Hit(striker, target):
                self._strike(self.card_node(striker), self.card_node(target))
            case Absorbed(card, _, amount):
                self._jolt(card, "armour", f"−{amount}")
            case Wounded(card, _, amount):
                self._jolt(card, "wound", f"−{amount}")
            case Captured(card, _, seat):
                self._turn_over(self.card_node(card), seat)
            case RoundTied():
                self._announce(None)
            case RoundWon(seat):
                self._sound("thunder" if self._addressed and seat != self.view.seat else "fanfare")
                self._announce(seat)
            case ShardTaken(seat, shard):
                self._absorb(seat, shard)
            case MatchBegan() if self.host.attended:
                overlay = self._open_map("To battle")
                overlay.closed.connect(self.go_on)
                self.pause_at(overlay)
            case RoundBegan():
                self._flash()

    @property
    def _addressed(self) -> bool:
        return self.host.names[self.view.seat - 1] == "You"

    def _sound(self, name: str) -> None:
        self.tree.play_sound(f"{ASSETS}sounds/{name}.wav")

    def _flash(self) -> None:
        self._sound("thunder")
        flash = self.get("Flash")
        flash.opacity = 1
        flash.tween().to("opacity", 0, 0.6)

    def _strike(self, striker: Card | None, target: Card | None) -> None:
        if not (striker and striker.view and target and target.view):
            return
        striker.tween().to("scale", (1.1, 1.1), 0.08).to("scale", (1, 1), 0.16)
        start, end = (self.get("%Forecast", Forecast).centre_of(card.zone) for card in (striker.view, target.view))
        bolt = self.get("%Bolts").add_child(Sprite(texture=f"{ASSETS}bolt.svg", size=(150, 60), scale=(0.3, 1)))
        span(bolt, start, end)
        reach = math.dist(start, end) / 150
        bolt.tween().to("scale", (reach, 1.2), 0.08).wait(0.2).to("opacity", 0, 0.2).call(bolt.free)
        self.hold(0.2)

    def _jolt(self, handle: int, kind: str, words: str) -> None:
        if card := self.card_node(handle):
            self._sound(kind)
            card.shake()
            self._float(words, card, kind)
            self.hold(0.26)

    def _float(self, words: str, card: Card, style: str) -> None:
        """From low on the card, so that the words don't seem to belong to the one above it."""
        layer = self.get("%Bolts")
        x, y = layer.to_local(card.global_rect.center)
        origin = layer.add_child(Node(position=(x + _FLOATS_ACROSS[style], y + 24)))
        self.float_text(words, origin, style)
        origin.free()

    def _turn_over(self, card: Card | None, seat: int) -> None:
        """The view already shows the card on its new side, so it starts again from its old one."""
        if not (card and card.view):
            return

        def show_new_side() -> None:
            card.face = (self.face_of(card.view) if card.view else None) or card.face

        self._links += 1
        self._sound(f"capture_{min(self._links, _CAPTURE_SOUNDS)}")
        card.face = self.face_of(captions.with_face(card.view, replace(card.view.facts["face"], side=other(seat))))
        card.tween().to("scale", (0, 1.16), 0.13, "in_quad").call(show_new_side).to("scale", (1, 1), 0.2, "out_back")
        burst = self.get("%Bolts").add_child(self.tree.instantiate(f"{SCENES}burst_{seat}.toml"))
        assert isinstance(burst, Particles)
        burst.position = self.get("%Forecast", Forecast).centre_of(card.view.zone)
        burst.finished.connect(burst.free)
        burst.burst()
        if self._links > 1:
            self._float(f"×{self._links}", card, "chain")
        if self._links == _THUNDER_AT:
            self._flash()
        self.hold(0.42)

    def _absorb(self, seat: int, shard: str) -> None:
        self._sound("shard")
        self.tree.update_geometry()
        stage, icon = self.get("%Stage"), shard_icon(shard, 150)
        start, end = (stage.to_local(self.get(f"%Side{s}/%Crest").global_rect.center) for s in (other(seat), seat))
        middle = (stage.extent[0] / 2, stage.extent[1] / 2)
        start, middle, end = ((x - 75, y - 75) for x, y in (start, middle, end))
        icon.position, icon.scale, icon.z = start, (0.3, 0.3), 70
        flight = stage.add_child(icon).tween().to("position", middle, 0.4).also("scale", (1.5, 1.5), 0.4).wait(0.15)
        flight.to("position", end, 0.35, "in_cubic").also("scale", (0.3, 0.3), 0.35, "in_cubic").call(icon.free)
        self.hold(0.9 if seat == self.view.seat else 0.35)

    def _announce(self, winner: int | None) -> None:
        """Over the viewer's empty rack, so that the finished board stays in view."""
        panel, verdict = self.get("%Verdict"), captions.verdict(self.view, winner, self._addressed)
        panel.provide(verdict=verdict)
        self._place_verdict()
        panel.opacity = 0
        panel.tween().to("opacity", 1, 0.25)
        self.pause_at(panel)

    def _place_verdict(self) -> None:
        """Over the viewer's rack, which is empty by then."""
        along = self.view.seat - 1
        self.get("%Verdict").anchor = (0.5, 1 - along) if self.tree.layout == "upright" else (along, 0.5)
