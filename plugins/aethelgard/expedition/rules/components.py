"""What an expedition is made of, besides a run."""

import enum
from dataclasses import dataclass

from cardwright import component

SPOILS = "spoils"  # the zone of the cards that a reward offers
FIGHT, BOSS = "fight", "boss"  # the rows of `rooms` that every map has


class Phase(enum.StrEnum):
    MAP = "map"
    COMBAT = "combat"
    REWARD = "reward"
    REST = "rest"
    SHOP = "shop"
    EVENT = "event"
    OUTCOME = "outcome"  # of an event
    FORGE = "forge"  # a card is to be picked for upgrading
    PURGE = "purge"  # or for removal
    PORTAL = "portal"


@dataclass(frozen=True)
class Room:
    depth: int
    lane: int
    kind: str
    exits: tuple[int, ...]  # lanes, one deeper


@component
class Chart:
    """On the table: this floor's map, and the lane taken at each depth."""

    rooms: tuple[Room, ...] = ()
    path: tuple[int, ...] = ()


@component
class Journey:
    """On the table: what is going on between combats."""

    phase: Phase = Phase.MAP
    picks: tuple[Phase, ...] = ()  # cards to forge or purge, before anything else
    events: tuple[str, ...] = ()  # all that have been met; the last is the present one
    choice: str = ""  # made in that event
    found: tuple[str, ...] = ()  # the relics found in this room
    purges: int = 0  # bought in all shops
    has_purged: bool = False  # in this shop


@component
class Plan:
    """On an enemy with a pattern: its coming move, and that move's place in the pattern."""

    move: str
    step: int


@component
class Upgraded:
    """On a card that has been forged."""


@component
class Fleeting:
    """On a card that is gone when the combat ends."""


@component
class Curio:
    """On a relic that is for sale."""


@component
class Price:
    """On whatever is for sale."""

    gold: int
