"""What a match of Scoundrel is made of."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from cardwright import component

DUNGEON, ROOM, WEAPON, SLAIN, DISCARD = "dungeon", "room", "weapon", "slain", "discard"


@dataclass(frozen=True)
class CardRow:
    """A row of content/cards.toml."""

    role: Literal["monster", "weapon", "potion"]
    value: Annotated[int, Meta(ge=0, le=999)]
    title: str = ""


@component
class Monster:
    value: int


@component
class Weapon:
    value: int


@component
class Potion:
    value: int


@component
class Beaten:
    """On a monster that the player fought and survived."""


@component
class Health:
    points: int


@component
class Room:
    """On the table: what has happened in this room so far."""

    after_avoiding: bool = False
    faced: int = 0
    potions: int = 0
    just_drunk: int = 0  # the last card's value, if it was the room's first potion
