"""The rows of the tables in content/."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from aethelgard.rules.components import ENERGY, GOLD
from cardwright import Asset, RowOf
from cardwright.kit import effects
from cardwright.kit.effects import Amount, Count, Trigger

EnemyId = Annotated[str, RowOf("enemies"), Meta(min_length=1)]
HandSize = Annotated[int, Meta(ge=1, le=10)]
Action = Literal["ability", "attack"]


@dataclass(frozen=True, kw_only=True)
class CardRow(effects.CardRow):
    type: Literal["attack", "defense", "other"]
    hero: Annotated[str, RowOf("heroes"), Meta(min_length=1)]


@dataclass(frozen=True, kw_only=True)
class StatusRow(effects.StatusRow):
    stops: tuple[Action, ...] = ()
    attack: Annotated[int, Meta(ge=-999, le=999)] = 0  # added to an enemy's attack, for each stack


@dataclass(frozen=True, kw_only=True)
class ResourceRow(effects.ResourceRow):
    @staticmethod
    def check_table(rows: Collection[str]) -> None:
        if ENERGY not in rows or GOLD not in rows:
            raise ValueError(f"The rules spend {ENERGY} and {GOLD}, so neither row can be removed.")


@dataclass(frozen=True)
class HeroArt:
    idle: Asset
    attack: Asset
    hit: Asset


@dataclass(frozen=True, kw_only=True)
class HeroRow:
    title: str
    description: str = ""
    health: Count
    energy: Amount
    hand_size: HandSize = 4
    hand_limit: HandSize = 5
    deck: tuple[Annotated[str, RowOf("cards"), Meta(min_length=1)], ...]
    relics: tuple[Annotated[str, RowOf("relics"), Meta(min_length=1)], ...] = ()
    frame: Asset = "res://aethelgard/assets/frames/plain.svg"
    back: Asset = "res://aethelgard/assets/backs/plain.svg"
    portrait: Asset
    art: HeroArt


@dataclass(frozen=True)
class EnemyArt:
    idle: Asset
    hurt: Asset


@dataclass(frozen=True, kw_only=True)
class EnemyRow:
    title: str
    health: Count
    starting_health: Count | None = None
    attack: Amount | None = None
    reach: Literal["short", "long"]
    bounty: Amount
    triggers: tuple[Trigger, ...] = ()
    art: EnemyArt

    def check(self, _: object) -> None:
        if (self.starting_health or 0) > self.health:
            raise ValueError(f"starting_health can't be {self.starting_health}. It must be from 1 to {self.health}.")


@dataclass(frozen=True, kw_only=True)
class FloorRow:
    title: str
    rooms: tuple[Annotated[int, Meta(ge=1, le=4)], ...]
    enemies: dict[EnemyId, Amount]
    boss: EnemyId
    backdrop: Asset

    def check(self, _: object) -> None:
        if self.rooms and not any(self.enemies.values()):
            raise ValueError("Its rooms have no enemy to hold. Give one of `enemies` odds of 1 or more.")

    @staticmethod
    def check_table(rows: Collection[str]) -> None:
        if not rows:
            raise ValueError("No floor is left to descend. Keep or add at least one.")


@dataclass(frozen=True, kw_only=True)
class RelicRow:
    title: str
    icon: Asset
    triggers: tuple[Trigger, ...]


@dataclass(frozen=True, kw_only=True)
class PriceRow:
    gold: Amount
    plus_cost: bool = False


@dataclass(frozen=True, kw_only=True)
class UpgradeRow:
    title: str
    icon: Asset
    levels: Count
    price: Amount
    highest_price: Amount = 999
    max_health: Amount = 0
    heal: Amount = 0
    block: Amount = 0  # as each round starts
    damage: Amount = 0  # added to a card's, for each enemy hit
