import pytest

from cardwright import Chance, Match, Refused
from cardwright.rules.views.redeal import redeal
from cardwright.rules.views.viewer import view_of
from support import play, start

# Seat 1 has AS KS QS 5S, and seat 2 2H 3H 4H JH. 9C starts the discards, and 7D is next.
DEAL = "AS 2H KS 3H QS 4H 5S JH 9C 7D"


def shown(match, seat, zone):
    return " ".join(card.name or "#" for card in view_of(match, seat).zones[zone].cards)


def imagined(match, seat, zone):
    """Each place's card if every re-deal agrees on it."""
    copies = [redeal(match, seat, Chance(number), Match) for number in range(12)]
    places = zip(*([copy.name(card) for card in copy.cards(zone)] for copy in copies), strict=True)
    return " ".join(names[0] if len(set(names)) == 1 else "#" for names in places)


def test_a_look_is_brief_and_bots_remember_it(registry):
    session = start(registry, "golf", deck=DEAL)
    assert [shown(session.match, seat, "square_1") for seat in (1, 2)] == ["# # QS 5S", "# # # #"]
    match = play(session, "draw").match
    assert (shown(match, 1, "square_1"), shown(match, 2, "square_2")) == ("# # # #", "# # 4H JH")
    assert (imagined(match, 1, "square_1"), imagined(match, 2, "hand_1")) == ("# # QS 5S", "#")


def test_a_taken_card_is_followed_by_all_and_a_drawn_one_by_its_drawer(registry):
    session = play(start(registry, "golf", deck=DEAL), "take")
    assert list(session.match.legal()) == ["swap 1", "swap 2", "swap 3", "swap 4"]
    match = play(session, "swap 2", "draw", "swap 1").match
    assert [imagined(match, 1, f"square_{seat}") for seat in (1, 2)] == ["# 9C QS 5S", "# # # #"]
    assert [imagined(match, 2, f"square_{seat}") for seat in (1, 2)] == ["# 9C # #", "7D # 4H JH"]
    assert (shown(match, 1, "square_1"), shown(match, 1, "discards")) == ("# # # #", "KS 2H")
    assert "7 of diamonds" not in str(session.log(1))


def test_a_knock_gives_each_other_seat_one_turn(registry):
    session = play(start(registry, "golf", deck=DEAL), "knock")
    with pytest.raises(Refused):
        session.play("knock")
    result = play(session, "draw", "swap 4").match.result
    assert (result.scores, result.winners) == ((-16, -16), (1, 2))
    assert shown(session.match, 1, "square_2") == "2H 3H 4H 7D"
    assert play(
        start(registry, "golf", options={"players": 4}), "draw", "discard", "knock", *["take", "swap 1"] * 3
    ).match.result


def test_the_turn_that_empties_the_stock_is_the_last(registry):
    session = play(start(registry, "golf"), *["draw", "discard"] * 42, "draw")
    assert not session.match.result and play(session, "discard").match.result


def test_every_move_is_made_on_the_table_and_the_right_card_travels(desk, registry):
    desk.open(start(registry, "golf", deck=DEAL, seats=("human", "random")))
    desk.hands.click(desk.table.zones["stock"])
    drawn, old = desk.card("7D"), desk.table.zones["square_1"].cards[1]
    desk.hands.click(old)
    assert desk.moves[:2] == ["draw", "swap 2"]
    assert desk.table.zones["square_1"].cards[1] is drawn and not drawn.view.face_up and desk.card("KS") is old
    desk.open(play(start(registry, "golf", deck=DEAL, seats=("human", "random")), "draw"))
    desk.hands.drag(desk.card("7D"), desk.table.zones["discards"])
    assert desk.moves[:2] == ["draw", "discard"]
