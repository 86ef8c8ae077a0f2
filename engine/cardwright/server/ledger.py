"""A room's stored life: every change is committed under the next number before anyone hears of it."""

import time
from collections.abc import Callable
from dataclasses import replace

from cardwright.errors import CardwrightError, PluginFault, Refused
from cardwright.play.saving import saves
from cardwright.play.saving.differences import differences
from cardwright.play.session import Session, Steps
from cardwright.protocol.setup import MatchSetup
from cardwright.server import events, news
from cardwright.server.bout import Bout
from cardwright.server.roster import Roster
from cardwright.server.services import Services
from cardwright.server.store import Save, Stored

Announce = Callable[[events.Event, Steps | None], None]
_SAVE_EVERY = 100  # events


class Unopenable(CardwrightError):
    """Its words are fit for the players."""


class Ledger:
    """For one task at a time. `bout` is None before the first match, and while one is held up."""

    def __init__(self, services: Services, room: str, history: list[Stored], announce: Announce) -> None:
        opened = history[0].event
        assert isinstance(opened, events.Opened)
        self.roster, self.changes = Roster(opened), ""  # the second says if the rules have changed
        self.bout: Bout | None = None
        self.spoke_last = True  # the last event was this process's
        self._services, self._room, self._announce, self._saved = services, room, announce, 0
        for event, at in history[1:]:
            self.roster.take(event, at)

    async def commit(self, decide: Callable[[], events.Event | None]) -> bool:
        """`decide` is asked again if another process comes first. Returns whether there was anything to do."""
        services, roster = self._services, self.roster
        while True:
            with services.watchdog:
                if (event := decide()) is None:
                    return False
                if roster.count >= services.limits.events_a_room:
                    raise Refused("This room has reached its limit of moves. Open another.")
                tried = self._try(event)
            now, number = time.time(), roster.count + 1
            told = news.Changed(services.process, self._room, number)
            if await services.store.append(self._room, number, event, now, told):
                self.spoke_last = True
                services.metrics.moves.inc(isinstance(event, events.Moved))
                await self._take(event, now, tried)
                return True
            if self.bout and isinstance(event, events.Moved):
                with services.watchdog:
                    self.bout.take_back()
            await self.catch_up()

    async def catch_up(self) -> None:
        for event, at in await self._services.store.events_after(self._room, self.roster.count):
            self.spoke_last = False
            try:
                with self._services.watchdog:
                    tried = self._try(event)
            except CardwrightError as error:
                raise PluginFault(f"Another process has rules that differ from this one's. {error}") from None
            await self._take(event, at, tried)

    async def open_match(self) -> None:
        """From its last save, so that it outlives a change of rules, and then by the moves since."""
        store, watchdog, roster = self._services.store, self._services.watchdog, self.roster
        save = await store.save_of(self._room, roster.match)
        await self.catch_up()  # the save may be another process's, which has gone ahead
        if self.bout:
            return
        history = await store.events_after(self._room, 0)
        begun = max(n for n, (event, _) in enumerate(history[: roster.count], 1) if isinstance(event, events.Started))
        self._saved, since = (save.number, save.number) if save else (0, begun)
        with watchdog:
            bout = Bout(self._restored(save) if save else self._dealt(roster.seed), roster)
        for event, _ in history[since : roster.count]:
            try:
                with watchdog:
                    if isinstance(event, events.Moved):
                        bout.play(event)
            except Refused as error:
                self._services.report(self._room, error)
                raise Unopenable(
                    f"The server's rules have changed, and move {bout.moves + 1} no longer holds."
                ) from None
        self.bout = bout
        await self.save(force=bout.is_over or not save)

    async def save(self, *, force: bool = True) -> None:
        bout, roster = self.bout, self.roster
        if bout and roster.count - self._saved >= (1 if force else _SAVE_EVERY):
            with self._services.watchdog:
                data = saves.to_bytes(bout.session).decode()
            ended, self._saved = roster.moved_at if bout.is_over else None, roster.count
            await self._services.store.keep(Save(self._room, roster.match, roster.count, ended, data))

    def _try(self, event: events.Event) -> Steps | Session | None:
        """Whatever in it could fail."""
        if isinstance(event, events.Started):
            return self._dealt(int(event.seed, 16))
        return self.bout.play(event) if self.bout and isinstance(event, events.Moved) else None

    async def _take(self, event: events.Event, at: float, tried: Steps | Session | None) -> None:
        self.roster.take(event, at)
        if isinstance(tried, Session):
            self.bout, self.changes, tried = Bout(tried, self.roster), "", None
        if self.spoke_last and self.bout:  # first, so that whoever hears of the end can collect the match
            ends = isinstance(event, events.Moved) and self.bout.is_over
            await self.save(force=ends or isinstance(event, events.Started))
        with self._services.watchdog:
            self._announce(event, tried)

    def _dealt(self, seed: int) -> Session:
        opened, registry = self.roster.opened, self._services.registry
        known = registry.ruleset(opened.game, opened.mods).options
        options = {name: text for name, text in opened.options.items() if name in known}
        return Session.start(
            registry, MatchSetup(opened.game, seed, None, options, self.roster.players, (), opened.mods)
        )

    def _restored(self, save: Save) -> Session:
        registry, data = self._services.registry, saves.parse(save.data.encode(), "This match")
        try:
            session = saves.restore(registry, data, "This match")
        except CardwrightError as error:
            self._services.report(self._room, error)
            plugins = ", ".join(f"{name} {version}".strip() for name, version in data.versions.items())
            raise Unopenable(f"This match was begun with {plugins}, and the server's rules have changed.") from None
        if differences(data, session):
            self.changes = "The server's rules have changed since this match began. It goes on as it stood."
        session.setup = replace(session.setup, seats=self.roster.players)
        return session
