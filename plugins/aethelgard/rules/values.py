"""The numbers that the rules, the screen and the bots all read. A mod can modify the derived ones."""

from collections.abc import Mapping

from aethelgard.rules.components import DECK, HERO, Combat, Hero, Run
from aethelgard.rules.rows import Action, EnemyRow, FloorRow, HeroRow
from cardwright import Card, Match, derived, remembered
from cardwright.kit.effects import card_cost, statuses


def hero(match: Match) -> Card:
    return match.cards(HERO)[0]


def hero_row(match: Match) -> HeroRow:
    row: HeroRow = match.content("heroes")[match.options["hero"]]
    return row


def enemy_row(match: Match, enemy: Card) -> EnemyRow:
    row: EnemyRow = match.content("enemies")[match.name(enemy)]
    return row


def floors(match: Match) -> list[FloorRow]:
    return list(match.content("floors").values())


def run(match: Match) -> Run:
    return match.get(match.table, Run)


def combat(match: Match) -> Combat:
    return match.get(match.table, Combat)


def next_room(match: Match) -> tuple[int, int] | None:
    """The floor and room after this one; None after the last boss."""
    now, plan = run(match), floors(match)
    if now.room <= len(plan[now.floor - 1].rooms):
        return now.floor, now.room + 1
    return (now.floor + 1, 1) if now.floor < len(plan) else None


def levels(match: Match) -> Mapping[str, int]:
    return dict(match.get(hero(match), Hero).upgrades)


def copies_owned(match: Match, name: str) -> int:
    """Between combats."""
    return _owned(match).count(name)


@remembered
def _owned(match: Match) -> list[str]:
    return list(map(match.name, match.cards(DECK)))


@derived
def starting_energy(match: Match) -> int:
    return hero_row(match).energy


@derived
def energy_per_round(match: Match) -> int:
    return int(match.options["energy_per_round"])


@derived
def hand_size(match: Match) -> int:
    return max(hero_row(match).hand_size, combat(match).hand_size)


@derived
def might(match: Match) -> int:
    """What is added to a card's damage."""
    return sum(match.content("upgrades")[name].damage * level for name, level in levels(match).items())


@derived
def bulwark(match: Match) -> int:
    """The Block that the hero starts each round with."""
    return sum(match.content("upgrades")[name].block * level for name, level in levels(match).items())


@derived
def printed_attack(match: Match, enemy: Card) -> int:
    """An enemy's attack, before its statuses."""
    printed = enemy_row(match, enemy).attack
    return int(match.options["boss_attack"]) if printed is None else printed


@derived
def attack(match: Match, enemy: Card, held: Mapping[str, int]) -> int:
    """An enemy's attack, when it holds these statuses."""
    base = printed_attack(match, enemy)
    change = sum(match.content("statuses")[status].attack * count for status, count in held.items())
    return max(min(base, 1), base + change)


@derived
def stopped_by(match: Match, enemy: Card, action: Action) -> str | None:
    """The status that keeps an enemy from this action, if any."""
    rows = match.content("statuses")
    return next((status for status in statuses(match, enemy) if action in rows[status].stops), None)


@derived
def bounty(match: Match, enemy: Card) -> int:
    return enemy_row(match, enemy).bounty


@derived
def void_drain(match: Match, round_number: int) -> int:
    first = int(match.options["void_round"])
    return max(0, round_number - first + 1) if first else 0


@derived
def card_price(match: Match, card: Card, owned: int) -> int | None:
    """The price of one more copy; None if the shop won't sell it."""
    row = match.content("prices").get(str(owned))
    return None if row is None else int(row.gold + row.plus_cost * max(1, card_cost(match, card)))


@derived
def upgrade_price(match: Match, upgrade: str, level: int) -> int | None:
    """The price of reaching this level; None if there is no such level."""
    row = match.content("upgrades")[upgrade]
    return int(min(row.price * level, row.highest_price)) if level <= row.levels else None
