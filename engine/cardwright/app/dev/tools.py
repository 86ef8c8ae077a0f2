"""`--dev`: reloading files as they are saved, and the inspector's key."""

import sys
from collections.abc import Sequence
from pathlib import Path

from cardwright.app.dev.inspector import Inspector
from cardwright.app.screens.mod_manager import refresh_launcher
from cardwright.app.screens.reloading import reload
from cardwright.app.shell.shell import Screen
from cardwright.scene import InputEvent, Label, is_action
from cardwright.scene.timing.alarms import Alarm

_LOOK_SECONDS = 0.15


class DevTools(Screen):
    def ready(self) -> None:
        self._fading: Alarm | None = None
        self._pending: set[Path] = set()  # changed since the last good version
        self._say(f"Saved files reload at once. {self.tree.input_map.titles()['inspector']} opens the inspector.")
        self._look()

    def input(self, event: InputEvent) -> bool:
        if is_action(event, "inspector"):
            self.get("Inspector", Inspector).toggle()
        return is_action(event, "inspector")

    def _look(self) -> None:
        if watch := self.shell.watch:
            changed = watch.changes()
            self.after(_LOOK_SECONDS, self._look)
            if changed:
                self._reload(changed)

    def _reload(self, changed: Sequence[Path]) -> None:
        shell = self.shell
        self._pending.update(changed)
        known = {plugin.error for plugin in shell.registry.plugins}
        try:
            (refresh_launcher if shell.at_launcher else reload)(shell, sorted(self._pending))
        except (Exception, SystemExit) as error:
            problem = shell.plugins.blame(error)
            print(f"{getattr(problem, 'frames', '')}{problem}", file=sys.stderr)
            self._say(f"{problem}\nThe last good version is still running.", failed=True)
            return
        self._pending.clear()
        if errors := [plugin.error for plugin in shell.registry.plugins if plugin.error not in ("", *known)]:
            self._say(errors[0], failed=True)
        else:
            self._say(f"Reloaded {changed[0].name}" + f" and {len(changed) - 1} more" * (len(changed) > 1))

    def _say(self, text: str, *, failed: bool = False) -> None:
        """An error stays until it is mended."""
        banner = self.get("Banner", Label)
        banner.text, banner.style, banner.visible = text, "notice" if failed else "hint", True
        if self._fading:
            self._fading.cancel()
        self._fading = None if failed else self.after(3, banner.hide)
