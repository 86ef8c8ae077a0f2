"""What a registry brings to a scene tree: node types, scripts, actions, and a library for each set of plugins."""

from collections.abc import Iterable
from functools import partial

import cardwright.scene as scene
from cardwright.app.plugins.permissions import check_connection
from cardwright.loading.registry import Registry
from cardwright.scene import Node
from cardwright.scene.files.library import SceneLibrary

_TABLE_NODES = (
    "Battlefield Card Chooser Column DropTarget Grid Hand Medallion MoveButton Pile Pips Row SeatArea SeatPlate Spread "
    "Square Table Tray Trick"
)
# Such natural names that a plugin's own type may have them.
YIELDING = {"Battlefield", "Column", "Square", "Trick", "Medallion", "SeatPlate", "DataGrid", "SplitBox", "TreeView"}
_EDITOR_SCRIPTS = {
    "editor": "screen:EditorScreen",
    "editor_cards": "cards:Cards",
    "editor_face": "cards:Face",
    "editor_files": "files:Files",
    "editor_inspector": "inspector:Inspector",
    "editor_match_bar": "match_bar:MatchBar",
    "editor_outline": "outline:Outline",
    "editor_task": "tasks:TaskDialog",
    "editor_viewport": "viewport:Viewport",
}
_SCRIPTS = {
    "launcher": "screens.launcher:Launcher",
    "title": "screens.front:TitleScreen",
    "cover": "screens.launcher:Cover",
    "setup": "screens.setup:SetupScreen",
    "match": "screens.match:MatchScreen",
    "replay": "screens.replay:ReplayScreen",
    "friends": "online.friends:Friends",
    "room_setup": "online.room_setup:RoomSetup",
    "room": "online.room:RoomPanel",
    "online_match": "online.match:OnlineMatch",
    "online_end": "online.match:OnlineEnd",
    "emotes": "online.match:Emotes",
    "pause": "screens.match_menus:PauseMenu",
    "end": "screens.match_menus:EndScreen",
    "rules": "screens.pages:RulesPage",
    "records": "screens.pages:RecordsPage",
    "history": "screens.history:HistoryPage",
    "chart": "screens.history:Chart",
    "achievements": "screens.history:AchievementsPage",
    "daily": "screens.calendar:DailyCalendar",
    "review": "screens.review:ReviewPage",
    "tutorial": "screens.tutorial:TutorialScreen",
    "settings": "screens.settings:SettingsScreen",
    "mods": "screens.mod_manager:ModManager",
    "inspector": "dev.inspector:Inspector",
    "dev": "dev.tools:DevTools",
    "key_catcher": "screens.settings:KeyCatcher",
}


def node_types() -> dict[str, str | type[Node]]:
    """The engine's own, by name. The table's are imported when a scene needs them."""
    exported = {name: getattr(scene, name) for name in scene.__all__ if name not in ("Menu", "Popup")}  # made by code
    nodes = {name: cls for name, cls in exported.items() if isinstance(cls, type) and issubclass(cls, Node)}
    return {**nodes, **{name: f"cardwright.table:{name}" for name in _TABLE_NODES.split()}}


class SceneCatalog:
    def __init__(self, registry: Registry) -> None:
        self.registry = registry
        self._types: dict[str, str | type[Node]] = {}
        self._scripts = {f"cardwright.{name}": f"cardwright.app.{location}" for name, location in _SCRIPTS.items()}
        self._scripts |= {
            f"cardwright.{name}": f"cardwright.editor.panels.{at}" for name, at in _EDITOR_SCRIPTS.items()
        }
        self._libraries: dict[tuple[str, ...], SceneLibrary] = {}
        self.actions: dict[str, tuple[str, ...]] = {}
        for contribution in registry.contributions:
            self._types |= contribution.node_types
            self._scripts |= contribution.scripts
            self.actions |= contribution.actions
        self._types |= {name: kind for name, kind in node_types().items() if name not in YIELDING & {*self._types}}

    def library(self, plugins: Iterable[str] = ()) -> SceneLibrary:
        """Scenes as these plugins patch them."""
        restyling = [c for c in self.registry.applied(plugins) if c.patches or c.replacements or c.swapped_classes]
        key = tuple(contribution.plugin for contribution in restyling)
        if key not in self._libraries:
            swaps = {name: location for c in restyling for name, location in c.swapped_classes.items()}
            resources, permit = self.registry.resources_with(key), partial(check_connection, self.registry)
            waiting = (c for number, c in enumerate(restyling) if self._follows_one_absent(c.plugin, key[:number]))
            lenient = {resources.path(own) for c in waiting for _, own in c.patches}
            library = SceneLibrary(resources, self._types, self._scripts, swaps, lenient=lenient, permit=permit)
            self._libraries[key] = library
        return self._libraries[key]

    def _follows_one_absent(self, plugin: str, earlier: Iterable[str]) -> bool:
        """Whether it names in `after` a mod that isn't in use, and might have added the nodes that it patches."""
        adding_none = (c.plugin for c in self.registry.contributions if not c.restyled)
        return bool(set(self.registry.loaded[plugin].manifest.after) - {*earlier, *adding_none})
