"""Putting the app together on a Platform."""

from collections.abc import Sequence
from pathlib import Path

from cardwright.app.platform import Platform
from cardwright.app.plugins.catalog import SceneCatalog
from cardwright.app.shell.shell import Shell
from cardwright.loading.registry import Registry
from cardwright.scene import SceneTree


def assemble(registry: Registry, platform: Platform, *, dev: bool = False) -> Shell:
    """A tree with its autoloads and no scene yet. It is `shell.tree`."""
    catalog = SceneCatalog(registry)
    tree = SceneTree(catalog.library(), platform.metrics, None, platform.play_sound if platform.attended else None)
    shell = Shell(tree, platform, catalog, dev=dev)

    def take_files(paths: Sequence[Path]) -> None:
        from cardwright.app.screens import mod_manager, saved_games  # the first frame needn't wait for them

        if platform.is_page or paths[0].suffix.casefold() == ".json":
            saved_games.open_file(shell, paths[0])
        else:
            mod_manager.offer_to_install(shell, paths)

    shell.files_dropped.connect(take_files)
    tree.autoload("Shell", shell)
    if dev:
        tree.autoload("Dev", shell.scene("dev"))
    return shell
