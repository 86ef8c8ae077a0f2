"""The script of scenes/table.toml: it seats the camps, labels what a move would do, and acts out each event."""

from collections.abc import Sequence

from cardwright import Offer, View
from cardwright.scene import Label, ProgressBar, Sprite, handler
from cardwright.table import Table
from prisoner_of_war.rules import events
from prisoner_of_war.rules.components import DRAW, Assault, Orders, Packet, Round
from prisoner_of_war.rules.moves import Cast, Pick, Take
from prisoner_of_war.rules.terminal import packets
from prisoner_of_war.table import captions
from prisoner_of_war.table.camp import Camp
from prisoner_of_war.table.effects import SHOT_SECONDS, Effects
from prisoner_of_war.table.ledger import Scores
from prisoner_of_war.table.piles import ART, PacketPile, Post
from prisoner_of_war.table.seating import HEADER, seating

_SCENES = "res://prisoner_of_war/scenes/"


class CampaignTable(Table):
    def ready(self) -> None:
        self._effects = self.get("%Effects", Effects)
        self._camps: dict[int, Camp] = {}
        self._packets: dict[str, PacketPile] = {}
        self._seated_for, self._picks, self._considered = 0, tuple[object, ...](), tuple[Offer, ...]()
        for seat, name in enumerate(self.host.names, 1):
            camp = self.tree.instantiate(f"{_SCENES}camp.toml")
            assert isinstance(camp, Camp)
            camp.name, camp.seat, camp.player, camp.face = f"Camp{seat}", seat, name, self.host.faces[seat - 1]
            self._camps[seat] = self.get("%Camps").add_child(camp)
        for zone in packets(self.view):
            self._packets[zone] = self.get("%Packets").add_child(PacketPile(zone=zone, anchor="center", outlined=False))
        self._posts = {post.zone: post for camp in self._camps.values() for post in camp.posts}
        self.shown_stats = (*self.shown_stats, *(f"cards_{seat}" for seat in self._camps))
        self.show_state(self.view)
        self.tree.layout_changed.connect(self._seat_anew)

    def _seat_anew(self) -> None:
        self._seated_for = 0
        self.show_state(self.view)

    # Words for moves

    def label(self, offer: Offer, picked: int = 0) -> str:
        return (None if picked else captions.sentence(offer, self.view, self.host.names)) or super().label(
            offer, picked
        )

    def describe(self, offer: Offer) -> str:
        return "" if offer.verb in ("pick", "battlefield", "take") else super().describe(offer)

    def _cost(self, take: Offer) -> int:
        card = self.view.card(take.picks[0].value)
        return int(card.facts["value"]) if card else 0

    # The position

    @handler
    def show_state(self, view: View) -> None:
        if view.seat != self._seated_for:
            self._seat_camps(view)
        for camp in self._camps.values():
            camp.show_seat(view)
        for zone, claim in packets(view).items():
            self._lay_packet(self._packets[zone], claim, view)
        orders, assault, now = view.table.find(Orders), view.table.find(Assault), view.table.find(Round)
        self._show_seals(orders.actions if orders else 0, view.facts["actions_per_turn"])
        if DRAW not in view.zones:
            self.get("%Totals", Scores).show_totals(view, self.host.names)
        self.provide(
            guide=captions.guide(view, self.host.names),
            shared_deck=DRAW in view.zones,
            round=now.number if now else 1,
            orders=self._whose_orders(view) if orders else "Orders",
            stalemate=captions.stalemate_warning(view),
            assault=assault and {"left": assault.left, "power": assault.power, "ours": view.to_move == view.seat},
        )

    def _whose_orders(self, view: View) -> str:
        return "Your actions" if view.to_move == view.seat else self.host.with_names(f"Seat {view.to_move}’s actions")

    def _seat_camps(self, view: View) -> None:
        """The viewer's camp is the near one, so the table turns when another person sits down."""
        self._seated_for = view.seat
        self._seating = places = seating(len(view.players), self.tree.layout)
        for step, pitch in enumerate((places.own, *places.rivals)):
            self._camps[(view.seat + step - 1) % len(self._camps) + 1].pitch(pitch, places, view)
        for name in ("Line", "Notice"):
            self.get(f"%{name}").position = (0, places.guide)
        self.get("%Wings").position = places.wings
        muster = self.get("%Muster")
        muster.position, muster.size = places.own.center, places.own.size

    def _lay_packet(self, node: PacketPile, claim: Packet, view: View) -> None:
        hand, count = self._seating.hand, len(self._packets)
        node.spread, node.caption = 0, ""
        if claim.seat is None:
            step = min(150, (hand.width - 20) / count)
            node.card_width, node.caption = (
                min(96, hand.card_width * 0.85, max(step - 18, step * 0.78)),
                str(claim.number),
            )
            center = (hand.center[0] + (claim.number - (count + 1) / 2) * step, hand.center[1] - 12)
        elif claim.seat == view.seat and not captions.is_drafting(view):
            step = min(368, hand.width / 2)
            node.card_width, node.spread = step / 3.83, 0.62
            center = (hand.center[0] + (claim.order - 1.5) * step, hand.center[1])
        else:
            camp = self._camps[claim.seat]
            post = camp.posts[2 * claim.order - 1]
            node.card_width = post.card_width
            center = (camp.position[0] + post.position[0], HEADER / 2 + camp.position[1])
        if node.cards and node.position != center:
            node.tween().to("position", center, 0.36)
        else:
            node.position = center
        node.visible = bool(view.zones[node.zone].cards)

    def _show_seals(self, left: int, allowed: int) -> None:
        row = self.get("%Seals")
        if len(row.children) != (count := max(left, allowed)):
            row.clear()
            for _ in range(count):
                row.add_child(Sprite(size=(min(54, 190 / count), 56), shrinks=True))
        for number, seal in enumerate(row.below(Sprite)):
            seal.texture = f"{ART}{'seal' if number < left else 'seal_spent'}.svg"

    # What the player has in mind

    @handler
    def note_picks(self, picks: tuple[object, ...]) -> None:
        self._picks = picks
        self._label_targets()

    @handler
    def note_considered(self, offers: tuple[Offer, ...]) -> None:
        self._considered = offers
        self._label_targets()

    def _label_targets(self) -> None:
        legal = [offer for offer in self.offers if not offer.reason and not self.playing]
        begun = [offer for offer in legal if self._picks and offer.picks[: len(self._picks)] == self._picks]
        in_mind = begun or [offer for offer in self._considered if offer in legal]
        tags, banners = self._tags(in_mind)
        takes = [offer for offer in self.offers if offer.verb == "take" and not offer.reason]
        tags |= {card.zone: f"−{self._cost(take)}" for take in takes if (card := self.view.card(take.picks[0].value))}
        for seat, camp in self._camps.items():
            camp.announce("" if self._seating.is_crowded else banners.get(seat, ""))
            for post in camp.posts:
                post.tag = tags.get(post.zone, "")
                post.tint = "spared" if takes and camp.state == "besieged" and not post.tag else "#ffffff"
        self._show_power(next((offer for offer in in_mind if offer.verb == "take"), None))
        guide = captions.next_pick(begun) if begun else captions.guide(self.view, self.host.names)
        if banners and self._seating.is_crowded:  # a camp's banner would hide the row beneath it
            guide = " or ".join(dict.fromkeys(banners.values())) + (": pick a camp" if begun else "")
        if guide != self.data["guide"]:
            self.provide(guide=guide)

    def _show_power(self, weighed: Offer | None) -> None:
        """The gauge does the sum for a card in mind. The chooser would only cover it."""
        self.chooser.opacity = 0 if weighed and not self.chooser.asking else 1
        if assault := self.view.table.find(Assault):
            gauge, cost = self.get("%Power", ProgressBar), self._cost(weighed) if weighed else 0
            gauge.forecast = assault.left - cost if cost else None
            gauge.text = (
                f"{assault.left} − {cost} = {assault.left - cost}" if cost else f"{assault.left} of {assault.power}"
            )

    def _tags(self, offers: Sequence[Offer]) -> tuple[dict[str, str], dict[int, str]]:
        """The words for each slot and for each camp that these moves could end on."""
        tags, banners = dict[str, str](), dict[int, str]()
        for offer in (offer for offer in offers if len(offer.picks) == 2):
            source, target = (pick.value for pick in offer.picks)
            if offer.verb != "attack":
                tags[target] = offer.label
                continue
            preview = self.preview(offer.text)
            if preview and preview.events(events.Routed):
                lost = [captured.slot for captured in preview.events(events.Captured)]
                tags |= {zone: "Lost" if lost.count(zone) == 1 else f"{lost.count(zone)} lost" for zone in lost}
                banners[target] = "Joker attack"
            else:
                banners[target] = f"Attack with power {self.view.facts['powers'].get(source, 0)}"
                reach = self.view.facts["reach"].get(source, ())
                for post in (post for post in self._camps[target].posts if post.zone in reach):
                    tags[post.zone] = f"−{self.view.zones[post.zone].cards[-1].facts['value']}"
        return tags, banners

    # Events

    @handler
    def act_out(self, event: object, view: View) -> None:
        effects, posts = self._effects, self._posts
        match event:
            case events.Readied(slot):
                effects.burst("embers", posts[slot])
                posts[slot].kindle()
                self.hold(0.1)
            case Cast(_, slot):
                effects.fire(self._camps[view.to_move or view.seat].hand, posts[slot])
                self.hold(SHOT_SECONDS)
            case events.Assaulted(slot) | events.Routed(slot):
                effects.swell(posts[slot])
                self.hold(0.4)
            case Take(handle) if (assault := view.table.find(Assault)) and (card := view.card(handle)):
                effects.fire(posts[assault.stack], posts[card.zone])
                self.hold(SHOT_SECONDS)
            case events.Captured(handle, seat, slot):
                self._strike(posts[slot], self._camps[seat], handle)
            case events.Eliminated(seat):
                effects.swell(self._camps[seat].get("Surrender"))
                self.hold(0.8)
            case events.RoundEnded(reason=reason):
                self.get("%Reason", Label).text = self.host.with_names(reason)
            case events.Tallied():
                self.get("%Rounds", Scores).show_rounds(view, self.host.names)
                self.pause_at(self.get("Report"))
            case Pick():
                self.hold(0.3)

    def _strike(self, post: Post, camp: Camp, handle: int) -> None:
        self._effects.burst("blast", post)
        self._effects.shake(camp, 0.7)
        if DRAW not in self.view.zones and (card := self.view.card(handle)) and card.zone in self.zones:
            self._effects.sound("shackle")
            self.float_text(f"+{card.facts['value']}", self.zones[card.zone], "ransom")
