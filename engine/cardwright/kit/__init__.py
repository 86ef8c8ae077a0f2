"""Rule parts that games share."""

from cardwright.kit.playing_cards import RANKS, SUIT_NAMES, SUITS, PlayingCard, add_playing_cards
from cardwright.kit.turns import pass_turn

__all__ = ["RANKS", "SUITS", "SUIT_NAMES", "PlayingCard", "add_playing_cards", "pass_turn"]
