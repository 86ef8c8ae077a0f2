"""A game's declaration."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from cardwright.rules.options import Option, Preset


@dataclass(frozen=True)
class Game:
    """What the launcher, the set-up screen and `info` say of a game. Its rules are systems, registered apart.

    `seats` is a number, or the name of the option that holds it; a game of 0 seats is scenes alone, with no match.
    `rules` (Markdown) and `cover` are paths in the plugin. `default_bots` names the bot that a seat defaults to,
    or is a function from the options to such a table.
    """

    id: str
    title: str
    description: str = ""
    designer: str = ""
    seats: int | str = 1
    minutes: int | None = None
    options: tuple[Option, ...] = ()
    presets: tuple[Preset, ...] = ()
    rules: str = ""
    cover: str = ""
    default_bots: Mapping[int, str] | Callable[[Mapping[str, Any]], Mapping[int, str]] = field(default_factory=dict)

    @property
    def players(self) -> str:
        """How many can play, in words."""
        option = next((option for option in self.options if option.name == self.seats), None)
        if option:
            return f"{option.minimum}–{option.maximum} players" if option.maximum else f"{option.minimum}+ players"
        return {0: "", 1: "1 player"}.get(int(self.seats), f"{self.seats} players")
