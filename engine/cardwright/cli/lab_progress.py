"""The lab's progress on standard error, and Ctrl-C."""

import signal
import sys
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Self

from rich.progress import BarColumn, Progress, TextColumn

from cardwright.cli import reports
from cardwright.lab.results.study import Study

_REDRAW_SECONDS = 0.2
_LOG_SECONDS = 5  # between lines, where a bar can't be drawn


Status = Callable[[], tuple[float, str]]  # how much is done, from 0 to 1, and words on it


class Watcher:
    """Set `status` for each stage of the work."""

    def __init__(self, log_seconds: float = _LOG_SECONDS) -> None:
        self.status: Status = lambda: (0, "Starting")
        self.stopped = False
        self._console = reports.console(sys.stderr)
        columns = (BarColumn(complete_style="yellow"), TextColumn("{task.description}", markup=False))
        self._bar = Progress(*columns, console=self._console, transient=True, auto_refresh=False, redirect_stdout=False)
        self._task, self._shown = self._bar.add_task("Starting", total=1), time.monotonic()
        self._interval = _REDRAW_SECONDS if self._console.is_terminal else log_seconds

    def go_on(self) -> bool:
        """Shows the progress too."""
        if (now := time.monotonic()) - self._shown >= self._interval:
            self._shown, (done, words) = now, self.status()
            if self._console.is_terminal:
                self._bar.update(self._task, completed=done, description=words, refresh=True)
            else:
                print(words, file=sys.stderr, flush=True)
        return not self.stopped

    def __enter__(self) -> Self:
        self._previous = signal.signal(signal.SIGINT, self._stop)
        if self._console.is_terminal:
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._console.is_terminal:
            self._bar.stop()
        signal.signal(signal.SIGINT, self._previous)

    def _stop(self, *_: object) -> None:
        """A second Ctrl-C stops at once."""
        self.stopped = True
        signal.signal(signal.SIGINT, signal.default_int_handler)


def time_left(seconds: float) -> str:
    return f"{timedelta(seconds=round(max(0, min(seconds, 1e9))))} left"


def of_study(study: Study) -> tuple[float, str]:
    played, games = study.played, study.plan.games
    parts = [f"{played:,} of {games:,} deals"]
    if played:
        parts.append(time_left(study.seconds * (games - played) / played))
    if unfinished := sum(tally.games - tally.finished for tally in study.tallies):
        parts.append(f"{unfinished:,} stalled or failed")
    return played / games, ", ".join(parts)
