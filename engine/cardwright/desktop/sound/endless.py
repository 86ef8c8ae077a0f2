"""Samples that repeat with no gap. A player's own `loop` would leave one, while it waits for the main thread."""

from pyglet.media.codecs.base import AudioData, AudioFormat, StreamingSource

from cardwright.desktop.sound.decoding import Samples


class Endless(StreamingSource):
    def __init__(self, samples: Samples) -> None:
        self.audio_format = AudioFormat(samples.channels, 16, samples.rate)  # type: ignore[assignment]
        self._data, self._at = samples.data, 0

    def is_precise(self) -> bool:
        return True

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0) -> AudioData | None:
        data = b""
        while self._data and len(data) < num_bytes:
            data += (part := self._data[self._at : self._at + num_bytes - len(data)])
            self._at = (self._at + len(part)) % len(self._data)
        return AudioData(data, len(data)) if data else None
