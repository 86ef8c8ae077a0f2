"""The promise that a seed gives one match in every run of the program, which only other processes can test."""

import hashlib
import itertools
from collections.abc import Sequence
from contextlib import ExitStack, closing

import msgspec

from cardwright.desktop.bot_process import BotProcess
from cardwright.loading.registry import Registry
from cardwright.rules import codec
from cardwright.rules.match import Match
from cardwright.testing.conformance import Nonconformance, Player

# Python orders a set of text by a hash that changes with each run. One set of two in 32 is alike in all six.
_HASH_SEEDS = range(1, 7)
_FIX = "A set of text has another order in each run: keep it as a tuple, or go through sorted(...)."
Position = tuple[int, str, bytes, tuple[str, ...]]  # the seed, the move that led here, the state's digest, the offers


def check_across_runs(registry: Registry, game: str, mods: Sequence[str], steps: int) -> None:
    """Raises `Nonconformance` unless several processes play the same seeded matches alike."""
    with ExitStack() as stack:
        runs = [stack.enter_context(closing(BotProcess(registry, {"PYTHONHASHSEED": str(n)}))) for n in _HASH_SEEDS]
        for run in runs:
            run.submit(_positions, game, mods, steps)
        traces = [run.answer(wait=None) for run in runs]
    moves: list[str] = []
    for positions in zip(*traces, strict=False):
        seed, move, _, _ = positions[0]
        moves = [*moves, move] if move else []
        if len(set(positions)) > 1:
            same_state = len({position[:3] for position in positions}) == 1
            what = "its moves are offered in another order" if same_state else "the same seed gives another match"
            after = f"after: {', '.join(moves)}" if moves else "before the first move"
            raise Nonconformance(
                f"{game}, seed {seed}: {what} each time the program starts; {after}. {_FIX}", seed, moves
            )


def _positions(registry: Registry, game: str, mods: Sequence[str], steps: int) -> list[Position]:
    ruleset, positions = registry.ruleset(game, mods), list[Position]()
    presets = [None, *ruleset.presets]
    for seed in itertools.count():
        # Each preset is played once, however few steps are left.
        preset, player = presets[seed % len(presets)], Player(seed, max(steps, 20), sensible=seed % 2 == 1)
        match, allowed, move = Match.start(ruleset, seed=seed, preset=preset), player.steps, ""
        while True:
            positions.append((seed, move, _digest(match), tuple(match.legal())))
            if not match.legal() or not (move := player(match) or ""):
                break
            match.play(move)
        steps -= allowed - player.steps + 5
        if steps <= 0 and seed + 1 >= len(presets):
            break
    return positions


def _digest(match: Match) -> bytes:
    state = msgspec.to_builtins(codec.encode(match.ruleset, match.snapshot()), str_keys=True)
    return hashlib.blake2s(msgspec.json.encode(state, order="deterministic")).digest()
