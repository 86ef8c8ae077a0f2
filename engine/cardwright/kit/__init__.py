"""Rule parts that games share."""

from cardwright.kit.playing_cards import RANKS, SUIT_NAMES, SUITS, PlayingCard, add_playing_cards
from cardwright.kit.turns import next_round, pass_turn
from cardwright.kit.zones import Squares, add_seat_zones, reshuffle

__all__ = [
    "RANKS", "SUITS", "SUIT_NAMES", "PlayingCard", "Squares", "add_playing_cards", "add_seat_zones", "next_round",
    "pass_turn", "reshuffle",
]  # fmt: skip
