"""Each system does nothing unless the option `way` names it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import aethelgard
import match3_solitaire as match3
import prisoner_of_war as war
import ravenstorm
import scoundrel
from cardwright import CANCEL, Card, Match, Option, Rules, Systems, hookimpl
from cardwright.kit.effects import Hit


def chosen(match: Match, way: str) -> bool:
    return bool(match.options["alike.way"] == way)


def with_ways(rules: Rules, *ways: str) -> Rules:
    rules.option(Option("way", "plain", "How the rule is written.", choices=("plain", *ways)))
    return rules


def change(rules: Rules, way: str, value: Any, how: Callable[..., Any]) -> None:
    def modify(match: Match, before: Any, *details: Any) -> Any:
        return how(match, before, *details) if chosen(match, way) else before

    rules.modify(value, modify, name=f"{way}_{value.__name__}")


def twice(_: Match, number: int, *details: object) -> int:
    return 2 * number


def is_players(match: Match, card: Card) -> bool:
    return (
        now.controller if (now := match.find(card, ravenstorm.Fielded)) else match.get(card, ravenstorm.Owner).seat
    ) == 1


@hookimpl
def cardwright_systems(systems: Systems) -> None:
    rules = with_ways(systems.of("scoundrel"), "scaled", "worthless", "cancelled")
    change(rules, "scaled", scoundrel.value, twice)
    change(rules, "scaled", scoundrel.max_health, twice)
    change(rules, "worthless", scoundrel.value, lambda match, n, card: n * (not match.find(card, scoundrel.Potion)))
    rules.alter(scoundrel.Healed, lambda match, _: CANCEL if chosen(match, "cancelled") else None, name="cancel")

    rules = with_ways(systems.of("match3_solitaire"), "scaled", "dearer", "fewer")
    change(rules, "scaled", match3.starting_long_swaps, lambda _, count: 3 * count)
    change(rules, "scaled", match3.swap_cost, lambda _, cost, *cells: 3 * cost)
    change(rules, "dearer", match3.starting_long_swaps, lambda *_: 9)
    change(rules, "dearer", match3.swap_cost, twice)
    change(rules, "fewer", match3.starting_long_swaps, lambda *_: 4)

    rules = with_ways(systems.of("ravenstorm"), "stronger", "harder")
    change(rules, "stronger", ravenstorm.attack, lambda match, n, card: n + is_players(match, card))
    change(rules, "harder", ravenstorm.damage, lambda match, n, striker, _: n + is_players(match, striker))

    change(with_ways(systems.of("prisoner_of_war"), "scaled"), "scaled", war.value, twice)

    rules = with_ways(systems.of("aethelgard"), "gentler", "muffled")
    change(rules, "gentler", aethelgard.attack, lambda _, attack, *details: attack - 1)
    rules.alter(Hit, muffle)


def muffle(match: Match, hit: Hit) -> Hit | None:
    is_attack = hit.source and match.find(hit.source, aethelgard.Enemy) and not hit.direct
    return replace(hit, amount=hit.amount - 1) if is_attack and chosen(match, "muffled") else None
