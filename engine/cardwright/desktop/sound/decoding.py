"""Sound files as samples that every audio driver takes: 16 bits, in one or two channels."""

import math
from pathlib import Path
from typing import NamedTuple

from cardwright.errors import BadFile

SAMPLE_LIMIT = 100_000_000  # over all channels: 17 minutes of stereo at 48 kHz
_SLOWEST, _FASTEST = 1_000, 192_000  # frames a second
_BLOCK = 1 << 18  # samples
_UNKNOWN_LENGTH = 2**63 - 1
_EXPORT = "Export it again as WAV, OGG, MP3 or FLAC."
# Where each channel of a surround sound goes in stereo. The subwoofer's is left out, as browsers do.
_SHARES = {"L": (1, 0), "R": (0, 1), "C": (0.707, 0.707), "l": (0.707, 0), "r": (0, 0.707), "-": (0, 0)}
_SPEAKERS = {3: "LRC", 4: "LRlr", 5: "LRClr", 6: "LRC-lr", 7: "LRC-Clr", 8: "LRC-lrlr"}
_OGG_SPEAKERS = {3: "LCR", 4: "LRlr", 5: "LCRlr", 6: "LCRlr-", 7: "LCRlrC-", 8: "LCRlrlr-"}


class Samples(NamedTuple):
    data: bytes
    channels: int
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.data) / 2 / self.channels / self.rate


def read_sound(path: Path) -> Samples:
    """Raises BadFile for a file that can't be played. It needs no device."""
    import numpy as np
    import soundfile

    too_long = BadFile(f"{path} has more than the limit of {SAMPLE_LIMIT:,} samples. Make it shorter.")
    parts, samples = [], 0
    try:
        with soundfile.SoundFile(path) as file:
            if file.frames != _UNKNOWN_LENGTH and file.frames * file.channels > SAMPLE_LIMIT:
                raise too_long
            if file.samplerate < _SLOWEST:
                raise BadFile(f"{path} has a rate of {file.samplerate} Hz, too low to play. Export it at 44,100 Hz.")
            step = math.ceil(file.samplerate / _FASTEST)
            mix = np.array(_mix(file.channels, file.format), np.float32)
            # As floats, since libsndfile doesn't scale a file of floats to integers.
            while len(block := file.read(step * max(1, _BLOCK // step // file.channels), "float32", always_2d=True)):
                if (samples := samples + block.size) > SAMPLE_LIMIT:
                    raise too_long
                block = np.nan_to_num(block).clip(-1, 1) @ mix
                block = block[: len(block) // step * step].reshape(-1, step, mix.shape[1]).mean(axis=1)
                parts.append((block * 32768).round().clip(-32768, 32767).astype("<i2").tobytes())
            sound = Samples(b"".join(parts), mix.shape[1], file.samplerate // step)
    except soundfile.LibsndfileError as error:
        raise BadFile(f"{path} can't be read as a sound ({error.error_string.rstrip('.')}). {_EXPORT}") from None
    return sound


def _mix(channels: int, container: str) -> list[tuple[float, ...]]:
    """Each channel's share in each of the one or two that are played."""
    speakers = "LR" if channels == 2 else (_OGG_SPEAKERS if container == "OGG" else _SPEAKERS).get(channels)
    return [_SHARES[speaker] for speaker in speakers] if speakers else [(1 / channels,)] * channels
