"""Ravenstorm's sounds."""

import numpy as np
from synth import Noise, Signal, bell, glide, hiss, horn, make, mix, pluck, room, shape, steel, tap, whoosh


def strike(rng: Noise) -> Signal:
    crackle = [(i * 0.012 + rng.uniform(0, 0.008), 0.85**i, tap(rng, 3400, 0.004)) for i in range(8)]
    return mix((0, 0.7, whoosh(rng, 0.14, 900, 3800)), *crackle)


def armour(rng: Noise) -> Signal:
    return room(rng, mix((0, 1, steel(760, 0.24)), (0, 0.8, tap(rng, 2200, 0.008))), 0.1, 0.12)


def wound(rng: Noise) -> Signal:
    return np.tanh(mix((0, 1, glide(200, 70, 0.2)), (0, 0.8, tap(rng, 600, 0.025))))


def _link(rng: Noise, note: int) -> Signal:
    """A cascade climbs these, one for each capture."""
    chime = mix((0, 1, pluck(note, 0.4)), (0.05, 0.6, bell(note + 12, 0.4)))
    return mix((0, 0.35, whoosh(rng, 0.16, 600, 2400)), (0.06, 1, chime))


def capture_1(rng: Noise) -> Signal:
    return _link(rng, 62)


def capture_2(rng: Noise) -> Signal:
    return _link(rng, 65)


def capture_3(rng: Noise) -> Signal:
    return _link(rng, 69)


def capture_4(rng: Noise) -> Signal:
    return _link(rng, 74)


def thunder(rng: Noise) -> Signal:
    rolls = [(i * 0.15, 0.8**i, shape(hiss(rng, 0.7, 190 - 16 * i, 0.9), 0.03, 0.22)) for i in range(6)]
    return mix((0, 0.7, tap(rng, 1500, 0.05)), *rolls)


def tie(rng: Noise) -> Signal:
    """An open fifth, which leans neither way."""
    return room(rng, mix((0, 1, horn(50, 0.6)), (0, 0.8, horn(57, 0.6)), (0, 0.6, glide(120, 70, 0.3))), 0.25)


def fanfare(rng: Noise) -> Signal:
    call = [(i * 0.11, 0.8, horn(note, 0.15)) for i, note in enumerate((57, 57))]
    return room(rng, mix(*call, *((0.22, 0.6, horn(note, 0.6)) for note in (62, 66, 69))), 0.3)


def shard(rng: Noise) -> Signal:
    chimes = [(i * 0.07, 0.9**i, bell(note, 0.6)) for i, note in enumerate((74, 81, 86, 88, 93))]
    return room(rng, mix((0, 0.2, whoosh(rng, 0.5, 1200, 5000)), *chimes), 0.3)


def prize(rng: Noise) -> Signal:
    return mix((0, 0.3, whoosh(rng, 0.2, 800, 3000)), (0.03, 1, bell(81, 0.3)), (0.11, 1, bell(86, 0.4)))


def triumph(rng: Noise) -> Signal:
    call = [(i * 0.15, 0.8, horn(note, 0.2)) for i, note in enumerate((50, 57, 62, 64))]
    chord = [(0.6, 0.5, horn(note, 1.2)) for note in (50, 57, 66, 69)]
    bells = [(0.6 + i * 0.1, 0.3, bell(note, 0.8)) for i, note in enumerate((74, 81, 86, 90, 93))]
    return room(rng, mix(*call, *chord, *bells, (0.6, 0.7, glide(110, 73, 0.5))), 0.4, 0.3)


def downfall(rng: Noise) -> Signal:
    lament = [(0.2 + i * 0.3, 0.45, horn(note, 0.45 + i * 0.25)) for i, note in enumerate((53, 51, 50))]
    return room(rng, mix((0, 1, thunder(rng)), *lament, (0.8, 0.35, horn(38, 1))), 0.35, 0.25)


if __name__ == "__main__":
    links = dict.fromkeys((capture_1, capture_2, capture_3, capture_4), -9)
    stings = dict.fromkeys((thunder, tie, fanfare, shard, triumph, downfall), -7)
    make("plugins/ravenstorm/assets/sounds", {strike: -14, armour: -12, wound: -9, prize: -10, **links, **stings})
