"""Noticing that a mod has hung the program, so that the next launch can name it.

A step that takes too long has its stack written to a file. If the step ends after all, the file is emptied.
"""

import faulthandler
import os
import re
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from cardwright.loading.discovery.sources import Source, files_in, stamps
from cardwright.loading.files import folders

PATIENCE = 1.5
_DAY = 24 * 60 * 60


class Hang(NamedTuple):
    report: Path
    place: str


class _Watch:
    descriptor: int | None = None
    step: object = None  # the one that is being watched
    changed = threading.Condition()


@contextmanager
def recording() -> Iterator[None]:
    """For the life of the program. Outside this, `watching` does nothing."""
    path = _folder() / f"{secrets.token_hex(6)}.txt"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        _Watch.descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        threading.Thread(target=_record_slow_steps, args=(_Watch.descriptor,), daemon=True).start()
    try:
        yield
    finally:
        if _Watch.descriptor is not None:
            with _Watch.changed:
                os.close(_Watch.descriptor)
                _Watch.descriptor = _Watch.step = None
                _Watch.changed.notify_all()
        with suppress(OSError):
            if not path.stat().st_size:
                path.unlink()


@contextmanager
def watching() -> Iterator[None]:
    """Around a step that runs mods' code and should be quick. One that is ended by Ctrl-C counts as hung."""
    descriptor = _Watch.descriptor
    if descriptor is None or _Watch.step:
        yield
        return
    interrupted = False
    # faulthandler's timer can crash the program by reading a stack that is changing. So it is left to fire only when
    # Python itself is stuck, and our own thread can't run to cancel it.
    faulthandler.dump_traceback_later(2 * PATIENCE, file=descriptor)
    _watch(object())
    try:
        yield
    except KeyboardInterrupt:
        interrupted = True
        raise
    finally:
        _watch(None)
        faulthandler.cancel_dump_traceback_later()
        if not interrupted and os.fstat(descriptor).st_size:
            os.ftruncate(descriptor, 0)


def _watch(step: object) -> None:
    with _Watch.changed:
        _Watch.step = step
        _Watch.changed.notify_all()


def _record_slow_steps(descriptor: int) -> None:
    with _Watch.changed:
        while _Watch.descriptor == descriptor:
            step = _Watch.step
            if _Watch.changed.wait(PATIENCE if step else None) or step is not _Watch.step:
                continue
            faulthandler.cancel_dump_traceback_later()
            faulthandler.dump_traceback(descriptor)
            _Watch.changed.wait()


def hung(sources: list[Source]) -> dict[Source, Hang]:
    """The mods that an earlier run was stuck in. A report that names none, or one since edited, is deleted."""
    found = {}
    mods = [source for source in sources if not source.package and not source.problem]
    for report, (size, written) in stamps(_folder().glob("*.txt")).items():
        with suppress(OSError):
            culprit = _culprit(report.read_text("ascii", "replace"), mods) if size else None
            if culprit and all(edited <= written for _, edited in stamps(files_in(culprit[0].folder)).values()):
                found[culprit[0]] = Hang(report, culprit[1])
            elif culprit or time.time() - written / 1e9 > _DAY:  # a fresh one may belong to a running program
                report.unlink()
    return found


def forgive(source: Source) -> None:
    while hang := hung([source]).get(source):
        hang.report.unlink()


def _culprit(stack: str, mods: list[Source]) -> tuple[Source, str] | None:
    for file, line in re.findall(r'File "(.*)", line (\d+)', stack):  # innermost first
        for mod in mods:
            # The stack is written in ASCII, with escapes.
            folder = str(mod.folder).encode("ascii", "backslashreplace").decode() + os.sep
            if file.startswith(folder):
                return mod, f"{file.removeprefix(folder)}, line {line}"
    return None


def _folder() -> Path:
    return folders.user_cache() / "hangs"
