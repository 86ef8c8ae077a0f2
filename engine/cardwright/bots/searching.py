"""The search that every strong bot shares: plan on one re-deal, and then try the best plans on others."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from cardwright.bots.decision import RESIGN, Decision
from cardwright.bots.judging.judges import Judge, Judgement, PlayoutJudge, evaluated
from cardwright.bots.planning import Line, Order, Plan
from cardwright.bots.trail import Trail
from cardwright.protocol.values import Seat
from cardwright.rules.match import Match

_PLANNING_SHARE = 0.5
_TABLEAU_STEPS = 3  # times the steps, since its lines are long and each is planned only once
_RETRIES, _FEWEST = 2, 150  # while no way on has been found, each with the steps again, or these
_CANDIDATES, _FOR_EACH_MOVE = 8, 2
_AMPLE = 4  # where each line can have so many looks, it need not be near the best
_REDEAL_STEPS = 3  # a re-deal costs about as much as this many moves
_MOST_REDEALS = 24  # in each round
_SETTLING = 30  # steps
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
    chance, trail, seat = decision.chance.quick(), decision.trail, decision.seat
    last = judge.steps + steps * (_TABLEAU_STEPS if decision.is_tableau else 1)

    def redeal() -> Match:
        judge.steps += _REDEAL_STEPS
        return decision.redealer.deal(chance, Match)

    steps, match = last - judge.steps, redeal()
    # A game whose offers hang on hidden cards may offer other moves in a re-deal.
    texts = {move: text for text, move in reversed(match.spellings().items()) if text in decision.spellings}
    if text := texts.get(_next_on_trail(trail, judge, match, seat)):
        return text
    plan = Plan(judge, match, seat, order, trail.visited)
    lines = plan_ahead(plan, int(steps * _PLANNING_SHARE) if weigh else steps, trail)
    # A second look at a line costs about a sweep for each seat. Where there is no time for two, it plans on instead.
    looks = (last - judge.steps) // max(plan.sweep_steps * len(match.seats), 1)
    if weigh and judge.looks_ahead and looks < 2:
        weigh, lines = False, plan_ahead(plan, last - judge.steps, trail) if steps else lines
    if is_stuck(plan, lines, trail) and len(match.seats) == 1:
        return RESIGN
    if not (lines := _candidates([line for line in lines if line.steps[0].move in texts], judge, looks)):
        return decision.chance.choice(decision.legal)
    best = _weigh(lines, judge, seat, redeal, last, order) if weigh else lines[0]
    _set_out(trail, plan, best)
    return texts[best.steps[0].move]


def _next_on_trail(trail: Trail, judge: Judge, match: Match, seat: Seat) -> object:
    """The next move of the line that it is on, if things stand as that expected."""
    position, step = trail.next_step or (0, None)
    return step.move_in(match) if step and position == judge.reader(match, seat).read(match).total else None


def _set_out(trail: Trail, plan: Plan, line: Line) -> None:
    """Short of an end it plans anew at each move, to see further; but not where that could take it round in circles."""
    rest = [(step.reading.total, after) for step, after in pairwise(line.steps)] if line.ends or plan.may_loop else []
    trail.note(plan.root.reading.total, line.merit, rest)


def plan_ahead(plan: Plan, steps: int, trail: Trail) -> list[Line]:
    """The lines open to a seat, the best first."""
    plan.grow(steps)
    lines = plan.lines()
    for _ in range(_RETRIES):
        if plan.may_loop and not plan.ends and not (lines and trail.is_progress(lines[0].merit)):
            plan.grow(max(steps, _FEWEST))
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
    kept, firsts, least = list[Line](), list[Any](), lines[0].worth - judge.margin
    for line in lines:
        near = (
            len(kept) < most // _AMPLE or max(line.worth, line.hope) >= least or lines[0].is_over
        )  # a result may hang on hidden cards
        if line.ends and near and firsts.count(first := line.steps[0].move) < _FOR_EACH_MOVE:
            kept.append(line)
            firsts.append(first)
    return kept[: max(1, min(most, _CANDIDATES)) if judge.looks_ahead else None]


def _weigh(
    lines: list[Line], judge: Judge, seat: Seat, redeal: Callable[[], Match], last: int, order: Order | None
) -> Line:
    """Every line meets the same deals, so that luck cancels out. After each round, the worse half is dropped."""
    totals, deals = {line: judge.trust * line.merit for line in lines}, judge.trust
    known: dict[int, float] = {}  # by position, since few cards may be left to fall
    while len({line.steps[0].move for line in lines}) > 1 and judge.steps < last:
        until = judge.steps + (last - judge.steps) / (len(lines) - 1).bit_length()
        for _ in range(_MOST_REDEALS):
            match, deals = redeal(), deals + 1
            start = match.snapshot()
            for line in lines:
                match.world.revert(start)
                worth = _try(line, judge, match, seat, order, known)
                totals[line] += totals[line] / (deals - 1) if worth is None else worth + line.merit - line.worth
            if judge.steps >= until:
                break
        lines = sorted(lines, key=lambda line: -totals[line])[: (len(lines) + 1) // 2]
    return lines[0]


def _try(
    line: Line, judge: Judge, match: Match, seat: Seat, order: Order | None, known: dict[int, float]
) -> float | None:
    """A line's worth once chance has fallen, the others have replied, and the seat has planned again."""
    try:
        with match.guarded():
            _follow(line, judge, match)
            return worth_from_here(judge, match, seat, order, known)
    except Exception:  # a fault is reported if the move is ever really made
        return None


def worth_from_here(judge: Judge, match: Match, seat: Seat, order: Order | None, known: dict[int, float]) -> float:
    for _ in range(_REPLIES if judge.looks_ahead else 0):
        if (mover := match.to_move) is None:
            break
        plan = Plan(judge, match, mover, order)
        if mover == seat:
            if (position := plan.root.reading.total) not in known:
                known[position] = _outlook(plan)
            return known[position]
        plan.grow(0)
        _follow(plan.lines()[0], judge, match)
    if match.result:
        return judge.final(match, seat)
    return judge.worth(match, seat, judge.reader(match, seat).read(match).total)


def _outlook(plan: Plan) -> float:
    """With nothing left to chance, a little more search often settles it."""
    plan.grow(0)
    if plan.ends and all(line.is_over for line in plan.ends):
        plan.grow(_SETTLING)
    return plan.lines()[0].worth


def _follow(line: Line, judge: Judge, match: Match) -> None:
    mover = match.to_move
    for step in line.steps:
        if match.to_move != mover or (move := step.move_in(match)) is None:
            return
        match.advance(move)
        judge.steps += 1
