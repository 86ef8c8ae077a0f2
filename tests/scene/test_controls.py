import pytest

from cardwright.scene import (
    Button,
    Canvas,
    Checkbox,
    Choice,
    Document,
    FlowBox,
    GridBox,
    HBox,
    KeyPressed,
    Label,
    Node,
    Rect,
    ScrollBox,
    Scrolled,
    Slider,
    Sprite,
    Style,
    TextField,
    VBox,
)


def add(tree, parent, *children):
    tree.scene.add_child(parent)
    for child in children:
        parent.add_child(child)
    tree.frame(0)
    return [tuple(node.global_rect) for node in children or [parent]]


def heard(signal):
    calls = []
    signal.connect(lambda *values: calls.append(values[0] if values else None))
    return calls


@pytest.mark.parametrize(
    ("properties", "rect"),
    [
        ({"anchor": "center"}, (590, 335, 100, 50)),
        ({"anchor": "bottom_right", "position": (-5, 0), "margin": (0, 0, 0, 10)}, (1175, 660, 100, 50)),
        ({"anchor": "top_wide", "margin": (20, 5, 20, 0)}, (20, 5, 1240, 50)),
        ({"anchor": (0.25, 1)}, (295, 670, 100, 50)),
    ],
)
def test_anchors(tree, properties, rect):
    assert add(tree, Node(size=(100, 50), **properties)) == [rect]


@pytest.mark.parametrize(
    ("pixels", "size"), [((960, 540), (1280, 720)), ((2000, 720), (2000, 720)), ((640, 640), (1280, 1280))]
)
def test_the_viewport_grows_along_the_longer_side(tree, pixels, size):
    tree.resize(pixels)
    tree.frame(0)
    assert tree.scene.extent == size


def test_boxes_share_spare_room_and_skip_hidden_children(tree):
    children = (Node(size=(50, 20), align="end"), Node(visible=False), Node(expand=1), Node(expand=3))
    first, _, *rest = add(tree, HBox(size=(470, 100), gap=10), *children)
    assert [first, *rest] == [(0, 80, 50, 20), (60, 0, 100, 100), (170, 0, 300, 100)]


def test_a_box_grows_with_its_wrapped_text(tree):
    label, sprite = (
        Label(text="aaaa bbbb cccc " + "d" * 12, wrap=True),
        Sprite(texture="res://cardwright/assets/logo.svg", size=(40, 0)),
    )
    assert add(tree, VBox(size=(100, 0), gap=0), label, sprite) == [(0, 0, 100, 100), (30, 100, 40, 20)]
    assert [draw.picture.text for draw in tree.draws[:4]] == ["aaaa bbbb", "cccc", "d" * 10, "dd"]


def test_text_too_long_for_its_line_shrinks_to_the_least_size_and_then_ends_in_an_ellipsis(tree):
    add(tree, Label(text="a" * 11, size=(100, 0)))
    add(tree, Label(text="a" * 50, size=(100, 0)))
    assert [draw.picture[:3:2] for draw in tree.draws] == [("a" * 11, 18), ("a" * 11 + "…", 16)]


def test_grid_and_flow(tree):
    sizes = ((30, 10), (50, 20), (40, 10))
    assert add(tree, GridBox(columns=2, gap=(5, 5)), *(Node(size=size, align="start") for size in sizes)) == [
        (0, 0, 30, 10),
        (45, 0, 50, 20),
        (0, 25, 40, 10),
    ]
    assert add(tree, FlowBox(size=(100, 0), gap=5), *(Node(size=size) for size in sizes))[2] == (0, 25, 40, 10)


def test_scrolling_by_wheel_bar_and_focus_clips_drawing_and_clicks(tree, hands):
    scroll, column = ScrollBox(size=(200, 100)), VBox(gap=0)
    buttons = [column.add_child(Button(text=str(number), size=(0, 50))) for number in range(10)]
    add(tree, scroll, column)
    assert tree.pointer.node_at((50, 125)) is None
    assert "9" not in [getattr(draw.picture, "text", "") for draw in tree.draws]
    hands.send(Scrolled((50, 50), (0, -1)))
    assert tree.pointer.node_at((50, 0)) is buttons[1]
    hands.drag((195, 10), (195, 500))
    assert scroll.scroll == 400
    buttons[2].grab_focus()
    tree.frame(0)
    assert 0 <= buttons[2].global_rect.y <= 50


