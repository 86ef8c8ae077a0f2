"""A frame takes one share of a move's work."""

from dataclasses import replace
from itertools import pairwise

import pytest

from cardwright.protocol.views import Step
from cardwright.rules.views.viewer import view_of
from cardwright.scene import KeyPressed, PointerMoved
from cardwright.scene.events import PointerPressed, PointerReleased
from cardwright.table import Card
from support import Desk, start


@pytest.fixture
def animated(registry):
    desk = Desk(registry, instant=False)
    yield desk
    desk.tree.close()


@pytest.fixture
def shop_announced(animated, registry):
    """In the frame that shows the shop, before the one that stocks it."""
    session = start(registry, "aethelgard")
    table = animated.open(session).table
    while view_of(session.match, 1).facts["stage"] != "shop":
        animated.tree.settle()
        table.submit(session.bot_move("greedy"))
    while table.view.facts["stage"] != "shop":
        table.go_on()
        animated.tree.frame(0.1)
    return animated


def test_a_move_and_each_of_its_views_have_a_frame_of_their_own(animated, registry):
    table, shown = animated.open(start(registry, deck="2H 3H 4H 5H 6H 7H 8H")).table, []
    table.view_shown.connect(shown.append)
    table.submit("drink 2H")
    counts = []
    while table.playing:
        animated.tree.send(PointerMoved((0, 0)))
        animated.tree.frame(0.1)
        counts.append(len(shown))
    assert counts[:2] == [0, 1] and shown[-1] == view_of(animated.session.match, 1)


def test_an_undo_shows_at_once(animated, registry):
    table = animated.open(start(registry, deck="2H 3H 4H 5H 6H 7H 8H")).table
    table.submit("drink 2H")
    animated.tree.settle()
    animated.tree.scene.undo()
    assert animated.card("2H").view.zone == "room"


def test_many_new_cards_come_a_frame_after_their_view_which_is_announced_once(shop_announced):
    table, shown = shop_announced.table, []
    table.view_shown.connect(shown.append)
    view = table.view
    assert not table.zones["shop"].cards
    shop_announced.tree.frame(0.1)
    assert len(table.zones["shop"].cards) == len(view.zones["shop"].cards) > 16
    assert not any(other is view for other in shown)


def test_going_back_between_the_two_leaves_no_half_shown_view(shop_announced):
    table = shop_announced.table
    before = table._playback.laid
    table.jump(before, ())
    shop_announced.tree.settle()
    assert table.view is before and not shop_announced.get("Shop").shown
    assert len(table.below(Card)) == sum(len(before.zones[name].cards) for name in table.zones)


def test_a_move_that_sends_the_focus_down_a_list_scrolls_in_the_next_frame(shop_announced):
    tree, table, stock = shop_announced.tree, shop_announced.table, shop_announced.get("Stock")
    tree.settle()
    buys = [offer for offer in table.offers if offer.verb == "buy" and not offer.reason]
    wanted = table.card_node(buys[-1].picks[0].value)
    tree.focus.give(None)
    table.play([Step(None, "", (), replace(table.view, prompt="new"))], table.view, buys[-1:])
    tree.frame(0.1)
    assert wanted.focused and stock.scroll == 0
    tree.frame(0.1)
    assert stock.global_rect.contains(wanted.global_rect.center) and stock.scroll > 0 and not table.view.prompt


@pytest.mark.parametrize(("deadline", "frames"), [(0, 3), (1e18, 1)])
def test_an_instant_move_takes_more_frames_only_when_they_are_late(desk, registry, deadline, frames):
    table = desk.open(start(registry, deck="2H 3H 4H 5H 6H 7H 8H")).table
    desk.tree.deadline, taken = deadline, 0
    table.submit("drink 2H")
    while table.playing or not taken:
        desk.tree.frame(0)
        taken += 1
    assert (min(taken, 3), table.view) == (frames, view_of(desk.session.match, 1))


@pytest.fixture
def behind(animated, registry):
    """Two moves are still to be shown, and every frame is late."""
    session = start(registry, deck="2H 3H 4H 5H 6H 7H 8H 9H")
    table = animated.open(session).table
    animated.tree.settle()
    animated.tree.deadline = 0
    for text in ("drink 2H", "drink 3H"):
        table.move_chosen.emit(text)
    return animated


def click(desk, node):
    point = desk.hands.point_on(node)
    for event in (PointerMoved(point), PointerPressed(point), PointerReleased(point)):
        desk.tree.send(event)


def test_a_click_in_mid_animation_catches_up_a_view_a_frame_with_no_waits_and_then_plays(behind):
    shown, counts = [], [0]
    behind.table.view_shown.connect(shown.append)
    click(behind, behind.card("4H"))
    while len(behind.moves) < 3 and len(counts) < 20:
        behind.tree.frame(0)
        counts.append(len(shown))
    assert behind.moves == ["drink 2H", "drink 3H", "drink 4H"]
    assert counts[-1] >= 2 and max(after - before for before, after in pairwise(counts)) == 1


def test_input_that_follows_such_a_click_waits_for_its_move(behind):
    click(behind, behind.card("4H"))
    behind.tree.send(KeyPressed("z"))
    for _ in range(20):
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


def test_a_late_skip_leaves_the_event_of_a_new_view_to_the_next_frame(behind):
    table, heard = behind.table, []
    behind.tree.settle()
    table.event_shown.connect(lambda event, view: heard.append((event, view.prompt)))
    view = replace(table.view, prompt="new")
    table.play([Step("opens a map", "", (), view)], view, table.offers)
    behind.tree.frame(0)
    table._playback.hurry()
    behind.tree.frame(0)
    assert (table.view, heard) == (view, [])
    behind.tree.frame(0)
    assert (heard, table.playing) == ([("opens a map", "new")], False)
