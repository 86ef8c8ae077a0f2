"""A scene's phone layouts, and what a finger does."""

import pytest

from cardwright.errors import BadFile
from cardwright.scene.events import Touched
from cardwright.scene.viewport import layout_for

ROW = """
[root]
type = "HBox"
upright.vertical = true
[node.First]
type = "Label"
bind.text = "words"
phone.font_size = 30
upright = { text = "Short", font_size = 24 }
[node.Second]
type = "Button"
"""
LIST = '[root]\ntype = "ScrollBox"\nsize = [300, 200]\n[node.Rows]\ntype = "VBox"\n' + "".join(
    f'[node."Rows/Row{number}"]\ntype = "Choice"\nitems = ["a", "b"]\n' for number in range(20)
)


@pytest.mark.parametrize(
    ("size", "layout"),
    [((1280, 720), "wide"), ((960, 540), "wide"), ((1024, 1366), "wide"), ((390, 844), "upright"),
     ((1170, 2532), "upright"), ((768, 1024), "upright"), ((844, 390), "sideways")],
)  # fmt: skip
def test_the_layout_that_suits_a_screen(size, layout):
    assert layout_for(size) == layout


def test_overrides_apply_to_the_same_nodes_and_are_taken_back(tree, load):
    scene = load(ROW, {"words": "Long words"})
    first, second = scene.children

    def seen(size):
        tree.resize(size)
        tree.frame(0)
        return first.text, first.font_size, second.global_rect.y > 0, second.extent[0] >= 59

    assert seen((390, 844)) == ("Short", 24, True, True)
    scene.provide(words="Other words")
    assert seen((390, 800)) == ("Short", 24, True, True)
    assert seen((844, 390)) == ("Other words", 30, False, True)
    assert seen((1280, 720)) == ("Other words", 0, False, False)


@pytest.mark.parametrize(
    ("line", "told"),
    [("upright.sise = [1, 2]", r"root\.upright\.sise.*size"), ("phone = 3", r"root\.phone"),
     ('upright.type = "Label"', "only properties"), ('sideways.size = "big"', r"root\.sideways\.size")],
)  # fmt: skip
def test_a_wrong_override_is_named(load, line, told):
    with pytest.raises(BadFile, match=told):
        load(f"[root]\n{line}")


def test_a_swipe_scrolls_and_presses_nothing_but_a_tap_presses(tree, load, hands):
    box = load(LIST)
    rows = box.children[0].children
    for phase, y in (("down", 150), ("move", 120), ("move", 50)):
        hands.send(Touched((200, y), phase))
    hands.wait(0.2)
    hands.send(Touched((200, 50), "up"))
    assert box.scroll == 100 and not any(row.selected for row in rows)
    hands.tap(rows[3])
    assert [row.name for row in rows if row.selected] == ["Row3"] and tree.pointer.hovered is None


def test_touches_that_come_within_one_frame_keep_their_order(tree, load):
    button, presses = load('[root]\ntype = "Button"\nsize = [100, 100]'), []
    button.pressed.connect(lambda: presses.append(1))
    for point, phase in (
        ((50, 50), "down"),
        ((50, 50), "up"),
        ((50, 50), "down"),
        ((300, 50), "move"),
        ((300, 50), "up"),
    ):
        tree.send(Touched(point, phase))
    tree.frame(0)
    assert presses == [1] and tree.pointer.held is None
