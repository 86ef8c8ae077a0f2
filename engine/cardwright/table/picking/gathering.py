"""Picking several cards as one decision."""

from collections import defaultdict
from dataclasses import replace

from cardwright.protocol.values import Kind
from cardwright.protocol.views import Choosing, Offer, Pick
from cardwright.scene import Node
from cardwright.table.base import TableBase
from cardwright.table.cards.card import Card


def gathers(offer: Offer) -> bool:
    return offer.choosing is not None and not offer.choosing.step


class Gathering:
    """While cards are gathered, the only moves are those that they would make."""

    def __init__(self, table: TableBase) -> None:
        self.handles: tuple[int, ...] = ()
        self._table = table
        self._indexed: object = None
        self._answers: dict[Choosing, dict[frozenset[int], Offer]] = {}

    @property
    def answers(self) -> dict[Choosing, dict[frozenset[int], Offer]]:
        if self._indexed is not self._table.offers:
            self._indexed, self._answers = self._table.offers, defaultdict(dict)
            for offer in filter(gathers, self._table.offers):
                assert offer.choosing
                self._answers[offer.choosing][frozenset(cards_of(offer))] = offer
        return self._answers

    def holds(self, node: Node | None) -> bool:
        return _handle(node) in self.handles

    def takes(self, node: Node | None) -> bool:
        """Whether a card can join those gathered.

        A card that lies among such cards can always be the first, so that its own move too is confirmed.
        """
        if not self.answers or not (handle := _handle(node)) or handle in self.handles:
            return False
        if any(self._leads_on(choosing, {*self.handles, handle}) for choosing in self.answers):
            return True
        zones = {
            card.zone for choosing in self.answers for each in choosing.cards if (card := self._table.view.card(each))
        }
        seen = self._table.view.card(handle)
        return not self.handles and seen is not None and seen.zone in zones and bool(self._own_moves(handle))

    def toggle(self, node: Node) -> None:
        handle = _handle(node)
        self.take([*self.handles, handle] if handle not in self.handles else [h for h in self.handles if h != handle])

    def take(self, handles: list[int]) -> None:
        self.handles = tuple(handles)
        own = self._own_moves(handles[0]) if len(handles) == 1 else []
        self._table.gathered_offers = (*map(self._offer, self.answers), *own) if handles else ()

    def waiting(self) -> list[Offer]:
        """An offer for each decision, to show what is wanted before any card is gathered."""
        return [] if self.handles else list({offer.label: offer for offer in map(self._offer, self.answers)}.values())

    def _leads_on(self, choosing: Choosing, handles: set[int]) -> bool:
        if choosing.all_listed:
            return any(handles <= answer for answer in self.answers[choosing])
        return len(handles) <= choosing.most and handles <= {*choosing.cards}

    def _own_moves(self, handle: int) -> list[Offer]:
        plain = (offer for offer in self._table.offers if not (offer.reason or gathers(offer)))
        return [replace(o, picks=o.picks[1:]) for o in plain if o.picks[:1] == (Pick(Kind.CARD, handle),)]

    def _offer(self, choosing: Choosing) -> Offer:
        view, count, listed = self._table.view, len(self.handles), self.answers[choosing]
        cards = filter(None, map(view.card, self.handles))
        places = [f"{card.zone}#{view.zones[card.zone].cards.index(card) + 1}" for card in cards]
        text, verb = " ".join([choosing.stem, *places]), choosing.stem.split()[0]
        if answer := listed.get(frozenset(self.handles)):
            text = answer.text
        span = str(choosing.least) if choosing.least == choosing.most else f"{choosing.least} to {choosing.most}"
        if choosing.least <= count <= choosing.most and {*self.handles} <= {*choosing.cards}:
            return Offer(text, verb, f"{choosing.label} {_cards(count)}" if count else choosing.label, choosing.picks)
        label = f"{choosing.label}: pick {span}" + f" ({count} so far)" * bool(count)
        return Offer(text, verb, label, (), f"Pick {span} of the cards that glow.")


def cards_of(offer: Offer) -> list[int]:
    """Those that an answer gathers."""
    fixed = offer.choosing.picks if offer.choosing else ()
    return [pick.value for pick in offer.picks if pick.kind is Kind.CARD and pick not in fixed]


def _cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def _handle(node: Node | None) -> int:
    return node.view.handle if isinstance(node, Card) and node.view else 0
