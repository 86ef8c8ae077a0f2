"""Making nodes from scene files. A file can name only what plugins have registered."""

import copy
import math
import pkgutil
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from cardwright.errors import BadFile, fault, suggest
from cardwright.loading.files.converting import convert
from cardwright.loading.files.resources import Resources
from cardwright.scene.bindings import Binding
from cardwright.scene.drawing.theme import Theme
from cardwright.scene.files.scene_file import Entry, Flat, Given, NodePath, SceneFiles
from cardwright.scene.node import Node
from cardwright.scene.signals import Signal, handlers_of, is_handler
from cardwright.scene.viewport import OVERRIDES, Layout

T = TypeVar("T")
Classes = Mapping[str, str | type[Node]]
Permit = Callable[[str, Node, str, Given], None]  # raises if that signal mustn't call that node's method
NUMBER_LIMIT = 1e9
_KEYS = ("type", "script", "instance", "bind", "on", "before", "phone", "upright", "sideways")
DEFAULT_THEME = "res://cardwright/scenes/theme.toml"


@dataclass(frozen=True)
class _Recipe:
    path: NodePath
    cls: type[Node]
    values: dict[str, Any]
    bindings: tuple[Binding, ...]
    sources: dict[str, str]
    entry: Entry
    overrides: dict[Layout, dict[str, Any]]

    @cached_property
    def _mutable(self) -> dict[str, Any]:
        return {name: value for name, value in self.values.items() if copy.deepcopy(value) is not value}

    def fresh_values(self) -> dict[str, Any]:
        return self.values | copy.deepcopy(self._mutable) if self._mutable else self.values


