"""Choosing a move. Every search is bounded by a count, never by time."""

import math
from collections.abc import Iterable, Sequence
from heapq import nlargest
from itertools import permutations
from statistics import fmean

from cardwright import Chance, Decision, Match
from cardwright.bots import search
from match3_solitaire.expert.judgement import fitted_judge
from match3_solitaire.expert.model import Move, Position, best_score, can_finish, moves, refilled
from match3_solitaire.rules.grid import PLACES, STOCK
from match3_solitaire.rules.values import grid, long_swaps, open_places, suit

_DEAL = 3
_ROUNDS = ((6, 6), (3, 8), (2, 10))  # how many moves stay in the running, and how many more refills each is tried on
_LAST_MOVES_SOLVED = 2
_BEAM_WIDTHS = (2, 8, 32, 128)


def expert(decision: Decision) -> str:
    if len(decision.legal) == 1:
        return decision.legal[0]
    with decision.redeal() as match:
        position, cards = read(match), match.cards(STOCK)[::-1]
        stock = [suit(match, card) for card in cards]
        known = [match.knows(decision.seat, card) for card in cards]
    options = [move for move in moves(position) if move.text in decision.legal]
    if len(options) < len(decision.legal):  # a mod allows something that the model doesn't
        return search(decision, steps=150)
    if not stock:
        return max(options, key=lambda move: best_score(move.after)).text
    if all(known) and (solution := _solve(options, stock)):
        return solution.text
    if len(stock) <= _DEAL:
        return max(_best(options, len(options)), key=lambda move: chance_to_finish(move, stock)).text
    return _weigh(options, stock, known, decision.chance).text


def read(match: Match) -> Position:
    bits = sum(1 << PLACES.index(place) for place in open_places(match))
    return Position(tuple(grid(match).values()), bits, long_swaps(match))


def chance_to_finish(move: Move, stock: Sequence[str]) -> float:
    """Exact, for the move that takes the last of the stock."""
    return fmean(can_finish(refilled(move, order)) for order in set(permutations(stock)))


def _best(options: Iterable[Move], count: int) -> list[Move]:
    judge = fitted_judge()
    return nlargest(count, options, key=lambda move: judge(move.after))


def _weigh(options: list[Move], stock: list[str], known: list[bool], chance: Chance) -> Move:
    """Try the likeliest moves on the same few refills, dropping the worst after each round."""
    judge, unknown = fitted_judge(), sorted(card for card, seen in zip(stock, known, strict=True) if not seen)
    running = _best(options, _ROUNDS[0][0])
    totals = {move: 3 * _probability(judge(move.after)) for move in running}  # the judgement counts as three refills
    for staying, refills in _ROUNDS:
        running = nlargest(staying, running, key=totals.__getitem__)
        for _ in range(refills):
            guesses = iter(chance.shuffled(unknown))
            order = [card if seen else next(guesses) for card, seen in zip(stock, known, strict=True)]
            for move in running:
                totals[move] += _prospect(refilled(move, order[:_DEAL]), order[_DEAL:])
    return max(running, key=totals.__getitem__)


def _prospect(position: Position, stock: list[str]) -> float:
    if not position.open:
        return 1
    if len(stock) <= _DEAL:
        return max((chance_to_finish(move, stock) for move in _best(moves(position), _LAST_MOVES_SOLVED)), default=0)
    judge = fitted_judge()
    return _probability(max((judge(move.after) for move in moves(position)), default=-math.inf))


def _solve(options: list[Move], stock: list[str]) -> Move | None:
    """The first move of a win through a known stock, by beam searches that widen until one finds it."""
    judge = fitted_judge()
    for width in _BEAM_WIDTHS:
        lines = {move: move for move in options}  # from a line's last move to its first
        for dealt in range(0, len(stock), _DEAL):
            last_deal, ranked = dealt + _DEAL >= len(stock), sorted(lines, key=lambda move: -judge(move.after))
            following: dict[Move, Move] = {}
            for move in ranked if last_deal else ranked[:width]:
                position = refilled(move, stock[dealt : dealt + _DEAL])
                if not position.open or (last_deal and can_finish(position)):
                    return lines[move]
                for reply in () if last_deal else moves(position):
                    following.setdefault(reply, lines[move])
            lines = following
    return None


def _probability(log_odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(log_odds / 2)
