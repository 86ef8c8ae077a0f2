"""Rule parts that many games need: playing cards, zones, turns and scores.

Each family of games has a module of its own too: `solitaire`, `tricks`, `melds` and `effects`.
"""

from cardwright.kit.playing_cards import (
    RANKS, SUIT_NAMES, SUITS, PlayingCard, add_playing_cards, rank, rank_number, ranks, suit,
)  # fmt: skip
from cardwright.kit.scores import ScoreLine, ScoreSheet, leaders, sheet_score, write_score
from cardwright.kit.turns import (
    Out, Phase, PhaseBegan, Round, RoundBegan, TurnOrder, begin_phase, during, eliminate, next_round, next_seat,
    pass_turn, phase, restore_seats, reverse_play, round_number, seats_from, seats_in, skip_turn,
)  # fmt: skip
from cardwright.kit.zones import (
    Squares, add_deck, add_seat_zones, add_zones, deal_around, gather, hand, reshuffle, reveal_all, turn_over,
)  # fmt: skip

VALUES = (PlayingCard, Out, Phase, PhaseBegan, Round, RoundBegan, ScoreSheet, TurnOrder)  # every game has these

__all__ = [
    "RANKS", "SUITS", "SUIT_NAMES", "Out", "Phase", "PhaseBegan", "PlayingCard", "Round", "RoundBegan", "ScoreLine",
    "ScoreSheet", "Squares", "TurnOrder", "add_deck", "add_playing_cards", "add_seat_zones", "add_zones", "begin_phase",
    "deal_around", "during", "eliminate", "gather", "hand", "leaders", "next_round", "next_seat", "pass_turn", "phase",
    "rank", "rank_number", "ranks", "reshuffle", "restore_seats", "reveal_all", "reverse_play", "round_number",
    "seats_from", "seats_in", "sheet_score", "skip_turn", "suit", "turn_over", "write_score",
]  # fmt: skip
