from cardwright.scene import Button
from support import start


def test_the_focus_returns_to_the_cards_after_a_pause(desk, registry):
    table = desk.open(start(registry, deck="2H 3H 4H 5H")).table
    button = table.add_child(Button(text="Go on", visible=False))
    button.pressed.connect(table.go_on)
    table.event_shown.connect(lambda event: type(event).__name__ == "Faced" and table.pause_at(button))
    desk.hands.press("enter")
    assert (button.focused, table.offers) == (True, ())
    desk.hands.press("enter", "enter")
    assert desk.moves == ["drink 2H", "drink 3H"]
