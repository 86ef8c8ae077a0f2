from collections import deque

import pytest

from cardwright.scene import KeyPressed
from cardwright.scene.drawing.canvas import Image, Text
from cardwright.table import Card
from match3_positions import EXAMPLE, GAME, WHOLE_DECK, WHOLE_GAME, arranged, deck_of
from support import Desk, play, start


@pytest.fixture
def example(desk, registry):
    return desk.open(start(registry, GAME, EXAMPLE))


def spot(desk, zone):
    """A cell's card, or an empty cell or place."""
    node = desk.table.zones[zone]
    return node.cards[-1] if node.cards else node


def pictures(desk, area):
    """The names of the images whose centres lie in a rectangle, in painting order."""
    desk.tree.frame(0)
    images = (draw for draw in desk.tree.draws if isinstance(draw.picture, Image))
    return [
        draw.picture.path.stem
        for draw in images
        if area.contains((draw.transform[4] + draw.rect.center[0], draw.transform[5] + draw.rect.center[1]))
    ]


def marks(desk, zone):
    return pictures(desk, desk.table.zones[zone].global_rect.grown(5))


def test_a_place_shows_what_its_lane_holds_and_its_cheapest_swap(example):
    shown = {place: [name for name in marks(example, place) if name != "pointer"] for place in ("W1", "E1", "E4", "Na")}
    assert shown == {
        "W1": ["place", "H", "H", "H"],
        "E1": ["place", "H", "H", "missing", "short_across"],
        "E4": ["place", "D", "D", "missing", "token"],
        "Na": ["place"],
    }
    assert [name for name, place in example.table.board.places.items() if place.glow] == ["W1", "E1", "E3", "E4"]


def test_hovering_a_place_marks_its_odd_cell_and_tells_short_donors_from_long(example):
    example.hands.hover(spot(example, "E3"))
    assert example.get("Lanes").attention.lit_places == ["E3"]
    assert "odd" in marks(example, "b3")
    assert (marks(example, "b2"), marks(example, "a4")) == (["short_down"], ["token"])
    assert "It needs a third club" in example.words() and not example.table.chooser.visible
    example.hands.hover(spot(example, "Na"))
    assert example.get("Lanes").attention.lit_places == ["Na"] and marks(example, "a4") == []


def test_the_focus_lights_a_lane_too(example):
    example.hands.press("tab")
    assert example.get("Lanes").attention.lit_places == ["E1"]


@pytest.mark.parametrize(
    ("clicks", "text"),
    [("W1", "claim W1"), ("E3 a4", "claim E3 a4"), ("a4 E3", "claim E3 a4"), ("b2 b3", "claim E3 b2")],
)
def test_two_clicks_at_most(example, clicks, text):
    for zone in clicks.split():
        example.hands.click(spot(example, zone))
    assert example.moves == [text]


@pytest.mark.parametrize(("target", "moves"), [("E3", ["claim E3 a4"]), ("b3", ["claim E3 a4"]), ("c2", [])])
def test_a_donor_is_dragged_to_its_place_or_the_odd_cell(example, target, moves):
    example.hands.drag(spot(example, "a4"), spot(example, target))
    assert example.moves == moves


def test_a_donor_can_be_dropped_in_a_gap(desk, registry):
    desk.open(arranged(registry, "H.H./.HS./.D.C/H...", ["W1"], long_swaps=0))
    desk.hands.drag(spot(desk, "b2"), spot(desk, "b1"))
    assert desk.moves == ["claim W1 b2"]


@pytest.mark.parametrize("by_button", [True, False])
def test_a_swap_that_completes_two_lanes_asks_which(desk, registry, by_button):
    desk.open(start(registry, GAME, deck_of("HSHH/CHDC/DCSD/SDCS")))
    desk.hands.drag(spot(desk, "b2"), spot(desk, "b1"))
    assert [button.text for button in desk.table.chooser.buttons] == ["Fill W1", "Fill E1"]
    desk.hands.click(desk.button("Fill E1") if by_button else spot(desk, "E1"))
    assert desk.moves == ["claim E1 b2"]


