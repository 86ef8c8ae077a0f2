"""Telling the player for as long as something is unsaved, and trying again."""

from collections.abc import Callable

from cardwright.app.shell.dialogs import Dialogs
from cardwright.errors import BadFile
from cardwright.play.saving.autosaver import Autosaver
from cardwright.scene import Node
from cardwright.scene.timing.alarms import Alarm

_POLL_SECONDS = 0.05
_RETRY_SECONDS = 2
_ADVICE = "You can play on. Your moves will be saved as soon as that is put right."


class UnsavedNotice(Node):
    """It outlasts the match's screen."""

    def __init__(self, autosaver: Autosaver, dialogs: Dialogs) -> None:
        super().__init__("UnsavedNotice")
        self._autosaver, self._dialogs = autosaver, dialogs
        self._banner: Node | None = None
        self._next: Alarm | None = None
        autosaver.on_save = self.follow

    def follow(self) -> None:
        """After each save, and after waiting for one."""
        self._later(_POLL_SECONDS if self._autosaver.busy else 0, self._look)

    def show_banner(self) -> None:
        self._banner = self._banner or self.tree.autoload("Unsaved", "res://cardwright/scenes/unsaved.toml")

    def _look(self) -> None:
        autosaver = self._autosaver
        busy, problem = autosaver.busy, autosaver.problem
        if problem and not self._banner:
            self.show_banner()
            self._dialogs.report("The game could not be saved", BadFile(f"{problem}\n\n{_ADVICE}"))
        elif self._banner and not problem:
            self._banner.free()
            self._banner = None
            autosaver.let_go()
        if busy:
            self.follow()
        elif problem:
            self._later(_RETRY_SECONDS, self._retry)

    def _retry(self) -> None:
        self._autosaver.retry()
        self.follow()

    def _later(self, seconds: float, action: Callable[[], None]) -> None:
        if self._next:
            self._next.cancel()
        self._next = self.after(seconds, action)
