from fractions import Fraction
from itertools import permutations

import pytest

from cardwright import Refused
from cardwright.rules.views.viewer import stats_of, view_of
from support import play, start

CARDS = ("JS", "QS", "KS", "JH", "QH", "KH")


def test_the_whole_tree(registry):
    endings, information_states = set(), set()

    def average(match, moves):
        """Seat 1's chips under uniform random play from here."""
        if match.result:
            dealt = (match.cards(zone) for zone in ("hand_1", "hand_2", "public_card"))
            endings.add((moves, *(match.name(card) for cards in dealt for card in cards)))
            assert sum(match.result.scores) == 0
            return Fraction(match.score(1))
        view = view_of(match, match.to_move)
        seen = (card.name for zone in view.zones.values() for card in zone.cards if card.face_up)
        information_states.add((view.seat, *view.table.components.values(), *seen))
        here, legal, total = match.snapshot(), match.legal(), 0
        for text, move in legal.items():
            match.advance(move)
            total += average(match, (*moves, text))
            match.restore(here)
        return total / len(legal)

    values = [average(start(registry, "leduc", deck=" ".join(deal)).match, ()) for deal in permutations(CARDS, 3)]
    assert (len(endings), len(information_states), sum(values) / len(values)) == (5520, 936, -0.078125)


@pytest.mark.parametrize(
    ("deck", "moves", "scores", "summary"),
    [
        ("JS KS JH", "raise raise call raise raise call", (13, -13), "Jack of spades pairs the public card"),
        ("JS KS QH", "call call call call", (-1, 1), "King of spades beats the Jack of spades"),
        ("KS KH QH", "raise call call call", (0, 0), "ranks are equal"),
        ("KS JH QH", "raise raise fold", (-3, 3), "Seat 1 folded"),
    ],
)
def test_endings(registry, deck, moves, scores, summary):
    match = play(start(registry, "leduc", deck=deck), *moves.split()).match
    assert match.result.scores == scores and summary in match.result.summary
    assert match.sees(1, match.top("hand_2")) == ("fold" not in moves)


def test_refusals_say_why(registry):
    session = start(registry, "leduc")
    with pytest.raises(Refused, match="owe nothing"):
        session.play("fold")
    with pytest.raises(Refused, match="only two raises"):
        play(session, "raise", "raise", "raise")
    assert stats_of(session.match) == {"pot": 8, "bet_1": 3, "bet_2": 5}
