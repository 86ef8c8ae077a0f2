"""How often bots win, and how long they think.

python benchmarks/strength.py GAME --seats expert,greedy [--matches 200] [--rotate] [--preset NAME] [-o KEY=VALUE]
"""

import argparse
import math
import time

from cardwright.bots.decision import RESIGN, decide
from cardwright.loading.registry import Registry
from cardwright.play.session import Session
from cardwright.protocol.setup import MatchSetup


def measure(registry: Registry, setups: list[MatchSetup], bot: str) -> str:
    wins = decisions = 0
    thinking = slowest = 0.0
    for setup in setups:
        session = Session.start(registry, setup)
        seat = session.setup.seats.index(bot) + 1
        bots, played = registry.bots(session.match.ruleset), 0
        while session.bot_to_move:
            name, began = session.setup.seats[(session.match.to_move or 0) - 1], time.process_time()
            move = decide(name, bots[name], session.match, setup.seed, played, session.trail)
            if session.match.to_move == seat:
                spent = time.process_time() - began
                decisions, thinking, slowest = decisions + 1, thinking + spent, max(slowest, spent)
            if move == RESIGN or session.patience.has_run_out(session.match):
                break
            session.match.play(move)  # the session would also draw up a view for each event
            played += 1
        wins += bool(session.match.result and seat in session.match.result.winners)
    rate = wins / len(setups)
    return (
        f"{bot} won {wins} of {len(setups)} ({rate:.1%} ± {1.96 * math.sqrt(rate * (1 - rate) / len(setups)):.1%}); "
        f"{1000 * thinking / decisions:.1f} ms of CPU a decision, {1000 * slowest:.0f} ms at most"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--seats", default="expert", help="the first bot named is the one measured")
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--rotate", action="store_true", help="move the bots on a seat at each match")
    parser.add_argument("--preset")
    parser.add_argument("--mod", action="append", default=[])
    parser.add_argument("-o", dest="options", action="append", default=[], metavar="KEY=VALUE")
    given = parser.parse_args()
    seats, options = given.seats.split(","), dict(pair.split("=", 1) for pair in given.options)
    setups = []
    for seed in range(given.first_seed, given.first_seed + given.matches):
        turn = seed % len(seats) if given.rotate else 0
        seated = (*seats[turn:], *seats[:turn])
        setups.append(MatchSetup(given.game, seed, given.preset, options, seated, (), tuple(given.mod)))
    print(measure(Registry.discover(), setups, seats[0]))


if __name__ == "__main__":
    main()
