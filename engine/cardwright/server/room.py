"""A room in memory: its guests' requests, one at a time, and what they are told."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable
from functools import partial

from cardwright.bots.decision import RESIGN
from cardwright.errors import CardwrightError, PluginFault, Refused
from cardwright.play.saving import saves
from cardwright.play.session import Steps
from cardwright.protocol import messages, rooms
from cardwright.server import events, news
from cardwright.server.bout import Bout, receipt_for
from cardwright.server.guest import Guest
from cardwright.server.ledger import Ledger, Unopenable
from cardwright.server.presence import Presence
from cardwright.server.seating import NoSeat, Seating
from cardwright.server.services import Services
from cardwright.server.store import Stored, StoreError
from cardwright.server.watchdog import Hung

_FAULT = "The rules have a fault there, so nothing was done. The server's log says more."
_HELD_UP = "This match is held up by a fault in its rules or a bot. It will be tried again in a minute."
_STAND_IN = "greedy"  # it moves for a person whose clock has run out
_TAKEOVER_SECONDS = 4  # that a bot's move is left to the process which made the last one
_GRACE_SECONDS = 30  # on a clock, for people to come back after a restart


class Room:
    def __init__(self, services: Services, name: str, history: list[Stored]) -> None:
        self.name, self.presence, self.is_closed = name, Presence(), False
        self._services, self._ledger = services, Ledger(services, name, history, self._announce)
        self.roster = self._ledger.roster
        self._seating = Seating(self.roster, self.presence, services)
        self._lock, self._loaded_at = asyncio.Lock(), time.time()
        self._problem, self._rests_until = "", 0.0
        self._plan: tuple[object, asyncio.Task[None] | None] = (None, None)  # who is to move by themselves
        self._published: object = None

    # For the hall

    async def admit(self, guest: Guest, name: str, *, spectating: bool) -> None:
        async def work() -> None:
            await self._ledger.catch_up()  # a token may just have died elsewhere
            try:
                playing = self._services.playing(self.roster.opened)
                if not spectating:
                    await self._ledger.commit(partial(self._seating.seat, guest.token, name))
                guest.seat = self.roster.seat_of(guest.token)
                self._seating.make_room_for(guest)
            except Refused as refusal:
                guest.dismiss(str(refusal), "no_seat" if isinstance(refusal, NoSeat) else "final")
                return
            guest.tell(playing)
            if guest.seat or spectating:
                self.presence.guests.append(guest)
            else:
                guest.tell(rooms.WhoIsThere())

        await self._do(work, guest)

    async def part_with(self, guest: Guest) -> None:
        self.presence.remove(guest)
        await self._do()

    async def handle(self, guest: Guest, action: rooms.Action) -> None:
        if isinstance(action, rooms.Move):
            await self._do(partial(self._move, guest, action), guest, seats_change=False)
        elif isinstance(action, messages.AskPreview | messages.AskLog):
            await self._do(partial(self._answer, guest, action), guest, seats_change=False)
        else:
            await self._do(partial(self._act, guest, action), guest)

    async def hear(self, told: news.News | None) -> None:
        if isinstance(told, news.Emoted):
            self._tell_all(rooms.Emoted(told.seat, told.index))
        elif isinstance(told, news.Present):
            self.presence.hear(told)
            self._published = False if told.asking else self._published
            await self._do()
        elif told is None or told.number > self.roster.count:
            await self._do(self._ledger.catch_up)

    async def tick(self) -> None:
        """Every few seconds."""
        self._published = False if self.presence.guests else self._published
        await self._do()

    async def close(self, reason: str, *, if_empty: bool = False) -> None:
        async def work() -> None:
            if not (if_empty and self.presence.guests):
                await self._ledger.save()
                self._shut(reason)

        await self._do(work)

    # Requests

    async def _move(self, guest: Guest, move: rooms.Move) -> None:
        def decide() -> events.Event | None:
            if not guest.seat or guest.has_gone:
                raise Refused("Only players can move.")
            return None if is_stored() else self._bout().event_for(guest.seat, move)

        def is_stored() -> bool:
            return (guest.seat, receipt) in self.roster.receipts

        began, refusal, receipt = time.perf_counter(), _FAULT, receipt_for(move)
        try:
            await self._services.store.gather(self.name)
            if self._ledger.bout and (move.match, move.at) > (self.roster.match, self._ledger.bout.moves):
                await self._ledger.catch_up()
            await self._ledger.commit(decide)
        except Refused as refused:
            refusal = str(refused)
        except PluginFault as fault:
            self._services.report(self.name, fault)
        except StoreError:
            guest.dismiss("The server can't reach its database.", "for_now")  # so the move is sent again
            raise
        finally:
            guest.tell(rooms.Answer(move, "" if is_stored() else refusal))
            self._services.metrics.seconds.observe(time.perf_counter() - began)

    async def _answer(self, guest: Guest, request: messages.Request) -> None:
        if self._ledger.bout and guest.endpoint:
            with self._services.watchdog:
                self._ledger.bout.handle(guest.endpoint, request)

    async def _act(self, guest: Guest, action: rooms.Action) -> None:
        bout, services = self._ledger.bout, self._services
        try:
            if not guest.seat:
                raise Refused("Spectators can only watch.")
            if isinstance(action, rooms.Emote):
                if guest.emotes.take():
                    self._tell_all(rooms.Emoted(guest.seat, action.index))
                    services.publish(news.Emoted(services.process, self.name, guest.seat, action.index))
            elif isinstance(action, messages.AskHint):
                self._ask_for_hint(guest)
            elif not guest.changes.take():
                raise Refused("That is too many requests. Wait a little.")
            elif isinstance(action, rooms.AskReplay):
                if not (bout and bout.is_over):
                    raise Refused("The replay comes once the match is over.")
                with services.watchdog:
                    guest.tell(rooms.ReplayFile(saves.to_bytes(bout.session).decode()))
            else:
                await self._ledger.commit(lambda: self._seating.event_for(guest.token, action, self._is_over))
        except Refused as refusal:
            guest.tell(rooms.Denied(str(refusal)))
        except CardwrightError as error:
            if isinstance(error, StoreError):
                raise
            services.report(self.name, error)
            guest.tell(rooms.Denied(_FAULT))

    def _ask_for_hint(self, guest: Guest) -> None:
        async def think(save: bytes, position: object) -> None:
            try:
                move = await self._services.thinkers.move(save, "expert")
            except CardwrightError as error:
                self._services.report(self.name, error)
                move = RESIGN
            guest.awaits_hint = False
            if guest.endpoint and position == self._position:
                guest.endpoint.tell(messages.Refusal("There is no hint.") if move == RESIGN else messages.Hint(move))
                guest.flush()

        if not self.roster.opened.hints:
            raise Refused("This room allows no hints.")
        if guest.seat != self._bout().session.match.to_move:
            raise Refused("A hint comes only on your turn.")
        if not guest.awaits_hint:
            guest.awaits_hint = True
            self._services.spawn(think(self._saved(), self._position))

    # After every piece of work

    async def _do(
        self, work: Callable[[], Awaitable[object]] | None = None, guest: Guest | None = None, seats_change: bool = True
    ) -> None:
        """A fault costs this room alone. Whatever state it may have spoilt is dropped, and read again."""
        async with self._lock:
            if guest and self.is_closed:
                guest.dismiss("The room is being opened again.", "for_now")
            if self.is_closed or (guest and guest.has_gone):
                return
            count = self.roster.count
            try:
                try:
                    if work:
                        await work()
                    if not self.is_closed and (seats_change or count != self.roster.count):
                        await self._carry_on()
                        with self._services.watchdog:
                            self._show(seats_change or self._is_over)
                except StoreError:
                    raise
                except (Exception, Hung, SystemExit) as error:
                    self._hold_up(error)
                    self._show(True)
                for each in self.presence.guests:
                    each.flush()
            except (Exception, Hung) as error:
                if not isinstance(error, StoreError):
                    self._services.report(self.name, error)
                self._shut("The server can't go on with this room just now.")
            if guest and self.is_closed:
                guest.dismiss("The room is being opened again.", "for_now")

    async def _carry_on(self) -> None:
        ledger = self._ledger
        if time.monotonic() < self._rests_until:
            return
        if self.roster.match and not ledger.bout:
            await ledger.open_match()
        self._problem = ""
        while await ledger.commit(self._due):
            pass

    def _due(self) -> events.Event | None:
        bout = self._ledger.bout
        if bout and (seat := bout.session.match.to_move) in self.roster.sealed:
            return events.Moved(seat, self.roster.sealed[seat])
        return events.Started(secrets.token_hex(16)) if self._seating.is_ready(self._is_over) else None

    def _hold_up(self, error: BaseException) -> None:
        if not isinstance(error, Unopenable):
            self._services.report(self.name, error)
        self._problem = f"{error} It is kept as it was." if isinstance(error, Unopenable) else _HELD_UP
        self._ledger.bout, self._rests_until = None, time.monotonic() + self._services.limits.rest_seconds
        for guest in self.presence.guests:
            guest.endpoint = None

    def _announce(self, event: events.Event, steps: Steps | None) -> None:
        bout, guests = self._ledger.bout, self.presence.guests
        if isinstance(event, events.Moved | events.Sealed):
            for guest in guests:
                if bout and guest.endpoint and (steps is not None or guest.seat == event.seat):
                    bout.update(guest.endpoint, steps[guest.seat] if steps else ())
            return
        for guest in guests.copy():
            guest.flush()
            if farewell := self.roster.farewells.get(guest.token):
                guest.dismiss(farewell, "no_seat")
                self.presence.remove(guest)
            guest.seat = self.roster.seat_of(guest.token)
            if isinstance(event, events.Started | events.Filled):
                guest.endpoint = None
        if isinstance(event, events.Filled):  # the bot at fault may have gone
            self._rests_until = min(self._rests_until, time.monotonic() + 2)
        self._show(True)

    def _show(self, seats_changed: bool) -> None:
        bout, services = self._ledger.bout, self._services
        if seats_changed:
            self._show_seats()
        waited_for = bout.waited_for if bout else ()
        deadline = self._deadline() if bout and waited_for and not bout.bot_for(waited_for[0]) else None
        self._tell_all(rooms.Turn(waited_for, deadline and max(0, round(deadline - time.time(), 1))))
        bot = bout.bot_for(waited_for[0]) if bout and waited_for else ""
        plan = (
            (self._position, bot or _STAND_IN, deadline) if (bot or deadline) and any(self.presence.everyone) else None
        )
        if plan != self._plan[0]:
            if self._plan[1]:
                self._plan[1].cancel()
            self._plan = plan, services.spawn(self._move_unasked(*plan)) if plan else None

    def _show_seats(self) -> None:
        services, guests = self._services, self.presence.guests
        for guest in guests:
            lobby = self._seating.lobby(guest.seat, self._is_over, self._problem or self._ledger.changes)
            if lobby != guest.lobby:
                guest.lobby = lobby
                guest.tell(lobby)
        if self._ledger.bout:
            self._ledger.bout.show_to(guests)
        if self._published != (own := self.presence.own):
            services.publish(news.Present(services.process, self.name, *own, asking=self._published is None))
            self._published = own

    async def _move_unasked(self, position: object, bot: str, deadline: float | None) -> None:
        """For a bot, or for a person whose clock runs out."""
        await asyncio.sleep(max(0, (deadline or 0) - time.time()) + _TAKEOVER_SECONDS * (not self._ledger.spoke_last))
        saved = list[bytes]()

        async def look() -> None:
            if position == self._position:
                saved.append(self._saved())

        async def play(move: str | CardwrightError) -> None:
            def decide() -> events.Event | None:
                if position != self._position or (self._bout().bot_for(seat) or _STAND_IN) != bot:
                    return None
                if isinstance(move, CardwrightError):
                    raise move
                return events.Moved(seat, move)

            seat = self._ledger.bout.session.match.to_move or 0 if self._ledger.bout else 0
            await self._ledger.commit(decide)

        await asyncio.shield(self._do(look, seats_change=False))
        for save in saved:
            try:
                move: str | CardwrightError = await self._services.thinkers.move(save, bot)
            except CardwrightError as error:
                move = error
            await asyncio.shield(self._do(partial(play, move), seats_change=False))

    def _deadline(self) -> float | None:
        clock = self.roster.opened.clock
        return max(self.roster.moved_at + clock, self._loaded_at + min(clock, _GRACE_SECONDS)) if clock else None

    def _shut(self, reason: str) -> None:
        self.is_closed = True
        for guest in self.presence.guests.copy():
            guest.dismiss(reason, "for_now")
            self.presence.remove(guest)
        if self._plan[1]:
            self._plan[1].cancel()
        self._services.publish(news.Present(self._services.process, self.name, (), 0))

    def _tell_all(self, message: rooms.Down) -> None:
        for guest in self.presence.guests:
            guest.tell(message)

    def _bout(self) -> Bout:
        if not self._ledger.bout:
            raise Refused(self._problem or "The match has not begun.")
        return self._ledger.bout

    def _saved(self) -> bytes:
        with self._services.watchdog:
            return saves.to_bytes(self._bout().session)

    @property
    def _position(self) -> object:
        return self._ledger.bout and (self.roster.match, self._ledger.bout.moves)

    @property
    def _is_over(self) -> bool:
        return bool(self._ledger.bout and self._ledger.bout.is_over)
