"""The file that `run --save` keeps up to date."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from cardwright.errors import BadCall, BadFile
from cardwright.play import locks, saves
from cardwright.play.session import Session


@contextmanager
def saving(session: Session, path: Path | None, loaded: Path | None) -> Iterator[Callable[[], None]]:
    """Gives the function to call after each move. Play outlasts a failed save, but doesn't end well on one."""
    if path is None:
        yield lambda: None
        return
    try:
        lock = locks.hold(path)
    except locks.InUse as error:
        raise BadCall(f"{error} Give --save another name.") from None
    unsaved = False

    def save() -> None:
        nonlocal unsaved
        try:
            saves.save(session, path)
            unsaved = False
        except BadFile as error:
            unsaved = True
            print(f"Warning: {error} It will be tried again after each move, and at the end.", file=sys.stderr)

    with lock:
        _keep_old(session, path, loaded)
        saves.save(session, path)
        try:
            yield save
        finally:
            if unsaved:
                saves.save(session, path)


def _keep_old(session: Session, path: Path, loaded: Path | None) -> None:
    saves.check_target(path)
    if not (loaded and path.exists() and path.samefile(loaded)):
        if kept := saves.keep_unfinished(path):
            print(f"Warning: {path} held an unfinished match, which is now in {kept}.", file=sys.stderr)
    elif session.differences:
        print(f"The save as it was is kept as {saves.back_up(path)}.", file=sys.stderr)
