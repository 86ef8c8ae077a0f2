"""The files of the plugin, and of the game that it changes."""

from pathlib import PurePosixPath

from cardwright.editor.documents.document import icon
from cardwright.editor.panels.common import bench_of
from cardwright.loading.files.resources import PICTURES, SOUNDS
from cardwright.loading.files.sheets import SUFFIXES
from cardwright.scene import Cell, TreeItem, TreeView

_ICONS = {".toml": "scene"} | dict.fromkeys(PICTURES, "picture") | dict.fromkeys(SOUNDS, "sound")
_ICONS |= dict.fromkeys(SUFFIXES, "grid") | {"": "folder"}


class Files(TreeView):
    def ready(self) -> None:
        self._bench, self._known = bench_of(self), set[str]()
        self._state: object = None
        self.activated.connect(self._open)

    def refresh(self) -> None:
        project, items = self._bench.project, dict[str, TreeItem]()
        own, unsaved = project.resource(""), set(map(project.resource, project.draft.unsaved))
        if self._state == (state := (project.registry, unsaved)):
            return
        self._state = state
        for resource in project.resources():
            parts = resource.removeprefix("res://").split("/")
            if not resource.startswith(own) and PurePosixPath(resource).suffix.casefold() not in _ICONS:
                continue
            for depth, part in enumerate(parts):
                key, is_file = "res://" + "/".join(parts[: depth + 1]), depth == len(parts) - 1
                kind = _ICONS.get(PurePosixPath(part).suffix.casefold() or ".", "file") if is_file else "folder"
                look = "own" if key in unsaved else "" if resource.startswith(own) else "inherited"
                items.setdefault(key, TreeItem(key, Cell(part + " *" * (key in unsaved), look, icon(kind)), depth))
        self.folded |= {key for key in items.keys() - self._known if f"{key}/" != own}
        self._known.update(items)
        self.fill(list(items.values()))

    def _open(self) -> None:
        bench = self._bench
        if bench.project.registry.resources.exists(self.key) or not bench.project.plugin.contribution:
            path = bench.draft.home / self.key.removeprefix(bench.project.resource(""))
            if not bench.open(self.key) and path.is_file():
                bench.project.platform.show_folder(path.parent)
                bench.said.emit(f"Change {path.name} in its own program. It is reloaded when you save it.", False)
