"""Draws every picture, or those whose names contain one of the arguments."""

import sys
from pathlib import Path

from . import cards, icons, illustrations, places, sprites

ASSETS = Path(__file__).resolve().parents[3] / "plugins/aethelgard/assets"

for module in (sprites, illustrations, icons, cards, places):
    for name, paint in module.jobs():
        if any(word in name for word in sys.argv[1:] or [""]):
            path = ASSETS / f"{name}.svg"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(paint(), encoding="utf-8")
