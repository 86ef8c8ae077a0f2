"""Bots thinking in another process, so that the window never waits for one."""

import multiprocessing
import signal
import sys
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from cardwright.errors import CardwrightError, PluginFault
from cardwright.loading.registry import Registry
from cardwright.loading.sources import Source
from cardwright.play import saves
from cardwright.play.session import Session


class Thinker:
    def __init__(self, registry: Registry) -> None:
        self._sources = registry.sources
        self._worker: tuple[BaseProcess, Connection] | None = None
        self.thinking = False

    def ask(self, session: Session, bot: str = "") -> None:
        """Start on the move of this bot, or else of the one whose turn it is. Collect it with `answer`."""
        self.submit(_think, saves.to_bytes(session), bot)

    def submit(self, job: Callable[..., object], *arguments: object) -> None:
        """Start on `job(registry, *arguments)`, which must be a module's function and return something."""
        self.cancel()
        if self._worker is None:
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs, self._sources), daemon=True)
            process.start()
            theirs.close()
            self._worker = process, ours
        self.thinking = True
        try:
            self._worker[1].send((job, arguments))
        except OSError:
            raise self._lost() from None

    def answer(self, wait: float = 0) -> Any:
        """The job's result, or None while it is still running."""
        if self._worker is None or not self.thinking or not self._worker[1].poll(wait):
            return None
        try:
            result, complaint, frames = self._worker[1].recv()
        except (EOFError, OSError):
            raise self._lost() from None
        self.thinking = False
        if complaint:
            raise PluginFault(complaint, frames)
        return result

    def cancel(self) -> None:
        if self.thinking:
            self.close()

    def close(self) -> None:
        if self._worker:
            process, connection = self._worker
            process.kill()
            process.join()
            connection.close()
        self._worker, self.thinking = None, False

    def _lost(self) -> PluginFault:
        self.close()
        return PluginFault("The process in which bots think has stopped. The match is saved; continue it to try again.")


def _think(registry: Registry, save: bytes, bot: str) -> str:
    return saves.from_bytes(registry, save).bot_move(bot)


def _serve(connection: Connection, sources: tuple[Source, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    registry = Registry(sources, trusting=True)
    try:
        while True:
            job, arguments = connection.recv()
            try:
                connection.send((job(registry, *arguments), "", ""))
            except CardwrightError as error:
                connection.send(("", str(error), getattr(error, "frames", "")))
    except (EOFError, OSError):
        return  # the window has gone
