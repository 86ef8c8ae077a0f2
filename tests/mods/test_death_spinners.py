import random

import pytest

from cardwright.scene import KeyPressed, KeyReleased


@pytest.fixture
def menu(desk):
    desk.shell.open_game("death_spinners")
    desk.tree.settle()
    return desk


def begin(desk, button="Two players"):
    desk.click(button)
    desk.hands.wait(0.8)
    assert "2" in desk.drawn()
    while not desk.get("Arena").running:
        desk.tree.frame(0.1)
    return desk


@pytest.fixture
def duel(menu):
    return begin(menu)


def hold(desk, keys, seconds, frame=0.1):
    desk.hands.send(*map(KeyPressed, keys))
    for _ in range(round(seconds / frame)):
        desk.tree.frame(frame)
    desk.hands.send(*map(KeyReleased, keys))


def strike(desk, *victims):
    for victim in victims:
        desk.get("BlueSpinner" if victim == "Red" else "RedSpinner").place = desk.get(victim).place
    desk.tree.frame(0.01)


def test_both_steer_at_once_and_slide_along_walls(duel):
    hold(duel, ["w", "a", "down", "right"], 2)
    assert (duel.get("Red").position, duel.get("Blue").position) == (
        pytest.approx((56, 56)),
        pytest.approx((1184, 544)),
    )


def test_the_frame_rate_changes_nothing(menu):
    places = []
    for frame in (1 / 10, 1 / 144):
        begin(menu)
        for piece, place in (("Red", 140 + 300j), ("RedSpinner", 140 + 180j)):
            menu.get(piece).place = place
        menu.get("RedSpinner").heading = 0
        hold(menu, ["d"], 1, frame)
        places.append((menu.get("Red").place, menu.get("RedSpinner").place))
        menu.shell.open_game("death_spinners")
    assert places[0] == pytest.approx(places[1], abs=4), "within one step"
    assert places[0][0].real > 380


def test_a_spinner_keeps_its_speed_and_circles_an_owner_whom_it_cannot_harm(duel):
    red, spinner = duel.get("Red"), duel.get("RedSpinner")
    spinner.place = red.place
    for _ in range(30):
        duel.tree.frame(0.1)
        assert abs(spinner.trail[-1] - spinner.trail[-2]) == pytest.approx(430 / 120)
        assert abs(spinner.place - red.place) < 260
    assert not red.away


def test_a_victim_returns_on_a_free_spot_after_two_seconds(duel):
    blue = duel.get("Blue")
    strike(duel, "Blue")
    spot = blue.place
    assert (duel.get("RedKills").text, "kill" in duel.sounds, spot in duel.get("Arena").floor) == ("1", True, True)
    strike(duel, "Blue")
    hold(duel, ["left"], 1.9)
    assert (blue.place, duel.get("Red").kills, "respawn" in duel.sounds) == (spot, 1, False)
    duel.tree.frame(0.1)
    assert not blue.away and "respawn" in duel.sounds


def test_a_tie_at_five_plays_on_and_a_lead_wins(duel):
    red, blue = duel.get("Arena").runners
    red.kills = blue.kills = 4
    strike(duel, "Red", "Blue")
    assert duel.get("Arena").running
    blue.away = 0
    strike(duel, "Blue")
    duel.hands.wait(1.2)
    assert {"Red wins", "6 – 5"} <= set(duel.drawn()) and "victory" in duel.sounds
    duel.hands.press("enter")
    assert [runner.kills for runner in duel.get("Arena").runners] == [0, 0]


def test_the_computer_hunts_a_player_who_hides_in_a_corner(menu):
    random.seed(1)  # where a player comes back
    begin(menu, "Against the computer")
    hold(menu, ["s", "a"], 30)
    assert menu.get("Blue").kills


def test_a_pause_stops_the_game_and_the_frames(duel):
    spinner = duel.get("RedSpinner")
    duel.hands.press("escape")
    place = spinner.place
    duel.hands.wait(1)
    assert (spinner.place, duel.tree.next_frame_in()) == (place, None)
    duel.click("Stay")
    duel.hands.wait(0.1)
    assert spinner.place != place


def test_the_menu_reaches_the_rules_and_the_launcher(menu):
    assert menu.tree.next_frame_in() is None
    menu.click("Rules")
    assert "Death Spinners" in menu.words()
    menu.hands.press("escape")
    menu.click("Launcher")
    assert "Cardwright" in menu.words()


def test_keys_are_rebound_from_the_menu(menu):
    menu.click("Keys and settings", "%death_spinners.red_up")
    menu.hands.press("t", "escape")
    assert "Red:  T  A  S  D" in menu.words()
    hold(begin(menu), ["w"], 0.2)
    assert menu.get("Red").position == (140, 300)
    hold(menu, ["t"], 0.2)
    assert menu.get("Red").position[1] < 280
