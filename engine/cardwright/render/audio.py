"""Sound. With no device there is silence."""

import time
from pathlib import Path
from typing import Any

import pyglet

from cardwright.errors import BadFile

_SAME_SOUND_GAP = 0.04


class Audio:
    def __init__(self) -> None:
        self.volume = 1.0
        self._sources: dict[Path, Any] = {}
        self._last_played: dict[Path, float] = {}
        self._playing: list[Any] = []
        self._available: bool | None = None

    def play(self, path: Path, volume: float) -> None:
        now = time.perf_counter()
        if self.volume <= 0 or now - self._last_played.get(path, 0) < _SAME_SOUND_GAP or not self._ready():
            return
        self._last_played[path] = now
        if path not in self._sources:
            self._sources[path] = _decode(path)
        try:
            player = pyglet.media.Player()
            player.volume = self.volume * volume
            player.queue(self._sources[path])
            player.play()
        except Exception:  # the device has gone, and drivers raise their own kinds
            self._available = False
            return
        self._playing.append(player)
        pyglet.clock.schedule_once(lambda _: self._release(player), self._sources[path].duration + 0.3)

    def forget_files(self) -> None:
        self._sources.clear()

    def close(self) -> None:
        for player in tuple(self._playing):
            self._release(player)

    def _release(self, player: Any) -> None:
        if player in self._playing:
            self._playing.remove(player)
            player.delete()

    def _ready(self) -> bool:
        if self._available is None:
            try:
                driver = pyglet.media.get_audio_driver()
            except Exception:
                driver = None
            self._available = driver is not None and "silent" not in type(driver).__name__.lower()
        return self._available


def _decode(path: Path) -> Any:
    from pyglet.media.codecs.wave import WaveDecoder

    try:
        return WaveDecoder().decode(str(path), None, streaming=False)
    except Exception as error:
        raise BadFile(f"{path} can't be played ({error}). Save it as a 16-bit WAV file.") from None
