"""Reading the files that people write: any encoding an editor saves, with errors that say where and what."""

import re
from pathlib import Path
from typing import Any

import tomli

from cardwright.errors import BadFile

TEXT_LIMIT = 2 * 1024 * 1024
DEPTH_LIMIT = 32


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


def merged(base: dict[str, Any], patch: dict[str, Any]) -> dict[str, Any]:
    """`patch` laid over `base`: tables merge key by key, and anything else replaces."""
    result = dict(base)
    for key, value in patch.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        result[key] = merged(base[key], value) if both_tables else value
    return result
