"""Putting a scene tree together from the engine's nodes and the plugins'."""

from collections.abc import Callable
from pathlib import Path

from cardwright import scene, table
from cardwright.app.shell import Desktop, Shell
from cardwright.errors import CardwrightError
from cardwright.loading.registry import Registry
from cardwright.render.images import Metrics
from cardwright.scene.library import SceneLibrary, import_class
from cardwright.scene.node import Node
from cardwright.scene.processors import Processor
from cardwright.scene.tree import SceneTree
from cardwright.table.table import TableProcessor

_SCRIPTS = {
    "launcher": "launcher:Launcher",
    "cover": "launcher:Cover",
    "setup": "setup_screen:SetupScreen",
    "match": "match_screen:MatchScreen",
    "pause": "match_menus:PauseMenu",
    "end": "match_menus:EndScreen",
    "rules": "pages:RulesPage",
    "records": "pages:RecordsPage",
    "settings": "settings_screen:SettingsScreen",
    "key_catcher": "settings_screen:KeyCatcher",
}


def node_types() -> dict[str, type[Node]]:
    """The engine's own, by name."""
    exported = {name: getattr(module, name) for module in (scene, table) for name in module.__all__}
    nodes = {name: cls for name, cls in exported.items() if isinstance(cls, type) and issubclass(cls, Node)}
    return {name: cls for name, cls in nodes.items() if cls is not table.ZoneNode}


def assemble(
    registry: Registry, desktop: Desktop | None = None, play_sound: Callable[[Path, float], None] | None = None
) -> Shell:
    """A tree with its autoloads and no scene yet. It is `shell.tree`."""
    types: dict[str, str | type[Node]] = {}
    scripts = {f"cardwright.{name}": f"cardwright.app.{location}" for name, location in _SCRIPTS.items()}
    actions: dict[str, tuple[str, ...]] = {}
    for contribution in registry.contributions:
        types |= contribution.node_types
        scripts |= contribution.scripts
        actions |= contribution.actions
    tree = SceneTree(SceneLibrary(registry.resources, types | node_types(), scripts), Metrics(), actions, play_sound)
    tree.add_processor(TableProcessor, TableProcessor.priority)
    shell = Shell(registry, desktop)
    tree.autoload("Shell", shell)
    for contribution in registry.contributions:
        try:
            processors = [(import_class(location, Processor), order) for location, order in contribution.processors]
            for name, path in contribution.autoloads.items():
                tree.autoload(name, path)
        except (Exception, SystemExit) as error:
            registry.drop(contribution.plugin, error if isinstance(error, CardwrightError) else shell.blame(error))
            continue
        for processor, priority in processors:
            tree.add_processor(processor, priority)
    return shell
