"""The script of scenes/table.toml: it follows the player's attention, and gives each event its effects."""

from collections.abc import Sequence

from cardwright import Kind, Offer, Pick, View, Zone
from cardwright.scene import Particles, Rect, handler
from cardwright.table import Chooser, Table
from match3_solitaire.rules.events import Filled, Spent, Swapped
from match3_solitaire.table.attention import Attention, Plan, advice, attention_of, card_in
from match3_solitaire.table.board import Board, Place
from match3_solitaire.table.marks import BoardMarks
from match3_solitaire.table.sides import Ledger, Tokens


class SolitaireTable(Table):
    _considered: frozenset[str] = frozenset()
    _picks: tuple[Zone, ...] = ()

    def ready(self) -> None:
        self.board = self.get("%Board", Board)
        for place in self.board.places.values():  # one that can't be claimed is never considered, yet has a lane
            place.pointer_entered.connect(self._follow_attention)
            place.pointer_exited.connect(self._follow_attention)

    def ways(self, offer: Offer) -> Sequence[tuple[Pick, ...]]:
        """A donor can also be picked first, and then its place or the odd cell."""
        plan = Plan.of(offer, self.view)
        if plan is None or plan.odd is None:
            return [offer.picks]
        if plan.donor is None:  # its refusal asks for a donor, which is news only if there is none
            return [] if offer.reason and self.view.facts["pairs"][plan.place].donors else [offer.picks]
        (place, donor), odd = offer.picks, Pick(Kind.ZONE, plan.odd)
        return [offer.picks, (donor, place), (donor, odd), (donor, odd, place)]  # the last, if lanes share the cell

    def label(self, offer: Offer, picked: int = 0) -> str:
        if offer.verb != "claim":
            return super().label(offer, picked)
        _, place, *donor = offer.text.split()
        return f"Fill {place} with {card_in(donor[0], self.view)}" if donor and not picked else f"Fill {place}"

    def describe(self, offer: Offer) -> str:
        return "" if offer.verb == "claim" else super().describe(offer)

    @handler
    def consider(self, offers: tuple[Offer, ...]) -> None:
        self._considered = frozenset(offer.text for offer in offers)
        self._follow_attention()

    @handler
    def note_picks(self, picks: tuple[Pick, ...]) -> None:
        self._picks = tuple(value for kind, value in picks if kind is Kind.ZONE and value in self.board.zones)
        self._follow_attention()

    @handler
    def show_state(self, view: View) -> None:
        for place in self.board.places.values():
            place.show_view(view)
        self.get("%Ledger", Ledger).show_view(view)
        self.provide(ledger_heading=Ledger.heading(view))
        self._follow_attention()

    @handler
    def act_out(self, event: object, view: View) -> None:
        match event:
            case Swapped():
                self.hold(0.45)
            case Spent(amount):
                for number in range(amount):
                    self.get("%Tokens", Tokens).toss(int(view.stats["long_swaps"]) + number)
                self.hold(0.1)
            case Filled(place):
                sparks = self.get("%Sparks", Particles)
                sparks.position = self.board.places[place].position
                sparks.tween().wait(0.3).call(sparks.burst)
                self.hold(0.5)

    def _follow_attention(self) -> None:
        attention = Attention()
        if not self.playing:
            pointed = self.tree.focus.node if self.tree.focus.showing else self.tree.pointer.hovered
            place = pointed.zone if isinstance(pointed, Place) and not pointed.cards else None
            legal = {
                offer.text: plan for offer in self.offers if not offer.reason and (plan := Plan.of(offer, self.view))
            }
            considered = tuple(plan for text, plan in legal.items() if text in self._considered)
            attention = attention_of(self._picks, place, tuple(legal.values()), considered)
        for marks in self.below(BoardMarks):
            marks.attend(attention)
        heading, words = advice(attention, self.view)
        self.provide(advice={"heading": heading, "words": words})


class QuietChooser(Chooser):
    """Says nothing of a claim on hover, where it would cover the lane. The note beside the board does."""

    def open(self, offers: Sequence[Offer], picked: int, near: Rect, *, asking: bool) -> None:
        if listed := [offer for offer in offers if offer.verb != "claim" or (asking and not offer.reason)]:
            super().open(listed, picked, near, asking=asking)
        else:
            self.close()
