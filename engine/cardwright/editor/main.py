"""Opening the editor, playing from it, saving, and leaving it."""

from collections.abc import Callable
from functools import partial

from cardwright.app.plugins.catalog import SceneCatalog
from cardwright.app.screens.reloading import reload
from cardwright.app.shell.shell import Shell
from cardwright.editor.new_mod import ask_for_new_mod
from cardwright.editor.project import Project
from cardwright.editor.workbench import Workbench
from cardwright.errors import CardwrightError
from cardwright.loading.discovery.plugins import Plugin
from cardwright.play.hosting.host import Host
from cardwright.scene import InputEvent, KeyPressed, Label, Node

_INSTALLED = {"site-packages", "dist-packages"}


def edit(shell: Shell, name: str = "") -> None:
    """With no name, or that of a plugin whose files aren't the user's to change, it offers to make a mod."""
    shell.finish_loading()
    plugin = shell.registry.plugin(name) if name else None
    if plugin and not (plugin.source.archive or _INSTALLED.intersection(plugin.source.folder.parts)):
        try:
            Editor(shell, plugin).open()
            return
        except CardwrightError as error:
            if shell.editor or not shell.tree.scene:
                raise
            shell.dialogs.report("The editor can't be opened", error)
            return
    if not shell.tree.scene:
        shell.open_launcher()
    ask_for_new_mod(shell, plugin, partial(edit, shell))


class Editor:
    def __init__(self, shell: Shell, plugin: Plugin) -> None:
        self._shell, self._installed = shell, shell.plugins.catalog
        self.bench = Workbench(Project(shell.registry, plugin, shell.platform))
        self._playing: Node | None = None
        self._asking: Node | None = None

    def open(self) -> None:
        self.show()
        self._shell.editor = self
        if self.bench.draft.unsaved:
            self.bench.said.emit(
                "Your unsaved edits have been recovered. To drop them, choose Revert under File.", False
            )

    def show(self) -> None:
        shell = self._shell
        if self._playing:
            self._playing.free()
            self._playing = None
            shell.equip(self._installed)
        shell.change_scene("res://cardwright/scenes/editor/editor.toml", (), bench=self.bench, editor=self)
        shell.tree.use(SceneCatalog(self.bench.project.registry).library())  # for the plugin's pictures

    def play(self) -> None:
        """From the moment on show, with the edits so far. It is neither saved nor recorded."""
        shell, bench, project = self._shell, self.bench, self.bench.project
        bench.rebuild()
        if bench.problem:
            bench.said.emit("It can't be played until the mistake is mended.", True)
            return
        self._playing = shell.tree.autoload("Playing", _WayBack(self.show))
        if shell.tree.scene:
            shell.tree.scene.free()
        shell.equip(project.catalog)
        if project.registry.games[project.game].seats:
            shell.open_match(Host(bench.sample.session()))
        else:
            shell.open_game(project.game, project.mods)

    def save(self) -> bool:
        bench = self.bench
        try:
            bench.catch_up()
            bench.draft.save()
        except CardwrightError as error:
            self._shell.dialogs.report("The edits could not be saved", error)
            return False
        self.ask_about_collisions()
        if not bench.draft.collisions:
            bench.said.emit("Saved", False)
        return not bench.draft.collisions

    def ask_about_collisions(self) -> None:
        def settle(name: str, *, keep_mine: bool) -> None:
            self.bench.draft.settle(name, keep_mine=keep_mine)
            self.bench.reload()

        if (names := self.bench.draft.collisions) and self._asking not in self._shell.tree.overlays:
            text = f"{names[0]} has been changed by another program, and here too. Undo brings back what you had here."
            answers = {"Take the file on disk": False, "Keep mine": True}
            choices = {label: partial(settle, names[0], keep_mine=mine) for label, mine in answers.items()}
            self._asking = self._shell.dialogs.ask("Which version?", text, choices)

    def leave(self, then: Callable[[], object]) -> None:
        """Ask about unsaved edits first."""
        shell, draft = self._shell, self.bench.draft

        def close() -> None:
            shell.editor = None
            draft.close()
            then()
            self.bench.close()

        if self._playing:
            self.show()
        shell.tree.focus.give(None)  # which ends any typing
        if not draft.unsaved:
            close()
        elif self._asking not in shell.tree.overlays:
            choices = {"Cancel": None, "Don’t save": close, "Save": lambda: close() if self.save() else None}
            self._asking = shell.dialogs.ask("Save your edits?", "\n".join(sorted(draft.unsaved)[:8]), choices, "Save")

    def to_launcher(self) -> None:
        reload(self._shell, [self.bench.draft.home / self.bench.project.manifest])
        self._shell.platform.forget_files()


class _WayBack(Label):
    def __init__(self, back: Callable[[], None]) -> None:
        super().__init__(text="F5 goes back to the editor", style="hint", anchor="top", position=(0, 6))
        self._back = back
        self.font_size = 16

    def ready(self) -> None:
        self.tween(paced=False).wait(3).to("opacity", 0, 0.5)

    def input(self, event: InputEvent) -> bool:
        if pressed := isinstance(event, KeyPressed) and event.key in ("f5", "f8"):
            self._back()
        return pressed
