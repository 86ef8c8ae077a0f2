"""On a machine so slow that no frame has time to spare, the table does little in each, and all ends the same."""

from dataclasses import replace

import pytest

from cardwright.play.hosting.host import BotsInProcess
from cardwright.play.hosting.replay_host import ReplayHost
from cardwright.rules.views.viewer import view_of
from cardwright.scene import KeyPressed, PointerMoved, PointerPressed, PointerReleased
from cardwright.table import Card
from support import Desk, start


@pytest.fixture
def animated(registry):
    desk = Desk(registry, instant=False)
    yield desk
    desk.tree.close()


def most_views_in_a_frame(desk, done):
    """Runs frames in which no time passes, so any wait for an animation would never end."""
    shown, most = [], 0
    desk.table.view_shown.connect(shown.append)
    for _ in range(200):
        desk.tree.frame(0)
        most = max(most, len(shown))
        shown.clear()
        if done():
            return most
    raise AssertionError("It never came to that.")


@pytest.fixture
def shop_announced(animated, registry):
    """The shop has been shown, and is yet to be stocked."""
    session = start(registry, "aethelgard")
    table = animated.open(session).table
    animated.tree.jobs.deadline, animated.views = 0, []
    table.view_shown.connect(animated.views.append)
    while view_of(session.match, 1).facts["stage"] != "shop":
        animated.tree.settle()
        table.submit(session.bot_move("greedy"))
    while table.view.facts["stage"] != "shop":
        table.go_on()
        animated.tree.frame(0.1)
    assert not table.zones["shop"].cards
    return animated


def test_going_back_from_a_half_shown_view_leaves_none_of_it(shop_announced):
    table, before = shop_announced.table, shop_announced.views[-2]
    table.jump(before, ())
    shop_announced.tree.settle()
    assert table.view is before and not shop_announced.get("Shop").shown
    assert len(table.below(Card)) == sum(len(before.zones[name].cards) for name in table.zones)


def test_a_move_that_sends_the_focus_down_a_list_scrolls_to_it(shop_announced):
    tree, table, stock = shop_announced.tree, shop_announced.table, shop_announced.get("Stock")
    tree.settle()
    buys = [offer for offer in table.offers if offer.verb == "buy" and not offer.reason]
    wanted = table.card_node(buys[-1].picks[0].value)
    tree.focus.give(None)
    table.play((), replace(table.view, prompt="new"), buys[-1:])
    tree.settle()
    assert wanted.focused and stock.global_rect.contains(wanted.global_rect.center) and stock.scroll > 0


def test_an_instant_move_is_spread_over_frames(desk, registry):
    table = desk.open(start(registry, deck="2H 3H 4H 5H 6H 7H 8H")).table
    desk.tree.jobs.deadline = 0
    table.submit("drink 2H")
    assert most_views_in_a_frame(desk, lambda: not table.playing) == 1
    assert table.view == view_of(desk.session.match, 1)


@pytest.fixture
def behind(animated, registry):
    """Two moves are still to be shown, and every frame is late."""
    session = start(registry, deck="2H 3H 4H 5H 6H 7H 8H 9H")
    table = animated.open(session).table
    animated.tree.settle()
    animated.tree.jobs.deadline = 0
    for text in ("drink 2H", "drink 3H"):
        table.move_chosen.emit(text)
    return animated


def click(desk, node):
    point = desk.hands.point_on(node)
    for event in (PointerMoved(point), PointerPressed(point), PointerReleased(point)):
        desk.tree.send(event)


@pytest.mark.parametrize("by", ["a click", "a script"])
def test_a_move_in_mid_animation_catches_up_with_no_waits_and_then_plays(behind, by):
    click(behind, behind.card("4H")) if by == "a click" else behind.table.submit("drink 4H")
    assert behind.moves == ["drink 2H", "drink 3H"]
    most_views_in_a_frame(behind, lambda: len(behind.moves) == 3)
    assert behind.moves[-1] == "drink 4H"


def test_so_does_a_hint(behind):
    behind.shell.tree.scene.host.bots = BotsInProcess()
    behind.tree.scene.hint()
    assert most_views_in_a_frame(behind, lambda: not behind.table.playing) == 1
    behind.hands.wait(1)
    assert behind.table.hinted_move in behind.session.match.legal()


def test_so_does_a_replays_step(behind):
    behind.shell.open_replay(ReplayHost.of(behind.tree.scene.host))
    screen = behind.tree.scene
    behind.tree.settle()
    screen.step()
    screen.step()
    assert most_views_in_a_frame(behind, lambda: screen.at_end) == 1


def test_input_that_follows_such_a_click_waits_for_its_move(behind):
    click(behind, behind.card("4H"))
    behind.tree.send(KeyPressed("z"))
    for _ in range(200):
        behind.tree.frame(0)
    assert behind.moves == ["drink 2H", "drink 3H"]
    behind.tree.scene.redo()
    assert behind.moves[-1] == "drink 4H"


def test_input_is_not_kept_waiting_by_a_table_that_has_gone(behind):
    click(behind, behind.card("4H"))
    behind.tree.frame(0)
    behind.shell.open_launcher()
    behind.hands.click(behind.button("Settings"))
    assert behind.tree.overlays
