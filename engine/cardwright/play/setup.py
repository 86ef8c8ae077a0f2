"""Who sits where."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from cardwright.errors import BadCall, as_id, suggest
from cardwright.protocol.messages import HUMAN
from cardwright.rules.wiring.ruleset import Ruleset


def fill_seats(
    ruleset: Ruleset, options: Mapping[str, Any], given: Sequence[str], bots: Collection[str], opponent: str
) -> tuple[str, ...]:
    """One name fills every seat, or one for each team; with none, seat 1 is a person and the rest are `opponent`."""
    game, count = ruleset.game, ruleset.seat_count(options)
    if not given:
        named = game.default_bots(options) if callable(game.default_bots) else game.default_bots
        given = [named.get(seat, opponent if seat > 1 else HUMAN) for seat in range(1, count + 1)]
    for name in given:
        if as_id(name) not in (HUMAN, *bots):
            raise BadCall(f"--seats names '{name}', which is no player of {game.id}. {suggest(name, [HUMAN, *bots])}")
    if 1 < len(given) == len(teams := game.teams_for(count, options)):
        given = [name for seat in range(1, count + 1) for name, team in zip(given, teams, strict=True) if seat in team]
    if len(given) not in (1, count):
        fix = f"Add -o {game.seats}={len(given)}." if isinstance(game.seats, str) else "Name one, or one per seat."
        raise BadCall(f"--seats names {len(given)} players, but this match has {count}. {fix}")
    return tuple(map(as_id, given)) * (count // len(given))