def test_a_button_is_pressed_by_click_focus_and_shortcut_but_not_by_a_drag_away(tree, hands):
    add(tree, button := Button(text="Go", shortcut="undo"))
    presses = heard(button.pressed)
    hands.drag(button, (900, 600))
    assert presses == []
    hands.click(button)
    hands.press("space", "ctrl+z")
    assert len(presses) == 3
    button.disabled = True
    hands.click(button)
    assert len(presses) == 3


def test_checkbox_slider_and_choice_by_pointer_and_keys(tree, hands):
    box, slider, choice = Checkbox(text="On"), Slider(maximum=10, step=1, size=(224, 0)), Choice(items=("a", "b", "c"))
    add(tree, VBox(), box, slider, choice)
    toggles, slides, choices = heard(box.toggled), heard(slider.edited), heard(choice.edited)
    hands.click(box)
    hands.drag(slider, (2000, 0))
    hands.click(choice)
    hands.press("left", "left", "up", "left", "up", "enter")
    assert (toggles, slides, choices) == ([True, False], [5, 10, 9], [1, 0, 2])


def test_a_text_field_edits_and_keeps_letters_from_shortcuts(tree, hands):
    field, undo = TextField(text="old", max_length=5), Button(text="Undo", shortcut="undo")
    add(tree, VBox(), field, undo)
    presses, submitted = heard(undo.pressed), heard(field.submitted)
    hands.click(field)
    hands.type("lazy dog")
    hands.press("backspace", "home", "delete", "right")
    hands.type("é")
    hands.press("enter")
    assert (submitted, presses) == (["aézy"], [])


def test_focus_moves_by_direction_and_by_tab(tree, hands):
    buttons = [Button(text=text, autofocus=text == "b") for text in "abcd"]
    add(tree, GridBox(columns=2), *buttons)
    visited = []
    for key in ("down", "down", "left", "left", "up", "shift+tab", "tab"):
        hands.press(key)
        visited.append(tree.focus.node.text)
    assert "".join(visited) == "bdccada"


def test_a_tooltip_appears_after_a_moment_and_stays_on_screen(tree, hands):
    add(tree, label := Label(text="?", tooltip="Some help here", anchor="bottom_right"))
    hands.hover(label)
    assert not tree.pointer.tooltip.visible
    hands.wait(0.6)
    tip = tree.pointer.tooltip.global_rect
    assert tree.pointer.tooltip.text == "Some help here" and tip.right <= 1280 and tip.bottom <= label.global_rect.y
    hands.hover((0, 0))
    assert not tree.pointer.tooltip.visible


def test_hover_follows_a_node_that_moves_under_a_still_pointer(tree, hands):
    add(tree, button := Button(text="Go", position=(500, 0)))
    hands.hover((10, 10))
    button.position = (0, 0)
    tree.frame(0)
    assert button.hovered


def test_rebinding_never_leaves_an_action_without_a_key(tree, hands):
    keys = tree.input_map
    keys.rebind("undo", "l")
    assert (keys.actions("l"), keys.actions("z")) == ({"undo"}, {"log"})
    hands.press("l")
    assert not keys.held("undo")
    hands.send(KeyPressed("l"))
    assert keys.held("undo")


def test_a_document_shows_markdown(tree):
    text = "# Head\nSome **bold**\ntext.\n\n- one\n\n| a | b |\n|---|---|\n| c | `d` |"
    add(tree, document := Document(text=text, size=(600, 0)))
    assert [label.text for label in document.below(Label)] == ["Head", "Some bold text.", "•", "one", "c", "d"]


@pytest.mark.parametrize(("text", "drawn"), [("Some words", ["…"]), ("", [])])
def test_text_with_less_than_no_room(tree, text, drawn):
    canvas = Canvas(tree.metrics, tree.resources)
    canvas.text(text, Style(), Rect(0, 0, -20, 20))
    assert [draw.picture.text for draw in canvas.draws] == drawn
