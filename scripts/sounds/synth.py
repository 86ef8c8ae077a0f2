"""A small synthesiser, which each of the other scripts here uses to make one folder of sound effects."""

import wave
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.float64]
Noise = np.random.Generator

ROOT = Path(__file__).resolve().parents[2]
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


def write(path: Path, signal: Signal, peak_db: float) -> None:
    samples = np.round(unit(signal) * 10 ** (peak_db / 20) * 32767).astype("<i2")
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as out:
        out.setnchannels(1)
        out.setsampwidth(2)
        out.setframerate(RATE)
        out.writeframes(samples.tobytes())


def make(folder: str, peaks: dict[Callable[[Noise], Signal], float]) -> None:
    """Write each recipe at its peak level in dB. The more often a sound plays, the quieter it should be."""
    for recipe, peak_db in peaks.items():
        # Seeded by name, so that a rerun changes nothing, and editing one sound leaves the others alone.
        rng = np.random.default_rng(list(recipe.__name__.encode()))
        write(ROOT / folder / f"{recipe.__name__}.wav", recipe(rng), peak_db)
