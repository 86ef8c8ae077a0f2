"""Format versions of the files that users keep, and the steps that bring an older file up to date.

To change a format, append a function that takes the old JSON data to the new. Its number then goes up by one.
"""

from collections.abc import Callable
from typing import Any, Literal

from cardwright.errors import fault
from cardwright.loading.registrars import Contribution

Data = dict[str, Any]
Kind = Literal["save", "settings", "records"]
STEPS: dict[Kind, list[Callable[[Data], Data]]] = {"save": [], "settings": [], "records": []}


def current(kind: Kind) -> int:
    return 1 + len(STEPS[kind])


def is_newer(kind: Kind, data: object) -> bool:
    return isinstance(data, dict) and type(version := data.get("format")) is int and version > current(kind)


def upgraded(kind: Kind, data: object) -> object:
    """`data` in the current format; None if it is from a newer one, or too damaged to follow the steps."""
    if not isinstance(data, dict) or type(version := data.get("format", 1)) is not int:
        return None
    if not 1 <= version <= current(kind):
        return None
    try:
        for step in STEPS[kind][version - 1 :]:
            data = step(data)
    except (LookupError, TypeError, ValueError, AttributeError):
        return None
    return data | {"format": current(kind)}


def upgrade_values(state: Any, plugin: Contribution, saved_version: int) -> None:
    """Take a plugin's values in a saved state through its own migrations."""
    prefix = f"{plugin.plugin}."
    for version, migrate in sorted(plugin.migrations.items()):
        if version < saved_version:
            continue

        def migrated(tag: str, fields: Data, migrate: Any = migrate) -> tuple[str, Data]:
            if not tag.startswith(prefix):
                return tag, fields
            try:
                name, changed = migrate(tag.removeprefix(prefix), dict(fields)) or (tag.removeprefix(prefix), fields)
            except Exception as error:
                raise fault(f"A migration of the plugin {plugin.plugin}", error) from None
            return name and prefix + name, changed

        for entity, row in state.entities.items():
            values = [migrated(tag, fields) for tag, fields in row.items()]
            state.entities[entity] = {tag: fields for tag, fields in values if tag}
        for frame in (*state.queue, *state.sealed):
            frame.event = migrated(*frame.event)
            frame.causes = [(migrated(*cause), mover) for cause, mover in frame.causes]
