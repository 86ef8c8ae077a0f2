"""Self-play: matches in which a judge plays every seat, and the positions and results that it can learn from."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardwright.bots.decision import Decision
from cardwright.bots.judging.judges import Judge, LearntJudge, Numbers, evaluated, result_worth, share_of_win, standing
from cardwright.bots.judging.network import Weights
from cardwright.bots.judging.reader import HASH_BITS, Reader
from cardwright.bots.judging.traits import Trait, features_of
from cardwright.bots.planning import Line, Plan, is_tableau
from cardwright.bots.searching import is_stuck, plan_ahead
from cardwright.bots.simple import greedy
from cardwright.bots.trail import Trail
from cardwright.protocol.values import Seat, shape_of
from cardwright.rules.chance import QuickChance
from cardwright.rules.match import Match
from cardwright.rules.views.redeal import Redealer
from cardwright.rules.wiring.ruleset import Ruleset

_TRACE = 0.5  # how much of a position's target comes from later than the seat's next line
_STRAYS = 0.02  # the share of lines that are chosen at random
_WAVER = 0.004  # the others are chosen as if their worths were uncertain by this much
_WHIMSICAL, _WHIM = 0.25, 0.15  # the share of matches with whims, and the most that one is worth
_SPARRING = 0.5  # the share of matches against `greedy`, or it would learn only how to beat its own habits
_ON_THE_WAY, _COMPARED = 3, 4
_GAP = 0.05  # the worth of a usual gap between the evaluations of two lines
_TABLEAU_STEPS = 80
_VARIED = 3  # a number that has had fewer values tells nothing of its unit
_LONGEST = 3000  # moves
_LANE = 32


class Lesson(NamedTuple):
    """Positions as the rows of a sparse matrix, with `names` for its columns.

    A row's target is `settled`, plus `share` times the worth of the result that `ending` gives the index of.
    """

    names: list[str]
    seen_in: NDArray[np.int64]  # how many matches each name came up in
    sizes: NDArray[np.int32]
    columns: NDArray[np.int32]
    amounts: NDArray[np.int16]
    settled: NDArray[np.float32]
    share: NDArray[np.float32]
    ending: NDArray[np.int32]
    results: list[tuple[float, float]]  # a seat's share of the win, and its lead in score
    matches: int
    steps: int
    is_tableau: bool
    divisors: dict[str, int]  # the greatest of each whole number that varied
    surprise: float  # the mean square of how far the judge's worths were from the results


class _Choice(NamedTuple):
    rows: range
    best: float  # the worth of the best line, whether or not that was played
    strayed: bool


class Recorder:
    """Reads positions with a lane for each feature, where a network has one for each unit."""

    def __init__(self, units: Mapping[str, float]) -> None:
        self._units, self.lanes, self._values = units, dict[str, int](), defaultdict[str, set[float]](set)
        self._readers, self._numbers = dict[object, Reader](), Numbers(self._encode)
        self._signs = (0, 0)
        self.rows: list[tuple[NDArray[Any], NDArray[Any]]] = []

    def _encode(self, place: str, traits: Iterable[Trait]) -> int:
        for name, value in (traits := list(traits)):
            if value:
                self._values[name].add(value)
        features = features_of(place, traits, self._units)
        return sum(amount << _LANE * self.lanes.setdefault(name, len(self.lanes)) for name, amount in features)

    @property
    def divisors(self) -> dict[str, int]:
        whole = {name: values for name, values in self._values.items() if all(type(each) is int for each in values)}
        return {name: _step_of(values) for name, values in whole.items() if len(values) >= _VARIED}

    def record(self, match: Match, seat: Seat) -> None:
        if (key := (seat, match.teams)) not in self._readers:
            self._readers[key] = Reader(match, seat, self._encode)
        with match.guarded():
            total = (self._readers[key].read(match).total + self._numbers.total(match, seat)) >> HASH_BITS
        if self._signs[0] != (count := len(self.lanes)):
            self._signs = count, int.from_bytes(b"\0\0\0\x80" * count, "little")
        signs = self._signs[1]
        amounts = np.frombuffer(((total + signs) ^ signs).to_bytes(4 * count, "little"), "<i4")
        columns = np.flatnonzero(amounts)
        self.rows.append((columns.astype(np.int32), amounts[columns].clip(-(2**15), 2**15 - 1).astype(np.int16)))


def _step_of(values: set[float]) -> int:
    """A purse of 9 that pays in twos counts in twos too. That happens by chance more often, so it takes more values."""
    left_over = min(values) if len(values) > _VARIED + 1 and min(values) > 0 else 0
    return math.gcd(*(int(value - left_over) for value in values))


class SelfPlay:
    """With no weights yet, the game's evaluation plays, and the lesson is to rank lines as that does."""

    def __init__(self, weights: Weights | None, moved: Callable[[], None]) -> None:
        self._judge, self._moved = LearntJudge(weights) if weights else Judge(evaluated), moved
        self._recorder, self._learnt = Recorder(weights.units if weights else {}), weights is not None
        self._targets: dict[int, tuple[float, float, int]] = {}
        self._results: list[tuple[float, float]] = []
        self._behind: dict[int, float] = {}
        self._is_tableau = False
        self._misses: list[float] = []
        self._seen: list[NDArray[Any]] = []

    @property
    def steps(self) -> int:
        return self._judge.steps

    def play(self, ruleset: Ruleset, seed: int, options: Mapping[str, object]) -> None:
        match, first = Match.start(ruleset, seed=seed, options=options, checked=False), len(self._recorder.rows)
        self._is_tableau = is_tableau(match)
        chance, trail, made = QuickChance(seed), Trail(), 0
        spars = self._learnt and len(match.teams) > 1 and chance.roll() < _SPARRING
        choices = {seat: list[_Choice]() for seat in (chance.choice(match.teams) if spars else match.seats)}
        # Some matches favour some moves throughout, which comes to positions that single strays never reach.
        strength = _WHIM * (self._learnt and chance.roll() < _WHIMSICAL)
        whims = defaultdict[object, float](lambda: strength * chance.roll())
        with match.guarded():
            while (seat := match.to_move) and made < _LONGEST and match.moves():
                self._moved()
                if seat not in choices:
                    self._judge.steps += len(match.moves())
                    match.advance(match.legal()[greedy(Decision(match, chance))])
                    made += 1
                    continue
                trail.arrive(match, made)
                deal = Redealer(match, seat).deal(chance, Match)
                plan = Plan(self._judge, deal, seat, visited=trail.visited)
                lines = plan_ahead(plan, _TABLEAU_STEPS * self._is_tableau, trail)
                if is_stuck(plan, lines, trail):
                    break
                if not lines:  # every move fails, and making one says how
                    self._judge.steps += 1
                    match.advance(chance.choice(match.moves()))
                    made += 1
                    continue
                line, strayed = self._choose(lines, chance, whims)
                rows = (
                    self._record(line, deal, seat, chance)
                    if self._learnt or self._is_tableau
                    else self._rank(lines, deal, seat, chance)
                )
                choices[seat].append(_Choice(rows, self._unguided(lines[0], deal, seat), strayed))
                trail.note(plan.root.reading.total, line.merit)
                for step in line.steps:
                    move = step.move_in(match) if match.to_move == seat else None
                    if move is None and step.depth > 1:
                        break
                    match.advance(chance.choice(match.moves()) if move is None else move)
                    made += 1
            for seat in choices:
                self._settle(choices[seat], (share_of_win(match, seat), standing(match, seat)))
        met = (columns for columns, _ in self._recorder.rows[first:])
        self._seen.append(np.unique(np.concatenate([np.zeros(0, np.int32), *met])))

    def _choose(self, lines: list[Line], chance: QuickChance, whims: Mapping[object, float]) -> tuple[Line, bool]:
        if self._learnt and chance.roll() < _STRAYS and len(lines) > 1:
            line = chance.choice(lines)
            return line, line is not lines[0]
        if not lines[0].ends:
            return lines[0], False

        def appeal(line: Line) -> float:
            move = line.steps[0].move
            return line.merit + _WAVER * chance.roll() + whims[type(move) if shape_of(move).mapper else move]

        line = max(lines[:16], key=appeal)
        return line, line.merit < lines[0].merit - _WAVER

    def _unguided(self, line: Line, deal: Match, seat: Seat) -> float:
        if not (isinstance(self._judge, LearntJudge) and self._judge.weights.is_guided):
            return line.worth
        deal.world.revert(line.reading.state)
        with deal.guarded():
            return line.worth - self._judge.guide(deal, seat)

    def _record(self, line: Line, deal: Match, seat: Seat, chance: QuickChance) -> range:
        """Its end, and a few positions on the way there."""
        first = len(self._recorder.rows)
        for step in (*chance.shuffled(line.steps[:-1])[:_ON_THE_WAY], line):
            if not step.is_over:
                deal.world.revert(step.reading.state)
                self._recorder.record(deal, seat)
        return range(first, len(self._recorder.rows))

    def _rank(self, lines: list[Line], deal: Match, seat: Seat, chance: QuickChance) -> range:
        """The best line and some others, with how far the evaluation puts each behind it."""
        first = len(self._recorder.rows)
        for line in (lines[0], *chance.shuffled(lines[1:])[:_COMPARED]):
            for row in self._record(line, deal, seat, chance):
                self._behind[row] = lines[0].worth - line.worth
        return range(first, len(self._recorder.rows))

    def _settle(self, choices: list[_Choice], result: tuple[float, float]) -> None:
        """TD(λ), from the end back. What follows a stray move says nothing of the position before it."""
        settled, share = 0.0, 1.0
        for choice in reversed(choices):
            self._targets |= dict.fromkeys(choice.rows, (settled, share, len(self._results)))
            if isinstance(self._judge, LearntJudge):
                self._misses.append((choice.best - result_worth(self._judge.weights, *result)) ** 2)
                trace = 0 if choice.strayed else _TRACE
                settled, share = (1 - trace) * choice.best + trace * settled, trace * share
        self._results.append(result)

    def lesson(self) -> Lesson:
        recorder, nothing = self._recorder, (np.zeros(0, np.int32), np.zeros(0, np.int16))
        rows, names = [recorder.rows[index] for index in self._targets], list(recorder.lanes)
        columns, amounts = (np.concatenate(part) for part in zip(nothing, *rows, strict=True))
        settled, share, ending = np.array(list(self._targets.values()), np.float32).reshape(-1, 3).T
        if gaps := [gap for gap in self._behind.values() if gap > 0]:
            behind = np.array([self._behind.get(row, 0) for row in self._targets]) / np.median(gaps)
            settled -= _GAP * (behind.clip(0, 3) - 1)
        return Lesson(
            names,
            np.bincount(np.concatenate([nothing[0], *self._seen]), minlength=len(names)),
            np.array([len(row[0]) for row in rows], np.int32),
            columns,
            amounts,
            settled,
            share,
            ending.astype(np.int32),
            self._results,
            len(self._seen),
            self.steps,
            self._is_tableau,
            recorder.divisors,
            float(np.mean(self._misses or [0])),
        )
