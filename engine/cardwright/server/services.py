"""What a server's rooms share."""

import asyncio
import logging
import secrets
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from cardwright.errors import CardwrightError, Refused
from cardwright.loading.marks import plugin_mark
from cardwright.loading.registry import Registry
from cardwright.protocol import rooms
from cardwright.server.events import Opened
from cardwright.server.limits import Limits
from cardwright.server.news import News
from cardwright.server.store import Store, StoreError
from cardwright.server.thinkers import Thinkers
from cardwright.server.watchdog import Watchdog

log = logging.getLogger("cardwright.server")


class Metrics:
    def __init__(self) -> None:
        own = self.registry = CollectorRegistry()
        ProcessCollector(registry=own)
        self.sockets = Gauge("cardwright_sockets", "Open sockets.", registry=own)
        self.rooms = Gauge("cardwright_rooms", "Rooms in memory.", registry=own)
        self.moves = Counter("cardwright_moves", "Moves stored, bots' included.", registry=own)
        self.faults = Counter("cardwright_faults", "Faults and hangs of plugins and bots.", registry=own)
        self.refusals = Counter("cardwright_refusals", "Refusals at a limit.", ["limit"], registry=own)
        self.seconds = Histogram("cardwright_move_seconds", "From a move's arrival to its answer.", registry=own)


class Services:
    def __init__(self, registry: Registry, store: Store, limits: Limits) -> None:
        self.registry, self.store, self.limits = registry, store, limits
        self.marks = {name: plugin_mark(plugin) for name, plugin in registry.loaded.items()}  # as they were loaded
        self.process = secrets.token_hex(8)
        self.watchdog, self.metrics = Watchdog(limits.rules_seconds), Metrics()
        self.thinkers = Thinkers(registry, limits.bot_seconds)
        self.tasks: set[asyncio.Task[Any]] = set()

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        self.tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self.tasks.discard)
        return task

    def playing(self, opened: Opened) -> rooms.Playing:
        try:
            ruleset = self.registry.ruleset(opened.game, opened.mods)
        except CardwrightError:
            wanted = " with ".join((opened.game, *opened.mods))
            raise Refused(f"This room plays {wanted}, which the server no longer has. It is kept as it was.") from None
        return rooms.Playing(
            rooms.VERSION, opened.game, opened.mods, {name: self.marks[name] for name in ruleset.plugins}
        )

    def publish(self, news: News) -> None:
        async def send() -> None:
            with suppress(StoreError):
                await self.store.publish(news)

        if self.store.database.is_shared:
            self.spawn(send())

    def report(self, room: str, error: BaseException) -> None:
        """To the server's log alone, since a plugin's error may name a hidden card."""
        self.metrics.faults.inc()
        if hasattr(error, "frames"):
            log.error("In room %.8s:\n%s%s", room, error.frames, error)
        else:
            log.error("In room %.8s:", room, exc_info=error)
