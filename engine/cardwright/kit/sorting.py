"""The order that a zone's cards are shown in. It changes nothing in the rules."""

from cardwright.kit.playing_cards import NUMBERS, PlayingCard
from cardwright.protocol.views import CardView, ZoneView

_SUIT_ORDER = ("C", "D", "S", "H", "")  # black and red in turn
_HAND_ORDER = "suit rank cost title"


def shown_order(zone: ZoneView) -> list[int]:
    """The indexes of its cards, from the first shown to the last. A zone with any face down stays as it lies."""
    keys = (zone.sort or (_HAND_ORDER if zone.kind == "hand" else "none")).split()
    indexes = list(range(len(zone.cards)))
    if keys == ["none"] or not all(card.face_up for card in zone.cards):
        return indexes
    return sorted(indexes, key=lambda index: [_key(zone.cards[index], key) for key in keys])


def _key(card: CardView, key: str) -> tuple[float, str]:
    """A card's fact of that name wins over the built-in meaning."""
    known: dict[str, object] = {"title": card.title, "name": card.name}
    if face := card.find(PlayingCard):
        low = NUMBERS.get(face.rank, 15)
        order = _SUIT_ORDER.index(face.suit) if face.suit in _SUIT_ORDER else len(_SUIT_ORDER)
        known |= {"suit": order, "rank": 14 if low == 1 else low, "ace_low": low}
    value = {**known, **card.printed, **card.facts}.get(key, "")
    return (value, "") if isinstance(value, int | float) else (float("inf"), str(value))
