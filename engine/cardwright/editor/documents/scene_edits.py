"""Changing a scene's nodes: in its own file if that is the plugin's, and else in a patch."""

import itertools
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from cardwright.editor.files.toml_text import Keys, TomlText, value_at
from cardwright.editor.project import Project
from cardwright.errors import BadFile
from cardwright.loading.files.reading import merged, read_toml
from cardwright.scene.files.scene_file import NodePath


class SceneEdits:
    """It knows the scene as it was when it was made, so make one for each edit. Each returns the node to select."""

    def __init__(self, project: Project, resource: str) -> None:
        self._project, self._resource = project, resource
        self._read(afresh=False)

    def is_own(self, path: NodePath) -> bool:
        return self.flat[path].declared.file == self.file

    def written(self, path: NodePath, keys: Keys) -> Any:
        """What the plugin's own file gives a key of a node, if anything."""
        values = (value_at(self._data, (*table, *keys)) for table in reversed(self._tables(path)))
        return next((value for value in values if value is not None), None)

    def siblings(self, parent: NodePath) -> list[str]:
        return [path[-1] for path in self.flat if path and path[:-1] == parent]

    def spare_name(self, parent: NodePath, wanted: str) -> str:
        """One that neither a sibling has, nor a node that has been removed."""
        stem = wanted.rstrip("0123456789") or wanted
        names = itertools.chain([wanted], (f"{stem}{number}" for number in itertools.count(2)))
        free = (name for name in names if (*parent, name) not in self.flat)
        return next(name for name in free if value_at(self._data, _table((*parent, name))) is None)

    def set(self, path: NodePath, values: dict[Keys, object]) -> None:
        """None takes a key away."""
        with self._text() as text:
            for keys, value in values.items():
                self._set(text, path, keys, value)

    def add(self, parent: NodePath, name: str, values: dict[str, Any]) -> NodePath:
        path = (*parent, self.spare_name(parent, name))
        with self._text() as text:
            write_node(text, path, values)
        return path

    def duplicate(self, path: NodePath) -> NodePath:
        target = (*path[:-1], self.spare_name(path[:-1], path[-1]))
        with self._text() as text:
            self._copy(text, path, target)
        return target

    def delete(self, path: NodePath) -> NodePath:
        with self._text() as text:
            self._delete(text, path)
        self._arrange(path[:-1], self._others(path))
        return path[:-1]

    def rename(self, path: NodePath, name: str) -> NodePath:
        if not re.fullmatch(r"\w[\w -]*", name):
            raise BadFile(f"A node can't be called '{name}'. Use letters, digits, spaces and underscores.")
        if name == path[-1]:
            return path
        if self.spare_name(path[:-1], name) != name:
            raise BadFile(f"The name {name} is taken. Choose another.")
        with self._text() as text:
            self._relocate(text, path, target := (*path[:-1], name))
        self._arrange(path[:-1], [name if each == path[-1] else each for each in self.siblings(path[:-1])])
        return target

    def move(self, path: NodePath, parent: NodePath, before: str = "") -> NodePath:
        """Put a node under a parent: ahead of one of its children, or else last."""
        if parent[: len(path)] == path:
            raise BadFile("A node can't go inside itself.")
        target = path if parent == path[:-1] else (*parent, self.spare_name(parent, path[-1]))
        order = self._others(path) if target == path else self.siblings(parent)
        order.insert([*order, ""].index(before), target[-1])
        if target != path or self.is_own(path):
            with self._text() as text:
                self._relocate(text, path, target)
                text.remove((*_table(target), "before"))
                ahead = self._tables((*parent, before))[0] if before and self.is_own((*parent, before)) else ()
                text.put_tables(text.take_tables(partial(_lies_in, top=target)), before=ahead)
        if target != path:
            self._arrange(path[:-1], self._others(path))
        self._arrange(parent, order)
        return target

    def _others(self, path: NodePath) -> list[str]:
        return [name for name in self.siblings(path[:-1]) if name != path[-1]]

    def _read(self, *, afresh: bool = True) -> None:
        project = self._project
        if afresh:
            project.forget(rules=False)
        self.flat, self._name = project.library.entries(self._resource), project.own_file(self._resource)
        self.file = project.draft.folder / self._name
        self._data = read_toml(self.file) if self._name else {}

    def _arrange(self, parent: NodePath, order: list[str]) -> None:
        """Put some siblings in order, if they aren't. A `before` goes last in the file, where its sibling is known."""
        self._read()
        if [name for name in self.siblings(parent) if name in order] == order:
            return
        with self._text() as text:
            for name in order:
                self._set(text, (*parent, name), ("before",), None)
        self._read()
        now = self.siblings(parent)
        with self._text() as text:
            for following, name in itertools.pairwise(reversed(order)):
                if now.index(name) > now.index(following):
                    now.remove(name)
                    now.insert(now.index(following), name)
                    self._rehead(text, path := (*parent, name), path)
                    text.set((*_table(path), "before"), following, headed=2)
                    text.put_tables(text.take_tables(partial(_lies_in, top=path)))

    @contextmanager
    def _text(self) -> Iterator[TomlText]:
        with self._project.draft.toml(self._name or self._project.file_for(self._resource)) as text:
            yield text

    def _tables(self, path: NodePath) -> list[Keys]:
        return [keys for file, keys in self.flat[path].tables if file == self.file]

    def _tables_under(self, text: TomlText, top: NodePath) -> dict[Keys, NodePath]:
        """The file's tables for a node and those below it, in order, each with its node's path."""
        paths = {table: path for path in self.flat if path[: len(top)] == top for table in self._tables(path)}
        if paths.keys() - set(text.tables):
            raise BadFile(f"{top[-1]} has no [node] table of its own in {self._name}. Change it in a text editor.")
        found = (table for table in text.tables if len(table) == 2 and (table in paths or _lies_in(table, top)))
        return {table: paths.get(table) or tuple(table[1].split("/")) for table in found}

    def _set(self, text: TomlText, path: NodePath, keys: Keys, value: object) -> None:
        tables = self._tables(path) or [_table(path)]
        if value is not None:
            text.set((*tables[-1], *keys), value, headed=len(tables[-1]))
        for table in tables if value is None else ():
            if value_at(self._data, (*table, *keys)) is not None:
                text.remove((*table, *keys))
                text.drop_if_empty(table)

    def _relocate(self, text: TomlText, path: NodePath, target: NodePath) -> None:
        """An inherited node can't be given another path, so it makes way for a copy."""
        if self.is_own(path):
            self._refer_anew(text, path, target)
            self._rehead(text, path, target)
        else:
            self._copy(text, path, target)
            self._delete(text, path)

    def _copy(self, text: TomlText, path: NodePath, target: NodePath) -> None:
        tables: dict[NodePath, dict[str, Any]] = {}
        if self.is_own(path):
            for table, inner in self._tables_under(text, path).items():
                tables[inner] = merged(tables.get(inner, {}), value_at(self._data, table))
        else:
            tables = {p: self._whole(p, path, target) for p in self.flat if p[: len(path)] == path}
        tables[path].pop("before", None)
        for inner, values in tables.items():
            write_node(text, target + inner[len(path) :], values)

    def _whole(self, path: NodePath, top: NodePath, target: NodePath) -> dict[str, Any]:
        """All that the scene says of a node, for its copy."""
        entry, calls = self.flat[path], dict[str, list[str]]()
        for (signal, depth), given in entry.connections.items():
            owner = path[: len(path) - depth]
            owner = target + owner[len(top) :] if owner[: len(top)] == top else owner
            for call in filter(None, [given.value] if isinstance(given.value, str) else given.value):
                node, _, method = call.rpartition(":")
                calls.setdefault(signal, []).append(f"{'/'.join((*owner, node)).strip('/')}:{method}".lstrip(":"))
        values = {"type": "Node"} | {name: given.value for name, given in entry.values.items()}
        tables = {"bind": {name: given.value for name, given in entry.bindings.items()}, "on": calls}
        return values | {name: table for name, table in tables.items() if table}

    def _delete(self, text: TomlText, path: NodePath) -> None:
        self._refer_anew(text, path, path)
        tables = self._tables_under(text, path)
        text.take_tables(lambda table: table[:2] in tables)
        if not self.is_own(path):
            write_node(text, path, {"remove": True})

    def _rehead(self, text: TomlText, path: NodePath, target: NodePath) -> None:
        new = {table: _table(target + inner[len(path) :]) for table, inner in self._tables_under(text, path).items()}
        if len({*new.values()}) < len(new):
            raise BadFile(f"{self._name} has two tables for a node in {path[-1]}. Join them, in a text editor.")
        text.rename_tables(lambda table: new.get(table[:2], table[:2]) + table[2:])

    def _refer_anew(self, text: TomlText, path: NodePath, target: NodePath) -> None:
        """Mend the keys of the file that name a node which is renamed or moved."""
        old = re.compile(rf"^({re.escape('/'.join(path))}|%{re.escape(path[-1])})(?=[/:]|$)")

        def mended(value: Any) -> Any:
            return [*map(mended, value)] if isinstance(value, list) else old.sub(lambda _: "/".join(target), value)

        for other in self.flat:
            if other[:-1] == path[:-1] and self.written(other, ("before",)) == path[-1]:
                self._set(text, other, ("before",), None)
            for key in ("on", "event_sounds") if target != path else ():
                for name, value in (self.written(other, (key,)) or {}).items():
                    if mended(value) != value:
                        self._set(text, other, (key, name), mended(value))


def write_node(text: TomlText, path: NodePath, values: dict[str, Any]) -> None:
    for name, value in values.items():
        text.set((*_table(path), name), value, headed=len(_table(path)))


def _table(path: NodePath) -> Keys:
    return ("node", "/".join(path)) if path else ("root",)


def _lies_in(table: Keys, top: NodePath) -> bool:
    return len(table) > 1 and table[0] == "node" and f"{table[1]}/".startswith(f"{'/'.join(top)}/")
