"""Turning what was read from a file into typed values, with errors that name the file, the key and the fix."""

import dataclasses
import re
import types
import typing
from typing import Any

import msgspec
import tomli

from cardwright.errors import BadFile, suggest

_TYPE_WORDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
    "null": "nothing",
}


def convert(data: object, kind: Any, file: object, key: str = "") -> Any:
    """`data` as an instance of `kind`, or a BadFile that names the file, the key and what would do."""
    if dataclasses.is_dataclass(kind) and isinstance(data, dict):
        hints = typing.get_type_hints(kind, include_extras=True)
        fields = {field.name: field for field in dataclasses.fields(kind)}
        prefix = f"{key}." if key else ""
        for name in data:
            if name not in fields:
                raise BadFile(f"{file}: there is no key '{prefix}{name}'. {suggest(name, fields, most=30)}")
        for name, field in fields.items():
            if name not in data and field.default is field.default_factory is dataclasses.MISSING:
                raise BadFile(f"{file}: the key '{prefix}{name}' is missing. Add it.")
        values = {name: convert(value, hints[name], file, prefix + name) for name, value in data.items()}
        return typing.cast(Any, kind)(**values)
    origin, inner = typing.get_origin(kind), [part for part in typing.get_args(kind) if dataclasses.is_dataclass(part)]
    if len(inner) == 1:  # msgspec would let an unknown key through
        if origin in (tuple, list) and isinstance(data, list):
            return origin(convert(item, inner[0], file, f"{key}[{index}]") for index, item in enumerate(data, 1))
        if origin is dict and isinstance(data, dict):
            return {name: convert(item, inner[0], file, f"{key}.{name}") for name, item in data.items()}
        if origin in (typing.Union, types.UnionType) and isinstance(data, dict):
            return convert(data, inner[0], file, key)
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise BadFile(f"{file}: {key} can't be {repr(data)[:60]}. {_fix(str(error), data, kind)}") from None


def _fix(complaint: str, data: object, kind: Any) -> str:
    if complaint.startswith("Invalid enum value") and (choices := _choices(kind)):
        return suggest(str(data), choices, most=20)
    if isinstance(data, str) and _fits_unquoted(data, kind):
        return "Write it without the quotes."
    if span := _span(kind):
        return f"It must be a whole number from {span[0]} to {span[1]}."
    complaint, _, inside = complaint.partition(" - at ")
    needed = re.sub(r"`([\w |]+)`", lambda found: _in_words(found[1]), complaint.partition(", got")[0])
    needed = needed.replace("Expected", "Each item must be" if inside else "It must be")
    return f"{needed}."


def _fits_unquoted(text: str, kind: Any) -> bool:
    try:
        msgspec.convert(tomli.loads(f"value = {text[:200]}")["value"], kind)
    except ValueError:
        return False
    return True


def _span(kind: Any) -> tuple[object, object] | None:
    """The bounds of a whole number that has both, even one that may be left out."""
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if origin is typing.Annotated and parts[0] is int:
        spans = [(part.ge, part.le) for part in parts if isinstance(part, msgspec.Meta)]
        return next((span for span in spans if None not in span), None)
    return _span(parts[0]) if origin is typing.Union and parts[1:] == (types.NoneType,) else None


def _in_words(types: str) -> str:
    return " or ".join(_TYPE_WORDS.get(name, name) for name in types.split(" | ") if name != "null")


def _choices(kind: Any) -> list[str]:
    if typing.get_origin(kind) is typing.Literal:
        return [str(choice) for choice in typing.get_args(kind)]
    return [choice for part in typing.get_args(kind) for choice in _choices(part)]
