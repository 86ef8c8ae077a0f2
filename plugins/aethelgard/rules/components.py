"""What a run is made of, besides the kit's combatants."""

import enum

from cardwright import component

HERO, RELICS, ENEMIES, SHOP = "hero", "relics", "enemies", "shop"
HAND, PLAYED, DRAW, DISCARD = "hand", "played", "draw", "discard"
DECK = "deck"  # where all the hero's cards lie between combats
ENERGY, GOLD = "energy", "gold"


class Stage(enum.StrEnum):
    COMBAT = "combat"
    SHOP = "shop"
    PORTAL = "portal"


@component
class Run:
    """On the table: how far the hero has come. Rooms count from 1 on each floor."""

    floor: int = 1
    room: int = 1
    stage: Stage = Stage.COMBAT
    combats_won: int = 0


@component
class Combat:
    """On the table: the present combat, or the last one."""

    round: int = 0
    hand_size: int = 0  # what cards have raised it to
    loots: int = 0


@component
class Hero:
    upgrades: tuple[tuple[str, int], ...] = ()  # each with its level


@component
class Enemy:
    boss: bool = False


@component
class Relic:
    """On a card that is a row of `relics`."""


@component
class Skill:
    """On a card that is a row of `cards`, whether it is owned or for sale."""
