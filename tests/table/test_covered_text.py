"""Words that the player needs are not hidden by anything else."""

from itertools import pairwise

import pytest

from cardwright.play.session import Session
from cardwright.protocol.setup import MatchSetup
from cardwright.scene import geometry
from cardwright.scene.drawing.canvas import Box, Text
from support import ROOT, Desk, play, registry_with, start


def covered(desk):
    """The lines of text that a solid box, drawn later, lies over."""
    desk.tree.settle()
    lines, found = [], set()
    for draw in desk.tree.draws:
        picture, rect = draw.picture, draw.rect
        if isinstance(picture, Text):
            rect = rect._replace(y=rect.y - picture.size * 0.6, height=picture.size * 0.6)
            lines.append((picture.text, geometry.bounds(draw.transform, rect).overlap(draw.clip)))
        elif isinstance(picture, Box) and picture.fill[3] * draw.color[3] > 0.7:
            box = geometry.bounds(draw.transform, rect).overlap(draw.clip)
            found |= {text for text, line in lines if min(line.overlap(box)[2:]) > 1}
    return found


@pytest.mark.parametrize("game", ["scoundrel", "aethelgard", "ravenstorm", "prisoner_of_war", "match3_solitaire"])
def test_the_goal_is_on_the_table(desk, registry, game):
    options = {"mode": "duel"} if game == "ravenstorm" else {}
    desk.open(Session.start(registry, MatchSetup(game, options=options), "random"))
    goal = registry.games[game].goal
    assert goal and goal in desk.drawn() and goal not in covered(desk)


def test_text_that_is_too_small_on_a_card_is_shown_beside_it():
    desk = Desk(registry := registry_with(ROOT / "mods" / "duel"))
    desk.open(Session.start(registry, MatchSetup("duel", 3), "random"))
    hunt = "Destroy an enemy creature with a wound. Draw 1 card."
    for pixels, is_shown in ((390, 844), True), ((1920, 1080), False):
        desk.tree.resize(pixels)
        desk.tree.settle()
        desk.hands.hover(desk.card("hunt"))
        assert (hunt in desk.words()) == is_shown


def test_that_text_does_not_take_a_tap_from_the_card_under_it(desk, registry):
    desk.tree.resize((390, 844))
    desk.open(start(registry, "aethelgard", seed=11))
    desk.hands.hover(next(card for card in desk.table.zones["hand"].cards if card.view.title == "Slam"))
    chooser = desk.table.chooser
    assert chooser.visible and desk.tree.pointer.node_at(chooser.global_rect.center) in desk.table.zones["hand"].cards


def test_keywords_hide_neither_the_question_nor_the_boss(desk, registry):
    session = start(registry, "aethelgard", "BA-D02 BA-D04 BA-D04 BA-D04")
    session.cheat("aethelgard.JumpToRoom", {"room": "1-4"})
    desk.open(play(session, "play BA-D02"))
    desk.hands.hover(next(card for card in desk.table.zones["hand"].cards if card.view.title == "Taunt"))
    assert {"Choose a card to discard.", "Stun "} <= set(desk.words().splitlines())
    assert covered(desk) == set()


def test_a_hint_does_not_hide_the_question(desk, registry):
    desk.open(start(registry, "aethelgard")).table.suggest("play BA-A01 1")
    desk.hands.press("enter")
    assert {"Choose an enemy", "Hint: Play Slam on Rat"} <= set(desk.words().splitlines())
    assert covered(desk) == set()


def test_a_problem_leaves_the_field_that_has_it_in_view(desk):
    desk.shell.open_game("scoundrel")
    desk.hands.click(desk.get("Seed"))
    desk.hands.type("x" * 40)
    assert desk.get("Problem").shown
    assert desk.get("Seed").global_rect.bottom <= desk.get("Scroll").global_rect.bottom


def test_the_value_of_each_of_nine_slain_monsters_can_be_read(desk, registry):
    names = [f"{rank}C" for rank in (*"AKQJ", *range(10, 5, -1))]
    session = start(registry, deck=" ".join(["2D", *names]), options={"max_health": 200})
    desk.open(play(session, "equip 2D", *(f"slay {name}" for name in names)))
    lefts = [desk.card(name).global_rect.x for name in [*names[4:], "2D"]]
    assert min(right - left for left, right in pairwise(lefts)) > 35
    assert "Earlier: 14 13 12 11" in desk.get("Reach").text
    desk.hands.click(desk.card("6C"))
    assert "9 cards" in desk.words()
