"""The formats of the files that users keep, and the steps that bring an older file up to date.

To change a format, append a function that takes the old JSON data to the new. Its number then goes up by one.
"""

from collections.abc import Callable
from typing import Annotated, Any, Literal

import msgspec

from cardwright.rules import codec

Data = dict[str, Any]
Kind = Literal["save", "settings", "records"]
STEPS: dict[Kind, list[Callable[[Data], Data]]] = {"save": [], "settings": [], "records": []}


class SaveData(msgspec.Struct):
    cardwright: Literal["save"]
    format: Annotated[int, msgspec.Meta(ge=1)]
    game: str
    plugins: dict[str, int]  # each with its data version
    mods: list[str]
    seed: int
    options: dict[str, Any]
    deck: list[str]
    seats: list[str]
    moves: list[tuple[int, str]]
    opening: codec.StateData
    state: codec.StateData
    assisted: bool = False
    record_id: str = ""
    proof: tuple[str, ...] = ()
    versions: dict[str, str] = {}  # the plugins' own, to say which has changed if the save can't be read
    rows: dict[str, list[str]] = {}  # each content table's ids, to say which have gone since
    since: tuple[int, codec.StateData] | None = None  # the moves made, and the state, when the rules last changed


def current(kind: Kind) -> int:
    return 1 + len(STEPS[kind])


def is_newer(kind: Kind, data: object) -> bool:
    return isinstance(data, dict) and type(version := data.get("format")) is int and version > current(kind)


def is_numbered(data: Data) -> bool:
    return type(version := data.get("format", 1)) is int and version >= 1


def upgraded(kind: Kind, data: object) -> object:
    """`data` in the current format; None if it is from a newer one, or too damaged to follow the steps."""
    if not isinstance(data, dict) or not is_numbered(data) or is_newer(kind, data):
        return None
    try:
        for step in STEPS[kind][data.get("format", 1) - 1 :]:
            data = step(data)
    except (LookupError, TypeError, ValueError, AttributeError):
        return None
    return data | {"format": current(kind)}
