"""Match 3 Solitaire's sounds: cloth, a brass token and a music box."""

from synth import Noise, Signal, bell, glide, make, mix, pluck, room, steel, tap, whoosh


def swap(rng: Noise) -> Signal:
    """Two cards pass each other on the cloth."""
    return mix((0, 1, whoosh(rng, 0.2, 900, 2200)), (0.05, 0.8, whoosh(rng, 0.2, 2000, 800)))


def token(rng: Noise) -> Signal:
    clinks = [(start, gain, steel(2350, 0.28)) for start, gain in ((0, 1), (0.085, 0.5), (0.14, 0.25))]
    return room(rng, mix((0, 0.5, tap(rng, 3200, 0.005)), (0, 0.3, glide(260, 170, 0.06)), *clinks), 0.12, 0.12)


def triple(rng: Noise) -> Signal:
    """A note for each card."""
    notes = [(i * 0.09, 0.8 + 0.1 * i, bell(note, 0.5)) for i, note in enumerate((72, 76, 79))]
    return room(rng, mix(*notes, (0.18, 0.4, pluck(60, 0.5))), 0.25, 0.2)


def solved(rng: Noise) -> Signal:
    tune = [(i * 0.12, 0.7, bell(note, 0.7)) for i, note in enumerate((72, 76, 79, 77, 81, 83))]
    chord = [(0.76 + i * 0.035, 0.55, pluck(note, 1.2)) for i, note in enumerate((48, 55, 64, 67))]
    return room(rng, mix(*tune, *chord, (0.78, 0.9, bell(84, 1.2))), 0.4, 0.28)


def stuck(rng: Noise) -> Signal:
    """The music box runs down."""
    tune = [(start, 0.7, bell(note, 0.7)) for start, note in ((0, 76), (0.2, 72), (0.46, 71), (0.82, 69))]
    return room(rng, mix(*tune, (0.82, 0.6, pluck(45, 1.0)), (0.85, 0.4, pluck(52, 1.0))), 0.35, 0.25)


if __name__ == "__main__":
    make("plugins/match3_solitaire/assets/sounds", {swap: -17, token: -13, triple: -13, solved: -7, stuck: -9})
