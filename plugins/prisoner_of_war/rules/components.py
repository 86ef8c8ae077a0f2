"""What a match of Prisoner of War is made of."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated

from msgspec import Meta

from cardwright import RowOf, Seat, Zone, component
from cardwright.kit import SUITS

DRAW, DISCARD = "draw", "discard"
JOKER = "X"
SLOTS = 5  # on a battlefield, and so also the cards in a packet


def hand(seat: Seat) -> Zone:
    return f"hand_{seat}"


@cache
def slots(seat: Seat) -> tuple[Zone, ...]:
    """A seat's battlefield, from slot 1."""
    return tuple(f"slot_{seat}_{number}" for number in range(1, SLOTS + 1))


def packet(number: int) -> Zone:
    return f"packet_{number}"


def deck(seat: Seat) -> Zone:
    """A seat's own draw pile, in competitive mode."""
    return f"deck_{seat}"


def prisoners(seat: Seat) -> Zone:
    """In competitive mode only."""
    return f"prisoners_{seat}"


@dataclass(frozen=True)
class RankRow:
    """A row of content/ranks.toml."""

    plural: str
    value: Annotated[int, Meta(ge=1, le=999)]
    strength: int
    spares: tuple[Annotated[str, RowOf("ranks")], ...] = ()
    suits: tuple[str, ...] = SUITS


@component
class Slot:
    """On a zone of a battlefield."""

    seat: Seat
    number: int


@component
class Charged:
    """On a slot whose stack is ready to attack."""


@component
class Packet:
    """On a packet's zone. Once it is claimed, it is `seat`'s first or second."""

    number: int
    seat: Seat | None = None
    order: int = 0


@component
class Enlisted:
    """On a card, in competitive mode: whose deck it goes back to between rounds."""

    seat: Seat


@component
class Tally:
    """On a player, in competitive mode: the points of each finished round."""

    rounds: tuple[int, ...] = ()


@component
class Round:
    """On the table. A standard match is one round."""

    number: int
    turns: int = 0
    quiet_turns: int = 0  # in a row, with no cast and no attack


@component
class Orders:
    """On the table, from the first turn of a round to its end: how this turn stands."""

    actions: int
    quiet: bool = True


@component
class Assault:
    """On the table while an attack is taking cards."""

    stack: Zone
    target: Seat
    power: int
    left: int
    taken: int = 0
