"""The daily deal: the same for everyone on one day, in universal time."""

import datetime
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from cardwright.protocol.setup import MatchSetup

if TYPE_CHECKING:
    from cardwright.play.saving.records import Played
    from cardwright.rules.wiring.ruleset import Ruleset

DAILY = ".daily"  # after a game's id, in the name of a save
FIRST_DAY = datetime.date(2025, 1, 1)
_DAY = datetime.timedelta(1)


def today() -> datetime.date:
    return datetime.datetime.now(datetime.UTC).date()


def daily(game: str, day: datetime.date | None = None) -> MatchSetup:
    """The usual options, no mods, and the date as the seed."""
    return MatchSetup(game, int(f"{day or today():%Y%m%d}"))


def day_of(setup: MatchSetup, ruleset: "Ruleset") -> datetime.date | None:
    """The day whose deal it is, if any."""
    if not (setup.mods or setup.deck or ruleset.changed_options(setup.options)):
        with suppress(ValueError, OverflowError):
            day = datetime.date(setup.seed // 10_000, setup.seed // 100 % 100, setup.seed % 100)
            return day if FIRST_DAY <= day <= today() + _DAY else None
    return None


def day_in_words(day: datetime.date) -> str:
    return f"{day.day} {day:%B}"


def first_tries(matches: "Iterable[Played]", game: str) -> "dict[str, Played]":
    """By each day's date."""
    return {each.daily: each for each in reversed([*matches]) if each.game == game and each.daily and each.counted}


def streak(tries: "dict[str, Played]") -> int:
    """Days in a row whose deals were finished on the day, give or take a time zone. Today's may be still to come."""
    day, days = today() if str(today()) in tries else today() - _DAY, 0
    while str(day) in tries and tries[str(day)].date <= str(day + _DAY):
        day, days = day - _DAY, days + 1
    return days


def result_in_words(title: str, played: "Played", days: int) -> str:
    outcome = f"{'Won' if played.won else 'Lost'} in {played.moves} moves, scoring {played.score:g}"
    helped, run = ", with help" * played.assisted, f" {days} days in a row." * (days > 1)
    return f"{title}, daily deal of {played.daily}: {outcome}{helped}.{run}"
