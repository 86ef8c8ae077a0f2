"""The sounds of Death Spinners."""

import numpy as np
from synth import Noise, Signal, glide, hiss, make, mix, pitch, ring, room, shape, steel, whoosh


def beep(note: int, seconds: float) -> Signal:
    """Odd partials alone make the hollow tone of an arcade cabinet."""
    return ring(pitch(note), seconds, [(k, 1 / k) for k in (1, 3, 5, 7)])


def tick(rng: Noise) -> Signal:
    return beep(69, 0.14)


def go(rng: Noise) -> Signal:
    return mix((0, 1, beep(81, 0.4)), (0, 0.5, whoosh(rng, 0.4, 500, 3500)))


def kill(rng: Noise) -> Signal:
    blast = mix((0, 1, glide(260, 45, 0.45)), (0, 0.8, shape(hiss(rng, 0.5, 1200, 1.6), 0.002, 0.09)))
    return room(rng, mix((0, 1, np.tanh(1.6 * blast)), (0, 0.3, steel(1900, 0.3))), 0.2)


def respawn(rng: Noise) -> Signal:
    return mix(*((i * 0.045, 1, beep(note, 0.12)) for i, note in enumerate((69, 76, 81, 88))))


def victory(rng: Noise) -> Signal:
    run = [(i * 0.1, 1, beep(note, 0.2)) for i, note in enumerate((69, 73, 76, 81, 76))]
    return room(rng, mix(*run, *((0.55, 0.6, beep(note, 0.9)) for note in (57, 76, 81, 85))), 0.3)


if __name__ == "__main__":
    make("mods/death_spinners/assets/sounds", {tick: -14, go: -11, kill: -6, respawn: -13, victory: -8})
