"""A batch's progress on standard error, and Ctrl-C."""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.progress import BarColumn, Progress, TextColumn

from cardwright.cli import reports
from cardwright.lab.results.study import Study

_REDRAW_SECONDS = 0.2
_LOG_SECONDS = 5  # between lines, where a bar can't be drawn


@contextmanager
def watching(study: Study) -> Iterator[Callable[[], bool]]:
    """Gives a function that shows the progress, and says whether to go on. A second Ctrl-C stops at once."""
    console, stopped = reports.console(sys.stderr), False
    columns = (BarColumn(complete_style="yellow"), TextColumn("{task.description}", markup=False))
    bar = Progress(*columns, console=console, transient=True, auto_refresh=False, redirect_stdout=False)
    task = bar.add_task("Starting", total=study.plan.games)
    pause = _REDRAW_SECONDS if console.is_terminal else _LOG_SECONDS
    shown = time.monotonic()

    def stop(*_: object) -> None:
        nonlocal stopped
        stopped = True
        signal.signal(signal.SIGINT, signal.default_int_handler)

    def go_on() -> bool:
        nonlocal shown
        if (now := time.monotonic()) - shown >= pause:
            shown, status = now, _status(study)
            if console.is_terminal:
                bar.update(task, completed=study.played, description=status, refresh=True)
            else:
                print(status, file=sys.stderr, flush=True)
        return not stopped

    previous = signal.signal(signal.SIGINT, stop)
    try:
        if console.is_terminal:
            bar.start()
        yield go_on
    finally:
        if console.is_terminal:
            bar.stop()
        signal.signal(signal.SIGINT, previous)


def _status(study: Study) -> str:
    played, games = study.played, study.plan.games
    parts = [f"{played:,} of {games:,} deals"]
    if played:
        parts.append(f"{timedelta(seconds=round(min(study.seconds * (games - played) / played, 1e9)))} left")
    if unfinished := sum(tally.games - tally.finished for tally in study.tallies):
        parts.append(f"{unfinished:,} stalled or failed")
    return ", ".join(parts)
