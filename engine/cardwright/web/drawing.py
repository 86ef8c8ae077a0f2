"""A tree's figures as data for page/painter.js, which is told only what has changed."""

from pathlib import Path
from typing import Any

import msgspec

from cardwright.scene.drawing.canvas import Baked
from cardwright.scene.drawing.figures import Figure, Figures
from cardwright.scene.timing.tween import EASINGS

_SAMPLES = 256
_MOST_BAKED = 2000


def easings() -> dict[str, list[float]]:
    return {name: [ease(step / _SAMPLES) for step in range(_SAMPLES + 1)] for name, ease in EASINGS.items()}


class Sender:
    """A baked picture is sent once, and goes by its number from then on."""

    def __init__(self) -> None:
        self._encode = msgspec.json.Encoder(enc_hook=self._plain).encode
        self._order: list[Figure] = []
        self._baked: dict[Baked, int] = {}
        self._unsent: list[Baked] = []

    def changes(self, figures: Figures) -> dict[str, Any]:
        changed, figures.changed = figures.changed, {}
        news: dict[str, Any] = {"clocks": figures.clocks}
        if figures.order is not self._order:
            if len(self._baked) > _MOST_BAKED:
                self._baked, news["afresh"] = {}, True
            self._order, changed = figures.order, dict.fromkeys(figures.order)
            news["order"] = list(map(id, figures.order))
        news["figures"] = msgspec.Raw(self._encode([(id(f), f.draws, f.glide, f.expected) for f in changed]))
        news["baked"] = []
        while self._unsent:
            baked = self._unsent.pop()
            news["baked"].append(msgspec.Raw(self._encode((self._baked[baked], baked.size, baked.draws))))
        return news

    def _plain(self, value: Path | Baked) -> str | int:
        if not isinstance(value, Baked):
            return str(value)
        if value not in self._baked:
            self._baked[value] = len(self._baked)
            self._unsent.append(value)
        return self._baked[value]
