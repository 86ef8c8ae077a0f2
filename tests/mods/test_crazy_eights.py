import pytest

from cardwright import Refused
from cardwright.rules.views.viewer import view_of
from support import play, start

# Seat 1 holds the eights and 2H 3H 4H, and seat 2 seven low clubs.
DEAL = "8C 2C 8D 3C 8H 4C 8S 5C 2H 6C 3H 7C 4H 9C"


def names(match, zone):
    return " ".join(map(match.name, match.cards(zone)))


@pytest.mark.parametrize(("players", "held"), [(2, 7), (3, 5), (5, 5)])
def test_the_deal(registry, players, held):
    match = start(registry, "crazy_eights", deck="2C 3C", options={"players": players}).match
    assert [len(match.cards(f"hand_{seat}")) for seat in match.seats] == [held] * players
    assert (names(match, "hand_1")[:2], names(match, "hand_2")[:2]) == ("2C", "3C")


def test_an_eight_stays_in_the_stock_rather_than_start_the_pile(registry):
    match = start(registry, "crazy_eights", deck=DEAL.replace("8S", "AS") + " 8S KD").match
    assert (names(match, "pile"), match.name(match.top("stock"))) == ("KD", "8S")


def test_following_and_naming_a_suit(registry):
    session = start(registry, "crazy_eights", deck=f"{DEAL} 2S")
    with pytest.raises(Refused, match="Follow with spades, another 2 or an eight"):
        session.play("play 3H")
    assert list(play(session, "play 8H").match.legal()) == ["name C", "name D", "name H", "name S"]
    assert list(play(session, "name d").match.legal()) == ["draw"]
    assert view_of(session.match, 2).facts == {"suit": "diamonds"}


def test_five_draws_and_only_then_a_pass(registry):
    session = play(start(registry, "crazy_eights"), *["draw"] * 4)
    with pytest.raises(Refused, match="only when you can't draw"):
        session.play("pass")
    with pytest.raises(Refused, match="only 5 cards"):
        play(session, "draw", "draw")
    assert play(session, "pass", "draw").match.to_move == 2


def test_a_last_eight_still_names_its_suit(registry):
    session = start(registry, "crazy_eights", deck="8C 2C 8D 3C 8H 4C 2H 5C 3H KC 4H AC 5H 9H 6H")
    moves = "play 2H, play 2C, play 8C, name C, play 3C, play 3H, play 9H, play 4H, play 4C, play 8D, name C, play 5C"
    play(session, *moves.split(", "), "play 5H", *["draw"] * 5, "pass", "play 8H")
    assert session.match.result is None
    assert play(session, "name S").match.result.winners == (1,)


def test_passes_end_the_game_only_once_the_stock_is_gone(registry):
    session, passes = start(registry, "crazy_eights", deck=DEAL), 0
    while not session.match.result:
        passes += not session.match.cards("stock")
        session.play("draw" if "draw" in session.match.legal() else "pass")
    assert passes == 3
    laid = session.match.name(session.match.top("pile"))[:-1]
    whole_deck = 4 * (50 + 4 * 10 + 2 + 3 + 4 + 5 + 6 + 7 + 9 + 10)
    assert -sum(session.match.result.scores) == whole_deck - (int(laid) if laid.isdigit() else 10)
    assert session.match.result.winners == (2,)
