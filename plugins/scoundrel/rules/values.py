"""The numbers that the rules, the card faces and the bots all read, and that a mod can modify."""

from cardwright import Card, Match, derived
from scoundrel.rules.components import SLAIN, WEAPON, Health, Monster, Potion, Weapon


def health(match: Match) -> int:
    return match.get(match.player(1), Health).points


@derived
def max_health(match: Match) -> int:
    return int(match.options["max_health"])


@derived
def room_size(match: Match) -> int:
    return 4


@derived
def value(match: Match, card: Card) -> int:
    """A monster's strength, a weapon's power or a potion's healing."""
    printed = match.find(card, Monster) or match.find(card, Weapon) or match.find(card, Potion)
    return printed.value if printed else 0


@derived
def damage(match: Match, monster: Card, armed: bool) -> int:
    weapon = match.top(WEAPON)
    return max(0, value(match, monster) - (value(match, weapon) if armed and weapon else 0))


@derived
def weapon_reach(match: Match) -> int | None:
    """The strongest monster that a used weapon can slay; None while it is unused."""
    last = match.top(SLAIN)
    if last is None:
        return None
    return value(match, last) - (1 if match.options["weapon_rule"] == "lower" else 0)
