"""Patterns that pick events out: a tag, and then what its fields must be, as in `"scoundrel.Defeated armed=true"`.

`me` stands for the player's seat, and `amount>=5` asks for at least that number.
"""

import re
from collections.abc import Iterable, Mapping

from cardwright.errors import BadFile, suggest
from cardwright.protocol.values import shape_of


def fits(pattern: str, event: object, tag: str, seat: int) -> bool:
    name, conditions = _parse(pattern)
    return name == tag and all(_holds(getattr(event, field), test, value, seat) for field, test, value in conditions)


def check_patterns(patterns: Iterable[str], tags: Mapping[type, str], where: str) -> None:
    events = {tag: shape_of(kind) for kind, tag in tags.items() if shape_of(kind).role in ("event", "move")}
    for pattern in patterns:
        tag, conditions = _parse(pattern)
        if tag not in events:
            raise BadFile(f"{where}: there is no event '{tag}'. {suggest(tag, events)}")
        for field, test, value in conditions:
            if field not in events[tag].kinds:
                raise BadFile(f"{where}: {tag} has no field '{field}'. {suggest(field, events[tag].kinds)}")
            if not value or (test == ">=" and not re.fullmatch(r"-?[0-9]{1,18}", value)):
                raise BadFile(f"{where}: '{pattern}' gives {field} no value. Write it like {field}=1, with no spaces.")


def _holds(found: object, test: str, value: str, seat: int) -> bool:
    if test == ">=":
        return isinstance(found, int | float) and found >= int(value)
    return str(found).lower() == (str(seat) if value == "me" else value.lower())


def _parse(pattern: str) -> tuple[str, list[tuple[str, str, str]]]:
    tag, *conditions = pattern.split() or [""]
    return tag, [each.partition(">=" if ">=" in each else "=") for each in conditions]
