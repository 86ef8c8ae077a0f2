from itertools import combinations

import pytest

from cardwright.protocol.values import Kind
from cardwright.scene import Sprite
from cardwright.scene.drawing.canvas import SMALLEST_TEXT, Text
from support import play, start

DECK = "KC KD 9C 5C 6C KH 4H 7H 8H 10H 2C 2D 3C 3D 4C JC JD QC QD AC"
WHOLE_GAME = [
    *("pick 1", "pick 3", "pick 4", "pick 2", "battlefield 1", "battlefield 1"),
    *("stack 1 2", "play K 1", "end", "cast 4 2 5", "switch 10 4", "end"),
    *("attack 1 2", "take 1", "take 2", "take 3", "take 4"),
]
ALONE = ("human", "random")


def nodes_for(table, text):
    offer = next(offer for offer in table.offers if offer.text == text)
    kinds = {Kind.CARD: table.card_node, Kind.ZONE: table.zones.get, Kind.SEAT: lambda seat: table.get(f"%Camp{seat}")}
    return [kinds[kind](value) for kind, value in offer.picks] or [table.get("%End")]


def by_clicks(desk, nodes):
    for node in nodes:
        desk.hands.click(node)


def by_drags(desk, nodes):
    table, first = desk.table, nodes[0]
    if first is table.get("%End"):
        return desk.hands.click(first)
    home = table.get("%Muster") if getattr(first, "zone", "").startswith("packet") else table.zones["discard"]
    return desk.hands.drag(first.cards[-1] if hasattr(first, "cards") else first, nodes[1] if nodes[1:] else home)


def by_keys(desk, nodes):
    if nodes == [desk.table.get("%End")]:
        return desk.hands.press("e")
    for node in nodes:
        for _ in range(40):
            if (focus := desk.tree.focus.node) and node in (focus, focus.parent):
                break
            desk.hands.press("tab")
        desk.hands.press("enter")
    return None


def tags(desk):
    return {name: node.tag for name, node in desk.table.zones.items() if getattr(node, "tag", "")}


@pytest.mark.parametrize("make", [by_clicks, by_drags, by_keys])
def test_two_people_play_a_whole_game_behind_the_curtain(desk, registry, make):
    desk.open(start(registry, "prisoner_of_war", DECK))
    for number, text in enumerate(WHOLE_GAME, 1):
        seat = desk.session.match.to_move
        if number == 1 or seat != desk.table.view.seat:
            assert f"Pass to Seat {seat}" in desk.words()
            desk.hands.press("enter")
            desk.tree.settle()
        own, other = desk.table.get(f"%Camp{seat}"), desk.table.get(f"%Camp{3 - seat}")
        assert own.global_rect.y > other.global_rect.bottom
        assert not any(card.view.face_up for card in other.hand.cards)
        make(desk, nodes_for(desk.table, text))
        desk.tree.settle()
        desk.hands.wait(0.05)
        assert desk.moves == WHOLE_GAME[:number]
    assert "Seat 1 wins" in desk.words()
    assert {"muster", "kindle", "musket", "bugle", "cannon", "retreat", "triumph"} <= set(desk.sounds)


@pytest.mark.parametrize("name", ["5C", "5H"])
def test_either_card_of_a_rank_can_be_played_and_is_the_one_that_goes(desk, position, name):
    desk.open(position("5S", "K", holding="5C 5H", seats=ALONE))
    desk.hands.drag(desk.card(name), desk.table.zones["slot_1_1"])
    assert [card.view.name for card in desk.table.zones["slot_1_1"].cards] == ["5S", name]


def test_a_card_in_mind_labels_what_it_would_do_in_each_slot(desk, position):
    desk.open(position("5C,5D 9", "5S K", holding="5H", seats=ALONE))
    expected = {"slot_1_1": "Play", "slot_1_2": "Switch", "slot_1_3": "Play", "slot_2_1": "Cast"}
    desk.hands.hover(desk.card("5H"))
    assert tags(desk) == expected
    desk.hands.drag(desk.card("5H"), (100, 100), release=False)
    assert tags(desk) == expected
    assert "Choose where to cast, play or switch" in desk.words()
    desk.hands.press("escape")
    assert (tags(desk), desk.moves[2:]) == ({}, [])


