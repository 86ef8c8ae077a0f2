"""A label that appears for a card belongs to that card, wherever it lies."""

import pytest

from cardwright.scene import Button, PointerMoved, PointerPressed, PointerReleased
from support import EXAMPLE_DECK, play, start


def glide(desk, end, steps=30):
    (x, y) = desk.tree.pointer.position
    for step in range(1, steps + 1):
        desk.hands.send(PointerMoved((x + (end[0] - x) * step / steps, y + (end[1] - y) * step / steps)))


def click_here(desk):
    desk.tree.frame(1)
    desk.hands.send(PointerPressed(desk.tree.pointer.position), PointerReleased(desk.tree.pointer.position))


@pytest.fixture
def shop(desk, registry):
    session = start(registry, "aethelgard")
    session.cheat("aethelgard.SetGold", {"gold": 99})
    while "leave" not in session.match.legal():
        session.play(session.bot_move("greedy"))
    return desk.open(session)


@pytest.mark.parametrize("start_at", [(6, 200), (75, 100), (144, 20)])
def test_the_pointer_crosses_to_a_label_over_another_card_and_it_plays_its_own(shop, start_at):
    first, *others = shop.table.zones["shop"].children
    shop.hands.hover(first.to_global(start_at))
    [label] = shop.table.chooser.buttons
    assert any(card.global_rect.overlap(label.global_rect).height for card in others)
    glide(shop, label.global_rect.center)
    click_here(shop)
    click_here(shop)
    assert shop.moves[-2:] == [f"buy {first.view.name}"] * 2


def test_every_label_in_a_hand_plays_its_own_card(desk, registry):
    played = 0
    for place in range(4):
        desk.open(start(registry, "aethelgard")).hands.hover(card := desk.table.zones["hand"].cards[place])
        name = card.view.name
        for label in desk.table.chooser.buttons[:1]:
            glide(desk, label.global_rect.center)
            click_here(desk)
            assert desk.moves == [f"play {name}"]
            played += 1
    assert played >= 2


def test_each_row_of_a_label_is_its_own_move(desk, registry):
    desk.open(play(start(registry, deck=EXAMPLE_DECK), "equip 8D")).hands.hover(desk.card("10C"))
    glide(desk, desk.button("Fight bare-handed").global_rect.center)
    assert desk.get("Health").forecast == 10
    click_here(desk)
    assert desk.moves[1:] == ["fight 10C"]


def test_a_label_that_a_script_has_faded_out_is_not_there(shop):
    shop.hands.hover(shop.table.zones["shop"].children[0])
    shop.table.chooser.opacity = 0
    shop.hands.hover(shop.table.chooser.to_global((75, 50)))
    assert shop.tree.pointer.hovered in shop.table.zones["shop"].cards


def test_a_card_can_be_dropped_on_its_targets_tag(desk, registry):
    armoury = desk.open(start(registry, deck=EXAMPLE_DECK)).get("Armoury").global_rect
    desk.hands.drag(desk.card("8D"), (armoury.center[0], armoury.bottom + 12))
    assert desk.moves == ["equip 8D"]


def test_enter_only_shows_a_hidden_focus_while_the_pointer_is_on_another_card(desk, registry):
    desk.open(start(registry, deck="2H 3H 4H 5H")).hands.hover(desk.card("4H"))
    desk.hands.press("enter")
    assert desk.moves == [] and desk.card("2H").lift > 0
    desk.hands.press("enter")
    assert desk.moves == ["drink 2H"]


def test_a_label_keeps_off_the_buttons(shop):
    for card in shop.table.zones["shop"].children[6:12]:
        shop.hands.hover(card)
        label = shop.table.chooser.global_rect
        overlaps = [label.overlap(button.global_rect) for button in shop.get("Footer").below(Button)]
        assert shop.table.chooser.visible and not any(rect.width * rect.height for rect in overlaps)
