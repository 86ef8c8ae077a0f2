import pytest

from cardwright.scene import PointerMoved


@pytest.fixture
def launcher(desk):
    desk.shell.open_launcher()
    desk.hands.hover(desk.get("scoundrel").to_global((20, 30)))
    desk.hands.wait(0.2)
    return desk


@pytest.mark.parametrize("seconds_a_step", [0.01, 0.5])
def test_a_cover_that_is_crossed_on_the_way_to_a_button_is_not_chosen(launcher, seconds_a_step):
    (x, y), (to_x, to_y) = launcher.tree.pointer.position, launcher.button("Play").global_rect.center
    crossed = set()
    for step in range(1, 21):
        launcher.hands.send(PointerMoved((x + (to_x - x) * step / 20, y + (to_y - y) * step / 20)))
        crossed.add(launcher.tree.pointer.hovered)
        launcher.hands.wait(seconds_a_step)
    launcher.click("Play")
    assert len({node for node in crossed if node and node.parent.name == "Covers"}) > 1
    assert launcher.shell.last_game == "scoundrel"


def test_a_sweep_along_the_shelf_chooses_only_where_it_rests_and_enter_agrees(launcher):
    launcher.hands.hover(launcher.get("scoundrel"))
    for game in ("ravenstorm", "prisoner_of_war"):
        launcher.hands.hover(launcher.get(game))
        launcher.hands.wait(0.05)
        assert launcher.get("About").get("Title").text == "Scoundrel"
    launcher.hands.wait(0.2)
    assert launcher.get("About").get("Title").text == "Prisoner of War"
    launcher.hands.press("enter")
    assert launcher.shell.last_game == "prisoner_of_war"
