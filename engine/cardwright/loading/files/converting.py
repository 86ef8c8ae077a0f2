"""Turning what was read from a file into typed values, with errors that name the file, the key and the fix."""

import dataclasses
import re
import types
import typing
from functools import lru_cache
from typing import Any

import msgspec
import tomli
from msgspec import inspect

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
    """`data` as an instance of `kind`, or a BadFile that names the file, the key and what would do.

    msgspec checks each value. Tables are opened here, since it lets a dataclass have unknown keys, and its path to a
    fault names no key of a dictionary.
    """
    if dataclasses.is_dataclass(kind) and isinstance(data, dict):
        (hints, required), prefix = _keys(typing.cast(type, kind)), f"{key}." if key else ""
        for name in (name for name in data if name not in hints):
            raise BadFile(f"{file}: there is no key '{prefix}{name}'. {suggest(name, hints, most=30)}")
        for name in (name for name in required if name not in data):
            raise BadFile(f"{file}: the key '{prefix}{name}' is missing. Add it.")
        values = {name: convert(value, hints[name], file, prefix + name) for name, value in data.items()}
        return typing.cast(Any, kind)(**values)
    origin, inner = _opened(kind)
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


def hints_of(row: Any) -> dict[str, Any]:
    """A dataclass's fields, each with its type."""
    return _keys(row)[0]


def required_keys(row: Any) -> list[str]:
    return _keys(row)[1]


@lru_cache(maxsize=1024)
def _opened(kind: Any) -> tuple[Any, list[Any]]:
    return typing.get_origin(kind), [part for part in typing.get_args(kind) if dataclasses.is_dataclass(part)]


@lru_cache(maxsize=256)
def _keys(row: type) -> tuple[dict[str, Any], list[str]]:
    hints, fields = typing.get_type_hints(row, include_extras=True), dataclasses.fields(row)
    required = [field.name for field in fields if field.default is field.default_factory is dataclasses.MISSING]
    return {field.name: hints[field.name] for field in fields if field.init}, required


def _fix(complaint: str, data: object, kind: Any) -> str:
    if complaint.startswith("Invalid enum value") and (choices := _choices(kind)):
        return suggest(str(data), choices, most=20)
    if isinstance(data, str) and _fits_unquoted(data, kind):
        return "Write it without the quotes."
    shape = inspect.type_info(kind)
    whole = shape.types[0] if isinstance(shape, inspect.UnionType) and shape.includes_none else shape
    if isinstance(whole, inspect.IntType) and None not in (whole.ge, whole.le):
        return f"It must be a whole number from {whole.ge} to {whole.le}."
    complaint, _, inside = complaint.partition(" - at ")
    needed = re.sub(r"`([\w |]+)`", lambda found: _in_words(found[1]), complaint.partition(", got")[0])
    needed = needed.replace("Expected", "Each item must be" if inside else "It must be")
    return f"{needed}."


def _fits_unquoted(text: str, kind: Any) -> bool:
    try:
        msgspec.convert(tomli.loads(f"value = {text[:200]}")["value"], kind)
    except (msgspec.ValidationError, ValueError):
        return False
    return True


def _in_words(types: str) -> str:
    return " or ".join(_TYPE_WORDS.get(name, name) for name in types.split(" | ") if name != "null")


def _choices(kind: Any) -> list[str]:
    if typing.get_origin(kind) is typing.Literal:
        return [str(choice) for choice in typing.get_args(kind)]
    return [choice for part in typing.get_args(kind) for choice in _choices(part)]
