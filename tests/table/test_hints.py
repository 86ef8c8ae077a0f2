"""A hint's move is what Enter, Enter plays."""

import random

import pytest

from cardwright.loading.discovery.sources import folder_sources
from cardwright.rules.views.viewer import offers_to, view_of
from support import EXAMPLE_DECK, ROOT, Desk, play, registry_with, start

GAMES = "scoundrel aethelgard ravenstorm prisoner_of_war match3_solitaire shed crosses crazy_eights leduc wilds"


@pytest.fixture(scope="module")
def registry():
    return registry_with(*(source.folder for source in folder_sources([ROOT / "mods"])))


@pytest.mark.parametrize("game", GAMES.split())
def test_enter_plays_any_hinted_move_in_two_presses_at_most(registry, game):
    desk, session, chance, chosen = Desk(registry), start(registry, game), random.Random(1), []
    desk.attended = False  # the test moves for every seat
    table, match = desk.open(session).table, session.match
    table.move_chosen.connect(chosen.append)
    for _ in range(25):
        if match.result:
            break
        for overlay in desk.tree.overlays[::-1]:
            overlay.close()
        for text in chance.sample(sorted(match.legal()), min(3, len(match.legal()))):
            table.jump(view_of(match, match.to_move), offers_to(match, match.to_move))
            desk.tree.settle()
            chosen.clear()
            table.suggest(text)
            desk.hands.hover((chance.uniform(0, 1280), chance.uniform(0, 720)))
            for _ in range(2):
                if not chosen:
                    desk.hands.press("enter")
            assert chosen == [text]
        session.play(text)
    desk.tree.close()


def answer(desk):
    desk.shell.plugins.bots.wait(60)
    desk.hands.wait(0.5)


def test_a_hint_says_that_it_is_coming_and_enter_waits_for_it(desk, registry):
    desk.open(play(start(registry, deck=EXAMPLE_DECK), "equip 8D")).hands.press("h")
    assert "Working out a hint…" in desk.words()
    desk.hands.press("enter", "enter", "escape")
    answer(desk)
    desk.click("Resume")
    desk.hands.wait(0.5)
    assert desk.moves == ["equip 8D"] and "Working" not in desk.words()
    hinted = desk.session.bot_move("expert")
    desk.hands.press("enter", "enter")
    assert desk.moves[1] == hinted


def test_a_hint_leaves_a_move_that_the_player_has_begun(desk, registry):
    desk.open(play(start(registry, deck=EXAMPLE_DECK), "equip 8D")).hands.click(desk.card("10C"))
    desk.table.suggest("fight 9S")
    desk.click("Fight bare-handed")
    assert desk.moves[1:] == ["fight 10C"]
