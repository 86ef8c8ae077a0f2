"""The formats of the files that users keep, and the steps that bring an older file up to date.

To change a format, append a function that takes the old JSON data to the new. Its number then goes up by one.
"""

from collections.abc import Callable
from typing import Any, Literal

Data = dict[str, Any]
Kind = Literal["save", "settings", "records", "rooms"]
STEPS: dict[Kind, list[Callable[[Data], Data]]] = {"save": [], "settings": [], "records": [], "rooms": []}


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
