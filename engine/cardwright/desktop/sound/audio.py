"""Playing sounds. Whatever is wrong with a file or the device, there is only silence."""

import io
import os
import sys
import time
import wave
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import pyglet

from cardwright.desktop.sound.decoding import read_sound
from cardwright.desktop.sound.music import Mixer
from cardwright.errors import BadFile

_SAME_SOUND_GAP = 0.04
_LOOK_AGAIN = 0.01
_LOUDEST = 10
_LATENCY = 0.5  # seconds for which a player outlives its sound


class Audio:
    """Files are decoded on a thread, so a long one holds up no frame. Drivers raise their own kinds of error."""

    def __init__(self) -> None:
        self.volume = 1.0
        self._thread = ThreadPoolExecutor(1, "sounds")
        self._sounds: dict[Path, Future[bytes]] = {}
        self._last_played: dict[Path, float] = {}
        self._awaited: set[Future[bytes]] = set()
        self._playing: list[Any] = []
        self._available: bool | None = None
        self.music = Mixer(self._ready)

    def play(self, path: Path, volume: float) -> None:
        now = time.perf_counter()
        if self.volume <= 0 or now - self._last_played.get(path, 0) < _SAME_SOUND_GAP or not self._ready():
            return
        self._last_played[path] = now
        if path not in self._sounds:
            self._sounds[path] = self._thread.submit(_read, path)
        if self._sounds[path] not in self._awaited:  # or all those that waited would sound at once
            self._awaited.add(self._sounds[path])
            self._start(0, self._sounds[path], volume)

    def forget_files(self) -> None:
        self._sounds.clear()

    def close(self) -> None:
        self.music.close()
        pyglet.clock.unschedule(self._start)
        self._thread.shutdown(wait=False, cancel_futures=True)
        for player in tuple(self._playing):
            self._release(0, player)

    def _start(self, _: float, order: Future[bytes], volume: float) -> None:
        if not order.done():
            pyglet.clock.schedule_once(self._start, _LOOK_AGAIN, order, volume)
            return
        self._awaited.discard(order)
        try:
            if wav := order.result():
                self._sound(wav, volume)
        except Exception as error:
            self._available = False
            print(f"The sound device has failed, so nothing more will be heard: {error!r}", file=sys.stderr)

    def _sound(self, wav: bytes, volume: float) -> None:
        from pyglet.media.codecs.wave import WaveDecoder

        source = WaveDecoder().decode("sound.wav", io.BytesIO(wav))
        self._playing.append(player := pyglet.media.Player())
        pyglet.clock.schedule_once(self._release, source.duration + _LATENCY, player)
        # pyglet's own handler would touch the device from its event loop, where nothing catches an error.
        player.push_handlers(on_eos=lambda: True)
        player.volume = min(max(0, self.volume * volume), _LOUDEST)
        player.queue(source)
        player.play()

    def _release(self, _: float, player: Any) -> None:
        if player in self._playing:
            self._playing.remove(player)
            with suppress(Exception):
                player.delete()

    def _ready(self) -> bool:
        if self._available is None:
            self._available = False
            # XAudio2 calls back into Python, where it can deadlock with pyglet's thread. DirectSound takes its place.
            pyglet.options.audio = tuple(driver for driver in pyglet.options.audio if driver != "xaudio2")
            with suppress(Exception), _hushed():
                self._available = "silent" not in type(pyglet.media.get_audio_driver()).__module__
            if not self._available:
                print("There is no sound device, so nothing will be heard.", file=sys.stderr)
        return self._available


@contextmanager
def _hushed() -> Iterator[None]:
    """Linux's sound libraries print a page of errors for each device that they don't find."""
    with ExitStack() as restoring:
        if sys.platform == "linux":
            restoring.callback(os.close, usual := os.dup(2))
            restoring.callback(os.dup2, usual, 2)
            os.dup2(restoring.enter_context(Path(os.devnull).open("wb")).fileno(), 2)
        yield


def _read(path: Path) -> bytes:
    """As the plain WAV that pyglet can decode everywhere; empty if there is nothing to play."""
    try:
        sound = read_sound(path)
    except (BadFile, OSError) as error:  # soundfile raises the latter where libsndfile is missing
        print(error, file=sys.stderr)
        return b""
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((sound.channels, 2, sound.rate, 0, "NONE", ""))
        writer.writeframes(sound.data)
    return file.getvalue() if sound.data else b""
