"""Aethelgard's own words, which its content uses beside the kit's."""

from aethelgard.rules.components import GOLD, Combat, Enemy
from aethelgard.rules.values import combat, enemy_row, might
from cardwright import Match
from cardwright.kit.effects import Act, Behaviour, Check, Effect, Gained, Guard, Hit, Origin


def pierce(match: Match, act: Act) -> None:
    match.emit(Hit(act.origin.actor, act.target, act.amount, direct=True))


def raise_hand_size(match: Match, act: Act) -> None:
    match.update(match.table, Combat, hand_size=max(combat(match).hand_size, act.amount))


def loot(match: Match, act: Act) -> None:
    if can_loot(match):
        match.update(match.table, Combat, loots=combat(match).loots + 1)
        match.emit(Gained(act.target, GOLD, act.amount))


def can_loot(match: Match) -> bool:
    limit: int = match.options["loot_limit"]
    return not limit or combat(match).loots < limit


def _loot_words(match: Match) -> str:
    limit = match.options["loot_limit"]
    return "gain {amount} Gold" + {0: "", 1: ", once a combat"}.get(limit, f", up to {limit} times a combat")


def keep_distance(match: Match, hit: Hit, _: int) -> tuple[int, int]:
    short = hit.source and match.find(hit.source, Enemy) and enemy_row(match, hit.source).reach == "short"
    return hit.amount if short else 0, 0


def add_might(match: Match, amount: int, _: int, effect: Effect, origin: Origin) -> int:
    return (
        amount + might(match) if origin.card and effect.behaviour in CARD_DAMAGE and effect.target != "self" else amount
    )


CARD_DAMAGE = ("damage", "pierce")
PIERCE = Behaviour(pierce, "deal {amount} damage{to}, ignoring Block")
HAND_SIZE = Behaviour(raise_hand_size, "hand size is {amount} this combat")
LOOT = Behaviour(loot, _loot_words)
CONTROL_RESISTANCE = Check(lambda match, *_: bool(match.options["control_resistance"]), "if enemies resist control")
DISTANCE = Guard(keep_distance, rank=0)
