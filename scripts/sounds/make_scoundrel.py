"""Scoundrel's sounds."""

import numpy as np
from synth import Noise, Signal, bell, glide, hiss, horn, make, mix, ring, room, shape, steel, tap, unit, whoosh


def hit(rng: Noise) -> Signal:
    body = mix((0, 1, glide(190, 60, 0.26)), (0, 0.9, tap(rng, 420, 0.035)), (0, 0.6, tap(rng, 1500, 0.012)))
    return room(rng, np.tanh(0.9 * body), 0.14, 0.12)  # Saturation adds weight without adding level.


def slay(rng: Noise) -> Signal:
    cut = mix((0, 1, tap(rng, 2400, 0.03)), (0, 0.6, glide(180, 75, 0.18)), (0.005, 0.35, steel(1750, 0.32)))
    return room(rng, mix((0, 0.8, whoosh(rng, 0.16, 700, 4200)), (0.1, 1, cut)), 0.12, 0.15)


def equip(rng: Noise) -> Signal:
    draw = mix((0, 0.35, whoosh(rng, 0.15, 2000, 4500)), (0, 0.3, steel(830, 0.1)), (0.1, 0.4, tap(rng, 2500, 0.006)))
    return mix((0, 1, draw), (0.1, 1, steel(1180, 0.48)))


def drink(rng: Noise) -> Signal:
    gulp = [mix((0, 0.5, glide(170, 110, 0.06)), (0.02, 1, glide(170, top, 0.1, 0.012))) for top in (400, 450, 520)]
    shimmer = [(0.27 + i * 0.035, 0.2, bell(note, 0.2)) for i, note in enumerate((84, 88, 91, 96))]
    return mix(*((i * 0.115, 1, g) for i, g in enumerate(gulp)), *shimmer, (0, 0.08, whoosh(rng, 0.35, 500, 900)))


def spill(rng: Noise) -> Signal:
    drops = [
        (0.05 + i * 0.04 + rng.uniform(0, 0.025), 0.4 * 0.83**i, glide(hertz, hertz * 1.7, 0.05))
        for i, hertz in enumerate(rng.uniform(280, 700, 9).tolist())
    ]
    return mix((0, 1, shape(hiss(rng, 0.45, 850, 0.9), 0.014, 0.09)), (0, 0.5, glide(160, 90, 0.14)), *drops)


def avoid(rng: Noise) -> Signal:
    """Feet alternate in pitch and fade into the distance."""
    steps = [
        mix((0, 0.8, glide(hz, 90, 0.07)), (0, 1, tap(rng, hz * 4, 0.012)), (0.018, 0.3, tap(rng, 2000, 0.01)))
        for hz in (190, 160, 185, 155)
    ]
    return room(rng, mix(*((i * 0.125, 0.74**i, unit(step)) for i, step in enumerate(steps))), 0.11, 0.18)


def escape(rng: Noise) -> Signal:
    call = [(i * 0.13, 0.8, horn(note, 0.17)) for i, note in enumerate((57, 62, 66))]
    chord = [(0.42, 0.5, horn(note, 1.1)) for note in (50, 62, 66, 69)]
    bells = [(0.42 + i * 0.09, 0.3, bell(note, 0.8)) for i, note in enumerate((81, 86, 90, 93))]
    return room(rng, mix(*call, *chord, *bells, (0.42, 0.7, glide(110, 73, 0.5))), 0.4, 0.3)


def death(rng: Noise) -> Signal:
    """A funeral bell (its minor third is the gloom) over a tritone."""
    toll = ring(147, 1.5, [(0.5, 0.5), (1, 1), (1.19, 0.8), (1.5, 0.4), (2, 0.9), (2.52, 0.4), (3.02, 0.4), (4.1, 0.3)])
    drone = [(0.15, 0.3, horn(note, 1.35)) for note in (38, 44)]
    wind = whoosh(rng, 1.4, 800, 150)
    strike = mix((0, 0.6, glide(130, 45, 0.6)), (0, 0.45, steel(588, 1.1)))
    return room(rng, mix((0, 1, toll), (0, 1, strike), (0, 0.2, wind), *drone), 0.42, 0.3)


if __name__ == "__main__":
    make(
        "plugins/scoundrel/assets/sounds",
        {hit: -6, slay: -6, equip: -9, drink: -8, spill: -8, avoid: -7, escape: -6, death: -6},
    )
