"""The rows of the tables that Expedition adds."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from msgspec import Meta

from aethelgard.expedition.rules.components import BOSS, FIGHT
from cardwright import Asset, RowOf
from cardwright.kit.effects import Amount, Condition, Count, Effect

COMMON = "common"  # the rarity of a card that no other lists


@dataclass(frozen=True, kw_only=True)
class MoveRow:
    title: str
    attack: Amount = 0
    hits: Annotated[int, Meta(ge=1, le=9)] = 1
    effects: tuple[Effect, ...] = ()
    summons: Annotated[str, RowOf("enemies")] = ""
    when: Condition | None = None
    opens: bool = False  # it is made first, and never again


@dataclass(frozen=True, kw_only=True)
class PatternRow:
    """It has its enemy's id."""

    moves: Annotated[tuple[Annotated[str, RowOf("moves"), Meta(min_length=1)], ...], Meta(min_length=1)]
    random: bool = False
    size: Annotated[int, Meta(ge=1, le=4)] = 1  # the places that it takes in a room
    elite_on: str = ""  # a floor's id


@dataclass(frozen=True, kw_only=True)
class ForgingRow:
    """It has its card's id."""

    cost: Amount | None = None
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True, kw_only=True)
class RarityRow:
    odds: Amount
    price: Amount = 0
    cursed: bool = False
    cards: tuple[str, ...] = ()

    @staticmethod
    def check_table(rows: Collection[str]) -> None:
        if COMMON not in rows:
            raise ValueError(f"A card that is not listed is {COMMON}, so that row can't be removed.")


@dataclass(frozen=True, kw_only=True)
class RoomRow:
    title: str
    text: str
    icon: Asset
    holds: Literal["enemies", "elite", "rest", "shop", "event"]
    event: Annotated[str, RowOf("events")] = ""  # always this one
    count: Amount = 0  # on each map
    earliest: Count = 2  # depth
    before_boss: bool = False  # the whole of the last row

    @staticmethod
    def check_table(rows: Collection[str]) -> None:
        if FIGHT not in rows or BOSS not in rows:
            raise ValueError(f"Every map has a {FIGHT} and a {BOSS}, so neither row can be removed.")


@dataclass(frozen=True, kw_only=True)
class ChoiceRow:
    label: str
    outcome: str
    gold: Amount = 0  # to pay
    blood: Amount = 0  # HP to pay
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True, kw_only=True)
class EventRow:
    title: str
    text: str
    art: Asset
    choices: tuple[Annotated[str, RowOf("choices"), Meta(min_length=1)], ...]
    random: bool = True

    def check(self, ruleset: Any) -> None:
        if all(choice.gold or choice.blood for choice in map(ruleset.content["choices"].__getitem__, self.choices)):
            raise ValueError("A hero with nothing to pay would be stuck here. Add a choice with no gold or blood.")


@dataclass(frozen=True, kw_only=True)
class DifficultyRow:
    """The shares are in percent."""

    enemy_health: Count = 100
    enemy_attack: Count = 100
    rest: Amount  # of max HP, regained at a campfire
    respite: Amount  # of missing HP, regained after a boss
    effects: tuple[Effect, ...] = ()  # on setting out


@dataclass(frozen=True, kw_only=True)
class WareRow:
    count: Annotated[int, Meta(ge=0, le=12)]
    price: Amount = 0
    rise: Amount = 0  # with each that has been bought

    @staticmethod
    def check_table(rows: Collection[str]) -> None:
        if {"cards", "relics", "removal"} - set(rows):
            raise ValueError("The shop reads cards, relics and removal. To sell none of one, set its count to 0.")
