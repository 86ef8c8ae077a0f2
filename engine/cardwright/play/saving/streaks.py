"""What the records say of a game's daily deals."""

from collections.abc import Iterable

from cardwright.play.daily import DAY, today
from cardwright.play.saving.records import Played


def first_tries(matches: Iterable[Played], game: str) -> dict[str, Played]:
    """By each day's date."""
    return {each.daily: each for each in reversed([*matches]) if each.game == game and each.daily and each.counted}


def streak(tries: dict[str, Played]) -> int:
    """Days in a row whose deals were finished on the day, give or take a time zone. Today's may be still to come."""
    day, days = today() if str(today()) in tries else today() - DAY, 0
    while str(day) in tries and tries[str(day)].date <= str(day + DAY):
        day, days = day - DAY, days + 1
    return days


def result_in_words(title: str, played: Played, days: int) -> str:
    outcome = f"{'Won' if played.won else 'Lost'} in {played.moves} moves, scoring {played.score:g}"
    helped, run = ", with help" * played.assisted, f" {days} days in a row." * (days > 1)
    return f"{title}, daily deal of {played.daily}: {outcome}{helped}.{run}"