class SceneLibrary:
    def __init__(
        self,
        resources: Resources,
        types: Classes,
        scripts: Classes,
        swaps: Classes | None = None,
        *,
        lenient: Container[Path] = (),
        permit: Permit = lambda *_: None,
    ) -> None:
        self.resources, self._permit, self._permitted = resources, permit, set[str]()
        self._types, self._scripts, self._swaps = types, scripts, swaps or {}
        self._files = SceneFiles(resources, lenient)
        self._recipes: dict[str, list[_Recipe]] = {}

    @cached_property
    def theme(self) -> Theme:
        theme = Theme().extended(DEFAULT_THEME, self.resources)
        if self.resources.path(DEFAULT_THEME) == self.resources.locate(DEFAULT_THEME):
            return theme
        # A mod's replacement may lack styles that the engine's nodes need.
        own = Theme().extended(DEFAULT_THEME, self.resources.overlaid((), ()))
        return Theme(own.colors | theme.colors, own.styles | theme.styles)

    def swapped(self, name: str) -> type[Node]:
        """The class that a mod puts in place of a node type or a script."""
        known = {**self._types, **self._scripts}
        if name not in known:
            raise BadFile(f"There is no node type or script '{name}' to replace. {suggest(name, known)}")
        return import_class(self._swaps[name], import_class(known[name], Node))

    def preload(self, resource: str) -> None:
        """Read and check a scene, and import its scripts."""
        if resource not in self._recipes:
            flat = self.entries(resource)
            self._recipes[resource] = [self._recipe(path, entry) for path, entry in flat.items()]

    def instantiate(self, resource: str, *, connected: bool = True) -> Node:
        self.preload(resource)
        nodes, permit = dict[NodePath, Node](), (lambda *_: None) if resource in self._permitted else self._permit
        for recipe in self._recipes[resource]:
            name = recipe.path[-1] if recipe.path else recipe.entry.declared.file.stem.title().replace("_", "")
            node = nodes[recipe.path] = recipe.cls(name, **recipe.fresh_values())
            node.source, node.property_sources = recipe.entry.declared.where, recipe.sources
            state = node.tree_state
            state.bindings, state.overrides, state.layouts = recipe.bindings, recipe.overrides, recipe.entry.layouts
            state.scenes = recipe.entry.scenes
            if recipe.path:
                nodes[recipe.path[:-1]].add_child(node)
        if not connected:
            return nodes[()]
        for recipe in self._recipes[resource]:
            for (signal, depth), targets in recipe.entry.connections.items():
                owner = nodes[recipe.path[: len(recipe.path) - depth]]
                _connect(nodes[recipe.path], signal, owner, targets, permit)
        self._permitted.add(resource)
        return nodes[()]

    def entries(self, resource: str) -> Flat:
        """What a scene's files say of each of its nodes, unchecked."""
        return self._files.flatten(resource)

    @property
    def type_names(self) -> list[str]:
        return list(self._types)

    def type_named(self, name: str) -> type[Node]:
        return import_class(self._types[name], Node)

    def class_of(self, entry: Entry) -> type[Node]:
        named, typed = entry.values.get("script"), entry.values.get("type")
        script = self._class(named, self._scripts, "script", swap=True)
        cls = self._class(typed, self._types, "node type", swap=script is None) or Node
        if script and named and not issubclass(script, cls):
            raise BadFile(f"{named.where} names a script that doesn't extend {cls.__name__}. Change the type.")
        return script or cls

    def _recipe(self, path: NodePath, entry: Entry) -> _Recipe:
        cls, given = self.class_of(entry), {key: v for key, v in entry.values.items() if key not in ("script", "type")}
        overrides = self._overrides(cls, given)
        for name, value in (*given.items(), *entry.bindings.items()):
            if name not in cls.properties:
                hint = suggest(name, [*cls.properties, *_KEYS], most=60)
                if isinstance(value.value, dict) and name[:1].isupper():
                    hint = 'To declare a child, put its path in quotes: [node."Parent/Child"].'
                raise BadFile(f"{value.where}: a {cls.__name__} has no property '{name}'. {hint}")
        values = {name: self.checked(cls, name, value) for name, value in given.items()}
        bindings = tuple(Binding(name, value.value, value.where) for name, value in entry.bindings.items())
        sources = {name: value.where for name, value in (given | entry.bindings).items()}
        return _Recipe(path, cls, values, bindings, sources, entry, overrides)

    def _overrides(self, cls: type[Node], given: dict[str, Given]) -> dict[Layout, dict[str, Any]]:
        """Takes their tables out of `given`."""
        tables: dict[str, dict[str, Any]] = {key: {} for keys in OVERRIDES.values() for key in keys}
        for key in tables.keys() & given.keys() - cls.properties.keys():
            table = given.pop(key)
            for name, value in convert(table.value, dict[str, Any], table.file, table.key).items():
                part = Given(value, table.file, f"{table.key}.{name}")
                if name not in cls.properties:
                    hint = suggest(name, cls.properties, most=60)
                    raise BadFile(
                        f"{part.where}: a layout sets only properties, and a {cls.__name__} has no such. {hint}"
                    )
                tables[key][name] = self.checked(cls, name, part)
        return {layout: tables[both] | tables[own] for layout, (both, own) in OVERRIDES.items()}

    def checked(self, cls: type[Node], name: str, given: Given) -> Any:
        declared = cls.properties[name]
        value = convert(given.value, declared.kind, given.file, given.key)
        parts = list(value.values()) if isinstance(value, dict) else value if isinstance(value, tuple) else [value]
        for part in parts:
            if isinstance(part, int | float) and not (abs(part) <= NUMBER_LIMIT and math.isfinite(part)):
                raise BadFile(f"{given.where} can't be {part}. Use a number within a billion of 0.")
            if part and (declared.holds == "resource" or (declared.holds == "resource_or_node" and ":" in part)):
                try:
                    self.resources.path(part)
                except BadFile as error:
                    raise BadFile(f"{given.where}: {error}") from None
        return value

    def _class(self, given: Given | None, known: Classes, what: str, *, swap: bool) -> type[Node] | None:
        if given is None or given.value == "":
            return None
        name = convert(given.value, str, given.file, given.key)
        if name not in known:
            raise BadFile(f"{given.where}: there is no {what} '{name}'. {suggest(name, known, most=40)}")
        return self.swapped(name) if swap and name in self._swaps else import_class(known[name], Node)


def import_class(location: str | type[T], base: type[T]) -> type[T]:
    try:
        cls = pkgutil.resolve_name(location) if isinstance(location, str) else location
    except (Exception, SystemExit) as error:
        raise fault(f"Importing {location}", error) from None
    if not (isinstance(cls, type) and issubclass(cls, base)):
        raise BadFile(f"{location} must be a subclass of {base.__name__}.")
    return cls


def _connect(node: Node, signal: str, owner: Node, targets: Given, permit: Permit) -> None:
    """A target is `handler`, on the root of the scene that declares it, or `Path/From/That/Root:handler`."""
    if not isinstance(getattr(type(node), signal, None), Signal):
        signals = [name for name in dir(type(node)) if isinstance(getattr(type(node), name), Signal)]
        raise BadFile(f"{targets.where}: a {type(node).__name__} has no signal '{signal}'. {suggest(signal, signals)}")
    for target in filter(None, [targets.value] if isinstance(targets.value, str) else targets.value):
        path, _, method = target.rpartition(":")
        if (receiver := owner.find(path)) is None:
            known = (f"%{other.name}" for other in owner.walk())
            raise BadFile(f"{targets.where}: there is no node '{path}'. {suggest(path, known)}")
        if not is_handler(type(receiver), method):
            raise BadFile(
                f"{targets.where}: {type(receiver).__name__} has no method '{method}' marked @handler. "
                f"{suggest(method, handlers_of(type(receiver)))}"
            )
        permit(signal, receiver, method, targets)
        getattr(node, signal).connect(getattr(receiver, method))
