"""Prisoner of War's sounds."""

import numpy as np
from synth import Noise, Signal, glide, hiss, horn, make, mix, room, shape, steel, tap, whoosh


def snare(rng: Noise) -> Signal:
    return mix((0, 1, tap(rng, 2600, 0.03)), (0, 0.7, glide(240, 170, 0.07)))


def roll(rng: Noise, beats: int) -> Signal:
    """It swells towards its last beat."""
    return mix(*((i * 0.045, 0.25 + 0.75 * (i / (beats - 1)) ** 2, snare(rng)) for i in range(beats)))


def muster(rng: Noise) -> Signal:
    return room(rng, roll(rng, 4), 0.12, 0.15)


def march(rng: Noise) -> Signal:
    drum = mix((0, 1, glide(150, 75, 0.2)), (0, 0.4, tap(rng, 500, 0.02)))
    return room(rng, mix((0, 0.7, drum), (0.16, 1, drum)), 0.2, 0.2)


def kindle(rng: Noise) -> Signal:
    return mix((0, 1, whoosh(rng, 0.3, 400, 2600)), (0.14, 0.35, steel(1320, 0.35)))


def bugle(rng: Noise) -> Signal:
    call = [(i * 0.09, 0.8, horn(note, 0.11)) for i, note in enumerate((62, 67, 71))]
    return room(rng, mix(*call, (0.27, 1, horn(74, 0.36))), 0.25, 0.25)


def musket(rng: Noise) -> Signal:
    crack = mix((0, 1, tap(rng, 1800, 0.02)), (0, 0.8, glide(260, 90, 0.1)), (0.02, 0.3, whoosh(rng, 0.25, 3200, 900)))
    return room(rng, np.tanh(1.4 * crack), 0.2, 0.25)


def cannon(rng: Noise) -> Signal:
    rumble = shape(hiss(rng, 0.55, 170, 1.1), 0.004, 0.14)
    blast = mix((0, 1, glide(150, 42, 0.4)), (0, 1, rumble), (0, 0.6, tap(rng, 900, 0.035)))
    return room(rng, np.tanh(1.3 * blast), 0.3, 0.25)


def shackle(rng: Noise) -> Signal:
    links = [(i * 0.045, 0.8**i, steel(hertz, 0.09)) for i, hertz in enumerate(rng.uniform(1500, 2600, 5).tolist())]
    return mix(*links, (0.22, 0.9, tap(rng, 700, 0.015)), (0.22, 0.6, steel(520, 0.2)))


def retreat(rng: Noise) -> Signal:
    notes = ((0, 67, 0.2), (0.22, 62, 0.2), (0.44, 55, 0.6))
    return room(rng, mix(*((start, 1, horn(note, length)) for start, note, length in notes)), 0.3, 0.3)


def triumph(rng: Noise) -> Signal:
    call = [(0.3 + i * 0.12, 0.8, horn(note, 0.14)) for i, note in enumerate((62, 62, 67, 71))]
    chord = [(0.8, 0.5, horn(note, 1.1)) for note in (55, 67, 71, 74)]
    return room(rng, mix((0, 0.6, roll(rng, 7)), *call, *chord, (0.8, 0.6, cannon(rng))), 0.4, 0.3)


def last_post(rng: Noise) -> Signal:
    notes = ((0, 55, 0.3), (0.34, 55, 0.14), (0.5, 60, 0.6), (1.1, 51, 0.9))
    call = [(start, 0.7, horn(note, length)) for start, note, length in notes]
    return room(rng, mix(*call, (1.1, 0.4, horn(36, 0.9)), (1.1, 0.6, shackle(rng))), 0.45, 0.35)


if __name__ == "__main__":
    quiet = {muster: -12, march: -13, kindle: -14, shackle: -13, musket: -9}
    make(
        "plugins/prisoner_of_war/assets/sounds",
        quiet | {bugle: -9, cannon: -7, retreat: -8, triumph: -6, last_post: -7},
    )
