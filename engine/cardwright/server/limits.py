"""What a server puts up with. docs/online.md states these."""

import time
from dataclasses import dataclass

_DAY = 24 * 3600


@dataclass(frozen=True)
class Limits:
    message_bytes: int = 8192
    messages: tuple[float, float] = (300, 100)  # from one socket: at once, and then each second
    emotes: tuple[float, float] = (4, 0.3)
    room_changes: tuple[float, float] = (60, 0.5)
    openings: tuple[float, float] = (60, 1 / 60)  # of rooms, from one address
    backlog_bytes: int = 2_000_000
    sockets: int = 5000
    sockets_an_address: int = 100
    sockets_a_seat: int = 5
    spectators: int = 50
    rooms: int = 10_000
    events_a_room: int = 100_000
    greeting_seconds: float = 10
    rules_seconds: float = 3
    bot_seconds: float = 30
    rest_seconds: float = 60  # of a match whose rules or bot have hung
    away_seconds: float = 60  # before others may hand a seat on
    idle_seconds: float = 120  # before an empty room leaves memory
    unstarted_seconds: float = 2 * _DAY
    abandoned_seconds: float = 30 * _DAY
    finished_seconds: float = 365 * _DAY


class Allowance:
    """A token bucket."""

    def __init__(self, rate: tuple[float, float]) -> None:
        self._most, self._a_second = rate
        self._left, self._at = self._most, time.monotonic()

    @property
    def is_whole(self) -> bool:
        return self._left + (time.monotonic() - self._at) * self._a_second >= self._most

    def take(self) -> bool:
        now = time.monotonic()
        self._left, self._at = min(self._most, self._left + (now - self._at) * self._a_second), now
        if allowed := self._left >= 1:
            self._left -= 1
        return allowed
