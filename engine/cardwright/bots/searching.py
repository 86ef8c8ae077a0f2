"""The search that every strong bot shares: plan on one re-deal, and then try the best plans on others."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from random import Random
from typing import Any

from cardwright.bots.decision import RESIGN, Decision
from cardwright.bots.judging.judges import Judge, Judgement, PlayoutJudge, evaluated
from cardwright.bots.planning import Line, Order, Plan
from cardwright.bots.trail import Trail
from cardwright.protocol.values import Seat
from cardwright.rules.chance import Chance
from cardwright.rules.match import Match

_PLANNING_SHARE = 0.5
_TABLEAU_STEPS = 3  # times the steps, since its lines are long and each is planned only once
_WIDENINGS, _FEWEST = (1, 1), 150  # times the steps, or these, while no way on has been found
_CANDIDATES, _FOR_EACH_MOVE = 8, 2
_REDEAL_STEPS = 3  # a re-deal costs about as much as this many moves
_MOST_REDEALS = 24  # in each round
_REPLIES = 12  # the most turns of other seats that are played out


def search(
    decision: Decision,
    steps: int = 1200,
    judge: Judgement | None = None,
    order: Order | None = None,
    *,
    weigh: bool = True,
) -> str:
    """The move that does best over re-deals. `steps` is about how many moves it may try.

    `judge(match, seat)` says how well a seat stands, in place of the game's evaluation. `order(match, moves)` returns
    the moves that are worth trying; with none, the line ends there.
    Without `weigh`, it plans on one re-deal and looks at no replies.
    """
    if judge or decision.ruleset.systems("evaluate") or decision.is_tableau:
        chosen = Judge(judge or evaluated)
    else:
        chosen = PlayoutJudge(decision.chance.seed())
    return choose(decision, chosen, steps, order, weigh=weigh)


def choose(decision: Decision, judge: Judge, steps: int, order: Order | None = None, *, weigh: bool = True) -> str:
    if len(decision.legal) == 1 and not decision.is_tableau:
        return decision.legal[0]
    chance, trail, seat = QuickChance(decision.chance.seed()), decision.trail, decision.seat
    steps, began = steps * (_TABLEAU_STEPS if decision.is_tableau else 1), judge.steps

    def redeal() -> Match:
        judge.steps += _REDEAL_STEPS
        return decision.redealer.deal(chance, Match)

    match = redeal()
    # A game whose offers hang on hidden cards may offer other moves in a re-deal.
    texts = {move: text for text, move in reversed(match.spellings().items()) if text in decision.spellings}
    position, step = trail.next_step or (0, None)
    if step and position == judge.reader(match, seat).read(match).total and (text := texts.get(step.move_in(match))):
        return text
    plan = Plan(judge, match, seat, order, trail.visited)
    lines = plan_ahead(plan, int(steps * _PLANNING_SHARE) if weigh else steps, trail)
    # A second look at a line costs about a sweep for each seat. Where there is no time for two, it plans on instead.
    looks = (steps - (judge.steps - began)) // max(plan.sweep_steps * len(match.seats), 1)
    if weigh and judge.looks_ahead and looks < 2:
        weigh, lines = False, plan_ahead(plan, steps - (judge.steps - began), trail) if steps else lines
    if is_stuck(plan, lines, trail) and len(match.seats) == 1:
        return RESIGN
    if not (lines := _candidates([line for line in lines if line.steps[0].move in texts], judge, looks)):
        return decision.chance.choice(decision.legal)
    best = _weigh(lines, judge, seat, redeal, steps - (judge.steps - began), order) if weigh else lines[0]
    # Short of an end it plans anew at each move, to see further; but not where that could take it round in circles.
    rest = [(step.reading.total, after) for step, after in pairwise(best.steps)] if best.ends or plan.may_loop else []
    trail.note(plan.root.reading.total, best.merit, rest)
    return texts[best.steps[0].move]


def plan_ahead(plan: Plan, steps: int, trail: Trail) -> list[Line]:
    """The lines open to a seat, the best first."""
    plan.grow(steps)
    lines = plan.lines()
    for widening in _WIDENINGS:
        if plan.may_loop and not plan.ends and not (lines and trail.is_progress(lines[0].merit)):
            plan.grow(widening * max(steps, _FEWEST))
            lines = plan.lines()
    return lines


def is_stuck(plan: Plan, lines: list[Line], trail: Trail) -> bool:
    """Whether its moves only lead round, or have long led to nothing better."""
    if not plan.may_loop or plan.ends or plan.has_faults:
        return False
    return not lines or trail.is_idle(lines[0].merit) or (plan.is_complete and not plan.gains(lines[0]))


def _candidates(lines: Sequence[Line], judge: Judge, most: int) -> list[Line]:
    """Those near enough to the best to be worth trying on other deals."""
    if not lines or not lines[0].ends:
        return [*lines[:1]]
    kept, firsts, least = [], list[Any](), lines[0].worth - judge.margin
    for line in lines:
        near = max(line.worth, line.hope) >= least or lines[0].is_over  # a result may hang on hidden cards
        if line.ends and near and firsts.count(first := line.steps[0].move) < _FOR_EACH_MOVE:
            kept.append(line)
            firsts.append(first)
    return kept[: max(1, min(most, _CANDIDATES)) if judge.looks_ahead else None]


def _weigh(
    lines: list[Line], judge: Judge, seat: Seat, redeal: Callable[[], Match], steps: int, order: Order | None
) -> Line:
    """Every line meets the same deals, so that luck cancels out. After each round, the worse half is dropped."""
    totals, deals, last = {line: judge.trust * line.merit for line in lines}, judge.trust, judge.steps + steps
    while len({line.steps[0].move for line in lines}) > 1 and judge.steps < last:
        until = judge.steps + (last - judge.steps) / (len(lines) - 1).bit_length()
        for _ in range(_MOST_REDEALS):
            match, deals = redeal(), deals + 1
            start = match.snapshot()
            for line in lines:
                match.world.revert(start)
                worth = _try(line, judge, match, seat, order)
                totals[line] += totals[line] / (deals - 1) if worth is None else worth + line.merit - line.worth
            if judge.steps >= until:
                break
        lines = sorted(lines, key=lambda line: -totals[line])[: (len(lines) + 1) // 2]
    return lines[0]


def _try(line: Line, judge: Judge, match: Match, seat: Seat, order: Order | None) -> float | None:
    """A line's worth once chance has fallen, the others have replied, and the seat has planned again."""
    try:
        with match.guarded():
            _follow(line, judge, match)
            for _ in range(_REPLIES if judge.looks_ahead else 0):
                if (mover := match.to_move) is None:
                    break
                plan = Plan(judge, match, mover, order)
                plan.grow(0)
                best = plan.lines()[0]
                if mover == seat:
                    return best.worth
                _follow(best, judge, match)
            if match.result:
                return judge.final(match, seat)
            return judge.worth(match, seat, judge.reader(match, seat).read(match).total)
    except Exception:  # a fault is reported if the move is ever really made
        return None


def _follow(line: Line, judge: Judge, match: Match) -> None:
    mover = match.to_move
    for step in line.steps:
        if match.to_move != mover or (move := step.move_in(match)) is None:
            return
        match.advance(move)
        judge.steps += 1


class QuickChance(Chance):
    """For rolls that are never saved. `random` is the one method of `Random` that no Python version may change."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.roll = Random(seed).random

    def between(self, low: int, high: int) -> int:
        return low + int(self.roll() * (high - low + 1))

    def shuffled(self, items: Any) -> list[Any]:
        roll = self.roll
        return sorted(items, key=lambda _: roll())

    def seed(self) -> int:
        return int(self.roll() * 2**52)
