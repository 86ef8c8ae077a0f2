"""The default table, as the two examples with no scene meet it."""

from itertools import combinations

import pytest

from cardwright.play.hosting.host import BotsInProcess
from cardwright.table import Pile
from cardwright.table.spread.seats import remarks
from support import play, start

PERSON_AND_BOT = ("human", "random")


def test_the_pot_the_bets_and_the_last_move_are_plain(desk, registry):
    desk.open(play(start(registry, "leduc", seats=PERSON_AND_BOT), "call", "raise"))
    assert {"Pot", "4", "Bet: 1", "Bet: 3", "Bets 2.", "Call 2", "Raise 2", "Fold"} <= set(desk.drawn())
    assert [desk.get(f"Seat{seat}").standing for seat in (1, 2)] == ["to_move", ""]
    desk.hands.press("enter")
    assert {"Check", "Bet 4"} <= set(desk.drawn()) and "Bets 2." not in desk.drawn()
    assert "The public card is the" in desk.words()
    desk.hands.press("z")
    assert "Bets 2." in desk.drawn()


def test_the_showdown_is_left_in_view_before_the_result(desk, registry):
    desk.open(play(start(registry, "leduc", deck="JS KS QH", seats=("random", "human")), *["call"] * 3))
    desk.tree.speed = 1
    desk.click("Check")
    desk.hands.wait(1.2)
    assert (desk.card("JS").turn, desk.get("Seat2").standing, desk.tree.overlays) == (1, "winner", [])
    desk.hands.wait(1.5)
    assert "King of spades beats the Jack of spades" in desk.words()


def test_the_stock_is_clicked_and_the_named_suit_shows(desk, registry):
    desk.open(start(registry, "crazy_eights", deck="8H", seats=PERSON_AND_BOT))
    assert isinstance(desk.table.zones["pile"], Pile)
    desk.hands.click(desk.table.zones["stock"])
    desk.hands.drag(desk.card("8H"), desk.table.zones["pile"])
    desk.click("Name spades")
    assert desk.moves[:3] == ["draw", "play 8H", "name S"] and "Spades" in desk.drawn()


@pytest.mark.parametrize("players", [2, 5])
def test_nothing_overlaps_and_enter_alone_finishes_a_game(desk, registry, players):
    session = start(
        registry, "crazy_eights", options={"players": players}, seats=("human", *["greedy"] * (players - 1))
    )
    spread, tray = desk.open(session).get("Spread"), desk.get("Tray")
    desk.tree.scene.host.bots = BotsInProcess()
    for _ in range(200):
        while session.bot_to_move:
            desk.hands.wait(0.1)
        desk.tree.settle()
        rects = [node.global_rect for node in (*spread.shown_children, tray) if node.shown]
        assert not [pair for pair in combinations(rects, 2) if min(pair[0].overlap(pair[1])[2:]) > 0]
        if session.match.result:
            break
        desk.hands.press("enter")
    assert session.match.result


def test_remarks_are_what_each_seat_did_since_the_viewer():
    log = [
        ["Seat 2 passes."],
        ["Seat 1 passes."],
        ["Seat 2 draws."],
        ["Seat 2 draws."],
        ["Seat 3: knock.", "It rains."],
    ]
    assert remarks(log, 1) == {0: "It rains.", 2: "Draws (×2).", 3: "Knock."}
    assert remarks(log, 3) == {0: "It rains."}
