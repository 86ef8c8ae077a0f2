"""The daily deal: the same for everyone on one day, in universal time."""

import datetime
from contextlib import suppress
from typing import TYPE_CHECKING

from cardwright.protocol.setup import MatchSetup

if TYPE_CHECKING:
    from cardwright.rules.wiring.ruleset import Ruleset

DAILY = ".daily"  # after a game's id, in the name of a save
FIRST_DAY = datetime.date(2025, 1, 1)
DAY = datetime.timedelta(1)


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
            return day if FIRST_DAY <= day <= today() + DAY else None
    return None


def day_in_words(day: datetime.date) -> str:
    return f"{day.day} {day:%B}"
