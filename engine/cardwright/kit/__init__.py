"""Rule parts that games share."""

from cardwright.kit.playing_cards import RANKS, SUITS, PlayingCard, add_playing_cards
from cardwright.kit.turns import pass_turn

__all__ = ["RANKS", "SUITS", "PlayingCard", "add_playing_cards", "pass_turn"]
