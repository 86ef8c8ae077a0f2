"""Running pyglet's event loop, which needs care on macOS."""

import signal
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

import pyglet

_TICK = 1 / 240  # seconds by which a frame can be late, in a loop that runs on a timer
_CANCEL = 0  # NSTerminateCancel
_kept: list[object] = []  # Cocoa holds on to neither a delegate nor its methods


def run_loop(window: Any, ask_to_quit: Callable[[], object]) -> None:
    """Returns after `pyglet.app.exit`. The window is never drawn unasked."""
    if sys.platform == "darwin":
        pyglet.clock.schedule_once(lambda _: _take_over_quitting(ask_to_quit), 0)
    if type(pyglet.app.event_loop).__name__ == "CocoaAlternateEventLoop":
        # On M1 Macs. Given no interval, its timer fires every 0.1 ms; given one, it also draws that often.
        window.draw = lambda _: None
        pyglet.app.run(_TICK)
    else:
        pyglet.app.run(None)


def _take_over_quitting(ask_to_quit: Callable[[], object]) -> None:
    """Cmd-Q, the Dock's Quit and pyglet's signal handlers would each end the process on the spot."""
    cocoa = import_module("pyglet.libs.darwin.cocoapy")

    def applicationShouldTerminate_(_: object, sender: object) -> int:  # noqa: N802
        ask_to_quit()
        return _CANCEL

    kind = cocoa.ObjCSubclass("NSObject", "CardwrightDelegate")
    kind.method(cocoa.NSUIntegerEncoding + b"@")(applicationShouldTerminate_)
    delegate = cocoa.ObjCClass("CardwrightDelegate").alloc().init()
    _kept.extend((kind, delegate))
    # By now pyglet's own delegate has seen the launch through, which is all that it is needed for.
    cocoa.ObjCClass("NSApplication").sharedApplication().setDelegate_(delegate)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: pyglet.clock.schedule_once(lambda _: ask_to_quit(), 0))
