"""One WebSocket, from its greeting to its end, within the limits."""

import asyncio
from collections import Counter
from contextlib import suppress
from functools import partial

import msgspec
from aiohttp import WSMsgType, web

from cardwright.errors import BadCall, Refused
from cardwright.protocol import rooms
from cardwright.server.guest import Guest
from cardwright.server.hall import Hall
from cardwright.server.limits import Allowance
from cardwright.server.room import Room
from cardwright.server.store import StoreError

_HEARTBEAT_SECONDS = 20
_AT_A_TIME = 4  # messages
_decode = msgspec.json.Decoder[rooms.Up](rooms.Up).decode


class Sockets:
    def __init__(self, hall: Hall) -> None:
        self._hall, self._limits, self._metrics = hall, hall.services.limits, hall.services.metrics
        self._guests: set[Guest] = set()
        self._from = Counter[str]()
        self._openings: dict[str, Allowance] = {}
        self._metrics.sockets.set_function(lambda: len(self._guests))

    async def serve(self, request: web.Request, address: str) -> web.StreamResponse:
        """`address` is empty for this machine's own programs, which have no limits of their own."""
        limits, transport = self._limits, request.transport
        if len(self._guests) >= limits.sockets or (address and self._from[address] >= limits.sockets_an_address):
            self._metrics.refusals.labels("sockets").inc()
            raise web.HTTPServiceUnavailable(text="This server has all the connections that it can.")
        socket = web.WebSocketResponse(
            timeout=1, heartbeat=_HEARTBEAT_SECONDS, compress=False, max_msg_size=8 * limits.message_bytes
        )
        self._guests.add(guest := Guest(limits, transport.abort if transport else lambda: None))
        self._from[address] += 1
        try:
            await socket.prepare(request)
            writing = asyncio.create_task(self._write(guest, socket))
            try:
                # As a task, or each of its awaits would go through every frame of aiohttp's handler.
                await asyncio.create_task(self._read(guest, socket, address))
                if guest.has_gone:
                    await asyncio.wait([writing], timeout=2)
            finally:
                writing.cancel()
                if transport and transport.get_write_buffer_size():
                    transport.abort()
        finally:
            self._guests.remove(guest)
            self._from -= Counter([address])
        return socket

    def dismiss_all(self, reason: str) -> None:
        for guest in self._guests:
            guest.dismiss(reason, "for_now")

    async def _write(self, guest: Guest, socket: web.WebSocketResponse) -> None:
        with suppress(ConnectionError):
            await guest.write(partial(socket.send_frame, opcode=WSMsgType.TEXT))
            await socket.close()

    async def _read(self, guest: Guest, socket: web.WebSocketResponse, address: str) -> None:
        limits, room, allowance, taken = self._limits, None, Allowance(self._limits.messages), 0
        slow = asyncio.get_running_loop().call_later(limits.greeting_seconds, guest.dismiss, "No greeting came.")
        try:
            async for frame in socket:
                slow.cancel()
                if not allowance.take():
                    self._metrics.refusals.labels("rate").inc()
                    guest.dismiss(f"That is over {limits.messages[1]:g} messages a second.", "for_now")
                elif frame.type in (WSMsgType.TEXT, WSMsgType.BINARY) and not guest.has_gone:
                    room = await self._take(guest, room, frame.data, address)
                if guest.has_gone:
                    break
                if (taken := taken + 1) % _AT_A_TIME == 0:  # or a burst would hold up every other socket
                    await asyncio.sleep(0)
        finally:
            slow.cancel()
            if room:
                await room.part_with(guest)

    async def _take(self, guest: Guest, room: Room | None, data: str | bytes, address: str) -> Room | None:
        try:
            if len(data) > self._limits.message_bytes:
                self._metrics.refusals.labels("size").inc()
                raise Refused(f"A message can't be longer than {self._limits.message_bytes:,} characters.")
            message = _decode(data)
            if room and isinstance(message, rooms.Action):
                await room.handle(guest, message)
            elif room and isinstance(message, rooms.Ping):
                guest.tell(rooms.Pong())
            elif not room and isinstance(message, rooms.Greeting):
                return await self._greet(guest, message, address)
            else:
                raise Refused("That message is out of place.")
        except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
            guest.dismiss(f"That message can't be read: {error}.")
        except StoreError:
            guest.dismiss("The server can't reach its database.", "for_now")
        except (Refused, BadCall) as error:
            guest.dismiss(str(error), "wrong_call" if isinstance(error, BadCall) else "final")
        return room

    async def _greet(self, guest: Guest, greeting: rooms.Greeting, address: str) -> Room | None:
        if isinstance(greeting, rooms.Open):
            self._openings = {each: left for each, left in self._openings.items() if not left.is_whole}
            if address and not self._openings.setdefault(address, Allowance(self._limits.openings)).take():
                self._metrics.refusals.labels("openings").inc()
                raise Refused("You have opened too many rooms. Wait a minute.")
            guest.tell(rooms.Opened(await self._hall.open_room(greeting)))
        else:
            room = await self._hall.admit(guest, greeting)
            if guest in room.presence.guests:
                return room
        guest.dismiss("", "for_now")  # a socket that has no place in a room is not kept
        return None
