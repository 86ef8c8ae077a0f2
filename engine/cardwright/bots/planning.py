"""One seat's own moves on one re-deal, up to where chance or another seat takes over."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush
from itertools import count, takewhile
from math import inf
from typing import Any

from msgspec import Struct

from cardwright.bots.judging.judges import Judge, has_won
from cardwright.bots.judging.reader import Reading
from cardwright.protocol.events import Result
from cardwright.protocol.values import Seat
from cardwright.rules.board.knowledge import changed
from cardwright.rules.board.world import Snapshot
from cardwright.rules.match import Match
from cardwright.rules.state import TABLE, Clues, Dice, Handles, Place

Order = Callable[[Match, Sequence[Any]], Iterable[Any]]
_FIRST_REACH, _FURTHER = 10, 2  # how deep the first sweep goes, and how much deeper each later one
_FIRST_SWEEP = 300  # the steps by which it may overrun
_MOVE_COST = 1e-4  # so that of two equal lines the shorter is played


class Line(Struct, eq=False):
    """Some moves, and the position that they lead to. Cards that they turned up are still unknown in it."""

    reading: Reading
    worth: float = 0
    parent: "Line | None" = None
    move: Any = None
    index: int = 0  # of that move among its position's
    ends: bool = False  # chance or another seat comes next, or the match is over
    hope: float = -inf  # the worth of a result that chance brought on this re-deal
    is_open: bool = False  # its moves have been tried
    moves: tuple[Any, ...] = ()
    touches: dict[Any, list[int]] = {}  # what each of those that go on changes, in a solitaire

    @property
    def depth(self) -> int:
        return self.parent.depth + 1 if self.parent else 0

    @property
    def steps(self) -> list["Line"]:
        """From the first move to the last."""
        return [*self.parent.steps, self] if self.parent else []

    @property
    def merit(self) -> float:
        return self.worth - _MOVE_COST * self.depth

    @property
    def is_over(self) -> bool:
        return Result in self.reading.state.rows[TABLE]

    def move_in(self, match: Match) -> Any:
        """Its last move on another deal, where an unknown card's place may hold another; None if there is none."""
        moves = match.moves()
        if self.parent and len(moves) == len(self.parent.moves) and type(moves[self.index]) is type(self.move):
            return moves[self.index]
        return self.move if self.move in moves else None


