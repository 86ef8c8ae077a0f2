"""The script of scenes/table.toml: the words and effects that go with each event."""

from cardwright import Offer, View
from cardwright.scene import Particles, ProgressBar, handler
from cardwright.table import Row, Table
from scoundrel.rules.components import DUNGEON, ROOM, SLAIN, WEAPON, Room
from scoundrel.rules.events import Damaged, Defeated, Fight, Healed, Slay, Spilled


class DungeonTable(Table):
    def describe(self, offer: Offer) -> str:
        preview = self.preview(offer.text)
        if preview is None:
            return ""
        changes = super().describe(offer)
        if self._trades_down(offer):
            return "loses a better weapon"
        if self.warns(offer):
            return f"{changes}: fatal"
        if preview.events(Spilled):
            return changes or "wasted"
        return changes or {"slay": "no damage", "fight": "no damage", "drink": "already full"}.get(offer.verb, "")

    def warns(self, offer: Offer) -> bool:
        preview = self.preview(offer.text)
        return preview is not None and (preview.after.stats["health"] <= 0 or self._trades_down(offer))

    def _trades_down(self, offer: Offer) -> bool:
        """The weapon in hand is stronger, and can still slay what the new one couldn't match."""
        held, preview = self.view.zones[WEAPON].cards, self.preview(offer.text)
        if offer.verb != "equip" or not held or not preview or not (taken := preview.after.zones[WEAPON].cards):
            return False
        reach, value = self.view.facts["weapon_reach"], taken[-1].facts["value"]
        return bool(held[-1].facts["value"] > value and (not self.view.zones[SLAIN].cards or reach > value))

    @handler
    def forecast(self, offers: tuple[Offer, ...]) -> None:
        """Mark on the health bar where the best of the moves in mind would leave it."""
        outcomes = [preview.after.stats["health"] for offer in offers if (preview := self.preview(offer.text))]
        self.get("%Health", ProgressBar).forecast = max(outcomes, default=None)

    @handler
    def show_state(self, view: View) -> None:
        room, reach = view.table.find(Room) or Room(), view.facts["weapon_reach"]
        slain = view.zones[SLAIN].cards
        buried = " ".join(str(card.facts["value"]) for card in slain[: -self.get("%Slain", Row).fanned])
        earlier = f"\nEarlier: {buried}" if buried else ""
        self.provide(
            health=max(view.stats["health"], 0),
            guide=_guide(view, room),
            potion={"words": "Potion used", "color": "muted"}
            if room.potions
            else {"words": "Can drink", "color": "good"},
            weapon={
                "hint": "Still sharp: it can slay any monster."
                if view.zones[WEAPON].cards
                else "No weapon yet. Equip a diamond.",
                "reach": (f"Slays up to {reach}" if slain and reach > 1 else "Worn out") + earlier,
            },
        )

    @handler
    def act_out(self, event: object) -> None:
        portrait = self.get("%Portrait")
        match event:
            case Fight(card) | Slay(card):
                self._lunge(card)
            case Damaged(amount):
                self._wound(amount)
            case Defeated(armed=True):
                self.get("%Sparks", Particles).burst()
            case Healed(amount):
                self.float_text(f"+{amount}", portrait, "gain")
                self.get("%Shimmer", Particles).burst()
            case Spilled():
                self.float_text("Wasted", portrait, "remark")

    def _lunge(self, handle: int) -> None:
        if card := self.card_node(handle):
            card.tween().to("scale", (1.12, 1.12), 0.1).to("scale", (1, 1), 0.1)
            self.hold(0.12)

    def _wound(self, amount: int) -> None:
        portrait, force = self.get("%Portrait"), min(amount, 12) / 12
        self.float_text(f"−{amount}", portrait, "loss")
        self.get("%Blood", Particles).burst()
        for node, strength in ((self.get("%Claws"), 1), (self.get("Wound"), 0.3 + 0.7 * force)):
            node.opacity = strength
            node.tween().to("opacity", 0, 0.55, "in_quad")
        shake = portrait.tween()
        for swing in (-1, 0.8, -0.5, 0):
            shake.to("rotation", swing * (4 + 8 * force), 0.06, "in_out_sine")
        self.hold(0.15)


def _guide(view: View, room: Room) -> str:
    if view.result:
        return view.result.summary
    lying, waiting = len(view.zones[ROOM].cards), len(view.zones[DUNGEON].cards)
    full_clear = view.options["ending"] == "full_clear"
    to_face = lying if full_clear and not waiting else lying - 1
    last = not waiting if full_clear else waiting < view.facts["room_size"] - 1
    if to_face <= 0:
        return ""
    cards = f"{to_face}{' more' if room.faced else ''} card{'s' if to_face > 1 else ''}"
    return f"{'The last room: face' if last else 'Face'} {cards}"
