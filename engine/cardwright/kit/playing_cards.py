"""The standard 52-card deck, with jokers."""

from functools import lru_cache
from typing import Any

from cardwright.protocol.values import Card, Zone, component
from cardwright.rules.board.zones import card_row
from cardwright.rules.match import Match

SUITS = ("C", "D", "H", "S")
"""The four suits: C, D, H and S."""
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
"""The thirteen ranks, from "2" to "A"."""
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
"""Each suit's letter with its name, such as "clubs"."""
NUMBERS = {name: number for number, name in enumerate(("A", *RANKS[:-1]), 1)}
RANK_NAMES = {"J": "Jack", "Q": "Queen", "K": "King", "A": "Ace"}


@component
class PlayingCard:
    """A rank and a suit. A joker is rank X with no suit. A card that has one is drawn as a playing card."""

    rank: str
    suit: str = ""

    @staticmethod
    def named(name: str) -> "PlayingCard | None":
        """The card written `10C`, `AS` or `X`, or None if `name` is no playing card."""
        rank, suit = name[:-1].upper(), name[-1:].upper()
        if name.upper() == "X":
            return PlayingCard("X")
        return PlayingCard(rank, suit) if rank in RANKS and suit in SUITS else None

    @property
    def name(self) -> str:
        """As it is typed, such as "10C"."""
        return self.rank + self.suit

    @property
    def is_red(self) -> bool:
        """Whether it is a diamond or a heart."""
        return self.suit in ("D", "H")

    @property
    def title(self) -> str:
        """As it is read, such as "10 of clubs"."""
        return f"{RANK_NAMES.get(self.rank, self.rank)} of {SUIT_NAMES[self.suit]}" if self.suit else "Joker"


def suit(match: Match, card: Card) -> str:
    """A playing card's suit: C, D, H or S."""
    return match.get(card, PlayingCard).suit


def rank(match: Match, card: Card) -> str:
    """A playing card's rank, from "2" to "10", then J, Q, K and A."""
    return match.get(card, PlayingCard).rank


def ranks(match: Match, zone: Zone) -> list[str]:
    """The ranks of the playing cards in a zone."""
    return [match.get(card, PlayingCard).rank for card in match.cards(zone)]


def rank_number(match: Match, card: Card, *, ace_high: bool = False) -> int:
    """A playing card's rank as a number: a jack is 11, a king 13, and an ace 1, or 14 if it is high. A joker is 0."""
    number = NUMBERS.get(match.get(card, PlayingCard).rank, 0)
    return 14 if ace_high and number == 1 else number


def add_playing_cards(
    match: Match, zone: Zone, ranks: tuple[str, ...] = RANKS, suits: tuple[str, ...] = SUITS, jokers: int = 0
) -> list[Card]:
    """Add one card of each rank in each suit to a zone, unshuffled."""
    return match.add_cards(zone, _deck(tuple(ranks), tuple(suits), jokers))


@lru_cache(maxsize=64)
def _deck(ranks: tuple[str, ...], suits: tuple[str, ...], jokers: int) -> list[dict[type, Any]]:
    faces = [PlayingCard(rank, suit) for suit in suits for rank in ranks] + [PlayingCard("X")] * jokers
    return [card_row(face.name, face.title, "", [face]) for face in faces]
