"""Finding the faults in a plugin's scenes and pictures before anyone opens them. It needs no window."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from pathlib import Path

from cardwright.app.plugins.catalog import YIELDING, SceneCatalog, node_types
from cardwright.errors import BadFile, CardwrightError, fault
from cardwright.loading.discovery import hangs
from cardwright.loading.discovery.plugins import Plugin
from cardwright.loading.discovery.sources import files_in
from cardwright.loading.files.reading import read_toml
from cardwright.loading.files.resources import PICTURES
from cardwright.loading.index import DEFAULT_TABLE
from cardwright.loading.registry import Registry
from cardwright.scene import Button, Node, Overlay
from cardwright.scene.drawing.theme import Theme
from cardwright.scene.files.library import SceneLibrary
from cardwright.table import Table

CheckPicture = Callable[[Path], None]


def drop_faulty(registry: Registry, check_picture: CheckPicture, plugins: Iterable[Plugin] | None = None) -> None:
    """Fail each of these plugins, or else each mod, whose scenes couldn't be opened."""
    catalog = SceneCatalog(registry)
    mods = [plugin for plugin in registry.loaded.values() if not plugin.source.package]
    for plugin in mods if plugins is None else list(plugins):
        try:
            with redirect_stdout(sys.stderr), hangs.watching():
                _check(catalog, check_picture, plugin)
        except CardwrightError as error:
            registry.drop(plugin.id, error)
        except (Exception, SystemExit) as error:
            registry.drop(plugin.id, fault(f"A script of the plugin {plugin.id}", error))


def open_scene(library: SceneLibrary, resource: str) -> None:
    """Raises what opening this scene or theme would."""
    _open(library, resource, library.theme, set())


def _check(catalog: SceneCatalog, check_picture: CheckPicture, plugin: Plugin) -> None:
    registry, own = catalog.registry, plugin.contribution
    if own is None:
        return
    for name in own.node_types.keys() & node_types().keys() - YIELDING:
        raise BadFile(f"{plugin.id} adds the node type {name}, as Cardwright does. Rename it, or use nodes.replace.")
    library = catalog.library(registry.with_requirements([plugin.id]))
    changed = [target for target, _ in (*own.patches, *own.replacements) if library.resources.exists(target)]
    for target, source in own.replacements:  # the scenes and themes in a folder that is laid over another
        folder = library.resources.locate(source)
        files = (file for file in files_in(folder) if file.suffix.casefold() == ".toml")
        changed += (f"{target}/{file.relative_to(folder).as_posix()}" for file in files)
    pictures = [path for game in own.games.values() for path in (game.cover, game.backdrop) if path]
    for name in own.swapped_classes:
        library.swapped(name)
    seen: set[str] = set()
    for resource in (*own.tables.values(), *own.autoloads.values(), *changed, *pictures):
        if library.resources.path(resource).suffix.casefold() in PICTURES:
            check_picture(library.resources.path(resource))
        _open(library, resource, library.theme, seen)
    if not plugin.has_code:
        before = catalog.library(name for name in registry.with_requirements([plugin.id]) if name != plugin.id)
        for resource in own.tables.values():
            _compare(plugin, before.instantiate(DEFAULT_TABLE), library.instantiate(resource))
        for resource in changed:
            if resource in seen and before.resources.exists(resource) and _kind(before, resource) == "scene":
                _compare(plugin, before.instantiate(resource), library.instantiate(resource))


def _compare(plugin: Plugin, before: Node, after: Node) -> None:
    """The app relies on what its scenes' roots are, and its own scripts work only where it puts them."""
    needed = next((cls for cls in type(before).__mro__ if _is_the_apps(cls) or cls in (Table, Overlay, Button)), Node)
    if not isinstance(after, needed):
        raise BadFile(
            f"{plugin.manifest_path}: it makes {before.source} a {type(after).__name__}, where a {needed.__name__} is "
            "needed. Keep that root's type and script, and what its file extends."
        )
    usual = Counter(type(node) for node in before.walk())
    for cls in filter(_is_the_apps, Counter(type(node) for node in after.walk()) - usual):
        raise BadFile(
            f"{plugin.manifest_path}: it adds the screen {cls.__name__} under {before.source}. "
            "Only Cardwright can open that; leave it out."
        )


def _is_the_apps(cls: type) -> bool:
    return cls.__module__.startswith(("cardwright.app.", "cardwright.editor."))


def _kind(library: SceneLibrary, resource: str) -> str:
    keys = read_toml(library.resources.locate(resource)).keys()
    if keys and keys <= {"colors", "style"}:
        return "theme"
    return "scene" if keys & {"extends", "root", "node"} or not keys else "other"


def _open(library: SceneLibrary, resource: str, theme: Theme, seen: set[str]) -> None:
    """Build a scene or a theme, and those that it names."""
    path = library.resources.path(resource)
    if resource in seen or path.suffix.casefold() != ".toml":
        return
    seen.add(resource)
    if (kind := _kind(library, resource)) == "theme":
        theme.extended(resource, library.resources)
    elif kind == "scene":
        _open_named(library, library.instantiate(resource), theme, seen)


def _open_named(library: SceneLibrary, node: Node, theme: Theme, seen: set[str]) -> None:
    theme = theme.extended(node.theme, library.resources) if node.theme else theme
    for name, declared in node.properties.items():
        if declared.holds == "resource" and name != "theme" and (value := getattr(node, name)):
            for resource in (
                value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else [value]
            ):
                if resource.casefold().endswith(".toml"):
                    _open(library, resource, theme, seen)
    for child in node.children:
        _open_named(library, child, theme, seen)
