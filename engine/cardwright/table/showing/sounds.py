"""Which sound an event makes, by a table's `event_sounds`.

A key there is an event's tag, and then any values that its fields must have: `"scoundrel.Defeated armed=true"`.
"""

from collections.abc import Mapping

from cardwright.errors import BadFile, suggest
from cardwright.protocol.values import shape_of


def sound_of(event: object, tag: str, sounds: Mapping[str, str], seat: int) -> str:
    """Of the keys that fit, the one with most conditions wins, and then the last. `me` stands for the viewer's seat."""
    fitting = []
    for order, (key, sound) in enumerate(sounds.items()):
        name, conditions = _parse(key)
        wanted = {field: str(seat) if value == "me" else value.lower() for field, value in conditions.items()}
        if name == tag and all(str(getattr(event, field)).lower() == value for field, value in wanted.items()):
            fitting.append((len(conditions), order, sound))
    return max(fitting)[2] if fitting else ""


def check_sounds(sounds: Mapping[str, str], tags: Mapping[type, str], where: str) -> None:
    events = {tag: shape_of(kind) for kind, tag in tags.items() if shape_of(kind).role in ("event", "move")}
    for key in sounds:
        tag, conditions = _parse(key)
        if tag not in events:
            raise BadFile(f"{where}: there is no event '{tag}'. {suggest(tag, events)}")
        for field, value in conditions.items():
            if field not in events[tag].kinds:
                raise BadFile(f"{where}: {tag} has no field '{field}'. {suggest(field, events[tag].kinds)}")
            if not value:
                raise BadFile(f"{where}: '{key}' gives {field} no value. Write it like {field}=1, with no spaces.")


def _parse(key: str) -> tuple[str, dict[str, str]]:
    tag, *conditions = key.split() or [""]
    return tag, dict(condition.partition("=")[::2] for condition in conditions)
