"""Putting a scene tree together from the engine's nodes and the plugins'."""

from collections.abc import Callable
from pathlib import Path

from cardwright.app.plugins.catalog import SceneCatalog
from cardwright.app.shell.shell import Desktop, Shell
from cardwright.desktop.pictures.images import Metrics
from cardwright.loading.registry import Registry
from cardwright.scene import SceneTree
from cardwright.table.table import TableProcessor


def assemble(
    registry: Registry,
    desktop: Desktop | None = None,
    play_sound: Callable[[Path, float], None] | None = None,
    *,
    dev: bool = False,
) -> Shell:
    """A tree with its autoloads and no scene yet. It is `shell.tree`."""
    catalog = SceneCatalog(registry)
    tree = SceneTree(catalog.library(), Metrics(), None, play_sound)
    tree.add_processor(TableProcessor, TableProcessor.priority)
    shell = Shell(registry, catalog, desktop, dev=dev)
    tree.autoload("Shell", shell)
    if dev:
        tree.autoload("Dev", shell.scene("dev"))
    return shell
