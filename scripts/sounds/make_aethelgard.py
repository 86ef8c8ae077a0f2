"""The sounds of Shadows of Aethelgard."""

import numpy as np
from synth import Noise, Signal, bell, glide, hiss, horn, make, mix, ring, room, shape, steel, tap, whoosh


def swing(rng: Noise) -> Signal:
    return whoosh(rng, 0.2, 450, 2600)


def miss(rng: Noise) -> Signal:
    return whoosh(rng, 0.28, 3000, 500)


def strike(rng: Noise) -> Signal:
    blow = mix((0, 1, glide(210, 65, 0.2)), (0, 0.9, tap(rng, 1900, 0.025)), (0.004, 0.25, steel(1320, 0.2)))
    return room(rng, np.tanh(blow), 0.18, 0.16)


def wound(rng: Noise) -> Signal:
    blow = mix((0, 1, glide(150, 48, 0.32)), (0, 0.9, tap(rng, 380, 0.045)), (0, 0.4, tap(rng, 1300, 0.014)))
    return room(rng, np.tanh(1.2 * blow), 0.2, 0.16)


def guard(rng: Noise) -> Signal:
    return room(
        rng, mix((0, 1, steel(520, 0.32)), (0, 0.8, tap(rng, 2600, 0.01)), (0, 0.5, glide(190, 110, 0.1))), 0.15
    )


def armour(rng: Noise) -> Signal:
    return mix((0, 0.6, steel(390, 0.12)), (0, 0.5, tap(rng, 1500, 0.01)), (0.08, 1, steel(585, 0.26)))


def sear(rng: Noise) -> Signal:
    crackles = [(start, 0.6, tap(rng, 3200, 0.004)) for start in rng.uniform(0, 0.3, 8).tolist()]
    return mix((0, 1, shape(hiss(rng, 0.4, 900, 1.4), 0.04, 0.12)), *crackles)


def curse(rng: Noise) -> Signal:
    """A tritone."""
    return room(
        rng, mix((0, 1, bell(69, 0.3)), (0.06, 0.9, bell(75, 0.3)), (0, 0.4, whoosh(rng, 0.25, 600, 1800))), 0.2
    )


def heal(rng: Noise) -> Signal:
    return room(rng, mix(*((i * 0.06, 1, bell(note, 0.35)) for i, note in enumerate((74, 78, 81, 86)))), 0.2)


def coins(rng: Noise) -> Signal:
    return mix(
        *((i * 0.055, 0.85**i, steel(hertz, 0.16)) for i, hertz in enumerate(rng.uniform(2100, 3100, 5).tolist()))
    )


def forge(rng: Noise) -> Signal:
    blow = mix((0, 1, steel(880, 0.45)), (0, 0.7, tap(rng, 3000, 0.008)))
    return room(rng, mix((0, 0.6, blow), (0.17, 1, blow), (0.2, 0.4, bell(81, 0.5))), 0.2)


def slain(rng: Noise) -> Signal:
    shards = [
        (0.04 + i * 0.035, 0.35 * 0.85**i, steel(hertz, 0.12))
        for i, hertz in enumerate(rng.uniform(900, 2600, 9).tolist())
    ]
    return room(rng, mix((0, 1, glide(140, 40, 0.5)), (0, 0.6, whoosh(rng, 0.5, 2400, 300)), *shards), 0.25)


def drain(rng: Noise) -> Signal:
    return room(
        rng, mix((0, 1, glide(120, 42, 0.8, 0.15)), (0, 0.6, whoosh(rng, 0.8, 200, 1500)), (0, 0.4, horn(37, 0.8))), 0.3
    )


def descend(rng: Noise) -> Signal:
    """A heavy door."""
    return room(
        rng,
        mix((0, 0.4, whoosh(rng, 0.35, 160, 420)), (0.28, 1, glide(105, 46, 0.4)), (0.28, 0.6, tap(rng, 300, 0.05))),
        0.4,
        0.35,
    )


def boss(rng: Noise) -> Signal:
    call = [(0, 0.6, horn(note, 0.4)) for note in (38, 45)] + [(0.38, 0.7, horn(note, 0.9)) for note in (39, 46, 51)]
    return room(rng, mix(*call, (0, 0.8, glide(100, 50, 0.4)), (0.38, 1, glide(100, 45, 0.6))), 0.35)


def cleared(rng: Noise) -> Signal:
    return room(rng, mix((0, 0.8, horn(57, 0.18)), *((0.16, 0.6, horn(note, 0.6)) for note in (50, 62, 69))), 0.3)


def portal(rng: Noise) -> Signal:
    chimes = [(i * 0.08, 0.6, bell(note, 0.6)) for i, note in enumerate((62, 69, 74, 76, 81, 86, 88, 93))]
    return room(rng, mix((0, 0.6, whoosh(rng, 1, 300, 3600)), *chimes), 0.4, 0.35)


def victory(rng: Noise) -> Signal:
    """From D minor to D major."""
    chords = ((0, 0.3, (50, 57, 65)), (0.28, 0.3, (48, 60, 67)), (0.56, 1.2, (50, 62, 66, 69)))
    brass = [(start, 0.5, horn(note, seconds)) for start, seconds, notes in chords for note in notes]
    return room(rng, mix(*brass, (0.56, 0.5, bell(86, 1)), (0.56, 0.7, glide(110, 73, 0.5))), 0.4, 0.3)


def defeat(rng: Noise) -> Signal:
    toll = ring(110, 1.6, [(0.5, 0.5), (1, 1), (1.19, 0.8), (2, 0.9), (2.52, 0.4), (4.1, 0.3)])
    fall = [(i * 0.3, 0.35, horn(note, 0.5 + i * 0.2)) for i, note in enumerate((53, 52, 45))]
    return room(rng, mix((0, 1, toll), (0, 0.2, whoosh(rng, 1.5, 900, 130)), *fall), 0.4, 0.3)


if __name__ == "__main__":
    often = {swing: -15, miss: -13, strike: -8, wound: -6, guard: -11, armour: -14, sear: -13, curse: -14, heal: -12}
    seldom = {coins: -13, forge: -9, slain: -7, drain: -7, descend: -9, boss: -6, cleared: -9, portal: -8}
    make("plugins/aethelgard/assets/sounds", {**often, **seldom, victory: -6, defeat: -6})
