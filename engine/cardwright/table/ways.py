"""The orders in which a move's arguments can be picked."""

from collections.abc import Sequence

from cardwright.protocol.values import Kind
from cardwright.protocol.views import Offer, Pick, View

Way = tuple[Pick, ...]
_ON_THE_TABLE = (Kind.CARD, Kind.ZONE, Kind.SEAT)


def clicks(offer: Offer) -> list[Way]:
    return [(Pick(Kind.ZONE, offer.click),)] if offer.click else []


def ways_to(offer: Offer, offers: Sequence[Offer], view: View) -> list[Way]:
    """On the default table, whatever lies there is picked first, and a card that is the only one to play needn't be."""
    way = tuple(sorted(offer.picks, key=lambda pick: pick.kind not in _ON_THE_TABLE))
    ways = [*clicks(offer), way] if not way else [way, *clicks(offer)]
    if offer.text == "draw" and not offer.click:
        stocks = [zone for zone in view.zones.values() if zone.kind == "stock" and not zone.owner]
        there = {stocks[0].name, *(card.handle for card in stocks[0].cards)} if len(stocks) == 1 else None
        if there and not any(pick.value in there for other in offers for pick in other.picks):
            ways.append((Pick(Kind.ZONE, stocks[0].name),))
    if not offer.reason and (held := _only_card(offers, view)):
        if way[:1] == (held,) and len(way) > 1 and way[1].kind in _ON_THE_TABLE:
            ways.append(way[1:])
        ways += [(held, *click) for click in clicks(offer) if not way]
    return ways


def _only_card(offers: Sequence[Offer], view: View) -> Pick | None:
    """The card that is alone in a hand, and that every move with arguments starts with."""
    first = next((offer.picks[0] for offer in offers if offer.picks and not offer.reason), None)
    card = view.card(first.value) if first and first.kind is Kind.CARD else None
    if card is None or (zone := view.zones[card.zone]).kind != "hand" or len(zone.cards) > 1:
        return None
    return first if all(offer.picks[0] == first for offer in offers if offer.picks) else None
