"""A game's declaration."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from typing import Any

from cardwright.protocol.options import Option, Preset


@dataclass(frozen=True)
class Game:
    """What the launcher, the set-up screen and `info` say of a game. Its rules are systems, registered apart.

    `seats` is a number, or the name of the option that holds it; a game of 0 seats is scenes alone, with no match.
    `rules` (Markdown) and `cover` are paths in the plugin. `default_bots` names the bot that a seat defaults to,
    or is a function from the options to such a table. `backdrop` is a picture for its set-up screen.
    `goal` says how to win, in a line of up to about 36 letters that stays on the table.
    `difficulties` are what the launcher offers, easiest first. A newcomer starts on the first.

    `teams` is how many there are, with partners sitting apart; or an option's name; or the seats of each.
    A variant `extends` another game: it has that game's rules, bots and table, and whatever it leaves out here.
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
    backdrop: str = ""
    extends: str = ""
    default_bots: Mapping[int, str] | Callable[[Mapping[str, Any]], Mapping[int, str]] = field(default_factory=dict)
    teams: int | str | tuple[tuple[int, ...], ...] = 0
    goal: str = ""
    difficulties: tuple[Preset, ...] = ()

    def teams_for(self, seats: int, options: Mapping[str, Any]) -> tuple[tuple[int, ...], ...]:
        """The seats of each team, in a match of this many."""
        return _teams(options[self.teams] if isinstance(self.teams, str) else self.teams, seats)

    @property
    def players(self) -> str:
        """How many can play, in words."""
        option = next((option for option in self.options if option.name == self.seats), None)
        if option:
            return f"{option.minimum}–{option.maximum} players" if option.maximum else f"{option.minimum}+ players"
        return {0: "", 1: "1 player"}.get(int(self.seats), f"{self.seats} players")


@lru_cache(maxsize=256)
def _teams(teams: int | tuple[tuple[int, ...], ...], seats: int) -> tuple[tuple[int, ...], ...]:
    everyone = range(1, seats + 1)
    if isinstance(teams, int):
        count = teams if 1 <= teams < seats else seats
        return tuple(tuple(everyone[first::count]) for first in range(count))
    listed = [tuple(seat for seat in team if seat in everyone) for team in teams]
    return (*filter(None, listed), *((seat,) for seat in everyone if not any(seat in team for team in teams)))


def inherit(variant: Game, base: Game) -> Game:
    """A variant's declaration, completed from the game it extends."""
    blank = Game("", "")
    left_out = [part.name for part in fields(Game) if getattr(variant, part.name) == getattr(blank, part.name)]
    return replace(
        replace(variant, **{name: getattr(base, name) for name in left_out}),
        options=tuple({option.name: option for option in (*base.options, *variant.options)}.values()),
        presets=tuple({preset.name: preset for preset in (*base.presets, *variant.presets)}.values()),
    )
