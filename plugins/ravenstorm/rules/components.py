"""What a game of Ravenstorm is made of."""

from dataclasses import dataclass
from typing import Literal

from cardwright import Card, Seat, Zone, component
from ravenstorm.rules.grid import Edge

PLAYER, OPPONENT = 1, 2
Style = Literal["random", "greedy", "careful"]
Calling = Literal["hunter", "warden", "champion"]


def other(seat: Seat) -> Seat:
    return PLAYER + OPPONENT - seat


def deck(seat: Seat) -> Zone:
    return f"deck_{seat}"


def hand(seat: Seat) -> Zone:
    return f"hand_{seat}"


def aside(seat: Seat) -> Zone:
    return f"aside_{seat}"


@dataclass(frozen=True)
class ClanRow:
    """A row of content/clans.toml."""

    name: str
    hunter: str
    warden: str
    champion: str
    story: str = ""
    style: Style = "careful"


@dataclass(frozen=True)
class ShardRow:
    """A row of content/shards.toml."""

    name: str
    lore: str = ""


# On cards


@component
class Troop:
    """A card as printed. `edges` are those that attack; the rest defend."""

    attack: int
    health: int
    armour: int
    edges: tuple[Edge, ...]


@component
class Clan:
    """The clan that a card was born to, or that a seat leads."""

    id: str


@component
class Owner:
    seat: Seat


@component(positional=True)
class Slot:
    """A card's position in the hand, which stays fixed for the round."""

    number: int


@component
class Fielded:
    """A card on the board, with what is left of it."""

    controller: Seat
    health: int
    armour: int


@component
class Seen:
    """The card has been on the board, so both sides know that it exists."""


# On tiles


@component
class Blocked:
    pass


# On players


@component
class Victories:
    """The lead in cards by which each of a seat's matches was won."""

    margins: tuple[int, ...] = ()


@component
class Spoils:
    shards: tuple[str, ...] = ()
    prizes: tuple[Troop, ...] = ()


# On the table


@dataclass(frozen=True)
class Rival:
    clan: str
    shard: str
    style: Style


@component
class Run:
    """The opponents in the order they are met, of whom a duel has one. `stage` counts from 1."""

    home_shard: str
    rivals: tuple[Rival, ...]
    stage: int = 1

    @property
    def rival(self) -> Rival:
        return self.rivals[self.stage - 1]


@component
class Round:
    number: int
    opener: Seat
    last_tile: Zone | None = None
    decided: bool = False  # it has settled the match


@component
class Cascade:
    """The captured cards that are still to strike, the next first."""

    cards: tuple[Card, ...] = ()
