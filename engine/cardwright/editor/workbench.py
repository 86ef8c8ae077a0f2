"""The editor's state, which outlasts its screen: the open document, its preview, and what is wrong."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePosixPath

from cardwright.app.plugins.blame import blame
from cardwright.editor.documents.asset import AssetDocument
from cardwright.editor.documents.content import ContentDocument, tables_of
from cardwright.editor.documents.document import Document
from cardwright.editor.documents.manifest import ManifestDocument
from cardwright.editor.documents.scene import SceneDocument
from cardwright.editor.documents.theme import ThemeDocument
from cardwright.editor.preview import stage
from cardwright.editor.preview.sample import Sample
from cardwright.editor.preview.stage import Preview, Stage
from cardwright.editor.preview.words import words_for
from cardwright.editor.project import Project
from cardwright.errors import BadFile, CardwrightError
from cardwright.loading.files.reading import read_toml
from cardwright.loading.files.resources import PICTURES, SOUNDS
from cardwright.loading.index import DEFAULT_TABLE
from cardwright.scene import Cell, Node, Signal
from cardwright.scene.files.library import DEFAULT_THEME
from cardwright.scene.files.scene_file import NodePath
from cardwright.scene.viewport import Layout


class Workbench:
    def __init__(self, project: Project) -> None:
        self.project, self.draft, self.sample = project, project.draft, Sample(project)
        self.changed, self.said = Signal(), Signal()  # the second with (text, is_a_problem)
        self.layout: Layout = "wide"
        self.problem = ""
        self.stage: Stage | None = None
        self.preview: Preview | None = None
        self._stale = False  # the registry is behind the manifest
        self._last: dict[str, Document] = {}
        self.document: Document = ManifestDocument(project, project.resource(project.manifest))
        self.show_tab("Scene")

    def close(self) -> None:
        self._replace(None, None)

    # Documents

    @property
    def table_scene(self) -> str:
        registry, game = self.project.registry, self.project.game
        layers = registry.layers_of(game, self.project.plugins)
        return next((each.tables[link] for each, link in reversed(layers) if link in each.tables), DEFAULT_TABLE)

    @property
    def node(self) -> Node | None:
        """The one that is selected, in the preview."""
        is_scene = isinstance(self.document, SceneDocument) and self.document.key is not None
        return self.preview.node(self.document.key) if self.preview and is_scene else None

    def theme_of(self, node: Node | None) -> str:
        """The nearest theme file above a node, or else the table's."""
        table = self.stage.table if self.stage else None
        lineage = (*(node.lineage() if node else ()), *(table.lineage() if table else ()))
        return next((above.theme for above in lineage if above.theme), DEFAULT_THEME)

    def show_tab(self, tab: str) -> None:
        """Go back to what was last open under it."""
        project = self.project
        first: dict[str, Callable[[], Document]] = {
            "Scene": lambda: SceneDocument(project, self.table_scene),
            "Cards": lambda: ContentDocument(project),
            "Theme": lambda: ThemeDocument(project, self.theme_of(self.node)),
            "Options": lambda: ManifestDocument(project, project.resource(project.manifest)),
        }
        self.show(self._last.get(tab) or first[tab]())

    def open(self, resource: str) -> bool:
        """A patch opens as what it patches. Returns whether the editor knows the kind of file."""
        project, suffix = self.project, PurePosixPath(resource).suffix.casefold()
        own = project.plugin.contribution
        resource = next((target for target, patch in (own.patches if own else ()) if patch == resource), resource)
        name = resource.removeprefix(project.resource(""))
        path = project.draft.folder / name if name != resource else project.registry.resources.path(resource)
        document: Document
        if table := next((name for name, files in tables_of(project).items() if path in dict(files)), None):
            document = ContentDocument(project)
            document.key = table
        elif name == project.manifest:
            document = ManifestDocument(project, resource)
        elif suffix in (*PICTURES, *SOUNDS):
            document = AssetDocument(project, resource)
        elif suffix == ".toml" and path.name.casefold() != "plugin.toml":
            keys: Iterable[str] = ()
            with suppress(BadFile):
                keys = read_toml(path).keys()
            document = (ThemeDocument if {"colors", "style"}.intersection(keys) else SceneDocument)(project, resource)
        else:
            return False
        self.show(document)
        return True

    def show(self, document: Document) -> None:
        self.document = document
        if not isinstance(document, AssetDocument):
            self._last[document.tab] = document
        self.rebuild(match_too=bool(self.problem or self._stale or not self.stage))

    def choose_game(self, game: str) -> None:
        self.project.chosen_game, self._last = game, {}
        self._stale = True
        self.show_tab(self.document.tab)

    def select(self, key: object) -> None:
        self.document.key = key
        if isinstance(self.document, ContentDocument):
            self.show(self.document)
        else:
            self.changed.emit()

    # Edits

    def edit(self, label: str, action: Callable[[], object], *, may_break: bool = False, shown: bool = False) -> bool:
        """Make one step of undo. One that would break what works is refused, unless it `may_break`.

        If it is `shown` in the preview already, that is left as it is.
        """
        before, steps, undone = self.problem, len(self.draft.done), list(self.draft.undone)
        try:
            with self.draft.change(label):
                action()
        except CardwrightError as error:
            self._stale = True  # the edit may have got as far as the registry
            self.rebuild()
            self.said.emit(self.project.told(error), True)
            return False
        if len(self.draft.done) == steps:
            return True
        if shown:
            self._stale |= self.project.manifest in self.draft.done[-1].files
            self.project.forget(rules=False)
            self.changed.emit()
        else:
            self._take_in(self.draft.done[-1].files)
        if (problem := self.problem) and not (before or may_break):
            self.undo()
            self.draft.undone = undone
            self.said.emit(problem, True)
            return False
        self.said.emit(label, False)
        return True

    def undo(self) -> None:
        if change := self.draft.undo():
            self._take_in(change.files)
            self.said.emit(f"Undone: {change.label}", False)

    def redo(self) -> None:
        if change := self.draft.redo():
            self._take_in(change.files)
            self.said.emit(f"Redone: {change.label}", False)

    def catch_up(self) -> None:
        if names := self.draft.catch_up():
            self._take_in(names)
            self.said.emit(f"Reloaded {', '.join(names[:3])}", False)

    def reload(self) -> None:
        self._stale = True
        self.project.platform.forget_files()
        self.rebuild()

    def _take_in(self, names: Iterable[str]) -> None:
        names, project = list(names), self.project
        content = {project.name_of(path) for files in tables_of(project).values() for path, _ in files}
        self._stale |= any(not name.endswith(".toml") or name in (project.manifest, *content) for name in names)
        if any(name.casefold().endswith((*PICTURES, *SOUNDS)) for name in names):
            project.platform.forget_files()
        self.rebuild()

    # The preview

    def rebuild(self, *, match_too: bool = True) -> None:
        """Show the files as they are now. What can't be shown leaves the last good picture, and a `problem`."""
        project, document = self.project, self.document
        if match_too:
            project.forget(rules=self._stale)
        self._stale, self.problem, match = False, project.told(project.plugin.error), None
        if not project.plugin.error and document.is_own and not project.library.resources.exists(document.resource):
            self._last.pop(document.tab, None)  # an undo has taken its file away
            self.show_tab(document.tab)
            return
        with self._noting():
            match = Stage(project, self.sample, self.layout) if match_too else self.stage
        preview = None
        with self._noting():
            preview = self._preview_of(document, match)
        if isinstance(document, SceneDocument):
            document.layout, document.words = "wide" if preview and preview.kind == "face" else self.layout, self._words
        with self._noting():
            keys = [item.key for item in document.outline()]
            document.key = document.key if document.key in keys else next(iter(keys), None)
            if isinstance(document, ContentDocument):
                document.read()
        self._replace(match or self.stage, preview or self.preview)
        self.changed.emit()

    def _preview_of(self, document: Document, match: Stage | None) -> Preview | None:
        project = self.project
        if isinstance(document, AssetDocument) and document.holds == "picture":
            return stage.picture(project, document.resource)
        if not isinstance(document, SceneDocument):
            return match.whole() if match else None
        path = project.library.resources.path(document.resource)
        if match and (whole := match.whole(path)).root:
            return whole
        bound = (given.value for entry in document.entries.values() for given in entry.bindings.values())
        face = match.face(path, self.sample) if match and any("card." in e or "face." in e for e in bound) else None
        return face or stage.sketch(project, document.resource, self.layout)

    @contextmanager
    def _noting(self) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:  # a plugin's scripts and rules run here
            project = self.project
            self.problem = self.problem or project.told(blame(error, project.registry, project.plugins))

    def _words(self, name: str, path: NodePath) -> list[Cell]:
        return words_for(name, node) if self.preview and (node := self.preview.node(path)) else []

    def _replace(self, match: Stage | None, preview: Preview | None) -> None:
        before = {self.stage, self.preview.tree if self.preview else None}
        self.stage, self.preview = match, preview
        for tree in filter(None, before - {match, preview.tree if preview else None}):
            tree.close()
