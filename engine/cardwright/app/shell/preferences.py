"""The settings in force."""

from pathlib import Path

import msgspec

from cardwright.app.platform import Platform
from cardwright.app.settings import SPEEDS, TEXT_SIZES, Settings, SettingsFile
from cardwright.app.shell.dialogs import Dialogs
from cardwright.errors import BadFile
from cardwright.scene import SceneTree
from cardwright.scene.drawing.comfort import Comfort


class Preferences:
    def __init__(self, tree: SceneTree, platform: Platform, dialogs: Dialogs) -> None:
        self._tree, self._platform, self._dialogs = tree, platform, dialogs
        self.file = SettingsFile(platform.storage) if platform.attended else None
        self.current = self.file.saved if self.file else Settings()
        self._loops: dict[Path, float] = {}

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
        tree.upkeep.suit(Comfort(TEXT_SIZES[settings.text_size], settings.high_contrast, settings.reduced_motion))
        self._platform.apply(settings)
        self.play_loops(self._loops)

    def play_loops(self, loops: dict[Path, float]) -> None:
        self._loops, scaled = loops, {path: min(volume, 1) * self.current.music for path, volume in loops.items()}
        self._platform.play_loops({path: volume for path, volume in scaled.items() if volume > 0})
