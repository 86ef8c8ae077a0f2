"""Reading the files that people write: any encoding an editor saves, with errors that say where and what."""

import dataclasses
import re
import types
import typing
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import tomli

from cardwright.errors import BadFile, suggest

T = TypeVar("T")
TEXT_LIMIT = 2 * 1024 * 1024
DEPTH_LIMIT = 32
_TYPE_WORDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
    "null": "nothing",
}


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.is_dir():
            raise BadFile(f"{path} is a folder, where a file is needed.")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise BadFile(f"{path} doesn't exist. Check its spelling.") from None
    except OSError as error:
        raise BadFile(f"{path} can't be read: {error.strerror}.") from None
    if len(data) > limit:
        raise BadFile(f"{path} is larger than the limit of {limit // 1024**2} MB.")
    return data


def encoding_of(data: bytes) -> str:
    if not re.search("[\0\ufffd]", data.decode(errors="replace")):  # as our own files: a launch needn't import chardet
        return "utf-8-sig"
    import chardet

    # With DOS and old Mac code pages allowed, short Windows text is often taken for one of them.
    found = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=TEXT_LIMIT)
    return found["encoding"] or "utf-8"


def decode_text(data: bytes) -> str:
    return data.decode(encoding_of(data), "replace").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    return decode_text(read_bytes(path, TEXT_LIMIT))


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        data = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        line = text.split("\n")[error.lineno - 1]
        raise BadFile(f"{path}, line {error.lineno}: {error.msg}. {_syntax_fix(line)}") from None
    except RecursionError:
        data = None
    except ValueError:
        raise BadFile(f"{path} holds a number too long to read. Shorten it.") from None
    if data is None or _deeper_than(data, DEPTH_LIMIT):
        raise BadFile(f"{path} nests tables and lists deeper than the limit of {DEPTH_LIMIT}.")
    return data


def _syntax_fix(line: str) -> str:
    if line.lstrip().startswith("```"):
        return "Remove the lines of ``` that were copied with the text."
    if re.search("[\u201c\u201d\u2018\u2019]", line.partition("=")[2].strip()[:2] or line):
        return 'Type straight quotes (") in place of the curly ones.'
    if "\u00a0" in line:
        return "Type an ordinary space in place of the non-breaking one."
    if "\\" in line:
        return "Write paths with forward slashes, or in 'single quotes'."
    return f"Correct this TOML: {line.strip()[:80]}" if line.strip() else "A quote or a bracket above is not closed."


def _deeper_than(value: object, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    parts = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_deeper_than(part, depth - 1) for part in parts)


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


def merged(base: dict[str, Any], patch: dict[str, Any]) -> dict[str, Any]:
    """`patch` laid over `base`: tables merge key by key, and anything else replaces."""
    result = dict(base)
    for key, value in patch.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        result[key] = merged(base[key], value) if both_tables else value
    return result
