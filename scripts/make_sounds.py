"""Synthesise the engine's and Scoundrel's sound effects. Seeded, so a rerun leaves the files unchanged."""

import wave
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.float64]
Noise = np.random.Generator

ROOT = Path(__file__).resolve().parent.parent
RATE = 22_050
TAU = 2 * np.pi


def clock(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def unit(signal: Signal) -> Signal:
    return signal / float(np.abs(signal).max())


def shape(signal: Signal, attack: float, decay: float) -> Signal:
    """Apply an envelope that starts and ends at zero, so that no layer can click."""
    t = clock(len(signal) / RATE)
    rise = np.sin(np.minimum(t / attack, 1) * np.pi / 2) ** 2
    release = np.sin(np.minimum((1 - t / t[-1]) * 4, 1) * np.pi / 2) ** 2
    return unit(signal * rise * release * np.exp(-np.maximum(t - attack, 0) / decay))


def mix(*layers: tuple[float, float, Signal]) -> Signal:
    """Sum layers given as (start in seconds, gain, signal)."""
    out = np.zeros(max(round(start * RATE) + len(signal) for start, _, signal in layers))
    for start, gain, signal in layers:
        first = round(start * RATE)
        out[first : first + len(signal)] += gain * signal
    return out


def hiss(rng: Noise, seconds: float, centre: float, octaves: float = 0.7) -> Signal:
    """Noise in a bell-shaped band: steep filter edges would ring."""
    count = round(seconds * RATE)
    hertz = np.maximum(np.fft.rfftfreq(count, 1 / RATE), 1)
    band = np.exp(-0.5 * (np.log2(hertz / centre) / octaves) ** 2)
    return unit(np.fft.irfft(np.fft.rfft(rng.standard_normal(count)) * band, count))


def tap(rng: Noise, centre: float, decay: float) -> Signal:
    return shape(hiss(rng, decay * 6, centre), 0.0015, decay)


def whoosh(rng: Noise, seconds: float, start: float, end: float) -> Signal:
    """Overlapping bands of noise, heard as one that sweeps."""
    grains = [hiss(rng, seconds / 2, start * (end / start) ** (i / 5), 0.5) for i in range(6)]
    gains = (0.25, 0.5, 0.8, 1.0, 0.8, 0.35)
    return unit(mix(*((i * seconds / 10, gains[i], g * np.hanning(len(g))) for i, g in enumerate(grains))))


def glide(start: float, end: float, seconds: float, attack: float = 0.003) -> Signal:
    """Falling, a thump; rising, a bubble. The overtones carry it on small speakers."""
    t = clock(seconds)
    phase = TAU * np.cumsum(end + (start - end) * np.exp(-4 * t / seconds)) / RATE
    return shape(np.sin(phase) + 0.3 * np.sin(2 * phase) + 0.1 * np.sin(3 * phase), attack, seconds / 4)


def ring(hertz: float, seconds: float, partials: list[tuple[float, float]]) -> Signal:
    """Partials as (ratio, gain). The high ones die first, and a detuned twin makes each shimmer."""
    t = clock(seconds)
    out = np.zeros(len(t))
    for ratio, gain in partials:
        if hertz * ratio < RATE * 0.42:  # Anything higher risks aliasing.
            phase = TAU * hertz * ratio * t
            out += gain * (np.sin(phase) + 0.3 * np.sin(phase * 1.003)) * np.exp(-t * ratio**0.8 * 1.5 / seconds)
    return shape(out, 0.003, seconds / 2)


def pitch(note: int) -> float:
    return float(440 * 2 ** ((note - 69) / 12))


def pluck(note: int, seconds: float) -> Signal:
    return ring(pitch(note), seconds, [(k, float(np.sin(k * 0.7)) / k**1.5) for k in range(1, 14)])


def bell(note: int, seconds: float) -> Signal:
    return ring(pitch(note), seconds, [(1, 1), (2, 0.3), (3.01, 0.16), (4.2, 0.09), (5.43, 0.04)])


def steel(hertz: float, seconds: float) -> Signal:
    return ring(hertz, seconds, [(1, 1), (1.47, 0.7), (2.09, 0.6), (2.76, 0.45), (3.61, 0.25), (4.4, 0.12)])


def horn(note: int, seconds: float) -> Signal:
    """Brass brightens as it swells."""
    t = clock(seconds)
    phase = TAU * pitch(note) * t + 0.2 * np.sin(TAU * 5.5 * t)
    bright = 0.3 + 0.35 * np.minimum(t / 0.06, 1) * np.exp(-t)
    out = np.zeros(len(t))
    for k in range(1, 11):
        out += bright ** (k - 1) * (np.sin(k * phase) + 0.4 * np.sin(k * phase * 1.004))
    return shape(out, 0.03, seconds * 0.7)


def room(rng: Noise, dry: Signal, seconds: float, wet: float = 0.25) -> Signal:
    """Reverb: convolve with decaying noise."""
    echo = shape(hiss(rng, seconds, 900, 1.6), 0.015, seconds / 4)
    return mix((0, 1, unit(dry)), (0.012, wet, unit(np.convolve(dry, echo).astype(np.float64))))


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


# Peak levels in dB: the more often a sound plays, the quieter it is.
SOUNDS: dict[str, dict[Callable[[Noise], Signal], float]] = {
    "assets/sounds": {click: -17, deal: -14, place: -12, shuffle: -12, refuse: -14, win: -6, lose: -8},
    "plugins/scoundrel/assets/sounds": {
        hit: -6, slay: -6, equip: -9, drink: -8, spill: -8, avoid: -7, escape: -6, death: -6,
    },
}  # fmt: skip


def write(path: Path, signal: Signal, peak_db: float) -> None:
    samples = np.round(unit(signal) * 10 ** (peak_db / 20) * 32767).astype("<i2")
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as out:
        out.setnchannels(1)
        out.setsampwidth(2)
        out.setframerate(RATE)
        out.writeframes(samples.tobytes())


def main() -> None:
    for folder, recipes in SOUNDS.items():
        for recipe, peak_db in recipes.items():
            # Seeded by name, so that editing one sound leaves the others alone.
            rng = np.random.default_rng(list(recipe.__name__.encode()))
            write(ROOT / folder / f"{recipe.__name__}.wav", recipe(rng), peak_db)


if __name__ == "__main__":
    main()
