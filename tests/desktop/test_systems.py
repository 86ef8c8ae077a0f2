"""What differs on macOS, acted out as pyglet's source has it."""

import signal
import sys
from unittest.mock import MagicMock

import pyglet
import pyglet.app  # in place of a proxy, which can't be patched
import pytest

from cardwright.desktop.window import loop
from cardwright.desktop.window.keyboard import Keyboard
from cardwright.scene.events import KeyPressed, TextTyped


@pytest.fixture
def sent():
    return []


@pytest.fixture
def keyboard(camera, sent):
    return Keyboard(sent.append, lambda: "pasted")


@pytest.mark.parametrize("order", [("press", "motion"), ("motion", "press")], ids=["X11 and Windows", "Cocoa"])
def test_an_arrow_moves_once_for_each_tap_and_repeats_when_held(keyboard, sent, order):
    left = pyglet.window.key.LEFT
    does = {
        "press": lambda: keyboard.on_key_press(left, 0),
        "motion": lambda: keyboard.on_text_motion(left),
        "release": lambda: keyboard.on_key_release(left, 0),
    }
    for step in (*order, "release") * 3:
        does[step]()
    assert sent.count(KeyPressed("left")) == 3
    for step in (*order, *["motion"] * 5, "release"):
        does[step]()
    assert sent.count(KeyPressed("left")) in (8, 9)


def test_a_key_with_no_symbol_only_types(keyboard, sent):
    keyboard.on_text("é")
    keyboard.on_key_press(None, 0)
    keyboard.on_key_release(None, 0)
    assert sent == [TextTyped("é")]


def test_command_does_what_ctrl_does(keyboard, sent):
    key = pyglet.window.key
    for symbol in (key.LCOMMAND, key.Z, key.V):
        keyboard.on_key_press(symbol, key.MOD_COMMAND)
    assert sent == [KeyPressed("ctrl+z"), TextTyped("pasted")]


def test_on_an_m1_the_timer_is_slow_and_draws_nothing(monkeypatch):
    window, intervals = MagicMock(), []
    draw = window.draw

    class CocoaAlternateEventLoop:
        def run(self, interval):
            intervals.append(interval)
            window.draw(interval)

    monkeypatch.setattr(pyglet.app, "event_loop", CocoaAlternateEventLoop())
    monkeypatch.setattr(sys, "platform", "linux")  # so that quitting is left alone
    loop.run_loop(window, print)
    assert 0.002 < intervals[0] < 0.01 and not draw.called


def test_cocoa_is_told_not_to_end_the_process_and_the_app_is_asked_to(monkeypatch):
    cocoa, ask = MagicMock(NSUIntegerEncoding=b"Q"), MagicMock()
    monkeypatch.setattr(loop, "import_module", lambda _: cocoa)
    monkeypatch.setattr(signal, "signal", MagicMock())
    monkeypatch.setattr(pyglet.app, "run", lambda _: pyglet.clock.tick())
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        loop.run_loop(MagicMock(), ask)
    [method] = cocoa.ObjCSubclass().method().call_args.args
    assert cocoa.ObjCClass().sharedApplication().setDelegate_.called and not ask.called
    assert (method.__name__, method(None, None), ask.call_count) == ("applicationShouldTerminate_", 0, 1)
