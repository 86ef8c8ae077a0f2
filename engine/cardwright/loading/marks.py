"""Marks, which tell whether two copies of some files are the same."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from cardwright.loading.discovery.plugins import Plugin
from cardwright.loading.discovery.sources import files_in
from cardwright.loading.edition import edition

RULES = (".py", ".toml", ".csv", ".tsv", ".xlsx", ".ods")


def digest(files: Iterable[tuple[str, bytes]]) -> str:
    total = hashlib.sha256()
    for name, content in files:
        total.update(f"{name!r} {len(content)}\n".encode() + content)
    return total.hexdigest()[:24]


def is_test(name: str) -> bool:
    return name.startswith("tests/") or Path(name).match("test_*.py") or Path(name).name == "conftest.py"


def plugin_mark(plugin: Plugin) -> str:
    """Of its code, scenes and content. An export changes those files, so it notes their marks first."""
    if plugin.id in edition().marks:
        return edition().marks[plugin.id]
    files = {file.relative_to(plugin.source.folder).as_posix(): file for file in files_in(plugin.source.folder)}
    names = sorted(name for name in files if name.casefold().endswith(RULES) and not is_test(name))
    return digest((name, files[name].read_bytes().replace(b"\r\n", b"\n")) for name in names)
