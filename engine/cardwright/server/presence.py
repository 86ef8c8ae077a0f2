"""Who is connected to a room, through this process or another."""

import time

from cardwright.protocol.messages import SPECTATOR
from cardwright.server import news
from cardwright.server.guest import Guest


class Presence:
    def __init__(self) -> None:
        self.guests: list[Guest] = []
        self.emptied_at = self._began = time.monotonic()
        self._others: dict[str, tuple[float, news.Present]] = {}
        self._seen_at: dict[int, float] = {}

    def hear(self, present: news.Present) -> None:
        self._note()
        self._others[present.process] = time.monotonic(), present

    def remove(self, guest: Guest) -> None:
        if guest in self.guests:
            self._note()
            self.guests.remove(guest)
            self.emptied_at = time.monotonic()

    @property
    def own(self) -> tuple[tuple[int, ...], int]:
        """The seats here, and the number of spectators."""
        seats = [guest.seat for guest in self.guests]
        return tuple(sorted({*seats} - {SPECTATOR})), seats.count(SPECTATOR)

    @property
    def everyone(self) -> tuple[set[int], int]:
        oldest = time.monotonic() - 2.5 * news.REPEAT_SECONDS
        self._others = {process: said for process, said in self._others.items() if said[0] > oldest}
        parts = [self.own, *((present.seats, present.spectators) for _, present in self._others.values())]
        return {seat for seats, _ in parts for seat in seats}, sum(count for _, count in parts)

    def seconds_away(self, seat: int) -> float:
        return 0 if seat in self.everyone[0] else time.monotonic() - self._seen_at.get(seat, self._began)

    def _note(self) -> None:
        self._seen_at |= dict.fromkeys(self.everyone[0], time.monotonic())
