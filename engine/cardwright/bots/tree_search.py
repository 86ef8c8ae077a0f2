"""Information-set Monte Carlo tree search: one tree, grown over many re-deals."""

from collections.abc import Iterable
from math import inf, log, sqrt
from random import Random
from typing import TypeVar

from msgspec import Struct

from cardwright.bots.decision import Decision
from cardwright.rules.chance import Chance
from cardwright.rules.match import Match
from cardwright.rules.moves.offers import spell

T = TypeVar("T")
_REDEAL_STEPS = 3  # a re-deal costs about as much as this many moves
_PLAYOUT_MOVES = 40
_EXPLORATION = 0.7


class _Node(Struct, gc=False):
    seat: int = 0  # who chooses this move
    visits: int = 0
    offered: int = 0  # in a re-deal, a move may not be there to choose
    mean: float = 0
    children: dict[int, dict[str, "_Node"]] = {}  # by seat, then by move


def search(decision: Decision, steps: int = 1200) -> str:
    """The move that does best over re-deals, by the game's evaluation. `steps` is how many moves it may try."""
    if len(decision.legal) == 1:
        return decision.legal[0]
    tree = Tree(decision)
    tree.grow(steps=steps)
    tried = tree.root.children.get(decision.seat, {})

    def merit(text: str) -> tuple[int, float]:
        node = tried.get(text)
        return (node.visits, node.mean) if node else (0, 0)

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
        self.steps = self.iterations = 0
        self._redealer, self._chance = decision.redealer, _QuickChance(decision.chance.seed())
        self._roll = self._chance.roll
        self._match = self._redealer.deal(Chance(0), Match)  # every re-deal is played in this one
        self._playout = range(0 if self._match.ruleset.systems("evaluate") else _PLAYOUT_MOVES)
        self._verbs = self._match.ruleset.bare_verbs
        self._opening = self._redealer.certain_moves
        sizes = [len(self._match.team(seat)) for seat in self._match.seats]
        self._sides = [(size, len(sizes) - size or 1) for size in sizes]  # each seat's team, and its rivals
        self._low, self._high = inf, -inf
        self._reach = _EXPLORATION

    def grow(self, *, steps: float = inf, iterations: float = inf) -> None:
        """Until either count is reached."""
        match = self._match
        with match.guarded():
            while self.steps < steps and self.iterations < iterations:
                self.steps += _REDEAL_STEPS
                self.iterations += 1
                self._redealer.deal_again(self._chance, match)
                try:
                    path = self._descend(match)
                    standings = self._judge(match)
                except (Exception, SystemExit):  # it is reported if the move is ever really made
                    continue
                for node in path:
                    node.visits += 1
                    node.mean += (standings[node.seat - 1] - node.mean) / node.visits

    def _descend(self, match: Match) -> list[_Node]:
        """Play down to a new leaf. Each move is one not tried yet, or else the one with the highest upper bound."""
        node, path, reach, verbs = self.root, [], self._reach, self._verbs
        moves = self._opening or match.moves()
        while moves:
            seat = match.to_move or 0
            children = node.children.get(seat) or node.children.setdefault(seat, {})
            untried, highest = [], -inf
            by_text = {verbs.get(type(move)) or spell(match, move): move for move in moves}
            for text, move in (by_text if len(by_text) == len(moves) else match.legal()).items():
                child = children.get(text) or children.setdefault(text, _Node(seat))
                child.offered += 1
                if not child.visits:
                    untried.append((child, move))
                elif (bound := child.mean + reach * sqrt(log(child.offered) / child.visits)) > highest:
                    node, chosen, highest = child, move, bound
            if untried:
                node, chosen = untried[int(self._roll() * len(untried))]
            path.append(node)
            match.advance(chosen)
            moves = () if untried else match.moves()
        self.steps += len(path)
        return path

    def _judge(self, match: Match) -> list[float]:
        """Each seat's lead over its rivals. A game with no evaluation of its own is played on at random first."""
        for _ in self._playout:
            if not (moves := match.moves()):
                break
            self.steps += 1
            match.advance(moves[int(self._roll() * len(moves))])
        result = match.result
        worth = result.scores if result and self._playout else list(map(match.evaluate, match.seats))
        total, standings = sum(worth), []
        for own, (size, rivals) in zip(worth, self._sides):  # noqa: B905
            standings.append(standing := own - (total - own * size) / rivals)
            if not self._low <= standing <= self._high:
                self._low, self._high = min(self._low, standing), max(self._high, standing)
                self._reach = _EXPLORATION * ((self._high - self._low) or 1)
        return standings
