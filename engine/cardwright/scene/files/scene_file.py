"""Scene files, flattened. Inheriting, overriding an instance and patching are all one thing: a merge by path."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from cardwright.errors import BadFile, suggest
from cardwright.loading.files.converting import convert
from cardwright.loading.files.reading import merged, read_toml
from cardwright.loading.files.resources import Resources
from cardwright.scene.viewport import OVERRIDES, Layout

NODE_LIMIT = 20_000
DEPTH_LIMIT = 32
NodePath = tuple[str, ...]


class Given(NamedTuple):
    """A value, with the file and key that it came from."""

    value: Any
    file: Path
    key: str

    @property
    def where(self) -> str:
        return f"{self.file}: {self.key}"


@dataclass
class Entry:
    """One node's declaration. Each connection is keyed by its signal, and by how far up its scene's root is."""

    declared: Given
    values: dict[str, Given] = field(default_factory=dict)
    bindings: dict[str, Given] = field(default_factory=dict)
    connections: dict[tuple[str, int], Given] = field(default_factory=dict)
    layouts: frozenset[Layout] = frozenset()  # of a root
    scenes: tuple[Path, ...] = ()  # the files that it is the root of
    tables: tuple[tuple[Path, tuple[str, ...]], ...] = ()  # each file that speaks of it, and under which keys

    def copy(self) -> "Entry":
        return replace(self, values=dict(self.values), bindings=dict(self.bindings), connections=dict(self.connections))


Flat = dict[NodePath, Entry]  # parents come before their children, and siblings in order


@dataclass(frozen=True)
class _File:
    extends: str = ""
    root: dict[str, Any] = field(default_factory=dict)
    node: dict[str, dict[str, Any]] = field(default_factory=dict)


class _NoSuchNode(BadFile):
    pass


class SceneFiles:
    def __init__(self, resources: Resources, lenient: Container[Path] = ()) -> None:
        """What a `lenient` patch changes in a missing node is skipped."""
        self._resources, self._lenient = resources, lenient
        self._flat: dict[tuple[Path, ...], Flat] = {}
        self._opening: list[Path] = []

    def flatten(self, resource: str) -> Flat:
        path = self._resources.path(resource)
        files = (path, *self._resources.patches(resource))
        if path in self._opening:
            loop = " -> ".join(step.name for step in (*self._opening[self._opening.index(path) :], path))
            raise BadFile(f"{path} instances or extends itself, in a loop: {loop}. Remove one link.")
        if len(self._opening) >= DEPTH_LIMIT:
            raise BadFile(f"{path} is nested in more scenes than the limit of {DEPTH_LIMIT}.")
        if files not in self._flat:
            self._opening.append(path)
            try:
                self._flat[files] = self._read(*files)
            finally:
                self._opening.pop()
        return self._flat[files]

    def _read(self, path: Path, *patches: Path) -> Flat:
        file: _File = convert(read_toml(path), _File, path)
        flat: Flat = {(): Entry(Given(None, path, "root"))}
        if file.extends:
            self._graft(flat, (), Given(file.extends, path, "extends"))
        inherited, flat[()].scenes = set(flat), (*flat[()].scenes, path)
        self._lay_over(flat, file, path)
        # The nodes that a file adds have no place in its base's layouts.
        keys = {key for table in (file.root, *file.node.values()) for key in table}
        own = frozenset(layout for layout, names in OVERRIDES.items() if keys.intersection(names))
        flat[()].layouts = own | flat[()].layouts if flat.keys() <= inherited else own
        for patch in patches:
            file = convert(read_toml(patch), _File, patch)
            if file.extends:
                raise BadFile(f"{patch}: extends can't be used in a patch, which is merged into its target. Remove it.")
            self._lay_over(flat, file, patch)
        return flat

    def _lay_over(self, flat: Flat, file: _File, path: Path) -> None:
        self._merge(flat, (), Given(file.root, path, "root"))
        flat[()].tables += ((path, ("root",)),)
        for key, table in file.node.items():
            given = Given(table, path, f'node."{key}"' if not key.isidentifier() else f"node.{key}")
            try:
                self._merge(flat, at := _resolve(flat, key, given), given)
                if at in flat:
                    flat[at].tables += ((path, ("node", key)),)
            except _NoSuchNode:
                if path not in self._lenient:
                    raise

    def _graft(self, flat: Flat, at: NodePath, scene: Given) -> None:
        try:
            self._resources.path(scene.value)
        except BadFile as error:
            raise BadFile(f"{scene.where}: {error}") from None
        grafted = self.flatten(scene.value)
        if len(flat) + len(grafted) > NODE_LIMIT:
            raise BadFile(f"{scene.where} takes the scene past the limit of {NODE_LIMIT:,} nodes.")
        declared = flat[at].declared
        flat |= {at + inner: entry.copy() for inner, entry in grafted.items()}
        flat[at].declared = declared

    def _merge(self, flat: Flat, at: NodePath, given: Given) -> None:
        table = dict(given.value)

        def take(key: str, kind: Any, default: Any) -> Given:
            name = f"{given.key}.{key}"
            return Given(convert(table.pop(key, default), kind, given.file, name), given.file, name)

        remove, instance, before = take("remove", bool, False), take("instance", str, ""), take("before", str, "")
        if at not in flat and (remove.value or not (instance.value or {"type", "script"} & table.keys())):
            siblings = [other[-1] for other in flat if other and other[:-1] == at[:-1]]
            hint = f" {suggest(at[-1], siblings)}" if siblings else ""
            raise _NoSuchNode(f"{given.where} changes a node that doesn't exist. To add one, give it a type.{hint}")
        if remove.value and not at:
            raise BadFile(f"{remove.where} would leave no scene. Remove nodes under the root instead.")
        if at in flat and (remove.value or instance.value):
            for other in [other for other in flat if other[: len(at)] == at and (remove.value or other != at)]:
                del flat[other]
        if remove.value:
            return
        if len(flat) >= NODE_LIMIT or len(at) > DEPTH_LIMIT:
            raise BadFile(f"{given.where} is past the limit of {NODE_LIMIT:,} nodes, {DEPTH_LIMIT} deep.")
        flat.setdefault(at, Entry(given))
        if instance.value:
            self._graft(flat, at, instance)
        entry, bind, on = flat[at], take("bind", dict[str, str], {}), take("on", dict[str, str | list[str]], {})
        for key, value in table.items():
            if isinstance(value, dict) and key in entry.values and isinstance(entry.values[key].value, dict):
                value = merged(entry.values[key].value, value)
            entry.values[key] = Given(value, given.file, f"{given.key}.{key}")
            entry.bindings.pop(key, None)
        entry.bindings |= {key: Given(value, given.file, f"{bind.key}.{key}") for key, value in bind.value.items()}
        for signal, targets in on.value.items():
            entry.connections[signal, len(at)] = Given(targets, given.file, f"{on.key}.{signal}")
        if before.value:
            _reorder(flat, at, before)


def _resolve(flat: Flat, key: str, given: Given) -> NodePath:
    """A key's full path. A part written `%Name` is the first node of that name, at any depth."""
    path: NodePath = ()
    parts = key.replace("\\", "/").split("/")
    for number, part in enumerate(parts, 1):
        if part.lstrip("%") in ("", ".", ".."):
            raise BadFile(f"{given.where} is not a node's path. Write it like Hud/Health; the root is [root].")
        if part.startswith("%"):
            below = [other for other in flat if len(other) > len(path) and other[: len(path)] == path]
            found = next((other for other in below if other[-1] == part[1:]), None)
            known = [f"%{other[-1]}" for other in below]
        else:
            found = (*path, part) if number == len(parts) or (*path, part) in flat else None
            known = [] if found else [other[-1] for other in flat if other and other[:-1] == path]
        if found is None:
            raise _NoSuchNode(f"{given.where}: no node '{part}' is declared above this one. {suggest(part, known)}")
        path = found
    return path


def _reorder(flat: Flat, at: NodePath, before: Given) -> None:
    sibling = (*at[:-1], before.value)
    if sibling not in flat or sibling == at or not at:
        siblings = [other[-1] for other in flat if other and other != at and other[:-1] == at[:-1]]
        raise _NoSuchNode(
            f"{before.where} names '{before.value}', which is no sibling. {suggest(before.value, siblings)}"
        )
    moving = {path: flat.pop(path) for path in list(flat) if path[: len(at)] == at}
    paths = list(flat)
    following = {path: flat.pop(path) for path in paths[paths.index(sibling) :]}
    flat |= moving | following
