"""Calling functions in another Python process, for bots, the lab and the rasteriser.

Not multiprocessing, which would add a third process, and import the program's main script into the second.
The worker runs this file as its script, so the file imports nothing of Cardwright's.
"""

import os
import pickle
import pkgutil
import signal
import subprocess
import sys
import weakref
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any


class WorkerLost(Exception):
    """The process has ended."""


class Worker:
    """For one thread at a time, though any may `close` it."""

    def __init__(self, expected: type[Exception], environment: Mapping[str, str]) -> None:
        """An `expected` error of a call is raised again here. Any other ends the process."""
        command, pipe = [sys.executable, "-P", __file__, *sys.path], subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, env={**os.environ, **environment})
        self.close = weakref.finalize(self, _end, self.process)  # at exit too
        self._expected = expected

    def call(self, place: str, *arguments: object, hear: Callable[[Any], None] | None = None, **named: object) -> Any:
        """Run "module:function" there. With `hear`, it is first given a function that sends a report to `hear`."""
        requests, replies = self.process.stdin, self.process.stdout
        assert requests and replies
        request = pickle.dumps((place, arguments, named, hear is not None, self._expected))
        try:
            requests.write(request)
            requests.flush()
            while (reply := pickle.load(replies))[0] == "report" and hear:
                hear(reply[1])
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):  # the third is from a closed pipe
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(1)  # for its own exit status
            self.close()
            raise WorkerLost from None
        if reply[0] == "error":
            raise reply[1]
        return reply[1]


def _end(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:
        process.kill()
    process.wait()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the program, which ends its workers
    sys.path[:] = sys.argv[1:]
    # What a plugin prints or reads must not be mistaken for a message.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr

    def send(kind: str, value: object) -> None:
        try:
            replies.write(pickle.dumps((kind, value)))
            replies.flush()
        except OSError:  # the program has gone
            os._exit(0)

    while requests.peek(1):
        place, arguments, named, reports, expected = pickle.load(requests)
        first = [lambda value: send("report", value)] if reports else []
        try:
            send("result", pkgutil.resolve_name(place)(*first, *arguments, **named))
        except expected as error:
            send("error", error)
    os._exit(0)  # whatever threads a plugin has started


if __name__ == "__main__":
    with suppress(EOFError, pickle.UnpicklingError):
        _serve()