class Plan:
    """A beam that widens: each sweep opens the best position left at each depth. No position is opened twice.

    It tries its moves on the match that it is given, and puts that back as it was.
    """

    def __init__(
        self, judge: Judge, match: Match, seat: Seat, order: Order | None = None, visited: Iterable[int] = ()
    ) -> None:
        self._judge, self._match, self._seat, self._order = judge, match, seat, order
        self._visited = visited
        self._reader = judge.reader(match, seat)
        self.root = Line(self._reader.read(match))
        self.ends: list[Line] = []
        self.has_faults = False
        self.sweep_steps = 0  # what the first sweep took
        self._is_tableau = is_tableau(match)
        self._children = defaultdict[Line, list[Line]](list)
        self._seen = {(self.root.reading.total, False): self.root}
        self._waiting: list[list[tuple[float, int, Line]]] = [[(0, 0, self.root)]]  # a heap for each depth
        self._reach, self._arrivals, self._won = _FIRST_REACH, count(), False
        self.may_loop = self._is_tableau  # some moves lead back to where they began

    @property
    def is_complete(self) -> bool:
        return all(line.is_open for waiting in self._waiting for _, _, line in waiting)

    def gains(self, line: Line) -> bool:
        """Whether a line ends better than it begins."""
        with self._match.guarded():
            return line.worth > self._judge.worth(self._match, self._seat, self.root.reading.total) + self._judge.noise

    def grow(self, steps: int) -> None:
        """Until so many steps are spent, but for one sweep at least."""
        last = self._judge.steps + steps
        with self._match.guarded():
            self._sweep(last + _FIRST_SWEEP)
            self.sweep_steps = self.sweep_steps or self._judge.steps - (last - steps)
            if self._is_tableau or (self.may_loop and not self.ends):
                self._explore(last)
            while self._judge.steps < last and any(self._waiting) and not self._won:
                self._sweep(last)
        self._match.world.revert(self.root.reading.state)

    def lines(self) -> list[Line]:
        """The best first. Where nothing but the match's end was reached, an unfinished line counts too."""
        lines = self.ends
        if all(line.is_over for line in lines):
            passed = {*self._visited, self.root.reading.total}
            unfinished = (line for line in self._seen.values() if not line.ends and line.reading.total not in passed)
            lines = [*lines, *(line for line in unfinished if self.may_loop or not line.is_open)]
        lines = sorted(lines, key=lambda line: -line.merit)
        if lines and self._is_tableau:
            best = self._trim(lines[0])
            return [best, *(line for line in lines if line is not best)]
        return lines

    def _trim(self, line: Line) -> Line:
        """The line without any first moves that do nothing for it, as a sweep over level ground picks up."""
        with self._match.guarded():
            while short := self._replay([step.move for step in line.steps[1:]]):
                if short.ends != line.ends or short.depth >= line.depth or short.merit < line.merit - self._judge.noise:
                    break
                line = short
        self._match.world.revert(self.root.reading.state)
        return line

    def _replay(self, moves: Iterable[Any]) -> Line | None:
        """Those of these moves that can be made."""
        line = self.root
        for move in moves:
            if not line.moves:
                self._offer(line)
            if move in line.moves and (after := self._step(line, line.moves.index(move))):
                line = after
            if line.ends:
                break
        return None if line is self.root else line

    def _sweep(self, last: int) -> None:
        for depth, waiting in enumerate(self._waiting):
            if depth > self._reach or self._judge.steps >= last:
                break
            while waiting and not self._open(heappop(waiting)[2]):
                pass
        self._reach += _FURTHER

    def _explore(self, last: int) -> None:
        """Where the judge has led nowhere, go breadth first, but only to positions in which some one thing is new."""
        met, waiting = set[tuple[int, int]](), deque([self.root])
        while waiting and self._judge.steps < last:
            self._open(line := waiting.popleft())
            for child in self._children[line]:
                if new := {(entity, child.reading.parts[entity]) for entity in child.reading.changed} - met:
                    met |= new
                    waiting.append(child)

    def _open(self, line: Line) -> bool:
        """Try each of its moves. Returns whether that was not done already."""
        if line.is_open:
            return False
        line.is_open, moves, needless = True, self._offer(line), self._needless(line)
        tried = [*map(moves.index, self._order(self._match, moves))] if self._order else range(len(moves))
        if line.parent and moves and not tried:
            line.ends = True
            self.ends.append(line)
        for index in tried:
            if needless and (touched := needless.get(moves[index])):
                line.touches[moves[index]] = touched
            else:
                self._step(line, index, in_place=True)
        return True

    def _offer(self, line: Line) -> tuple[Any, ...]:
        self._match.world.revert(line.reading.state)
        try:
            line.moves = self._match.moves()
        except (Exception, SystemExit):  # a fault is reported if the move is ever really made
            self.has_faults = True
        return line.moves

    def _needless(self, line: Line) -> dict[Any, list[int]]:
        """In a solitaire, two moves that change different things are tried in one order only.

        A bare verb comes last, so that going through a stock doesn't try the whole tableau again at each card.
        """
        if not line.parent or line.move not in (before := line.parent.touches):
            return {}
        bare, own = self._match.ruleset.bare_verbs, set(before[line.move])
        earlier = before if type(line.move) in bare else takewhile(lambda move: move != line.move, before)
        return {move: before[move] for move in earlier if type(move) not in bare and own.isdisjoint(before[move])}

    def _step(self, parent: Line, index: int, *, in_place: bool = False) -> Line | None:
        """Where a move leads, unless it fails. The match is left at the parent's position."""
        match, seat, judge, state = self._match, self._seat, self._judge, parent.reading.state
        if not in_place:
            match.world.revert(state)
        judge.steps += 1
        try:
            match.advance(move := parent.moves[index])
        except (Exception, SystemExit):
            self.has_faults = True
            match.restore(state)
            return None
        lucky, result, hope = _hide_luck(state, match, seat), match.result, -inf
        ends = lucky or match.to_move != seat
        if lucky and result and judge.allows_for_luck:
            hope, result = judge.final(match, seat), None
            match.world.discard(TABLE, Result)
        reading = self._reader.read(match, parent.reading)
        line = self._seen.setdefault((reading.total, ends), new := Line(reading, 0, parent, move, index, ends, hope))
        if line is new:
            line.worth = judge.final(match, seat) if result else judge.worth(match, seat, reading.total)
            self._won |= not lucky and has_won(match, seat)
            self._keep(line)
        elif new.depth < line.depth:
            line.parent, line.move, line.index = parent, move, index
        elif line is self.root or line in parent.steps:
            self.may_loop = True
        if not ends and len(match.seats) == 1:
            parent.touches[move] = reading.changed
            self._children[parent].append(line)
        match.world.revert(state, reading.changed)
        return line

    def _keep(self, line: Line) -> None:
        if line.ends:
            self.ends.append(line)
            return
        if (depth := line.depth) >= len(self._waiting):
            self._waiting.append([])
        heappush(self._waiting[depth], (-line.worth, next(self._arrivals), line))


def is_tableau(match: Match) -> bool:
    """Whether it is a solitaire with columns, where most moves can be taken back and most lead nowhere."""
    return len(match.seats) == 1 and any(match.world.info(zone).kind == "column" for zone in match.world.zones)


def _hide_luck(before: Snapshot, after: Match, seat: Seat) -> bool:
    """Whether a move met chance. If so, the seat forgets how that fell, since a re-deal is only one of the ways."""
    was, now, index = before.rows[TABLE], after.world.rows[TABLE], seat - 1
    lucky = now[Dice] != was[Dice] or len(now.get(Clues, _NO_CLUES).told) > len(was.get(Clues, _NO_CLUES).told)
    if (issued := was[Handles].issued[index]) != now[Handles].issued[index]:
        made = before.next_entity
        for entity, row in after.world.rows.items():
            if Place in row and (handles := row[Place].handles)[index] > issued and entity < made:
                row[Place], lucky = changed(row[Place], handles=(*handles[:index], 0, *handles[seat:])), True
        after.world.version += 1
    return lucky


_NO_CLUES = Clues(())
