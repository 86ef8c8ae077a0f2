"""Larger text, high contrast, reduced motion, controllers and music."""

import numpy as np
import pytest
import soundfile

from cardwright.desktop.window.controllers import Controllers
from cardwright.scene import KeyPressed, Label, Node, Particles
from cardwright.scene.drawing.canvas import Text
from cardwright.scene.events import ACTIONS, InputMap
from support import ROOT, Desk, start


def drawn(desk, words):
    desk.tree.frame(0)
    return next(draw for draw in desk.tree.draws if isinstance(draw.picture, Text) and draw.picture.text == words)


def test_text_grows_and_stands_out_on_a_screen_that_is_open_and_the_next_time(desk, registry):
    desk.shell.open_launcher()
    before = drawn(desk.click("Settings"), "Music")
    after = drawn(desk.click("%TextSize", "%TextSize", "%HighContrast"), "Music")
    assert (before.picture.size, after.picture.size) == (20, 25) and min(after.color) > min(before.color)
    (again := Desk(registry)).shell.open_launcher()
    again.tree.scene.add_child(Label(text="Small", font_size=16))
    assert drawn(again, "Small").picture.size == 20


def test_with_reduced_motion_nothing_travels_or_shakes_and_all_takes_as_long(registry):
    desk = Desk(registry, instant=False)
    desk.shell.settings.change(reduced_motion=True)
    scene, seen = desk.tree.change_scene(Node()), []
    node, sparks = scene.add_child(Node()), scene.add_child(Particles())
    tween = node.tween().to("position", (9, 0), 0.1).to("position", (-9, 0), 0.1).to("position", (0, 0), 0.1)
    tween.wait(0.2).to("position", (50, 0), 0.5).also("opacity", 0, 0.5)
    sparks.burst()
    while tween.running:
        desk.tree.frame(0.05)
        seen.append((node.position, node.opacity, len(desk.tree.draws)))
    positions, opacities, draws = map(set, zip(*seen, strict=True))
    assert (positions, draws) == ({(0, 0), (50, 0)}, {0}) and len(opacities) > 5 and len(seen) >= 20


def test_a_controller_alone_plays_from_the_launcher_to_the_end(desk):
    controllers = Controllers(desk.hands.send)

    def press(button):
        desk.hands.wait(0.6)
        controllers.on_button_press("pad", button)
        controllers.on_button_release("pad", button)

    desk.shell.open_launcher()
    while desk.tree.focus.node.name != "scoundrel":
        for tilt in (0.7, 0.5, 0.7, 0):
            controllers.on_stick_motion("pad", "leftstick", (tilt, 0.1))
    press("a")
    while desk.tree.focus.node.name != "Start":
        press("rightshoulder")
    for _ in range(300):
        press("a")
        if desk.session.match.result:
            break
    assert desk.session.match.result and len(desk.moves) > 2
    press("b")
    controllers.on_trigger_motion("pad", "lefttrigger", 1)
    assert not desk.session.match.result


def test_a_stick_that_trembles_is_one_press_and_a_window_without_the_keyboard_hears_none():
    controllers = Controllers((sent := []).append)
    for tilt in (0.3, 0.7, 0.5, 0.7, 0.1):
        controllers.on_stick_motion("pad", "leftstick", (0, tilt))
    controllers.is_heeded = False
    controllers.on_button_press("pad", "a")
    assert [event.key for event in sent if isinstance(event, KeyPressed)] == ["pad_up"]


def test_keys_and_buttons_are_rebound_apart():
    inputs = InputMap(ACTIONS)
    inputs.rebind("accept", "u")
    assert inputs.actions("pad_a") == {"accept"}
    inputs.rebind("accept", "pad_y")
    assert [inputs.actions(key) for key in ("u", "pad_y", "h", "pad_a")] == [{"accept"}] * 2 + [{"hint"}] * 2


def test_music_follows_the_screen_and_its_own_volume(desk, registry):
    desk.play_loops = (heard := []).append
    desk.shell.open_launcher()
    desk.click("Play")
    assert {(*loops,) for loops in heard} == {(ROOT / "assets/sounds/music.ogg",)}
    desk.open(start(registry)).shell.settings.change(music=0.25, volume=0)
    assert heard[-1] == {ROOT / "plugins/scoundrel/assets/sounds/music.ogg": 0.25}
    desk.shell.settings.change(music=0)
    assert heard[-1] == {}


@pytest.mark.parametrize("folder", [ROOT, *(path.parent for path in sorted(ROOT.glob("plugins/*/plugin.toml")))])
def test_each_loop_is_quiet_and_has_no_click_at_its_seam(folder):
    wave, rate = soundfile.read(folder / "assets/sounds/music.ogg")
    assert -28 < 10 * np.log10(np.mean(wave**2)) < -26 and np.abs(wave).max() < 0.35 and len(wave) > 30 * rate
    assert abs(wave[0] - wave[-1]) < np.percentile(np.abs(np.diff(wave)), 99)
