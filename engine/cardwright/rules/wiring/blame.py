"""Finding the mod behind a fault that shows in the game's own code."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from cardwright.protocol.values import Kind

_MOST_VALUES = 20_000
_MOST_NAMED = 3


class RowEdit(NamedTuple):
    """The fields of a content row that a plugin wrote."""

    plugin: str
    table: str
    key: str
    fields: tuple[str, ...]
    removes: bool = False


def edits_behind(values: Iterable[object], edits: Sequence[RowEdit], content: Mapping[str, Any]) -> list[RowEdit]:
    """The edits that `values` hold a part of, such as an effect; or else those whose row they hold or name."""
    held = list(islice(_parts(list(values)), _MOST_VALUES))
    words, records = {part for part in held if isinstance(part, str)}, [part for part in held if _is_record(part)]
    rows = {edit: content[edit.table].get(edit.key) for edit in edits}

    def wrote_a_part(edit: RowEdit) -> bool:
        written = _parts([getattr(rows[edit], name, None) for name in edit.fields])
        return any(part in records for part in written if _is_record(part))

    return list(filter(wrote_a_part, edits)) or [e for e in edits if e.key in words or rows[e] in records]


def card_names(match: Any, values: Iterable[Any]) -> Iterator[str]:
    """The names of the cards in those values that are events or moves. A card is often named for its row."""
    for value in filter(_is_record, values):
        kinds = value.__cardwright__.kinds if hasattr(value, "__cardwright__") else {}
        for name in (name for name, kind in kinds.items() if kind is Kind.CARD):
            with suppress(LookupError, TypeError, AttributeError):
                yield match.name(getattr(value, name))


def described(edits: Sequence[RowEdit]) -> str:
    """As the subject of a sentence: "The mod fiends, in cards.imp,"."""
    rows = list(dict.fromkeys(f"{edit.table}.{edit.key}" for edit in edits))
    more = f" and {len(rows) - _MOST_NAMED} more" if len(rows) > _MOST_NAMED else ""
    return f"The mod {' or '.join(dict.fromkeys(e.plugin for e in edits))}, in {', '.join(rows[:_MOST_NAMED])}{more},"


def _is_record(value: object) -> bool:
    return dataclasses.is_dataclass(value) and not isinstance(value, type)


def _parts(values: list[Any]) -> Iterator[object]:
    """Each value, and all that its tuples, lists and fields hold."""
    seen: dict[int, object] = {}
    while values:
        if id(value := values.pop()) not in seen:
            seen[id(value)] = value
            yield value
            if isinstance(value, tuple | list):
                values += value
            elif _is_record(value):
                values += (getattr(value, field.name, None) for field in dataclasses.fields(value))
