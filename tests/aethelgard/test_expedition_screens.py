"""Expedition's table, worked by mouse, keyboard and touch."""

import pytest

from cardwright.table import MoveButton
from support import start, too_small_or_off_screen

SIZES = {"wide": (1280, 720), "upright": (390, 660), "sideways": (750, 390)}


def visiting(registry, name):
    session = start(registry, "expedition")
    session.cheat("aethelgard.SetGold", {"gold": 200})
    session.cheat("aethelgard.Visit", {"name": name})
    return session


def button(desk, verb):
    return next(node for node in desk.table.below(MoveButton) if node.shown and node.move.startswith(verb))


@pytest.mark.parametrize("layout", SIZES)
def test_every_page_is_played_by_pointer(desk, registry, layout):
    def pick(node):
        before = len(desk.moves)
        assert layout == "wide" or too_small_or_off_screen(desk.tree) == []
        for _ in range(2):  # a first tap on a card only shows what it would do
            if len(desk.moves) == before:
                (desk.hands.click if layout == "wide" else desk.hands.tap)(node)
        desk.tree.settle()
        return desk.moves[-1].split()[0]

    def card(zone):
        return desk.table.zones[zone].cards[0]

    desk.tree.resize(SIZES[layout])
    desk.open(visiting(registry, "shop"))
    assert [pick(card("shop")), pick(button(desk, "cleanse")), pick(card("deck"))] == ["buy", "cleanse", "purge"]
    assert [pick(button(desk, "onward")), pick(button(desk, "go"))] == ["onward", "go"]
    desk.open(visiting(registry, "chained_book"))
    assert [pick(button(desk, "choose read")), pick(card("spoils"))] == ["choose", "take"]
    desk.open(visiting(registry, "rest"))
    assert pick(card("deck")) == "forge"


def test_the_keyboard_goes_from_a_campfire_to_the_next_room(desk, registry):
    desk.open(visiting(registry, "rest")).hands.press("m")
    assert "The Gatekeeper" in desk.words()
    desk.hands.press("m", "enter", "enter", "enter")
    assert [move.split()[0] for move in desk.moves[2:4]] == ["rest", "go"]


def test_a_card_shows_its_upgrade_under_the_pointer(desk, registry):
    desk.open(visiting(registry, "rest"))
    slam = desk.card("BA-A01")

    def words():
        desk.tree.settle()
        return " ".join(getattr(draw.picture, "text", "") for draw in slam.face.draws)

    desk.hands.hover(slam)
    assert "Slam+" in words() and "Deal 11 damage." in words()
    desk.hands.hover(button(desk, "rest"))
    assert "Slam+" not in words() and "Deal 7 damage." in words()


def test_the_first_hand_is_dealt_from_the_map(desk, registry):
    desk.open(start(registry, "expedition")).hands.click(button(desk, "go"))
    desk.tree.settle()
    assert [card.shown for card in desk.table.zones["hand"].cards] == [True] * 4
