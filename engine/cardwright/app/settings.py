"""The player's settings, and their file."""

import math
from typing import Annotated, Any, Literal

import msgspec

from cardwright.loading.files import folders
from cardwright.play.saving import formats
from cardwright.play.saving.shared_file import SharedFile
from cardwright.play.saving.storage import Storage

SPEEDS = {"slow": 0.6, "normal": 1.0, "fast": 2.0, "instant": math.inf}
TEXT_SIZES = {"normal": 1.0, "large": 1.12, "largest": 1.25}


class Settings(msgspec.Struct):
    format: int = formats.current("settings")
    speed: Literal["slow", "normal", "fast", "instant"] = "normal"
    volume: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.7
    music: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.5
    text_size: Literal["normal", "large", "largest"] = "normal"
    high_contrast: bool = False
    reduced_motion: bool = False
    four_colour: bool = False
    full_screen: bool = False
    window: tuple[int, int] | None = None
    mods: dict[str, bool] = {}  # each as it was last left on a set-up screen
    keys: dict[str, tuple[str, ...]] = {}
    names: list[str] = []  # of the people at this screen, in the order that they sit
    difficulties: dict[str, str] = {}  # by game
    taught: list[str] = []  # the games whose tutorials have been opened


class SettingsFile:
    """Two windows may share it, so each writes only what its own player has changed."""

    def __init__(self, storage: Storage) -> None:
        self._shared = SharedFile(storage, folders.user_config() / "settings.json", Settings, "settings")
        self.saved, self.warning = self._shared.read()

    def save(self, settings: Settings) -> None:
        before, after = map(msgspec.to_builtins, (self.saved, settings))
        self._shared.update(lambda now: msgspec.convert(_merged(msgspec.to_builtins(now), before, after), Settings))
        self.saved = settings


def _merged(now: dict[str, Any], before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    merged = {key: value for key, value in now.items() if key in after or key not in before}
    for key, value in after.items():
        if key not in before or value != before[key]:
            merged[key] = _merged(now[key], before[key], value) if isinstance(value, dict) else value
    return merged
