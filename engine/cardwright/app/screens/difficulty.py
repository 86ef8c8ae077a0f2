"""A game's difficulties, and which of them the player has chosen."""

from cardwright.app.shell.preferences import Preferences
from cardwright.protocol.game import Game
from cardwright.protocol.options import Preset

_OPPONENTS = Preset("casual", "Against gentle bots.", {}), Preset("expert", "Against the strongest bots.", {})


class Difficulty:
    """It reads only the game's declaration, since the launcher is drawn before any rules are loaded."""

    def __init__(self, settings: Preferences, game: Game) -> None:
        self._settings, self._game = settings, game.id
        self.levels = tuple(game.difficulties) or (() if game.seats in (0, 1) else _OPPONENTS)

    @property
    def index(self) -> int:
        name = self._settings.current.difficulties.get(self._game)
        return next((index for index, level in enumerate(self.levels) if level.name == name), 0)

    @property
    def opponent(self) -> str:
        return "expert" if self.index else "casual"

    def choose(self, index: int) -> None:
        self._settings.change(difficulties=self._settings.current.difficulties | {self._game: self.levels[index].name})
