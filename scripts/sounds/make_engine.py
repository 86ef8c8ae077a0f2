"""The engine's sounds."""

from synth import Noise, Signal, bell, glide, make, mix, pluck, ring, room, tap, whoosh


def click(rng: Noise) -> Signal:
    return mix((0, 0.6, tap(rng, 1900, 0.005)), (0, 1, ring(620, 0.05, [(1, 1), (2.4, 0.5), (3.9, 0.2)])))


def deal(rng: Noise) -> Signal:
    return mix((0, 0.7, whoosh(rng, 0.11, 1500, 3600)), (0.07, 1, tap(rng, 1300, 0.011)))


def place(rng: Noise) -> Signal:
    return mix((0, 0.6, tap(rng, 2200, 0.007)), (0.004, 1, tap(rng, 600, 0.018)), (0.003, 0.6, glide(210, 130, 0.11)))


def shuffle(rng: Noise) -> Signal:
    """A riffle that speeds up, then the deck squared on the table."""
    flicks = [
        (0.36 * (i / 22) ** 0.8, rng.uniform(0.45, 0.9), tap(rng, rng.uniform(1500, 2900), 0.005)) for i in range(22)
    ]
    return mix(*flicks, (0.04, 0.25, whoosh(rng, 0.42, 1200, 2800)), (0.45, 0.6, place(rng)))


def refuse(rng: Noise) -> Signal:
    return mix((0, 0.9, pluck(55, 0.14)), (0, 0.3, tap(rng, 500, 0.01)), (0.11, 1, pluck(52, 0.22)))


def win(rng: Noise) -> Signal:
    run = [(i * 0.075, 0.7, pluck(note, 1.0)) for i, note in enumerate((55, 60, 64, 67, 72, 76))]
    chord = [(0.48 + i * 0.025, 0.55, bell(note, 1.0)) for i, note in enumerate((72, 79, 84))]
    return room(rng, mix(*run, *chord, (0.48, 0.7, pluck(48, 1.05))), 0.35)


def lose(rng: Noise) -> Signal:
    notes = ((0, 64), (0.2, 60), (0.4, 59), (0.64, 45), (0.66, 52), (0.68, 57))
    return room(rng, mix(*((start, 1 - start / 2, pluck(note, 0.85)) for start, note in notes)), 0.35)


if __name__ == "__main__":
    make("assets/sounds", {click: -17, deal: -14, place: -12, shuffle: -12, refuse: -14, win: -6, lose: -8})
