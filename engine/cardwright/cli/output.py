"""Printing so that a mod's text stays text: no title, error or log line can command the terminal."""

import re
from collections.abc import Iterable
from typing import Any, TextIO, cast

# Colour codes whole; then every control character but tab and newline, and the marks that reorder a line.
_CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def without_controls(text: str) -> str:
    return _CONTROLS.sub("", text)


class _Filter:
    def __init__(self, stream: TextIO) -> None:
        self.stream = stream

    def write(self, text: str) -> int:
        self.stream.write(without_controls(text))
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


def filtered(stream: TextIO) -> TextIO:
    """The stream, with control characters left out of all that is written to it."""
    return stream and cast(TextIO, _Filter(unfiltered(stream)))  # pythonw has no streams


def unfiltered(stream: TextIO) -> TextIO:
    return stream.stream if isinstance(stream, _Filter) else stream
