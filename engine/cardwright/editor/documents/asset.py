"""A picture or a sound, which the plugin can put another in the place of."""

from functools import partial

from cardwright.editor.documents.document import Document, Field
from cardwright.loading.files.resources import SOUNDS
from cardwright.scene import Cell, TreeItem


class AssetDocument(Document):
    tab, heading = "Scene", "File"

    @property
    def holds(self) -> str:
        return "sound" if self.resource.casefold().endswith(SOUNDS) else "picture"

    def outline(self) -> list[TreeItem]:
        return [TreeItem("file", Cell(self.resource.rpartition("/")[2]))]

    def fields(self) -> list[Field]:
        project = self.project
        path = project.library.resources.path(self.resource)
        about = f"Choose another {self.holds}, or drop one on the window, to have it used in place of this one."
        own, bring_in = bool(project.name_of(path)) and not self.is_own, partial(project.stand_in, self.resource)
        value = project.resource_at(path)
        return [Field("File", self.holds, str, value, self._write, path, own, about, self.holds, bring_in=bring_in)]

    def _write(self, other: str | None) -> None:
        project = self.project
        if other:
            project.stand_in(self.resource, project.registry.resources.path(other))
            return
        name = project.name_of(project.library.resources.path(self.resource))
        project.draft.write(name, None)
        for target, own in project.plugin.manifest.replace.items():
            if f"{name}/".startswith(f"{own}/") and not (project.draft.folder / own).exists():
                project.declare(("replace", target), None)
