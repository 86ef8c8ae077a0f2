"""What a table may ask of whoever runs the match."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from cardwright.protocol.views import Preview


@dataclass(frozen=True)
class HostInfo:
    verbs: Sequence[str]
    tags: Mapping[type, str]  # of components, moves and events
    names: Sequence[str]  # of each seat's player
    preview: Callable[[str], Preview | None]  # None until the answer has come
    log: Callable[[], Sequence[Sequence[str]]]  # each move's lines
    attended: bool = False  # a person is there to press buttons
