"""Who may sit, move others, and start."""

import secrets

from cardwright.errors import Refused
from cardwright.protocol import rooms
from cardwright.protocol.messages import HUMAN
from cardwright.server import events
from cardwright.server.guest import Guest
from cardwright.server.presence import Presence
from cardwright.server.roster import Roster
from cardwright.server.services import Services


class NoSeat(Refused):
    pass


class Seating:
    def __init__(self, roster: Roster, presence: Presence, services: Services) -> None:
        self._roster, self._presence, self._services = roster, presence, services

    def seat(self, token: str, name: str) -> events.Sat | None:
        roster = self._roster
        if roster.seat_of(token):
            return None
        if token in roster.farewells:
            raise NoSeat(roster.farewells[token])
        if not roster.free_seat:
            raise NoSeat("Every seat in this room is taken.")
        return events.Sat(roster.free_seat, token, roster.name_for(name)) if name else None

    def make_room_for(self, guest: Guest) -> None:
        """A person's oldest socket gives way, since it may be one that has died unnoticed."""
        limits, alike = self._services.limits, [each for each in self._presence.guests if each.seat == guest.seat]
        if not guest.token and len(alike) >= limits.spectators:
            raise Refused(f"This room has {limits.spectators} spectators, which is all that it can.")
        if guest.seat and len(alike) >= limits.sockets_a_seat:
            alike[0].dismiss("This seat is open in too many places.")
            self._presence.remove(alike[0])

    def event_for(self, token: str, action: rooms.Action, is_over: bool) -> events.Event | None:
        roster, seats = self._roster, range(1, len(self._roster.places) + 1)
        if not (own := roster.seat_of(token)):
            return None
        match action:
            case rooms.Leave():
                return events.Filled(own, HUMAN, by_choice=True)
            case rooms.Fill(seat, player, occupant) if seat in seats:
                if not self._may_fill(own, seat) or roster.places[seat - 1].name != occupant:
                    raise Refused("You can't give that seat away now.")
                registry = self._services.registry
                if player not in (HUMAN, *registry.bots(registry.ruleset(roster.opened.game, roster.opened.mods))):
                    raise Refused("This game has no such bot.")
                return events.Filled(seat, player)
            case rooms.Swap(first, second) if first in seats and second in seats:
                if own != roster.leader or roster.match:
                    raise Refused("Only the room's maker can move people, and only before the match.")
                return events.Swapped(first, second)
            case rooms.Start(number) if number <= roster.match:
                return None
            case rooms.Start(1):
                if own != roster.leader or roster.free_seat:
                    raise Refused("Only the room's maker can start, once every seat is taken.")
                return events.Started(secrets.token_hex(16))
            case rooms.Start() if is_over:
                return None if roster.places[own - 1].wants_more else events.AskedForMore(own)
        raise Refused("That can't be done now.")

    def is_ready(self, is_over: bool) -> bool:
        """Whether a match should start now, with nobody's further word."""
        roster = self._roster
        if (roster.match and not is_over) or roster.free_seat or not roster.people:
            return False
        return all(place.wants_more for place in roster.people.values()) if is_over else roster.opened.starts_itself

    def lobby(self, own: int, is_over: bool, notice: str) -> rooms.Lobby:
        roster, (here, spectators), opened = self._roster, self._presence.everyone, self._roster.opened
        chairs = tuple(
            rooms.Chair(place.player, place.name, seat in here, place.wants_more, self._may_fill(own, seat))
            for seat, place in enumerate(roster.places, 1)
        )
        terms = opened.starts_itself, opened.clock, opened.hints
        return rooms.Lobby(own, roster.leader, chairs, roster.match, is_over, *terms, spectators, notice)

    def _may_fill(self, own: int, seat: int) -> bool:
        """The maker always may. Once play has begun, anyone may hand on a seat that is empty or has been left."""
        roster = self._roster
        if not own or own == seat:
            return False
        if own == roster.leader:
            return True
        place, patience = roster.places[seat - 1], self._services.limits.away_seconds
        return (
            bool(roster.match)
            and place.player == HUMAN
            and (place.is_free or self._presence.seconds_away(seat) > patience)
        )
