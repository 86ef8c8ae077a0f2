"""plugin.toml."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from cardwright.errors import BadFile, as_id
from cardwright.loading.files.converting import convert
from cardwright.loading.files.folders import engine_version
from cardwright.loading.files.names import is_device
from cardwright.loading.files.reading import read_toml
from cardwright.loading.files.resources import ENGINE

_TOP_KEYS = ("enabled", "requires", "conflicts", "version", "author", "license")  # easily typed below a [table]


@dataclass(frozen=True)
class Variant:
    extends: str
    title: str
    description: str = ""
    designer: str = ""
    rules: str = ""
    cover: str = ""
    goal: str = ""


@dataclass(frozen=True)
class Renames:
    """From each old name to the new."""

    options: dict[str, str] = field(default_factory=dict)
    rows: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Manifest:
    id: str
    name: str = ""
    version: str = "0"
    description: str = ""
    author: str = ""
    license: str = ""
    url: str = ""
    data_version: int = 1  # raised when older versions of the plugin can't read its saved values
    migrate: dict[str, Renames] = field(default_factory=dict)  # by the data_version that they bring to the next
    requires: dict[str, str] = field(default_factory=dict)
    after: tuple[str, ...] = ()
    conflicts: tuple[str, ...] = ()
    enabled: bool = True
    options: dict[str, dict[str, Any]] = field(default_factory=dict)
    presets: dict[str, dict[str, dict[str, Any]]] = field(default_factory=dict)
    content: dict[str, dict[str, str]] = field(default_factory=dict)
    tables: dict[str, str] = field(default_factory=dict)
    tutorials: dict[str, str] = field(default_factory=dict)
    achievements: dict[str, str] = field(default_factory=dict)
    patches: dict[str, str] = field(default_factory=dict)
    replace: dict[str, str] = field(default_factory=dict)
    variants: dict[str, Variant] = field(default_factory=dict)


def read_manifest(path: Path) -> Manifest:
    data = read_toml(path)
    try:
        _check_slips(data, path)
        manifest: Manifest = convert(data, Manifest, path)
    except BadFile:
        _check_engine(data, path)  # what is wrong may be right for the version that it asks for
        raise
    if fix := id_fix(as_id(manifest.id)):
        raise BadFile(f"{path}: id can't be '{manifest.id}'. {fix}")
    try:
        Version(manifest.version)
    except ValueError:  # not only InvalidVersion: a number may be too long to read
        raise BadFile(f"{path}: version can't be '{manifest.version[:60]}'. Write it like \"1.0.0\".") from None
    for plugin, versions in manifest.requires.items():
        try:
            for clause in version_range(versions):
                clause.contains("1")  # its number is read only when it is used
        except ValueError:
            fix = 'Write "*" or ">=1.2,<2".'
            raise BadFile(f"{path}: requires.{plugin} can't be '{versions[:60]}'. {fix}") from None
    for version in manifest.migrate:
        if not re.fullmatch(r"[1-9][0-9]{0,8}", version) or int(version) >= manifest.data_version:
            raise BadFile(
                f"{path}: [migrate.{version[:20]}] must be named for an earlier data_version than today's, "
                f"{manifest.data_version}. For a first change, write data_version = 2 and [migrate.1]."
            )
    named = [("variants", name) for name in manifest.variants]
    for table, name in (*named, *((f"presets.{game}", name) for game, own in manifest.presets.items() for name in own)):
        if table == "variants" and (fix := id_fix(as_id(name))):
            raise BadFile(f"{path}: variants can't have one called '{name}'. {fix}")
        if not is_id(as_id(name)):
            raise BadFile(f"{path}: {table} can't have one called '{name}'. Use letters a-z, digits and underscores.")
    return replace(
        manifest,
        id=as_id(manifest.id),
        name=manifest.name or manifest.id,
        requires={as_id(plugin): versions for plugin, versions in manifest.requires.items()},
        after=tuple(map(as_id, manifest.after)),
        conflicts=tuple(map(as_id, manifest.conflicts)),
        options={as_id(game): values for game, values in manifest.options.items()},
    )


def _check_engine(data: dict[str, Any], path: Path) -> None:
    versions = requires.get(ENGINE) if isinstance(requires := data.get("requires"), dict) else None
    with suppress(ValueError):
        if isinstance(versions, str) and (installed := engine_version()) not in version_range(versions):
            raise BadFile(f"{path} requires {ENGINE} {versions[:60]}, but {installed} is installed. Update one.")


def _check_slips(data: dict[str, Any], path: Path) -> None:
    if isinstance(data.get("requires"), list | str):
        raise BadFile(f'{path}: requires must give each plugin a version. Write it like requires = {{ NAME = "*" }}')
    tables = [(key, table) for key, table in data.items() if isinstance(table, dict)]
    while tables:
        name, table = tables.pop()
        for key, value in table.items():
            if isinstance(value, dict):
                tables.append((f"{name}.{key}", value))
            elif key in _TOP_KEYS and not name.startswith("requires"):
                raise BadFile(f"{path}: {key} has ended up in [{name}]. Move it above the first [table].")
            elif isinstance(value, str) and "." in value and not value.isprintable() and key != "description":
                raise BadFile(
                    f"{path}: {name}.{key} has a backslash that TOML reads as an escape. Use forward slashes."
                )


def is_id(text: str) -> bool:
    return re.fullmatch(r"[a-z][a-z0-9_]{0,63}", text) is not None


def id_fix(text: str) -> str:
    """What to do about a plugin's or a game's id that can't be used, or nothing. Files are named after these ids."""
    if not is_id(text):
        return "Use letters a-z, digits and underscores, a letter first."
    if is_device(text):
        return "Windows keeps that name for a device, so no file can have it. Choose another."
    return "That is the engine's own. Choose another." if text == ENGINE else ""


def version_range(text: str) -> SpecifierSet:
    text = text.strip()
    return SpecifierSet("" if text == "*" else f"=={text}" if text[:1].isdigit() else text, prereleases=True)
