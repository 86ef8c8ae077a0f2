"""A quiet loop for the launcher and for each game: slow chords, a few notes over them, and a bed of air."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import soundfile
from synth import RATE, ROOT, TAU, Noise, Signal, bell, clock, hiss, horn, pitch, pluck, shape, unit

LOUDNESS = -27  # dB, as a mean square


class Piece(NamedTuple):
    voice: Callable[[int, float], Signal]
    beat: float  # seconds; a chord lasts for eight
    chords: str  # as MIDI notes
    tune: str  # a word a beat, and a dot for a rest
    air: float  # hertz


PIECES = {
    "assets": Piece(
        pluck, 0.9, "48 55 64, 45 52 60, 41 48 57, 43 50 59, 45 52 60, 43 50 62",
        "67 . 72 . 76 . . . 69 . 72 . . . . . 65 . 69 . 72 . . 74 71 . . . 67 . . . "
        "64 . 69 . 72 . . . 74 . 71 . 67 . . .", 500,
    ),
    "plugins/scoundrel/assets": Piece(
        pluck, 1.0, "38 45 53, 38 46 53, 36 43 52, 38 45 53, 43 50 58, 45 52 57",
        "62 . . 65 64 . . . 62 . . . . . . . 60 . . 64 67 . . . 65 . 62 . . . . . "
        "70 . . 69 67 . . . 64 . . . 61 . . .", 220,
    ),
    "plugins/aethelgard/assets": Piece(
        bell, 1.1, "40 47 55, 41 48 57, 40 47 55, 38 45 53, 36 43 52",
        "76 . . . 71 . . . 77 . . . . . 72 . 71 . . . . . . . 69 . . . 74 . . . 72 . . 71 . . . .", 320,
    ),
    "plugins/ravenstorm/assets": Piece(
        pluck, 0.8, "45 52 60, 43 50 59, 45 52 60, 50 57 66, 41 48 57, 43 50 59",
        "69 . 76 . 74 72 . . 71 . 67 . . . . . 69 . 72 . 76 . . . 78 . 74 . . . . . "
        "77 . 76 . 72 . . . 74 . 71 . . . . .", 700,
    ),
    "plugins/prisoner_of_war/assets": Piece(
        horn, 0.9, "43 50 59, 40 47 55, 36 43 52, 38 45 54, 43 50 59, 38 45 57",
        "62 . . 67 . . . . 64 . . . . . . . 60 . . 64 . . 67 . 62 . . . . . . . "
        "67 . . 71 . . . . 69 . . 62 . . . .", 420,
    ),
    "plugins/match3_solitaire/assets": Piece(
        bell, 0.85, "53 60 69, 50 57 65, 46 53 62, 48 55 64, 45 53 60, 48 55 62",
        "77 . 81 . 84 . . . 81 . . 77 . . . . 74 . 77 . 82 . . . 79 . . 76 . . . . "
        "72 . 77 . 81 . . . 79 . . . . . . .", 900,
    ),
}  # fmt: skip


def pad(note: int, seconds: float) -> Signal:
    phase = TAU * pitch(note) * clock(seconds)
    tone = np.sin(phase) + 0.5 * np.sin(1.002 * phase) + 0.3 * np.sin(2 * phase) + 0.1 * np.sin(3.001 * phase)
    return unit(tone * np.hanning(len(tone)))


def compose(piece: Piece, rng: Noise) -> Signal:
    """On a circle: whatever rings past the end is heard at the start, so the seam is like any other moment."""
    chords, bar = piece.chords.split(","), 8 * piece.beat
    dry = np.zeros(round(len(chords) * bar * RATE))

    def add(start: float, gain: float, signal: Signal) -> None:
        dry[(round(start * RATE) + np.arange(len(signal))) % len(dry)] += gain * signal

    for number, chord in enumerate(chords):
        for note in chord.split():
            add((number - 0.2) * bar, 0.16, pad(int(note), 1.4 * bar))
    for number, note in enumerate(piece.tune.split()):
        if note != ".":
            add((number + 0.5) * piece.beat, rng.uniform(0.3, 0.42), piece.voice(int(note), 3 * piece.beat))
    echo = shape(hiss(rng, 3, 700, 1.4), 0.02, 0.7)
    wet = np.fft.irfft(np.fft.rfft(dry) * np.fft.rfft(echo, len(dry)), len(dry))
    gusts = 1 + 0.5 * np.sin(TAU * 3 * np.arange(len(dry)) / len(dry))
    return unit(unit(dry) + 0.4 * unit(wet) + 0.04 * gusts * hiss(rng, len(dry) / RATE, piece.air))


if __name__ == "__main__":
    for folder, piece in PIECES.items():
        loop = compose(piece, np.random.default_rng(list(folder.encode())))
        loop *= 10 ** (LOUDNESS / 20) / np.sqrt(np.mean(loop**2))
        with soundfile.SoundFile(ROOT / folder / "sounds" / "music.ogg", "w", RATE, 1) as file:
            for block in np.array_split(loop, 50):  # the encoder takes a block on its stack
                file.write(block)
