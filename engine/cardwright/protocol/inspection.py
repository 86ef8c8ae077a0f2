"""What a host tells the inspector."""

from typing import Any, NamedTuple


class Entry(NamedTuple):
    text: str
    depth: int = 0
    key: str = ""  # one with a key can be pressed
    folds: bool = False
    color: str = ""


class CheatForm(NamedTuple):
    tag: str
    label: str
    fields: dict[str, list[Any] | None]  # with their choices, if they aren't typed
