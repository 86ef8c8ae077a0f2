"""The player's settings."""

import math
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from cardwright.loading import folders
from cardwright.play import formats

SPEEDS = {"slow": 0.6, "normal": 1.0, "fast": 2.0, "instant": math.inf}


class Settings(msgspec.Struct):
    format: int = formats.current("settings")
    speed: Literal["slow", "normal", "fast", "instant"] = "normal"
    volume: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.7
    four_colour: bool = False
    full_screen: bool = False
    window: tuple[int, int] | None = None
    mods: dict[str, bool] = {}  # each as it was last left on a set-up screen
    keys: dict[str, tuple[str, ...]] = {}


def settings_path() -> Path:
    return folders.user_config() / "settings.json"
