"""The score, and how the general bots judge a position."""

from collections.abc import Iterator

from aethelgard.rules.components import ENEMIES, GOLD
from aethelgard.rules.facts import intent
from aethelgard.rules.values import hero, levels, run, upgrade_price
from cardwright import Card, Match, Seat
from cardwright.kit.effects import Health, Hit, guards_against, health, resource, statuses

_COMBAT = 80  # the worth in HP of winning one, most of which is earned by wearing its enemies down
_GOLD = 0.2


def score_combats(match: Match, _: Seat) -> Iterator[tuple[str, int]]:
    yield "Combats won", run(match).combats_won


def prospects(match: Match, seat: Seat) -> float:
    """HP, less the attacks to come, plus rough worths in HP of progress and of wealth."""
    progress = _COMBAT * run(match).combats_won
    if match.result:
        return progress + (1000 if seat in match.result.winners else -1000)
    who, enemies = hero(match), match.cards(ENEMIES)
    spent = sum(upgrade_price(match, name, n + 1) or 0 for name, level in levels(match).items() for n in range(level))
    worth = progress + health(match, who) + _GOLD * (resource(match, who, GOLD) + 2 * spent)
    # Two ordinary enemies or a boss hold about a combat's worth of HP, so a kill never looks like a step back.
    threat = sum(0.6 * _vigour(match, enemy) + _coming(match, enemy) for enemy in enemies)
    return worth - threat + (0.6 * _COMBAT if enemies else 0)


def _vigour(match: Match, enemy: Card) -> float:
    rows = match.content("statuses")
    lingering = sum(count for status, count in statuses(match, enemy).items() if not rows[status].until)
    return max(1, match.get(enemy, Health).points - 2 * lingering)


def _coming(match: Match, enemy: Card) -> int:
    coming = intent(match, enemy)
    hit = Hit(enemy, hero(match), 0 if coming["foiled_by"] else coming["damage"])
    return hit.amount - sum(guarded.amount for guarded in guards_against(match, hit))
