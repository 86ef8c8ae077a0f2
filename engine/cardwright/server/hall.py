"""A process's rooms: making them, bringing them into memory, and letting them go."""

import asyncio
import itertools
import secrets
import threading
import time
from collections.abc import Collection
from contextlib import suppress

import msgspec

from cardwright.errors import BadCall, CardwrightError, Refused, suggest
from cardwright.play.session import Session
from cardwright.protocol import rooms
from cardwright.protocol.options import option_text
from cardwright.protocol.setup import MatchSetup
from cardwright.server import events, news
from cardwright.server.guest import Guest
from cardwright.server.room import Room
from cardwright.server.roster import Roster
from cardwright.server.services import Services
from cardwright.server.store import StoreError
from cardwright.server.watchdog import Hung

_NO_ROOM = "There is no such room. Check that the link is whole; a room that is left alone expires."
_EXPIRE_EVERY = 360  # rounds of housekeeping


class Hall:
    def __init__(self, services: Services, games: Collection[str]) -> None:
        self.services, self._games = services, games
        self._rooms: dict[str, Room] = {}
        self._stop = threading.Event()
        services.metrics.rooms.set_function(lambda: len(self._rooms))

    async def open_room(self, asked: rooms.Open) -> str:
        """Returns its key."""
        setup, key = self._tried(asked), secrets.token_urlsafe(16)
        options = {name: option_text(value) for name, value in setup.options.items()}
        opened = events.Opened(setup.game, options, setup.mods, setup.seats, asked.clock, asked.hints, not asked.token)
        if not (roster := Roster(opened)).free_seat:
            raise BadCall("A room needs a seat for a person. Make one of the seats human.")
        first: list[events.Event] = [opened]
        if asked.token:
            first.append(events.Sat(roster.free_seat, events.hashed(asked.token), roster.name_for(asked.name)))
        names = events.hashed(key), events.hashed(rooms.watch_key(key))
        if not await self.services.store.open_room(*names, first, self.services.limits.rooms):
            self.services.metrics.refusals.labels("rooms").inc()
            raise Refused("This server has all the rooms that it can. Try again another day.")
        return key

    async def admit(self, guest: Guest, greeting: rooms.Enter | rooms.Watch) -> Room:
        name: str | None = events.hashed(greeting.key)
        if isinstance(greeting, rooms.Enter):
            guest.token = events.hashed(greeting.token)
        else:
            name = await self.services.store.room_watched_by(events.hashed(greeting.key))
        if not name or not (room := await self._room(name)):
            raise Refused(_NO_ROOM)
        await room.admit(guest, getattr(greeting, "name", ""), spectating=not guest.token)
        return room

    async def keep_house(self) -> None:
        services, loop = self.services, asyncio.get_running_loop()

        def hear(told: str | None) -> None:
            with suppress(RuntimeError):  # the server has stopped, and its loop is closed
                loop.call_soon_threadsafe(self._hear, told)

        threading.Thread(target=services.store.database.listen, args=(hear, self._stop), daemon=True).start()
        for turn in itertools.count():
            if not turn % _EXPIRE_EVERY:
                with suppress(StoreError):
                    await services.store.expire(services.limits)
            pause = min(news.REPEAT_SECONDS, services.limits.idle_seconds, services.limits.rest_seconds)
            await asyncio.sleep(pause)
            for name, room in [*self._rooms.items()]:
                if (
                    not room.presence.guests
                    and time.monotonic() > room.presence.emptied_at + services.limits.idle_seconds
                ):
                    await room.close("", if_empty=True)
                if room.is_closed and self._rooms.get(name) is room:
                    del self._rooms[name]
                services.spawn(room.tick())
                await asyncio.sleep(0)

    async def close(self) -> None:
        self._stop.set()
        await asyncio.gather(*(room.close("The server is restarting.") for room in self._rooms.values()))

    async def _room(self, name: str) -> Room | None:
        if (room := self._rooms.get(name)) and not room.is_closed:
            return room
        history = await self.services.store.events_after(name, 0)
        if (room := self._rooms.get(name)) and not room.is_closed:
            return room
        if history:
            self._rooms[name] = Room(self.services, name, history)
        return self._rooms[name] if history else None

    def _hear(self, text: str | None) -> None:
        if text is None:
            for room in self._rooms.values():
                self.services.spawn(room.hear(None))
            return
        with suppress(msgspec.DecodeError):  # from a process of another version
            told = msgspec.json.decode(text, type=news.News)
            if told.process != self.services.process and told.room in self._rooms:
                self.services.spawn(self._rooms[told.room].hear(told))

    def _tried(self, asked: rooms.Open) -> MatchSetup:
        """A match is dealt and thrown away, so that a room which could never start is refused now."""
        registry = self.services.registry
        try:
            if registry.game(asked.game).id not in self._games:
                raise BadCall(f"This server doesn't host {asked.game}. {suggest('', self._games)}")
            setup = MatchSetup(
                asked.game, preset=asked.preset, options=asked.options, seats=asked.seats, mods=asked.mods
            )
            with self.services.watchdog:
                return Session.start(registry, setup).setup
        except BadCall:
            raise
        except (CardwrightError, Hung) as error:
            self.services.report("-", error)
            raise Refused("The server can't deal that match. Its log says why.") from None
