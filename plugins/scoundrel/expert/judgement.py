"""How good a position between rooms is: the log-odds of a win, from the network in weights.toml."""

import math
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from operator import mul
from typing import NamedTuple

from scoundrel.expert.model import MONSTER, OTHER, POTION, WEAPON, Dungeon, Piece, Position, Terms

_AMPLE_HEALTH = 50  # the most that the network is shown
_SOON = 7  # cards, once their order is known
_STRONGEST, _STRONG = 14, 8
_NOTHING = Piece(OTHER, 0)


class DungeonInputs(NamedTuple):
    """Scaled to lie roughly between 0 and 1. "Soon" is the cards of unknown order, or else the next few."""

    cards: float
    root_of_cards: float
    unknown_cards: float
    monsters: float
    strong_monsters: float
    potions: float
    weapons: float
    best_weapon: float
    monsters_soon: float
    potions_soon: float
    weapons_soon: float
    monster_never_met: float
    slays_equal: float
    full_clear: float


class HeroInputs(NamedTuple):
    health: float
    root_of_health: float
    room_to_heal: float
    weapon: float
    edge: float
    damage_weapon_saves: float
    damage_soon: float
    fatal_soon: float
    monster_kept: float
    damage_kept: float
    potion_kept: float
    weapon_kept: float
    may_avoid: float


@lru_cache(maxsize=256)
def dungeon_inputs(dungeon: Dungeon, terms: Terms) -> DungeonInputs:
    pieces, soon = dungeon.pieces, _soon(dungeon)
    monsters, weapons, count = _values(pieces, MONSTER), _values(pieces, WEAPON), len(soon) or 1
    last = pieces[-1:] if dungeon.unknown < len(pieces) and not terms.full_clear else ()
    return DungeonInputs(
        cards=len(pieces) / 44,
        root_of_cards=math.sqrt(len(pieces) / 44),
        unknown_cards=dungeon.unknown / 44,
        monsters=sum(monsters) / 100,
        strong_monsters=sum(max(value - _STRONG, 0) for value in monsters) / 30,
        potions=sum(_values(pieces, POTION)) / 40,
        weapons=sum(value**2 for value in weapons) / 300,
        best_weapon=max(weapons, default=0) / 10,
        monsters_soon=sum(_values(soon, MONSTER)) / count / 5,
        potions_soon=sum(_values(soon, POTION)) / count / 3,
        weapons_soon=sum(value**2 for value in _values(soon, WEAPON)) / count / 20,
        monster_never_met=sum(_values(last, MONSTER)) / _STRONGEST,
        slays_equal=terms.slays_equal,
        full_clear=terms.full_clear,
    )


def hero_inputs(position: Position, terms: Terms) -> HeroInputs:
    health, weapon, reach = min(position.health, _AMPLE_HEALTH), position.weapon, position.reach
    role, value = position.room[0] if position.room else _NOTHING
    monster = value if role == MONSTER else 0
    saved, blows, count = _against(position.dungeon, weapon, reach)
    return HeroInputs(
        health=health / 20,
        root_of_health=math.sqrt(health / 20),
        room_to_heal=min(terms.max_health - position.health, 15) / 15,
        weapon=weapon / 10,
        edge=weapon * min(reach, _STRONGEST) / 140,
        damage_weapon_saves=math.sqrt(saved / 100),
        damage_soon=sum(blows) / count / 5,
        fatal_soon=2 * sum(map(health.__le__, blows)) / count,
        monster_kept=monster / _STRONGEST,
        damage_kept=_damage(monster, weapon, reach) / _STRONGEST,
        potion_kept=value / 10 if role == POTION else 0,
        weapon_kept=(value / 10) ** 2 if role == WEAPON else 0,
        may_avoid=position.may_avoid,
    )


def judge(position: Position, terms: Terms) -> float:
    hero, network = hero_inputs(position, terms), _network()
    total = network.offset + 0.02 * max(position.health - _AMPLE_HEALTH, 0)
    for start, weights, output in zip(_starts(position.dungeon, terms), network.hero, network.output, strict=True):
        if (level := start + sum(map(mul, weights, hero))) > 0:
            total += level * output
    return total


class _Network(NamedTuple):
    """One hidden layer of rectified units. Each list has an item for each unit."""

    dungeon: list[tuple[float, ...]]
    hero: list[tuple[float, ...]]
    bias: list[float]
    output: list[float]
    offset: float


@cache
def _network() -> _Network:
    rows = tomllib.loads(files(__package__).joinpath("weights.toml").read_text(encoding="utf-8"))
    dungeon, hero = (
        list(zip(*(rows[name] for name in names), strict=True)) for names in (DungeonInputs._fields, HeroInputs._fields)
    )
    return _Network(dungeon, hero, rows["bias"], rows["output"], rows["offset"])


@lru_cache(maxsize=256)
def _starts(dungeon: Dungeon, terms: Terms) -> list[float]:
    """The part of each unit's sum that every way through one room shares."""
    inputs, network = dungeon_inputs(dungeon, terms), _network()
    return [bias + sum(map(mul, weights, inputs)) for bias, weights in zip(network.bias, network.dungeon, strict=True)]


@lru_cache(maxsize=1024)
def _against(dungeon: Dungeon, weapon: int, reach: int) -> tuple[int, list[int], int]:
    """The damage that a weapon could save, the blows to be expected soon, and among how many cards they lie."""
    soon = _soon(dungeon)
    saved = sum(min(value, weapon) for role, value in dungeon.pieces if role == MONSTER and value <= reach)
    return saved, [_damage(value, weapon, reach) for role, value in soon if role == MONSTER], len(soon) or 1


def _damage(monster: int, weapon: int, reach: int) -> int:
    return max(monster - weapon, 0) if monster <= reach else monster


def _soon(dungeon: Dungeon) -> tuple[Piece, ...]:
    return dungeon.pieces[: max(dungeon.unknown, _SOON)]


def _values(pieces: tuple[Piece, ...], wanted: int) -> list[int]:
    return [max(value, 0) for role, value in pieces if role == wanted]
