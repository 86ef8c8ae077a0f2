"""Looping music, and the fades from one piece to the next."""

import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyglet

from cardwright.desktop.sound.decoding import Samples, read_sound

_FADE = 1.5  # seconds
_STEP = 0.03
_FIRST_AFTER = 1.0  # opening the device would hold up the first screen


@dataclass
class _Loop:
    samples: Future[Samples]
    volume: float = 0
    level: float = 0  # of its fade
    player: Any = None
    has_failed: bool = False

    def stop(self) -> None:
        with suppress(Exception):
            self.player.delete()


class Mixer:
    def __init__(self, has_device: Callable[[], bool]) -> None:
        self._has_device, self._thread = has_device, ThreadPoolExecutor(1, "music")
        self._wanted: dict[Path, float] = {}
        self._loops: dict[Path, _Loop] = {}
        self._is_due = False

    def play(self, volumes: dict[Path, float]) -> None:
        """These and no others."""
        if volumes != self._wanted and not self._is_due:
            self._is_due = True
            pyglet.clock.schedule_once(self._step, _STEP if self._loops else _FIRST_AFTER)
        self._wanted = volumes

    def close(self) -> None:
        self._is_due = True  # and so it is never scheduled again
        pyglet.clock.unschedule(self._step)
        self._thread.shutdown(wait=False, cancel_futures=True)
        while self._loops:
            self._loops.popitem()[1].stop()

    def _step(self, seconds: float) -> None:
        for path in self._wanted.keys() - self._loops.keys():
            if self._has_device():
                self._loops[path] = _Loop(self._thread.submit(read_sound, path))
        for path, loop in tuple(self._loops.items()):
            change = min(seconds, 0.1) / _FADE
            if path not in self._wanted:
                loop.level = max(loop.level - change, 0)
            elif loop.samples.done():
                loop.level, loop.volume = min(loop.level + change, 1), self._wanted[path]
            if loop.level and not loop.has_failed:
                _sound(loop)
            elif not loop.level and path not in self._wanted:
                self._loops.pop(path).stop()
        self._is_due = any(loop.level < 1 or path not in self._wanted for path, loop in self._loops.items())
        if self._is_due:
            pyglet.clock.schedule_once(self._step, _STEP)


def _sound(loop: _Loop) -> None:
    from cardwright.desktop.sound.endless import Endless

    try:
        if not loop.player:
            loop.player = pyglet.media.Player()
            loop.player.queue(Endless(loop.samples.result()))
            loop.player.push_handlers(on_eos=lambda: True)
        loop.player.volume = loop.volume * loop.level
        if not loop.player.playing:
            loop.player.play()
    except Exception as error:  # drivers raise their own kinds
        loop.has_failed = True
        print(f"The music can't be played: {error}", file=sys.stderr)
