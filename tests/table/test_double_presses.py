"""Input acts only on what the player saw when they gave it."""

import pytest

from cardwright.play.hosting.host import Host
from cardwright.scene import KeyPressed, KeyReleased, PointerMoved, PointerPressed, PointerReleased
from support import Desk, play, start

HEARTS = "2H 3H 4H 5H 6H 7H 8H 9H"
GAPS = (0.15, 0.4)


@pytest.fixture(params=["animated", "instant"])
def desk(request, registry):
    desk = Desk(registry, instant=request.param == "instant")
    yield desk
    desk.tree.close()


def clicks(desk, target, *gaps, button="left"):
    """One click, and another after each gap, by a hand that is not quite still."""
    x, y = target if isinstance(target, tuple) else desk.hands.point_on(target)
    for number, gap in enumerate((0, *gaps)):
        wait(desk, gap)
        point = (x + 3 * number, y)
        desk.hands.send(PointerMoved(point), PointerPressed(point, button), PointerReleased(point, button))


def keys(desk, gap, *names):
    for name in names:
        desk.hands.send(KeyPressed(name), KeyReleased(name))
        wait(desk, gap)


def wait(desk, seconds):
    for _ in range(round(seconds / 0.05)):
        desk.tree.frame(0.05)


@pytest.mark.parametrize(
    ("gaps", "turns"), [((0.15,), 1), ((0.4,), 1), ((0.3, 0.3), 1), ((0.5,), 2), ((0.2, 0.2, 0.3), 2)]
)
def test_end_turn_twice_takes_two_deliberate_clicks(desk, registry, gaps, turns):
    clicks(desk.open(start(registry, "aethelgard")), desk.get("EndTurn"), *gaps)
    assert desk.moves == ["end"] * turns


def test_a_double_click_buys_one_card(desk, registry):
    session = start(registry, "aethelgard")
    session.cheat("aethelgard.SetGold", {"gold": 99})
    while "leave" not in session.match.legal():
        session.play(session.bot_move("greedy"))
    before = len(desk.open(session).moves)
    clicks(desk, desk.table.zones["shop"].children[0], 0.4)
    assert [text.split()[0] for text in desk.moves[before:]] == ["buy"]


@pytest.mark.parametrize("gap", GAPS)
def test_a_double_click_plays_one_card_and_opens_nothing(desk, registry, gap):
    desk.open(play(start(registry, deck=HEARTS), "drink 2H", "drink 3H"))
    clicks(desk, desk.card("4H"), gap)
    assert (desk.moves[2:], desk.tree.overlays, "refuse" in desk.sounds) == (["drink 4H"], [], False)


def test_a_double_click_on_the_stock_draws_once_and_a_press_alone_draws_nothing(desk, registry):
    desk.open(play(start(registry, "shed", seats=("human", "random")), "bet 1", "bet 1"))
    stock = desk.table.zones["stock"].global_rect.center
    desk.hands.send(PointerPressed(stock), PointerMoved((5, 5)), PointerReleased((5, 5)))
    assert desk.moves[2:] == []
    clicks(desk, stock, 0.3)
    assert desk.moves[2:] == ["draw"] and "refuse" not in desk.sounds


def test_different_cards_are_played_as_fast_as_they_are_clicked(desk, registry):
    desk.open(start(registry, deck=HEARTS))
    for point in [desk.card(name).global_rect.center for name in ("2H", "4H", "5H")]:
        clicks(desk, point)
        wait(desk, 0.1)  # the last card is flying over the next
    assert desk.moves == ["drink 2H", "drink 4H", "drink 5H"]


@pytest.mark.parametrize("pair", [("enter", "enter"), ("space", "space"), ("enter", "space")])
def test_a_double_key_plays_one_card(desk, registry, pair):
    keys(desk.open(start(registry, deck=HEARTS)), 0.4, *pair)
    assert desk.moves == ["drink 2H"]


def test_a_double_shortcut_ends_one_turn(desk, registry):
    keys(desk.open(start(registry, "aethelgard")), 0.2, *desk.tree.input_map.keys("aethelgard.end_turn")[:1] * 2)
    assert desk.moves == ["end"]


def test_keys_that_pick_steer_and_undo_go_at_any_speed(desk, registry):
    desk.open(play(start(registry, deck="8D 9C 7C 5C"), "equip 8D"))
    keys(desk, 0, "enter", "enter", "right", "enter", "enter")
    assert [text.split()[0] for text in desk.moves] == ["equip", "slay", "slay"]
    desk.tree.settle()
    keys(desk, 0, "z", "z")
    assert desk.moves == ["equip 8D"]
    clicks(desk, desk.get("Redo"), 0.15)
    assert len(desk.moves) == 3


@pytest.mark.parametrize("gap", GAPS)
def test_a_double_click_does_not_go_through_a_menu_that_it_closes_or_opens(desk, registry, gap):
    desk.open(start(registry, deck=HEARTS))
    clicks(desk, desk.get("Menu"), gap)
    assert "Paused" in desk.words()
    clicks(desk, desk.card("2H").global_rect.center, gap)
    assert (desk.tree.overlays, desk.moves) == ([], [])
    clicks(desk, desk.card("3H"), gap, button="right")
    assert len(desk.tree.overlays) == 1


def test_a_double_enter_does_not_go_through_a_menu_or_a_screen(desk, registry):
    desk.shell.open_launcher()
    desk.get("scoundrel").grab_focus()
    keys(desk, 0.3, "enter", "enter")
    assert desk.button("Start")
    desk.open(start(registry, deck=HEARTS)).hands.press("escape")
    keys(desk, 0.3, "enter", "enter")
    assert (desk.tree.overlays, desk.moves) == ([], [])


def test_a_form_that_is_rebuilt_takes_quick_clicks(desk):
    desk.shell.open_game("scoundrel")
    clicks(desk, desk.get("Preset"), 0.15)
    assert desk.sounds.count("click") == 2


def test_a_dialog_that_comes_unasked_takes_no_press_that_was_on_its_way(desk, registry):
    answers = []
    desk.open(start(registry, deck=HEARTS)).shell.dialogs.ask("Well?", "", {"Yes": lambda: answers.append("yes")})
    wait(desk, 0.1)
    clicks(desk, desk.button("Yes"))
    keys(desk, 0.3, "enter")
    assert answers == []
    keys(desk, 0, "enter")
    assert answers == ["yes"]


def test_a_slow_frame_does_not_make_two_clicks_of_a_double_one(desk, registry):
    point = desk.open(start(registry, "aethelgard")).get("EndTurn").global_rect.center
    for _ in range(2):
        desk.tree.send(PointerPressed(point), after=0.01)
        desk.tree.send(PointerReleased(point), after=0.01)
        desk.tree.frame(0.9)
    assert desk.moves == ["end"]


def test_a_click_on_a_card_that_is_about_to_go_only_skips_the_animation(registry):
    desk = Desk(registry, instant=False).open(start(registry, deck=HEARTS))
    old = desk.hands.point_on(desk.card("2H"))
    clicks(desk, desk.get("Avoid"))
    clicks(desk, old)
    assert (desk.moves, desk.tree.overlays, desk.table.playing) == (["avoid"], [], False)


def test_a_card_is_not_played_before_its_face_shows(registry):
    desk = Desk(registry, instant=False)
    desk.shell.open_match(Host(start(registry, deck=HEARTS)))
    keys(desk, 1.5, "enter")
    assert desk.moves == []
    keys(desk, 0, "enter")
    assert desk.moves == ["drink 2H"]
