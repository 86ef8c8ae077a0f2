"""A game whose moves and bots go wrong as they are told to."""

import time

from cardwright import Game, Rules, Setup, hookimpl, move
from cardwright.kit import pass_turn


@move
class Do:
    what: str


def do(match, move):
    if move.what == "raise":
        raise KeyError("the hidden card is QS")
    while move.what == "spin":
        try:  # noqa: SIM105
            time.sleep(1000)
        except Exception:
            pass
    match.finish([match.turn]) if move.what == "win" else pass_turn(match)


def wire(rules: Rules):
    rules.on(Setup, lambda match, _: None, name="deal")
    rules.offer(lambda match, seat: map(Do, ("pass", "raise", "spin", "win")), name="anything")
    rules.on(Do, do)


@hookimpl
def cardwright_games(games):
    games.add(Game("faulty", "Faulty", seats=2))


@hookimpl
def cardwright_components(components):
    components.add(Do)


@hookimpl
def cardwright_systems(systems):
    wire(systems.of("faulty"))


@hookimpl
def cardwright_bots(bots):
    bots.add("faulty", "sleepy", lambda decision: time.sleep(1000))
    bots.add("faulty", "passing", lambda decision: "do pass")
