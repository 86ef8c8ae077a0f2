"""Finding a deal of a solo game that can be won, with the moves that prove it.

The game's expert plays the deal. Where it loses, the search backs up, further each time, and looks with the cards
face up for a way past that point; the expert goes on from there. Work is counted in steps, so every machine finds
the same deal and the same win.
"""

import itertools
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from cardwright.bots import greedy
from cardwright.bots.decision import RESIGN, decide
from cardwright.bots.expert import untrained
from cardwright.bots.trail import Trail
from cardwright.errors import BadCall, CardwrightError, PluginFault
from cardwright.lab.matches.seeds import nth_seed
from cardwright.loading.registry import Registry
from cardwright.protocol.setup import MatchSetup
from cardwright.rules.board.world import Snapshot
from cardwright.rules.match import Match
from cardwright.rules.state import Handles, Place

STEPS = 400_000
_DEAL_STEPS = 20_000  # for backtracking on one deal, before the next is tried
_EXPERT_STEPS = 100  # what one of the expert's decisions counts for; a move tried is 1
_MOST_MOVES = 2000
_FIRST_RETREAT = 4
_CLEARANCE = 4  # how many moves past a loss a line must last to count as a way round it
_BEAM = 24

Watcher = Callable[[int], None]


@dataclass(frozen=True)
class Proof:
    """Playing `moves` in the match that `setup` starts wins it."""

    setup: MatchSetup
    moves: tuple[str, ...]


def find_winnable(
    registry: Registry, setup: MatchSetup, steps: int = STEPS, watcher: Watcher | None = None
) -> Proof | None:
    """The first deal proven winnable, from `setup`'s own on; None if `steps` run out first.

    `watcher` is told the steps spent so far every few moves, and may raise to stop the search.
    """
    budget = _Budget(steps, watcher)
    with suppress(_OutOfSteps):
        for number in itertools.count():
            if proof := _prove(registry, replace(setup, seed=nth_seed(setup.seed, number)), budget):
                return proof
    return None


class _OutOfSteps(Exception):
    pass


@dataclass
class _Budget:
    steps: int
    watcher: Watcher | None
    spent: int = 0

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent > self.steps:
            raise _OutOfSteps
        if self.watcher:
            self.watcher(self.spent)


class _Line(NamedTuple):
    """A position, and the way to it."""

    state: Snapshot
    moves: tuple[str, ...]
    previous: "_Line | None"
    won: bool


def _prove(registry: Registry, setup: MatchSetup, budget: _Budget) -> Proof | None:
    ruleset = registry.ruleset(setup.game, setup.mods)
    budget.spend(_EXPERT_STEPS)
    with Match.start(ruleset, seed=setup.seed, preset=setup.preset, options=setup.options, deck=setup.deck) as match:
        if len(match.seats) != 1:
            raise BadCall(f"Only a solo deal can be proven winnable, and this match has {len(match.seats)} seats.")
        opening = match.snapshot()
        line = _Search(registry, match, setup.seed, budget).run()
        if not line.won:
            return None
        match.restore(opening)
        with suppress(CardwrightError):  # the search skips checks that a played move must pass
            for text in line.moves:
                match.play(text)
        return Proof(setup, line.moves) if _is_won(match) else None


class _Search:
    def __init__(self, registry: Registry, match: Match, seed: int, budget: _Budget) -> None:
        expert = registry.bots(match.ruleset)["expert"]
        self._expert = greedy if expert is untrained else expert  # backtracking does more with the time than `search`
        self._match, self._seed, self._budget = match, seed, budget
        self._give_up_at = 0

    def run(self) -> _Line:
        line = self._follow_expert(_Line(self._match.snapshot(), (), None, _is_won(self._match)))
        self._give_up_at = self._budget.spent + _DEAL_STEPS
        while not line.won and (way_round := self._backtrack(line)):
            line = self._follow_expert(way_round)
        return line

    def _follow_expert(self, line: _Line) -> _Line:
        match, trail = self._match, Trail()
        match.restore(line.state)
        with suppress(PluginFault):  # a fault is one more way not to win
            while len(line.moves) < _MOST_MOVES and (legal := list(match.legal())):
                forced = len(legal) == 1
                self._budget.spend(1 if forced else _EXPERT_STEPS)
                text = legal[0] if forced else decide("expert", self._expert, match, self._seed, len(line.moves), trail)
                if text == RESIGN:
                    break
                match.play(text)
                line = _Line(match.snapshot(), (*line.moves, text), line, _is_won(match))
        return line

    def _backtrack(self, lost: _Line) -> _Line | None:
        """A line that wins or outlasts `lost`, leaving it as late as it can."""
        start, retreat = lost, _FIRST_RETREAT
        while start.previous and self._budget.spent < self._give_up_at:
            while start.previous and len(lost.moves) - len(start.moves) < retreat:
                start = start.previous
            if found := self._beam(start, len(lost.moves) + _CLEARANCE):
                return found
            retreat *= 2
        return None

    def _beam(self, start: _Line, depth: int) -> _Line | None:
        """Keep the best few lines by the game's evaluation, move by move, until one wins or is `depth` moves long."""
        lines = [start]
        while lines and len(lines[0].moves) < depth:
            rated: dict[Hashable, tuple[float, _Line]] = {}
            for line in lines:
                if self._budget.spent >= self._give_up_at:
                    return None
                for worth, after in self._successors(line):
                    if after.won:
                        return after
                    rated.setdefault(_position(after.state), (worth, after))
            lines = [line for _, line in sorted(rated.values(), key=lambda pair: -pair[0])[:_BEAM]]
        return lines[0] if lines else None

    def _successors(self, line: _Line) -> list[tuple[float, _Line]]:
        """Where each move leads and what that is worth, but for those that lose."""
        match, found = self._match, []
        match.restore(line.state)
        try:
            legal = match.legal()
        except PluginFault:
            legal = {}
        self._budget.spend(len(legal))
        for text, move in legal.items():
            with suppress(PluginFault), match.guarded():
                match.advance(move)
                if (won := _is_won(match)) or not match.result:
                    found.append((match.evaluate(1), _Line(match.snapshot(), (*line.moves, text), line, won)))
            match.restore(line.state)
        return found


def _is_won(match: Match) -> bool:
    return bool(match.result and match.result.winners)


def _position(state: Snapshot) -> Hashable:
    """Equal for states that differ only in the order that cards were seen in."""
    return tuple(
        tuple(value for kind, value in row.items() if kind is not Place and kind is not Handles)
        for row in state.rows.values()
    )
