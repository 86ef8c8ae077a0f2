"""The page as a Platform."""

import json
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Any

from cardwright.app.platform import Platform
from cardwright.app.settings import Settings
from cardwright.loading.registry import Registry
from cardwright.scene import Vec
from cardwright.scene.drawing import line_breaks
from cardwright.web.bots import BotWorker
from cardwright.web.bridge import Bridge
from cardwright.web.storage import LocalStorage


class Metrics:
    def __init__(self, bridge: Bridge) -> None:
        self._ems = lru_cache(maxsize=20_000)(bridge.text_width)
        self._size = lru_cache(maxsize=4096)(lambda path: tuple(bridge.picture_size(str(path))))

    def text_width(self, text: str, font: str, size: float) -> float:
        return self._ems(text, font) * size

    def carets(self, text: str, font: str, size: float) -> list[float]:
        places = [self.text_width(start, font, size) for start in accumulate(text, initial="")]
        return [places[-1] - place for place in places] if line_breaks.is_right_to_left(text) else places

    def image_size(self, path: Path) -> Vec:
        width, height = self._size(path)
        return width, height


class Browser(Platform):
    attended = is_page = True
    storage: LocalStorage

    def __init__(self, bridge: Bridge) -> None:
        self.metrics, self.storage = Metrics(bridge), LocalStorage(bridge)
        self._bridge, self._settings = bridge, Settings()
        self.address = bridge.address().partition("#")[0]
        line_breaks.split_by(lambda text: [*bridge.split(text, "grapheme")], lambda text: [*bridge.split(text, "word")])

    def bots(self, registry: Registry) -> BotWorker:
        return BotWorker(self._bridge)

    def play_sound(self, path: Path, volume: float) -> None:
        if volume := volume * self._settings.volume:
            self._bridge.play(str(path), volume)

    def play_loops(self, volumes: dict[Path, float]) -> None:
        self._bridge.play_loops(json.dumps({str(path): volume for path, volume in volumes.items()}))

    def apply(self, settings: Settings) -> None:
        if settings.full_screen != self._settings.full_screen:
            self._bridge.set_full_screen(settings.full_screen)
        self._settings = settings

    def share_deal(self, code: str) -> None:
        self.copy(self._bridge.address())

    def copy(self, text: str) -> None:
        self._bridge.copy(text)

    def call_back(self, words: str) -> None:
        self._bridge.call_back(words)

    def browse(self, address: str) -> None:
        """A page has only its own rooms, and its link is in the address bar."""
        self._bridge.reload()

    def dial(self, address: str) -> Any:
        return self._bridge.dial(address)

    def set_link(self, link: str) -> None:
        self._bridge.set_link(link)

    def give_file(self, name: str, data: bytes) -> None:
        self._bridge.download(name, data.decode())

    def ask_for_file(self) -> None:
        self._bridge.pick_file()