@pytest.mark.parametrize(
    ("clicks", "reason"), [("Na", "no two cards"), ("E4", "you have none left"), ("E1 a1", "is a long swap")]
)
def test_a_refused_pick_says_why(desk, registry, clicks, reason):
    desk.open(start(registry, GAME, EXAMPLE, options={"long_swaps": 0}))
    for zone in clicks.split():
        desk.hands.click(spot(desk, zone))
    assert reason in desk.get("Notice").text and desk.moves == []


def test_the_swap_the_claim_and_the_refill_play_in_turn(registry):
    desk = Desk(registry, instant=False).open(start(registry, GAME, EXAMPLE))
    zones, seen = desk.table.zones, []
    desk.sounds.clear()
    desk.table.submit("claim E3 a4")
    desk.hands.wait(0.1)
    while desk.table.playing:
        seen.append((" ".join(card.view.name for card in zones["b3"].cards), len(zones["E3"].cards)))
        assert all(place.pair for place in desk.table.board.places.values() if place.lit)
        desk.hands.wait(0.1)
    assert list(dict.fromkeys(seen)) == [("5C", 0), ("", 3), ("6D", 3)]
    assert [sound for sound in desk.sounds if sound != "place"] == ["swap", "token", "triple", "deal"]
    desk.tree.settle()
    assert pictures(desk, desk.get("Tokens").global_rect.grown(40)).count("token") == 4
    desk.tree.close()


def test_an_open_stock_lists_every_deal_in_order_and_a_closed_one_only_counts(desk, registry):
    desk.open(play(start(registry, GAME, WHOLE_DECK, options={"open_stock": True}), WHOLE_GAME[0]))
    assert pictures(desk, desk.get("Ledger").global_rect)[1:] == [name[-1] for name in WHOLE_DECK.split()[19:]]
    desk.open(start(registry, GAME, WHOLE_DECK))
    assert pictures(desk, desk.get("Ledger").global_rect)[1:] == ["S", "H", "D", "C"]


def test_text_is_whole_and_legible_in_the_smallest_window(desk, registry):
    desk.open(play(start(registry, GAME, WHOLE_DECK, options={"long_swaps": 16}), *WHOLE_GAME[:12]))
    for zone in desk.table.board.zones:
        desk.hands.hover(spot(desk, zone))
        texts = [draw.picture for draw in desk.tree.draws if isinstance(draw.picture, Text)]
        assert all(text.size >= 16 and "…" not in text.text for text in texts)
        assert desk.get("Advice").global_rect.bottom <= desk.get("Short").global_rect.y
    for card in desk.table.below(Card):
        ranks = [draw.picture.size for draw in card.face.draws if isinstance(draw.picture, Text)]
        assert min(ranks) * card.size[0] / 250 >= 16


def arrow_keys_to(desk, target):
    """The shortest way, found by trying each key from each node."""
    focus, origin = desk.tree.focus, desk.tree.focus.node
    routes, waiting = {origin: ()}, deque([origin])
    while target not in routes:
        node = waiting.popleft()
        for key in ("left", "right", "up", "down"):
            focus.give(node)
            focus.navigate(KeyPressed(key, actions=frozenset([key])))
            if focus.node not in routes:
                routes[focus.node] = (*routes[node], key)
                waiting.append(focus.node)
    focus.give(origin)
    return routes[target]


def test_a_whole_game_by_keyboard(desk, registry):
    desk.open(start(registry, GAME, WHOLE_DECK))
    for text in WHOLE_GAME:
        for zone in text.split()[1:]:
            desk.hands.press(*arrow_keys_to(desk, spot(desk, zone)), "enter")
    desk.hands.wait(2)
    assert desk.moves == WHOLE_GAME and "Victory" in desk.words()
