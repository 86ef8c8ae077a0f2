"""The editor's screen: its menus, its keys, and the keeping of its panels up to date."""

from collections.abc import Callable
from functools import partial

from cardwright.app.shell.shell import Screen
from cardwright.editor.documents.content import ContentDocument
from cardwright.editor.documents.scene import SceneDocument
from cardwright.editor.panels import tasks
from cardwright.editor.panels.cards import Cards
from cardwright.editor.panels.common import Commands, ask_for_text, bench_of, item
from cardwright.editor.panels.files import Files
from cardwright.editor.panels.inspector import Inspector
from cardwright.editor.panels.match_bar import MatchBar
from cardwright.editor.panels.outline import Outline
from cardwright.editor.panels.viewport import Viewport
from cardwright.editor.preview.default_table import write_default_table
from cardwright.errors import as_id
from cardwright.loading.index import DEFAULT_TABLE
from cardwright.scene import Button, InputEvent, KeyPressed, Label, Menu, TextField, handler
from cardwright.scene.events import FilesDropped

_TABS = ("Scene", "Cards", "Theme", "Options")
_WATCH_SECONDS = 0.5
_SYSTEMS = {"web": "A web page", "windows": "Windows", "macos": "macOS", "linux": "Linux"}


class EditorScreen(Screen):
    def ready(self) -> None:
        self.bench = bench = bench_of(self)
        self._editor: Commands = self.data["editor"]
        self.outline, self.inspector = self.get("%Outline", Outline), self.get("%Inspector", Inspector)
        self.viewport, self.cards = self.get("%Viewport", Viewport), self.get("%Grid/..", Cards)
        for tab in _TABS:
            self.get(f"%Tabs/{tab}", Button).pressed.connect(partial(bench.show_tab, tab))
        self.viewport.context_requested.connect(self.outline.offer)
        self.viewport.zoomed.connect(self._show_zoom)
        bench.changed.connect(self._refresh)
        bench.said.connect(self._say)
        self._show_state()
        for panel in self._panels():
            panel()
        self._watch()

    def input(self, event: InputEvent) -> bool:
        if isinstance(event, FilesDropped):
            self._take_file(event)
            return True
        in_cards, bench = isinstance(self.bench.document, ContentDocument), self.bench
        keys: dict[str, Callable[[], object]] = {"ctrl+s": self.save, "f5": self.play}
        if not isinstance(self.tree.focus.node, TextField):
            keys |= {"ctrl+z": bench.undo, "ctrl+y": bench.redo, "ctrl+shift+z": bench.redo, "f": self.fit}
            keys |= {"ctrl+a": self.outline.add, "f2": self.outline.rename, "delete": self.outline.delete}
            keys |= {"ctrl+d": self.cards.add if in_cards else self.outline.duplicate}
        if not (isinstance(event, KeyPressed) and event.key in keys) or (in_cards and event.key == "f"):
            return False
        keys[event.key]()
        return True

    # Menus and buttons

    @handler
    def file_menu(self) -> None:
        draft, editor = self.bench.draft, self._editor
        items = [
            item("Save", self.save, "save", "Ctrl+S"),
            item("New scene…", self._new_scene, "scene"),
            item("Revert to what is saved", self._revert if draft.unsaved else None, "revert"),
            item("Show the folder", partial(self.shell.platform.show_folder, draft.home), "folder"),
            item("Back to the launcher", partial(editor.leave, editor.to_launcher), "export"),
        ]
        Menu(items, 270).open(self.get("%File"))

    @handler
    def edit_menu(self) -> None:
        bench, draft = self.bench, self.bench.draft
        undo = item(
            f"Undo {draft.done[-1].label if draft.done else ''}", bench.undo if draft.done else None, "revert", "Ctrl+Z"
        )
        redo = item(
            f"Redo {draft.undone[-1].label if draft.undone else ''}",
            bench.redo if draft.undone else None,
            "redo",
            "Ctrl+Y",
        )
        own = self.cards.items() if isinstance(bench.document, ContentDocument) else self.outline.items()
        Menu([undo, redo, *own], 300).open(self.get("%Edit"))

    @handler
    def save(self) -> None:
        self._finish_typing()
        self._editor.save()
        self._refresh()

    @handler
    def play(self) -> None:
        self._finish_typing()
        self._editor.play()

    @handler
    def undo(self) -> None:
        self.bench.undo()

    @handler
    def check(self) -> None:
        self._run(tasks.check(self.bench.project))

    @handler
    def playtest(self) -> None:
        self._run(tasks.playtest(self.bench.project))

    @handler
    def pack(self) -> None:
        self._run(tasks.pack(self.bench.project))

    @handler
    def print_menu(self) -> None:
        project = self.bench.project
        ways = {
            "PDF on A4": ("cards.pdf", "--paper", "a4"),
            "PDF on Letter": ("cards.pdf", "--paper", "letter"),
            "PDF on A4, with backs": ("cards.pdf", "--paper", "a4", "--backs"),
            "PDF on Letter, with backs": ("cards.pdf", "--paper", "letter", "--backs"),
            "A picture of each card": ("cards",),
            "Sheets for a virtual tabletop": ("sheets", "--sheets"),
        }
        items = [
            item(text, partial(self._run, tasks.print_cards(project, *way)), "print") for text, way in ways.items()
        ]
        Menu(items, 270).open(self.get("%Print"))

    @handler
    def export_menu(self) -> None:
        made = {text: tasks.export(self.bench.project, system) for system, text in _SYSTEMS.items()}
        Menu([item(text, partial(self._run, task), "export") for text, task in made.items()], 170).open(
            self.get("%Export")
        )

    @handler
    def own_table(self) -> None:
        bench = self.bench

        def write() -> None:
            bench.document = SceneDocument(bench.project, write_default_table(bench.project, bench.sample))

        if bench.edit("Start from the default table", write):
            bench.show(bench.document)

    @handler
    def fit(self) -> None:
        self.viewport.zoom_by(0)

    @handler
    def zoom_in(self) -> None:
        self.viewport.zoom_by(1.25)

    @handler
    def zoom_out(self) -> None:
        self.viewport.zoom_by(0.8)

    @handler
    def toggle_snap(self) -> None:
        self.viewport.snap = not self.viewport.snap
        self._show_state()

    @handler
    def toggle_grid(self) -> None:
        self.viewport.grid = not self.viewport.grid
        self._show_state()

    def _finish_typing(self) -> None:
        if isinstance(self.tree.focus.node, TextField):
            self.tree.focus.give(None)

    def _run(self, task: tasks.Task) -> None:
        """The command reads the author's own folder, so the edits are saved first."""
        if self._editor.save():
            self._refresh()
            self.shell.overlay("editor/task", task=task)

    def _revert(self) -> None:
        self.bench.edit("Revert", self.bench.draft.revert, may_break=True)

    def _new_scene(self) -> None:
        def finish(typed: str) -> None:
            project = self.bench.project
            name = project.spare_name(f"scenes/{''.join(filter(str.isidentifier, as_id(typed))) or 'scene'}.toml")
            self.bench.edit(
                "New scene", partial(project.draft.write, name, b'[root]\ntype = "Node"\nsize = [300, 200]\n')
            )
            self.bench.open(project.resource(name))

        ask_for_text(self.shell, "New scene", "It can then be instanced in others.", "", "Create", finish)

    def _take_file(self, event: FilesDropped) -> None:
        bench, path, point = self.bench, event.paths[0], event.position
        if isinstance(bench.document, ContentDocument):
            self.cards.take_picture(path, point)
            return
        if point and self.viewport.contains(point) and (under := self.viewport.path_at(point)) is not None:
            bench.select(under)
            self.inspector.refresh()
        if not self.inspector.take_file(path):
            self._say(f"Nothing here takes {path.name}. Drop a picture on a card, or on a node that shows one.", True)

    # Keeping up

    def _panels(self) -> list[Callable[[], None]]:
        in_cards = isinstance(self.bench.document, ContentDocument)
        middle = [self.cards.refresh] if in_cards else [self.viewport.refresh, self.get("%MatchBar", MatchBar).refresh]
        return [*middle, self.outline.refresh, self.inspector.refresh, self.get("%Files", Files).refresh]

    def _refresh(self) -> None:
        """The middle can't be left showing what has gone. The rest can wait for a frame that has time."""
        self._show_state()
        first, *rest = self._panels()
        first()
        for panel in rest:
            self.tree.jobs.add(self, panel)

    def _show_state(self) -> None:
        bench, document, viewport = self.bench, self.bench.document, self.viewport
        project, is_scene = bench.project, isinstance(document, SceneDocument)
        patched = not document.is_own and document.tab in ("Scene", "Theme") and document.heading != "File"
        note = f"Your changes go in a patch, in {project.plugin.id}." if patched else ""
        if isinstance(document, SceneDocument) and document.layout != "wide":
            note = f"Changes hold for a phone that is {bench.layout}."
        key = document.key
        self.provide(
            state={
                "plugin": project.plugin.manifest.name + " *" * bool(bench.draft.unsaved),
                "title": document.title,
                "heading": document.heading,
                "selected": key[-1] if key and is_scene else "",
                "note": note,
                "scene": is_scene,
                "cards": isinstance(document, ContentDocument),
                "default_table": is_scene and document.resource == bench.table_scene == DEFAULT_TABLE,
                "problem": bench.problem[:600],
                "can_undo": bool(bench.draft.done),
            }
        )
        lit = {f"%Tabs/{tab}": tab == document.tab for tab in _TABS} | {
            "%Snap": viewport.snap,
            "%SnapGrid": viewport.grid,
        }
        for path, on in lit.items():
            self.get(path).style = "flat_on" if on else "flat"

    def _show_zoom(self) -> None:
        self.get("%Zoom", Button).text = f"{self.viewport.magnification:.0%}"

    def _say(self, text: str, is_problem: bool) -> None:
        status = self.get("%Status", Label)
        status.text, status.color = text[:500], "danger" if is_problem else ""

    def _watch(self) -> None:
        self.after(_WATCH_SECONDS, self._watch)
        if self.tree.is_active(self) and not self.tree.pointer.held:
            self.bench.catch_up()
            self._editor.ask_about_collisions()
