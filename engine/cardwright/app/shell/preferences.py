"""The settings in force."""

import msgspec

from cardwright.app.platform import Platform
from cardwright.app.settings import SPEEDS, Settings, SettingsFile
from cardwright.app.shell.dialogs import Dialogs
from cardwright.errors import BadFile
from cardwright.scene import SceneTree


class Preferences:
    def __init__(self, tree: SceneTree, platform: Platform, dialogs: Dialogs) -> None:
        self._tree, self._platform, self._dialogs = tree, platform, dialogs
        self.file = SettingsFile(platform.storage) if platform.attended else None
        self.current = self.file.saved if self.file else Settings()

    def change(self, **changes: object) -> None:
        before, self.current = self.current, msgspec.structs.replace(self.current, **changes)
        self.apply()
        if self.file:
            try:
                self.file.save(self.current)
            except BadFile as error:
                if self.file.saved == before:  # and not again at each step of a slider
                    self._dialogs.report("The settings could not be saved", error)

    def apply(self) -> None:
        tree, settings = self._tree, self.current
        tree.speed, tree.input_map.rebound = SPEEDS[settings.speed], dict(settings.keys)
        tree.root.provide(settings=msgspec.to_builtins(settings), keys=tree.input_map.titles())
        self._platform.apply(settings)
