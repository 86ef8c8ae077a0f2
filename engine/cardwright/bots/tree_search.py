"""Information-set Monte Carlo tree search: one tree, grown over many re-deals."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import log, sqrt
from random import Random
from typing import TypeVar

from cardwright.bots.decision import Decision
from cardwright.errors import PluginFault
from cardwright.rules.chance import Chance
from cardwright.rules.match import Match
from cardwright.rules.offers import spell

T = TypeVar("T")
_REDEAL_STEPS = 3  # a re-deal costs about as much as this many moves
_PLAYOUT_MOVES = 40
_EXPLORATION = 0.7


@dataclass(slots=True)
class _Node:
    visits: int = 0
    offered: int = 0  # in a re-deal, a move may not be there to choose
    offered_at: int = -1
    total: float = 0
    children: dict[int, dict[str, "_Node"]] = field(default_factory=dict)  # by seat, then by move


def search(decision: Decision, steps: int = 1200) -> str:
    """The move that does best over re-deals, by the game's evaluation. `steps` is how many moves it may try."""
    if len(decision.legal) == 1:
        return decision.legal[0]
    tree = Tree(decision)
    while tree.steps < steps:
        tree.iterate()
    tried = tree.root.children.get(decision.seat, {})

    def merit(text: str) -> tuple[int, float]:
        node = tried.get(text)
        return (node.visits, node.total) if node else (0, 0)

    return max(decision.chance.shuffled(decision.legal), key=merit)


class _QuickChance(Chance):
    """For rolls that are never saved. `random` is the one method of `Random` that no Python version may change."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.roll = Random(seed).random

    def shuffled(self, items: Iterable[T]) -> list[T]:
        roll = self.roll
        return sorted(items, key=lambda _: roll())

    def seed(self) -> int:
        return int(self.roll() * 2**52)


class Tree:
    def __init__(self, decision: Decision) -> None:
        self.root = _Node()
        self.steps = 0
        self._redealer, self._chance = decision._redealer, _QuickChance(decision.chance.seed())
        self._roll = self._chance.roll
        self._playout = range(0 if decision._match.ruleset.systems("evaluate") else _PLAYOUT_MOVES)
        self._low, self._high = math.inf, -math.inf
        self._reach = _EXPLORATION

    def iterate(self) -> None:
        self.steps += _REDEAL_STEPS
        match = self._redealer.deal(self._chance, Match)
        try:
            with match.guarded():
                self._grow(match)
        except PluginFault:  # it is reported if the move is ever really made
            return

    def _grow(self, match: Match) -> None:
        """Walk down to a new leaf, judge it, and credit each move on the way to the seat that chose it."""
        node, path = self.root, []
        while moves := match.moves():
            seat = match.to_move or 0
            node, move = self._choose(node, match, seat, moves)
            path.append((node, seat))
            match.advance(move)
            if not node.visits:
                break
        self.steps += len(path)
        standings = self._judge(match)
        for node, seat in path:
            node.visits += 1
            node.total += standings[seat - 1]

    def _choose(self, node: _Node, match: Match, seat: int, moves: tuple[object, ...]) -> tuple[_Node, object]:
        """A move not tried yet, or else the one with the highest upper bound."""
        children = node.children.get(seat) or node.children.setdefault(seat, {})
        untried, reach, now = [], self._reach, self.steps
        best, highest = (node, moves[0]), -math.inf
        for move in moves:
            child = children.get(text := spell(match, move)) or children.setdefault(text, _Node())
            if child.offered_at == now:  # another move that is spelt alike
                continue
            child.offered += 1
            child.offered_at = now
            if not child.visits:
                untried.append((child, move))
            elif (bound := child.total / child.visits + reach * sqrt(log(child.offered) / child.visits)) > highest:
                best, highest = (child, move), bound
        return untried[int(self._roll() * len(untried))] if untried else best

    def _judge(self, match: Match) -> list[float]:
        """Each seat's lead over the others. A game with no evaluation of its own is played on at random first."""
        for _ in self._playout:
            if not (moves := match.moves()):
                break
            self.steps += 1
            match.advance(moves[int(self._roll() * len(moves))])
        result = match.result
        worth = result.scores if result and self._playout else list(map(match.evaluate, match.seats))
        total, others = sum(worth), len(worth) - 1 or 1
        standings = [own - (total - own) / others for own in worth]
        for standing in standings:
            if not self._low <= standing <= self._high:
                self._low, self._high = min(self._low, standing), max(self._high, standing)
                self._reach = _EXPLORATION * ((self._high - self._low) or 1)
        return standings
