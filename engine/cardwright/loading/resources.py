"""`res://plugin/path` names, which mean the same file on every system and never leave their plugin."""

import unicodedata
from collections.abc import Mapping
from pathlib import Path

from cardwright.errors import BadFile, as_id, suggest

PREFIX = "res://"
ENGINE = "cardwright"


def in_plugin(plugin: str, path: str) -> str:
    """A path that a plugin gave in its hooks, as a resource name."""
    return path if not path or path.startswith(PREFIX) else f"{PREFIX}{plugin}/{path}"


def find_entry(folder: Path, name: str) -> Path | None:
    """The entry with this name, whatever its case; an exact match first."""
    entries = sorted(folder.iterdir()) if folder.is_dir() else []
    alike = [entry for entry in entries if _folded(entry.name) == _folded(name)]
    return next((entry for entry in alike if entry.name == name), alike[0] if alike else None)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


class Resources:
    def __init__(self, roots: Mapping[str, Path]) -> None:
        self._roots = roots
        self._found: dict[str, Path] = {}

    def path(self, name: str) -> Path:
        if name not in self._found:
            self._found[name] = self._locate(name)
        return self._found[name]

    def exists(self, name: str) -> bool:
        try:
            self.path(name)
        except BadFile:
            return False
        return True

    def _locate(self, name: str) -> Path:
        slashed = name.replace("\\", "/")
        if not slashed.casefold().startswith(PREFIX):
            raise BadFile(f"'{name}' is not a resource path. Write it as res://PLUGIN/folder/file.")
        plugin, *parts = [part for part in slashed[len(PREFIX) :].split("/") if part not in ("", ".")] or [""]
        if as_id(plugin) not in self._roots:
            raise BadFile(f"{name} names an unknown plugin. {suggest(plugin, self._roots)}")
        root = path = self._roots[as_id(plugin)].resolve()
        # In a checkout, the engine's root is the whole repository.
        if ".." in parts or (as_id(plugin) == ENGINE and parts and parts[0].casefold() not in ("scenes", "assets")):
            raise BadFile(f"{name} leads out of its plugin's files, which is refused. Copy the file into the plugin.")
        for part in parts:
            entry = find_entry(path, part)
            if entry is None:
                siblings = [sibling.name for sibling in sorted(path.iterdir())] if path.is_dir() else []
                raise BadFile(f"{name} doesn't exist: there is no '{part}' in {path}. {suggest(part, siblings)}")
            path = entry.resolve()
            if not path.is_relative_to(root):
                raise BadFile(f"{name} links out of its plugin, which is refused. Copy the file into the plugin.")
        if not path.is_file():
            raise BadFile(f"{name} is not a file. Name a file in that folder.")
        return path
