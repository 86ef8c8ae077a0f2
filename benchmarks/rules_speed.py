"""The rules engine against OpenSpiel and PettingZoo, on the same work in interleaved rounds. Needs the `peers` extra.

Whole matches are timed, the deal included, and only players' decisions are counted. Both sides are driven from Python.
"""

import argparse
import itertools
import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pyspiel
from pettingzoo.classic import leduc_holdem_v4

from cardwright import Match, lab
from cardwright.lab.matches.plan import Plan, make_variant
from cardwright.lab.matches.playout import Playouts
from cardwright.loading.registry import Registry
from cardwright.protocol.setup import MatchSetup
from cardwright.rules.wiring.ruleset import Ruleset

Work = Callable[[], int]  # does a little, and says how many units that was
dice = random.Random(0)


def our_playout(ruleset: Ruleset) -> int:
    decisions = 0
    match = Match.start(ruleset, seed=dice.getrandbits(32), checked=False)
    with match.guarded():
        while moves := match.moves():
            match.advance(dice.choice(moves))
            decisions += 1
    return decisions


def our_sim(registry: Registry, game: str) -> Work:
    """What one of `sim`'s workers does for a match between random bots."""
    plan = Plan((make_variant(registry, MatchSetup(game, 1, seats=("random",)), ""),), 1)
    playouts, numbers = Playouts(registry, plan, 0), itertools.count(1)
    return lambda: len(playouts.play(next(numbers), plan.max_moves, int).moves)


def spiel_playout(game: Any) -> int:
    decisions, state = 0, game.new_initial_state()
    while not state.is_terminal():
        decisions += not state.is_chance_node()
        state.apply_action(dice.choice(state.legal_actions()))  # every chance node here is uniform
    return decisions


def episode(environment: Any) -> int:
    decisions = 0
    environment.reset()
    for _ in environment.agent_iter():
        observation, _, ended, cut, _ = environment.last()
        environment.step(None if ended or cut else dice.choice(np.flatnonzero(observation["action_mask"]).tolist()))
        decisions += not (ended or cut)
    return decisions


def rate(work: Work, seconds: float) -> float:
    done, began = 0, time.process_time()
    while (spent := time.process_time() - began) < seconds:
        done += work() + work() + work()
    return done / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    rounds, seconds = (3, 0.2) if parser.parse_args().quick else (9, 0.5)
    registry = Registry.discover()
    leduc, eights = registry.ruleset("leduc"), registry.ruleset("crazy_eights")
    their_leduc, their_eights = pyspiel.load_game("leduc_poker"), pyspiel.load_game("crazy_eights", {"players": 2})
    contests: list[tuple[str, Work, Work, float]] = [
        ("Leduc playouts, decisions", partial(our_playout, leduc), partial(spiel_playout, their_leduc), 0.25),
        ("Crazy Eights playouts, decisions", partial(our_playout, eights), partial(spiel_playout, their_eights), 0.25),
        (
            "Leduc through PettingZoo, decisions",
            partial(episode, lab.env("leduc")),
            partial(episode, leduc_holdem_v4.env()),
            2,
        ),
        ("Leduc through sim, decisions", our_sim(registry, "leduc"), partial(spiel_playout, their_leduc), 0.12),
        ("Crazy Eights through sim", our_sim(registry, "crazy_eights"), partial(spiel_playout, their_eights), 0.12),
    ]
    for name, ours, theirs, needed in contests:
        pairs = [(rate(ours, seconds), rate(theirs, seconds)) for _ in range(rounds)]
        own, peer = (statistics.median(side) for side in zip(*pairs, strict=True))
        ratio = statistics.median(first / second for first, second in pairs)
        print(
            f"{name} a second: ours {own:,.0f}, peer {peer:,.0f}, ratio {ratio:.2f} (must reach {needed})", flush=True
        )


if __name__ == "__main__":
    main()
