"""`res://plugin/path` names, which mean the same file on every system and never leave their plugin."""

import os
import sys
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from cardwright.errors import BadFile, as_id, suggest

PREFIX = "res://"
ENGINE = "cardwright"
PICTURES: tuple[str, ...] = (".svg", ".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".avif")
PICTURES += (".jfif", ".svgz")
PICTURES += (".heic", ".heif")  # these can't be drawn, and count so that they are reported
# The last three can't be played. They count as sounds so that they are reported, not passed over.
SOUNDS = (".wav", ".ogg", ".mp3", ".flac", ".opus", ".oga", ".aif", ".aiff", ".m4a", ".aac", ".wma")
Pairs = Sequence[tuple[str, str]]  # another plugin's resource, and a mod's own


def in_plugin(plugin: str, path: str) -> str:
    """A path that a plugin gave in its hooks, as a resource name."""
    return path if not path or path.casefold().startswith(PREFIX) else f"{PREFIX}{plugin}/{path}"


def find_entry(folder: Path, name: str) -> Path | None:
    """The entry with this name, whatever its case; an exact match first."""
    if sys.platform == "linux" and os.path.lexists(exact := folder / name):  # elsewhere, case would go unnoticed
        return exact
    entries = sorted(folder.iterdir()) if folder.is_dir() else []
    wanted = _folded(name)
    alike = [entry for entry in entries if _folded(entry.name) == wanted]
    return next((entry for entry in alike if entry.name == name), alike[0] if alike else None)


def stand_ins(suffix: str) -> tuple[str, ...]:
    """The suffixes of the files that can replace one with this, itself first: any picture a picture, and so on."""
    kind = next((kind for kind in (PICTURES, SOUNDS) if suffix in kind), ())
    return suffix, *(other for other in kind if other != suffix)


def key_of(name: str) -> tuple[str, ...]:
    """The plugin and the parts of the path, alike for every spelling of one resource."""
    plugin, *parts = _parts(name)
    return as_id(plugin), *map(_folded, parts)


def _parts(name: str) -> list[str]:
    slashed = name.replace("\\", "/")
    if not slashed.casefold().startswith(PREFIX):
        raise BadFile(f"'{name}' is not a resource path. Write it as res://PLUGIN/folder/file.")
    return [part for part in slashed[len(PREFIX) :].split("/") if part not in ("", ".")] or [""]


def _may_be_link(path: Path) -> bool:
    return sys.platform == "win32" or path.is_symlink()  # a junction is no symlink


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


class Resources:
    def __init__(self, roots: Mapping[str, Path], replacements: Pairs = (), patches: Pairs = ()) -> None:
        self._roots = roots
        self._replacements = [(key_of(target), own) for target, own in reversed(replacements)]
        self._patches = [(key_of(target), own) for target, own in patches]
        self._found: dict[str, Path] = {}

    def overlaid(self, replacements: Pairs, patches: Pairs) -> "Resources":
        """The same files, with some mods' laid over them. A later replacement wins; patches apply in order."""
        return Resources(self._roots, replacements, patches)

    def path(self, name: str) -> Path:
        if name not in self._found:
            path = self._replacement(name) or self.locate(name)
            if not path.is_file():
                raise BadFile(f"{name} is not a file. Name a file in that folder.")
            self._found[name] = path
        return self._found[name]

    def patches(self, name: str) -> list[Path]:
        """The files to merge into a scene or a theme."""
        key = key_of(name)
        return [self.path(own) for target, own in self._patches if target == key]

    def exists(self, name: str) -> bool:
        try:
            self.path(name)
        except BadFile:
            return False
        return True

    def locate(self, name: str) -> Path:
        """A plugin's own file or folder, whatever replaces it."""
        plugin, *parts = _parts(name)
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
            # A link that leads nowhere, or round in a loop, doesn't exist.
            if not entry.exists() or not (path := entry.resolve() if _may_be_link(entry) else entry).is_relative_to(
                root
            ):
                raise BadFile(f"{name} links out of its plugin, which is refused. Copy the file into the plugin.")
        return path

    def _replacement(self, name: str) -> Path | None:
        key = key_of(name) if self._replacements else ()
        for target, own in self._replacements:
            if key == target:
                return self.locate(own)
            if key[: len(target)] == target:
                inner = PurePosixPath(*key[len(target) :])
                with suppress(BadFile, OSError):
                    present = {_folded(entry.name) for entry in self.locate(f"{own}/{inner.parent}").iterdir()}
                    for suffix in stand_ins(inner.suffix):
                        if inner.stem + suffix in present:
                            return self.locate(f"{own}/{inner.parent}/{inner.stem}{suffix}")
        return None
