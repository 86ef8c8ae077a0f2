"""resvg in a process of its own, because it holds the interpreter's lock for as long as a picture takes.

It ends when it has been idle a while. It runs this file as a script, so the file imports nothing of Cardwright's.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any

import resvg_py

_IDLE_SECONDS = 3
_THRIFT = {"MALLOC_MMAP_THRESHOLD_": "1000000"}  # or glibc keeps as much as the largest picture took


class Rasteriser:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._closed = False
        self._used = False  # since the last look

    def svg_to_bytes(self, **details: Any) -> bytes:
        """As resvg's function, which raises ValueError for a bad picture. Other threads run while it waits."""
        with self._lock:
            if self._closed:
                raise CancelledError
            if self._process is None or self._process.poll() is not None:
                self._end()
                command = [sys.executable, "-P", __file__]
                self._process = subprocess.Popen(
                    command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ | _THRIFT
                )
                threading.Thread(target=self._end_when_idle, args=(self._process,), daemon=True).start()
            self._used = True
            assert self._process.stdin and self._process.stdout
            try:
                pickle.dump(details, self._process.stdin)
                self._process.stdin.flush()
                answer: bytes | str = pickle.load(self._process.stdout)
            except (EOFError, OSError, pickle.UnpicklingError):
                self._end()
                if self._closed:
                    raise CancelledError from None
                raise ValueError("the process that was drawing it stopped") from None
        if isinstance(answer, str):
            raise ValueError(answer)
        return answer

    def close(self) -> None:
        self._closed = True
        if process := self._process:
            process.kill()  # which frees a thread that is waiting for it
        with self._lock:
            self._end()

    def _end_when_idle(self, process: "subprocess.Popen[bytes]") -> None:
        while self._process is process:
            time.sleep(_IDLE_SECONDS)
            with self._lock:
                if self._process is process and not self._used:
                    self._end()
                self._used = False

    def _end(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answer: bytes | str
    with suppress(EOFError, OSError, pickle.UnpicklingError):  # the window has gone
        while True:
            details = pickle.load(sys.stdin.buffer)
            try:
                answer = resvg_py.svg_to_bytes(**details)
            except ValueError as error:
                answer = str(error)
            with open(sys.stdout.fileno(), "wb", closefd=False) as pipe:
                pickle.dump(answer, pipe)


if __name__ == "__main__":
    _serve()
