"""What the tables of Aethelgard and its variants share: combat, the cards' faces, and the words for moves."""

import textwrap
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from aethelgard.rules.components import DECK, DRAW, ENEMIES, HERO, SHOP, Relic, Skill
from aethelgard.table.cards import illustration
from aethelgard.table.effects import Effects
from aethelgard.table.fighters import details
from aethelgard.table.widgets import SCENES, Pips, fill
from cardwright import CardView, Offer, Pick, View
from cardwright.kit.effects import Combatant, Health
from cardwright.scene import Button, Label, ProgressBar, Sprite, handler
from cardwright.table import Card, Table

_NOT_ON_THE_FACE = ("price", "owned", "keywords")
_TYPE_SIZE, _LINES, _LETTERS = 27, 4, 19  # what the text box of face.toml holds
_FORECAST = ("play", "end")


class CombatTable(Table):
    effects_type = Effects
    _aimed: tuple[Offer, ...] = ()  # the ways to play the card that has been picked

    def prepare(self) -> None:
        super().prepare()
        self._effects = self.effects_type(self)

    # Wording

    def label(self, offer: Offer, picked: int = 0) -> str:
        cards = [self.view.card(pick.value) for pick in offer.picks] if offer.verb == "play" else []
        if len(cards) == 2 and cards[0] and cards[1] and not picked:
            return f"Play {cards[0].title} on {cards[1].title}"
        return super().label(offer, picked)

    def describe(self, offer: Offer) -> str:
        if offer.verb == "buy" and (ware := self.view.card(offer.picks[0].value)):
            return f"−{ware.facts['price']} Gold · own {ware.facts['owned']}"
        preview = self.preview(offer.text) if offer.verb in _FORECAST else None
        words = {"enemy_hp": "enemy HP", "hp": "HP", "block": "Block", "gold": "Gold"}
        changes = preview.changes if preview else {}
        return ", ".join(
            f"{changes[stat]:+g} {word}".replace("-", "−") for stat, word in words.items() if stat in changes
        )

    def face_of(self, card: CardView) -> Any:
        if card.find(Combatant) or card.find(Relic):
            return None
        if not card.find(Skill):
            return super().face_of(card)
        facts = {key: fact for key, fact in card.facts.items() if key not in _NOT_ON_THE_FACE}
        lettering = _lettering(facts.get("text", ""), facts.get("type", "").title())
        return super().face_of(replace(card, facts=facts | lettering | {"art": illustration(card, self)}))

    # Looking closer

    def enlarge(self, card: CardView) -> None:
        if card.find(Combatant):
            sheet = self.tree.instantiate(f"{SCENES}fighter_sheet.toml", title=card.title, fighter=details(card))
            sheet.provide(backdrop=self.get("Backdrop", Sprite).texture)
            fill(self.tree.push_overlay(sheet).get("%Statuses"), "keyword.toml", card.facts["statuses"])
        elif self.face_of(card):
            super().enlarge(card)

    def browse(self, zone: str) -> None:
        if zone in (DRAW, DECK):
            self.show_deck()
        else:
            super().browse(zone)

    def listed_as(self, card: CardView) -> str:
        """Its key in the fact `deck_list`."""
        return card.name

    @handler
    def show_deck(self) -> None:
        """In the order of the cards' ids, which says nothing of the draw pile's."""
        view, copies = self.view, self.view.facts["deck_list"]
        seen = [self.listed_as(card) for name, zone in view.zones.items() if name != SHOP for card in zone.cards]
        waiting = len(view.zones[DRAW].cards)
        note = f"{sum(copies.values())} cards" + (f", {waiting} still to draw, in an unknown order" if waiting else "")
        overlay = self.tree.push_overlay(self.tree.instantiate(f"{SCENES}deck.toml", title="Your deck", note=note))
        items = [
            {"count": f"×{count}" + (f" · {count - seen.count(name)} to draw" if waiting else "")}
            for name, count in copies.items()
        ]
        fill(shelf := overlay.get("%Cards"), "deck_entry.toml", items)
        for name, entry in zip(copies, shelf.children, strict=True):
            facts = dict(view.facts["deck_cards"][name])
            card = CardView({"aethelgard.Skill": Skill()}, 1, DECK, name, facts.pop("title"), facts)
            entry.get("%Card", Card).face = self.face_of(card)
            entry.get("Look", Button).pressed.connect(partial(self.enlarge, card))

    # The buttons

    @handler
    def aim(self, picks: tuple[Pick, ...]) -> None:
        self._aimed = tuple(
            offer for offer in self.offers if picks and offer.picks[:1] == picks[:1] and not offer.reason
        )
        button = self.get("%Play", Button)
        button.disabled = not self._aimed
        button.tooltip = self.label(self._aimed[0]) if self._aimed else "Pick a card, then its target or this button."
        self.get("%Guide").visible = any(len(offer.picks) > 1 for offer in self._aimed)

    @handler
    def play_aimed(self) -> None:
        """On the enemy that has the focus, or else the first."""
        focused = [card.view.handle for card in self.zones[ENEMIES].cards if card.focused and card.view]
        if self._aimed:
            self.submit(next((o for o in self._aimed if o.picks[-1].value in focused), self._aimed[0]).text)

    @handler
    def return_to_hand(self) -> None:
        """From a button that has gone, or whose key would end the next turn too."""
        focus = self.tree.focus
        if self.tree.is_active(self) and (self.get("%EndTurn").focused or not (focus.node and focus.node.shown)):
            focus.start()

    # Following the match

    @handler
    def forecast(self, offers: tuple[Offer, ...]) -> None:
        """Mark on each bar where the moves in mind would leave it."""
        outcomes = [seen.after for offer in offers if offer.verb in _FORECAST and (seen := self.preview(offer.text))]
        for fighter in (card for zone in (HERO, ENEMIES) for card in self.zones[zone].cards):
            left = min((_health(after, fighter.view) for after in outcomes), default=None)
            fighter.get("Plate/Health", ProgressBar).forecast = left
            if fighter.data["fighter"]["boss"]:
                self.get("%BossHealth", ProgressBar).forecast = left
        self.get("%EnergyPips", Pips).forecast = int(outcomes[0].stats["energy"]) if outcomes else None
        ending = outcomes[0].stats["hp"] if outcomes and offers[0].verb == "end" else self.view.stats["hp"]
        toll = self.view.stats["hp"] - ending
        warning = self.get("%Toll", Label)
        warning.visible = toll > 0
        if warning.visible:
            warning.text = "This will be fatal" if ending <= 0 else f"You will lose {toll} HP"

    def show_run(self, view: View, backdrop: str) -> None:
        """What every screen binds, and the picture behind it."""
        picture, curtain = self.get("Backdrop", Sprite), self.get("Curtain")
        if picture.texture != backdrop:
            picture.texture, curtain.opacity = backdrop, 1
            curtain.tween().to("opacity", 0, 0.45, "in_quad")
        self.provide(
            place=f"Floor {view.stats['floor']} · Room {view.stats['room']}",
            round=max(view.stats["round"], 1),
            hero=details(view.zones[HERO].cards[0]),
            deck_size=sum(view.facts["deck_list"].values()),
            void=_void_warning(view),
        )
        if not view.result:  # after an undo, a hero who went through the portal is back
            self.get("%Hero").tween().to("opacity", 1, 0)

    @handler
    def act_out(self, event: object, view: View) -> None:
        self._effects.act_out(event, view)


@lru_cache(maxsize=512)
def _lettering(text: str, kind: str) -> dict[str, Any]:
    """A line to each sentence where there is room, and smaller type for a mod's long text."""
    sentences = text.replace(". ", ".\n")
    if sum(len(textwrap.wrap(line, _LETTERS)) for line in sentences.splitlines()) <= _LINES:
        return {"kind": kind, "words": sentences, "type_size": _TYPE_SIZE}
    sizes = range(_TYPE_SIZE, 9, -1)
    fits = (n for n in sizes if len(textwrap.wrap(text, _LETTERS * _TYPE_SIZE // n)) * n <= _LINES * _TYPE_SIZE)
    return {"kind": kind, "words": text, "type_size": next(fits, sizes[-1])}


def _health(view: View, card: CardView | None) -> int:
    later = view.card(card.handle) if card else None
    life = later.find(Health) if later else None
    return max(life.points, 0) if life else 0


def _void_warning(view: View) -> str:
    wait = view.facts["void_in"]
    if wait is None:
        return ""
    if wait:
        return f"The Void closes in: it drains you in {wait} round{'s' if wait > 1 else ''}"
    return f"The Void drains {view.facts['void_drain']} HP as this round ends"
