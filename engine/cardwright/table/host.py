"""What a table may ask of whoever runs the match."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cardwright.protocol.views import Preview


@dataclass(frozen=True)
class Host:
    verbs: Sequence[str]
    tags: Sequence[str]
    names: Sequence[str]  # of each seat's player
    preview: Callable[[str], Preview]
    attended: bool = False  # a person is there to press buttons
    log: Callable[[int], Sequence[Sequence[str]]] = lambda seat: ()  # each move's lines, as that seat reads them
