"""The sounds of Wilds."""

import numpy as np
from synth import Noise, Signal, bell, glide, hiss, horn, make, mix, pluck, room, shape, tap, whoosh


def step(rng: Noise) -> Signal:
    return mix((0, 1, shape(hiss(rng, 0.1, 1500, 1.2), 0.01, 0.025)), (0, 0.6, glide(130, 80, 0.06)))


def opened(rng: Noise) -> Signal:
    creak = [(i * 0.022, 0.4, tap(rng, 500 + 45 * i, 0.005)) for i in range(9)]
    return mix(*creak, *((0.22 + i * 0.07, 0.6, bell(note, 0.4)) for i, note in enumerate((81, 84, 88))))


def take(rng: Noise) -> Signal:
    return mix((0, 1, pluck(69, 0.3)), (0.08, 1, pluck(76, 0.4)))


def drank(rng: Noise) -> Signal:
    return mix(*((i * 0.06, 0.85**i, glide(hertz, hertz * 2, 0.07)) for i, hertz in enumerate((300, 420, 350, 520))))


def met(rng: Noise) -> Signal:
    drums = [(start, 1, glide(120, 50, 0.3)) for start in (0, 0.18)]
    return room(rng, mix(*drums, (0.18, 0.5, horn(45, 0.6)), (0.18, 0.4, horn(46, 0.6))), 0.25)


def won(rng: Noise) -> Signal:
    return room(rng, mix(*((i * 0.09, 1, pluck(note, 0.5)) for i, note in enumerate((57, 64, 69, 73)))), 0.25)


def hit(rng: Noise) -> Signal:
    return np.tanh(
        mix((0, 0.4, whoosh(rng, 0.08, 900, 2600)), (0.05, 1, glide(200, 65, 0.2)), (0.05, 1, tap(rng, 700, 0.03)))
    )


def block(rng: Noise) -> Signal:
    return mix((0, 1, glide(420, 300, 0.09)), (0, 0.7, tap(rng, 1100, 0.012)))


def heal(rng: Noise) -> Signal:
    return mix(*((i * 0.06, 1, bell(note, 0.35)) for i, note in enumerate((76, 81, 85))))


if __name__ == "__main__":
    peaks = {step: -22, opened: -10, take: -11, drank: -10, met: -7, won: -9, hit: -8, block: -11, heal: -13}
    make("mods/wilds/assets/sounds", dict(peaks))
