"""One socket's end of a room."""

import asyncio
from collections.abc import Awaitable, Callable

import msgspec

from cardwright.protocol import codec, rooms
from cardwright.protocol.endpoint import Endpoint
from cardwright.protocol.messages import SPECTATOR
from cardwright.server.limits import Allowance, Limits


class Guest:
    """Telling it something never waits, so one that reads slowly holds up no other."""

    def __init__(self, limits: Limits, cut_off: Callable[[], None]) -> None:
        self.token, self.seat = "", SPECTATOR  # the token is hashed
        self.endpoint: Endpoint | None = None
        self.lobby: rooms.Lobby | None = None  # as it was last told
        self.has_gone = self.awaits_hint = False
        self.emotes, self.changes = Allowance(limits.emotes), Allowance(limits.room_changes)
        self._most, self._cut_off = limits.backlog_bytes, cut_off
        self._lines: list[bytes] = []
        self._bytes, self._ready = 0, asyncio.Event()

    def tell(self, message: rooms.Down) -> None:
        self.flush()
        self._add(msgspec.json.encode(message))

    def flush(self) -> None:
        """Pass on what the match has told it."""
        for reply in self.endpoint.take() if self.endpoint else ():
            self._add(codec.encode(reply))

    def dismiss(self, reason: str, kind: rooms.Parting = "final") -> None:
        self.endpoint = None
        self.tell(rooms.Farewell(reason, kind))
        self.has_gone = True

    async def write(self, send: Callable[[bytes], Awaitable[None]]) -> None:
        """Until it is dismissed."""
        while self._lines or not self.has_gone:
            await self._ready.wait()
            self._ready.clear()
            lines, self._lines, self._bytes = self._lines, [], 0
            await send(b"\n".join(lines))

    def _add(self, line: bytes) -> None:
        if self._bytes > self._most:
            self._lines, self._bytes, self.has_gone = [], 0, True
            self._cut_off()
        elif not self.has_gone:
            if not self._lines:
                self._ready.set()
            self._lines.append(line)
            self._bytes += len(line)
