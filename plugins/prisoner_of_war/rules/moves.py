"""The moves. They hold cards and zones, for the table to click, and are typed by rank and slot number."""

from cardwright import Card, Match, Seat, Zone, move
from cardwright.kit import PlayingCard
from prisoner_of_war.rules.components import Packet
from prisoner_of_war.rules.values import rank, slot_of


@move(label="Take this packet", usage="PACKET", log="{who} picks {packet}.")
class Pick:
    """Draft a face-down packet."""

    packet: Zone

    def words(self, match: Match) -> tuple[int]:
        return (match.get(match.zone(self.packet), Packet).number,)


@move(label="Deploy as battlefield", usage="1|2", log="{who} deploys a battlefield.")
class Battlefield:
    """Lay out your first or second packet, and keep the other as your hand."""

    packet: Zone

    def words(self, match: Match) -> tuple[int]:
        return (match.get(match.zone(self.packet), Packet).order,)


@move(usage="RANK SLOT", log="{who} plays the {card}.", ignoring=[PlayingCard])
class Play:
    """Put a hand card on a matching pile of yours, or in your lowest empty slot."""

    card: Card
    slot: Zone

    def words(self, match: Match) -> tuple[str, int]:
        return rank(match, self.card), slot_of(match, self.slot).number


@move(usage="SLOT SLOT", log="")
class Stack:
    """Merge two matching piles of yours into the lower slot."""

    slot: Zone
    other: Zone

    def words(self, match: Match) -> list[int]:
        return sorted(slot_of(match, zone).number for zone in (self.slot, self.other))


@move(usage="RANK SLOT", log="", ignoring=[PlayingCard])
class Switch:
    """Exchange a hand card with one of your singles."""

    card: Card
    slot: Zone

    def words(self, match: Match) -> tuple[str, int]:
        return rank(match, self.card), slot_of(match, self.slot).number


@move(usage="RANK SEAT SLOT", log="{who} casts the {card}.", ignoring=[PlayingCard])
class Cast:
    """Give up a hand card to remove the top card of an opponent's matching pile."""

    card: Card
    slot: Zone

    def words(self, match: Match) -> tuple[str, int, int]:
        slot = slot_of(match, self.slot)
        return rank(match, self.card), slot.seat, slot.number


@move(usage="SLOT SEAT", log="")
class Attack:
    """Send a charged stack against an opponent."""

    slot: Zone
    target: Seat

    def words(self, match: Match) -> tuple[int, int]:
        return slot_of(match, self.slot).number, self.target


@move(usage="SLOT", log="")
class Take:
    """In an attack, remove the top card of a pile."""

    card: Card

    def words(self, match: Match) -> tuple[int]:
        return (slot_of(match, match.zone_of(self.card)).number,)


@move(label="Stop attack", log="{who} halts the attack.")
class Stop:
    """End an attack with power to spare."""


@move(label="End turn", log="{who} ends the turn.")
class End:
    """Give up the actions that you have left."""
