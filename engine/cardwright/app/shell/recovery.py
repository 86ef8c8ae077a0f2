"""Going on after a fault in a screen."""

from collections.abc import Callable
from functools import partial

from cardwright.app.plugins.blame import named_in
from cardwright.app.plugins.catalog import SceneCatalog
from cardwright.app.shell.shell import Shell
from cardwright.errors import BadFile
from cardwright.play.saving.records import Records


class Recovery:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._failed = shell, False

    def open_first(self, opening: Callable[[Shell], None]) -> None:
        """The window's first screen, or else the launcher with what went wrong."""
        shell, file = self._shell, self._shell.settings.file
        try:
            opening(shell)
        except (Exception, SystemExit) as error:
            self.recover(error)
        if text := "\n\n".join(filter(None, (file.warning if file else "", Records(shell.platform.storage).warning))):
            shell.dialogs.report("Part of a file could not be used", BadFile(text))

    def recover(self, error: BaseException) -> None:
        """After a fault in a frame, go back to the launcher and say what happened. The autosave is intact."""
        shell, problem = self._shell, self._shell.plugins.blame(error)
        if self._failed:  # the launcher itself can't be shown, until the mod at fault is left out
            told = f"{error}{problem}{getattr(problem, 'frames', '')}"
            named = [plugin.id for plugin in named_in(told, shell.registry)] or shell.plugins.house_style()
            if not named:
                raise problem
            shell.registry.drop(named[-1], problem)
            shell.equip(SceneCatalog(shell.registry))
        self._failed = True
        try:
            shell.open_launcher()
            shell.dialogs.report("Something went wrong", problem)
        except (Exception, SystemExit) as again:
            self.recover(again)
            return
        shell.after(0.5, partial(setattr, self, "_failed", False))
