"""Information-set Monte Carlo tree search: one tree, grown over many re-deals."""

import math
from contextlib import suppress
from dataclasses import dataclass, field

from cardwright.bots.decision import Decision
from cardwright.errors import PluginFault
from cardwright.rules.match import Match
from cardwright.rules.offers import spell

_REDEAL_STEPS = 3  # a re-deal costs about as much as this many moves
_PLAYOUT_MOVES = 40
_EXPLORATION = 0.7


@dataclass(slots=True)
class _Node:
    visits: int = 0
    offered: int = 0  # in a re-deal, a move may not be there to choose
    total: float = 0
    children: dict[tuple[int, str], "_Node"] = field(default_factory=dict)


def search(decision: Decision, steps: int = 1200) -> str:
    """The move that does best over re-deals, by the game's evaluation. `steps` is how many moves it may try."""
    if len(decision.legal) == 1:
        return decision.legal[0]
    tree = Tree(decision)
    while tree.steps < steps:
        tree.iterate()
    tried = tree.root.children

    def merit(text: str) -> tuple[int, float]:
        node = tried.get((decision.seat, text))
        return (node.visits, node.total) if node else (0, 0)

    return max(decision.chance.shuffled(decision.legal), key=merit)


class Tree:
    def __init__(self, decision: Decision) -> None:
        self.root = _Node()
        self.steps = 0
        self._decision, self._chance = decision, decision.chance
        self._low, self._high = math.inf, -math.inf

    def iterate(self) -> None:
        self.steps += _REDEAL_STEPS
        with self._decision.redeal() as match, suppress(PluginFault), match.guarded():  # a real move would report it
            self._grow(match)

    def _grow(self, match: Match) -> None:
        """Walk down to a new leaf, judge it, and credit each move on the way to the seat that chose it."""
        node, path = self.root, list[tuple[_Node, int]]()
        while (seat := match.to_move) and (moves := match.moves()):
            node, move = self._choose(node, {(seat, spell(match, move)): move for move in moves})
            path.append((node, seat))
            self.steps += 1
            match.advance(move)
            if not node.visits:
                break
        standings = self._judge(match)
        for node, seat in path:
            node.visits += 1
            node.total += standings[seat - 1]

    def _choose(self, node: _Node, moves: dict[tuple[int, str], object]) -> tuple[_Node, object]:
        children = {key: node.children.setdefault(key, _Node()) for key in moves}
        for child in children.values():
            child.offered += 1
        if untried := [key for key, child in children.items() if not child.visits]:
            best = self._chance.choice(untried)
        else:
            reach = _EXPLORATION * ((self._high - self._low) or 1)
            bounds = {
                key: child.total / child.visits + reach * math.sqrt(math.log(child.offered) / child.visits)
                for key, child in children.items()
            }
            best = max(bounds, key=bounds.__getitem__)
        return children[best], moves[best]

    def _judge(self, match: Match) -> list[float]:
        """Each seat's lead over the others. A game with no evaluation of its own is played on at random first."""
        for _ in range(0 if match.ruleset.systems("evaluate") else _PLAYOUT_MOVES):
            if not (moves := match.moves()):
                break
            self.steps += 1
            match.advance(self._chance.choice(moves))
        worth = [match.evaluate(seat) for seat in match.seats]
        standings = [own - (sum(worth) - own) / max(len(worth) - 1, 1) for own in worth]
        self._low, self._high = min(self._low, *standings), max(self._high, *standings)
        return standings
