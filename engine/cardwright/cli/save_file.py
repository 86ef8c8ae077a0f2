"""The file that `run --save` keeps up to date."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cardwright.errors import BadCall, BadFile, InUse
from cardwright.play.hosting.host import Host
from cardwright.play.saving import saves
from cardwright.play.session import Session
from cardwright.system import locks


class _SaveFile:
    def __init__(self, path: Path) -> None:
        self._path, self.is_behind = path, False

    def save(self, session: Session) -> None:
        try:
            saves.save(session, self._path)
            self.is_behind = False
        except BadFile as error:
            self.is_behind = True
            print(f"Warning: {error} It will be tried again after each move, and at the end.", file=sys.stderr)

    def record(self, session: Session) -> None:
        """The terminal keeps no records."""


@contextmanager
def saving(host: Host, path: Path, loaded: Path | None) -> Iterator[None]:
    """Play outlasts a failed save, but doesn't end well on one."""
    try:
        lock = locks.hold(path)
    except InUse as error:
        raise BadCall(f"{error} Give --save another name.") from None
    with lock:
        _keep_old(host.session, path, loaded)
        saves.save(host.session, path)
        host.saver = file = _SaveFile(path)
        try:
            yield
        finally:
            if file.is_behind:
                saves.save(host.session, path)


def _keep_old(session: Session, path: Path, loaded: Path | None) -> None:
    saves.check_target(path)
    if not (loaded and path.exists() and path.samefile(loaded)):
        if kept := saves.keep_unfinished(path):
            print(f"Warning: {path} held an unfinished match, which is now in {kept}.", file=sys.stderr)
    elif session.differences:
        print(f"The save as it was is kept as {saves.back_up(path)}.", file=sys.stderr)
