"""The work that sprites.py gives to both sides."""

import random

SIZE = (1280, 720)
SIDE = 24
STEP = 1 / 60
WARM_UP = 120  # frames, after which tweens end and begin at a steady rate


def next_leg(chance: random.Random) -> tuple[tuple[float, float], float, float]:
    """Where a sprite goes next, its angle there, and the seconds it takes."""
    return (chance.uniform(0, SIZE[0]), chance.uniform(0, SIZE[1])), chance.uniform(0, 360), chance.uniform(1, 3)