def test_an_attack_shows_its_reach_then_its_power_and_spends_a_seal(desk, position):
    table = desk.open(position("5,5,5 9", "4,4 7 J A 10", seats=ALONE)).table
    stack, gauge = table.zones["slot_1_1"], desk.get("Power")
    assert (stack.charged, stack.power) == (True, 15)
    desk.hands.click(stack)
    assert tags(desk) == {"slot_2_1": "−4", "slot_2_2": "−7", "slot_2_4": "−10", "slot_2_5": "−10"}
    assert "Attack with power 15" in desk.words()
    desk.hands.click(table.zones["slot_2_3"])
    desk.hands.hover(table.zones["slot_2_2"])
    assert (gauge.shown, gauge.text, gauge.forecast) == (True, "15 − 7 = 8", 8)
    desk.hands.click(table.zones["slot_2_2"])
    assert (tags(desk), gauge.text) == ({"slot_2_1": "−4"}, "8 of 15")
    desk.hands.click(table.zones["slot_2_3"])
    assert "Fives can't remove jacks." in desk.words()
    desk.click("Stop attack")
    assert (gauge.shown, stack.charged, stack.power) == (False, False, 10)
    assert [seal.texture.rpartition("/")[2] for seal in desk.get("Seals").below(Sprite)] == [
        "seal.svg",
        "seal_spent.svg",
    ]


def test_a_joker_attack_shows_what_it_would_remove(desk, position):
    desk.open(position("X,X", "9,9,9 K A Q,Q", seats=ALONE))
    desk.hands.hover(desk.table.zones["slot_1_1"])
    assert tags(desk) == {"slot_2_1": "3 lost", "slot_2_3": "Lost", "slot_2_4": "Lost"}


def test_a_round_ends_on_a_report_and_the_next_waits_for_it(desk, position):
    desk.open(position("7,7", "9", mode="competitive", seats=ALONE))
    for text in ("attack 1 2", "take 1"):
        by_clicks(desk, nodes_for(desk.table, text))
    assert "Round 1 of 3 is over\nSeat 1 holds the last battlefield." in desk.words()
    assert "Round 1\nTotal\nYou\n16\n16\nFox (Random)\n0\n0" in desk.words()
    desk.click("Next round")
    assert "Round 2 of 3\nYou\n16" in desk.words()
    by_clicks(desk, nodes_for(desk.table, "battlefield 2"))
    assert desk.moves[-1] == "battlefield 2"


def test_a_stalemate_is_announced(desk, position):
    assert "Stalemate in 2 turns" in desk.open(position("7", "9", quiet_turns=1, seats=ALONE)).words()


@pytest.mark.parametrize("players", [2, 3, 4, 5, 8])
def test_every_camp_fits_with_its_words_whole(desk, registry, players):
    options, seats = {"players": players, "mode": "competitive"}, ("human", *["expert"] * (players - 1))
    session = play(start(registry, "prisoner_of_war", options=options, seats=seats), *["battlefield 1"] * players)
    session.match.deal("deck_2", "prisoners_2", 30)
    desk.tree.resize((960, 540))
    table = desk.open(session).table
    parts = [*table.get("%Camps").children, *map(desk.get, ("Orders", "Ledger", "Line", "Discard"))]
    rects = [node.global_rect for node in (*parts, table.zones["hand_1"])]
    assert all(rect.x >= 0 and rect.y >= 0 and rect.right <= 1280 and rect.bottom <= 720 for rect in rects)
    for one, other in combinations(rects, 2):
        assert min(one.overlap(other)[2:]) <= 0
    texts = [draw.picture for draw in desk.tree.draws if isinstance(draw.picture, Text)]
    assert min(text.size for text in texts) >= SMALLEST_TEXT
    assert not [text.text for text in texts if "…" in text.text]
    assert not desk.get("Tray").visible
