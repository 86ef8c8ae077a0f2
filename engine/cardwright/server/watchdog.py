"""Stopping rules that run too long, since every room waits while they do."""

import _thread
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

_LOOK_SECONDS = 0.25


class Hung(BaseException):
    """Not an Exception, so that no system catches it."""


class Watchdog:
    """A `with` block of it, on the main thread, is interrupted once it has taken too long. It must not await."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._deadline = seconds, 0.0

    def __enter__(self) -> None:
        self._deadline = time.monotonic() + self._seconds

    def __exit__(self, *_: object) -> None:
        self._deadline = 0

    @contextmanager
    def watching(self) -> Iterator[None]:
        """A signal also ends a sleep, or one long call such as a regular expression's."""
        if sys.platform == "win32":
            signal.signal(signal.SIGBREAK, self._look)
            stop = threading.Event()

            def tick() -> None:
                while not stop.wait(_LOOK_SECONDS):
                    _thread.interrupt_main(signal.SIGBREAK)

            threading.Thread(target=tick, daemon=True).start()
            try:
                yield
            finally:
                stop.set()
        else:
            signal.signal(signal.SIGALRM, self._look)
            signal.setitimer(signal.ITIMER_REAL, _LOOK_SECONDS, _LOOK_SECONDS)
            try:
                yield
            finally:
                signal.setitimer(signal.ITIMER_REAL, 0)

    def _look(self, _: int, frame: FrameType | None) -> None:
        if self._deadline and time.monotonic() > self._deadline:
            if frame and frame.f_code is self.__exit__.__code__:
                return
            raise Hung
