"""Bots thinking in another process, so that the window never waits for one."""

import os
import pickle
import signal
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Mapping
from concurrent import futures
from contextlib import suppress
from typing import Any

from cardwright.errors import CardwrightError, PluginFault
from cardwright.loading.registry import Registry
from cardwright.play.saving import saves
from cardwright.play.session import Session

# Not multiprocessing, which would add a third process, and import the program's main script into the second.
_START = "import sys; sys.path[:] = sys.argv[1:]; from cardwright.play.hosting.bot_process import _serve; _serve()"


class BotProcess:
    def __init__(self, registry: Registry, environment: Mapping[str, str] | None = None) -> None:
        self._sources, self._environment = registry.sources, environment or {}
        self._worker: _Worker | None = None
        self._reply: futures.Future[Any] = futures.Future()
        self.thinking = False

    def ask(self, session: Session, bot: str = "") -> None:
        """Start on the move of this bot, or else of the one whose turn it is. Collect it with `answer`."""
        self.submit(_think, saves.to_bytes(session), bot)

    def submit(self, job: Callable[..., object], *arguments: object) -> None:
        """Start on `job(registry, *arguments)`, which must be a module's function and return something."""
        self.cancel()
        request = pickle.dumps((self._sources, job, arguments))
        self._worker = self._worker or _Worker(self._environment)
        self._reply, self.thinking = self._worker.send(request), True

    def answer(self, wait: float | None = 0) -> Any:
        """The job's result, or None while it is still running."""
        if not self.thinking or not futures.wait([self._reply], wait).done:
            return None
        if self._reply.exception():
            raise self._lost()
        result, complaint, frames = pickle.loads(self._reply.result())
        self.thinking = False
        if complaint:
            raise PluginFault(complaint, frames)
        return result

    def cancel(self) -> None:
        if self.thinking:
            self.close()

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker, self.thinking = None, False

    def _lost(self) -> PluginFault:
        self.close()
        return PluginFault("The process in which bots think has stopped. The match is saved; continue it to try again.")


class _Worker:
    def __init__(self, environment: Mapping[str, str]) -> None:
        command = [sys.executable, "-c", _START, *sys.path]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env={**os.environ, **environment}
        )
        self.close = weakref.finalize(self, _end, self._process)  # at exit too

    def send(self, request: bytes) -> futures.Future[bytes]:
        """On a thread, since a pipe holds less than a save, and the process may still be starting."""
        reply, requests, replies = futures.Future[bytes](), self._process.stdin, self._process.stdout
        assert requests and replies

        def exchange() -> None:
            try:
                requests.write(request)
                requests.flush()
                reply.set_result(pickle.load(replies))
            except Exception as error:  # whatever a dying process or a closed pipe raises
                reply.set_exception(error)

        threading.Thread(target=exchange, daemon=True).start()
        return reply


def _end(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:
        process.kill()


def _think(registry: Registry, save: bytes, bot: str) -> str:
    return saves.from_bytes(registry, save).bot_move(bot)


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # What a bot prints or reads must not be mistaken for a message.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    registry = None
    with suppress(EOFError, OSError, pickle.UnpicklingError):  # the window has gone
        while True:
            sources, job, arguments = pickle.load(requests)
            registry = registry or Registry(sources, trusting=True)
            try:
                reply = job(registry, *arguments), "", ""
            except CardwrightError as error:
                reply = "", str(error), getattr(error, "frames", "")
            with open(replies, "wb", closefd=False) as pipe:
                pickle.dump(pickle.dumps(reply), pipe)  # to be unpacked, and imported, on the window's main thread
