"""Bots thinking in a Web Worker, which runs a Python of its own."""

import pickle
from base64 import b64decode, b64encode
from collections.abc import Callable
from functools import cache
from typing import Any

from cardwright.errors import CardwrightError, PluginFault
from cardwright.loading.registry import Registry, find_sources
from cardwright.play.hosting.thinking import LOST, BotRunner
from cardwright.web.bridge import Bridge


class BotWorker(BotRunner):
    def __init__(self, bridge: Bridge) -> None:
        self._bridge, self.thinking = bridge, False

    def submit(self, job: Callable[..., object], *arguments: object) -> None:
        self.cancel()
        self._bridge.think(_packed((job, arguments)))
        self.thinking = True

    def answer(self) -> Any:
        if not self.thinking or (reply := self._bridge.thought()) is None:
            return None
        self.thinking = False
        result, fault = pickle.loads(b64decode(reply)) if reply else (None, (LOST,))
        if fault:
            raise PluginFault(*fault)
        return result

    def cancel(self) -> None:
        if self.thinking:
            self._bridge.stop_thinking()
        self.thinking = False

    close = cancel


@cache
def registry() -> Registry:
    """The export has checked these very files."""
    sources = find_sources()
    return Registry(sources, already_checked=sources)


def serve(request: str) -> str:
    """In the worker."""
    job, arguments = pickle.loads(b64decode(request))
    try:
        return _packed((job(registry(), *arguments), None))
    except CardwrightError as error:
        return _packed((None, (str(error), getattr(error, "frames", ""))))


def _packed(value: object) -> str:
    return b64encode(pickle.dumps(value)).decode()
