"""A match: the state, plus the moves and events that change it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from operator import itemgetter
from types import MappingProxyType
from typing import Any, Self, TypeVar

from msgspec import Struct

from cardwright.errors import BadCall, Refused
from cardwright.rules import offers
from cardwright.rules.board import Board, zones_in
from cardwright.rules.esper_calls import enter, entered, inside, leave
from cardwright.rules.likeness import Likeness
from cardwright.rules.offers import gather
from cardwright.rules.queue import EventQueue, Observer, check_unreturned
from cardwright.rules.ruleset import Ruleset
from cardwright.rules.state import (
    TABLE,
    Asked,
    Dice,
    Finished,
    Frame,
    Handles,
    Paused,
    Result,
    Setup,
    Staged,
    Turn,
    Unsealed,
)
from cardwright.rules.values import Seat
from cardwright.rules.world import MatchWorld, Rows, Snapshot, copied

T = TypeVar("T")
M = TypeVar("M", bound="Match")
_SETUP, _FINISHED = Setup(), Finished()
_points = itemgetter(1)


class Match(Board):
    """One game being played. Systems are handed it, and all that they keep must live in it."""

    _legal: tuple[Any, ...]
    _vetoed: list[tuple[Any, object]]
    _spelt: tuple[int, Sequence[tuple[str, Any]]] = (-1, ())
    _distinct: tuple[int, dict[str, Any]] = (-1, {})

    def __init__(self, ruleset: Ruleset, options: Mapping[str, Any], snapshot: Snapshot) -> None:
        seats = range(1, ruleset.seat_count(options) + 1)
        world = MatchWorld(copied(snapshot.rows), snapshot.next_entity)
        super().__init__(ruleset, MappingProxyType(dict(options)), seats, world, zones_in(world.rows))

    @classmethod
    def start(
        cls,
        ruleset: Ruleset,
        *,
        seed: int = 0,
        preset: str | None = None,
        options: Mapping[str, object] | None = None,
        deck: Sequence[str] = (),
        checked: bool = True,
    ) -> Self:
        """A new match, waiting for its first move. For playouts, `checked=False` skips the checks of values' types."""
        values = ruleset.defaults
        if preset is not None or options:
            values = MappingProxyType(ruleset.resolve_options(preset, options or {}))
        if checked or deck:
            match, step = cls._blank(ruleset, values), 0
        else:
            laid, step = cls._laid_out(ruleset, values)
            match = laid._sibling(cls, copied(laid._rows), laid._world.next_entity)
        match._rows[TABLE][Dice], match._checking = Dice(seed), checked
        if deck:
            match._rows[TABLE][Staged] = Staged(tuple(deck))
        try:
            EventQueue([(_SETUP, step, None, 1)], (), None).run(match)
        except BadCall:  # set-up may refuse an option or the staged deal
            raise
        except (Exception, SystemExit) as error:
            raise ruleset.blame(error) from None
        if checked:
            match.legal()
        match._checking = False
        if deck and match.take_staged():
            raise BadCall(f"--deck can't be used with {ruleset.game.title}, whose set-up shuffles nothing.")
        return match

    @classmethod
    def _blank(cls, ruleset: Ruleset, options: Mapping[str, Any]) -> Self:
        if not (count := ruleset.seat_count(options)):
            raise BadCall(f"{ruleset.game.title} has no match to play in turns. Open it with `cardwright play`.")
        rows: Rows = {entity: {} for entity in range(TABLE, TABLE + count + 1)}
        rows[TABLE] = {Dice: Dice(0), Turn: Turn(1), Handles: Handles((0,) * count)}
        return cls(ruleset, options, Snapshot(rows, TABLE + count + 1))

    @classmethod
    def _laid_out(cls, ruleset: Ruleset, options: Mapping[str, Any]) -> tuple["Match", int]:
        """What every deal shares: the match after its first set-up systems that neither roll nor emit, and how many."""
        key = None if options is ruleset.defaults else tuple(options.items())
        if key not in ruleset.openings:
            altering, systems = ruleset.handlers.get(Setup, (0, ()))
            laid, step = cls._blank(ruleset, options), 0
            for system in systems if not altering else ():
                trial = laid.copy()
                queue = trial._queue = EventQueue([], (), None)
                with trial.guarded((BadCall,)):
                    system.run(trial, _SETUP)
                if trial.get(TABLE, Dice).counters or not queue.is_untouched:
                    break
                laid, step = trial, step + 1
            ruleset.openings[key] = laid, step
        return ruleset.openings[key]  # type: ignore[no-any-return]

    def copy(self) -> Self:
        return self._sibling(type(self), copied(self._rows), self._world.next_entity)

    def _sibling(self, kind: type[M], rows: Rows, next_entity: int) -> M:
        """A match of the same rules, options and zones, which takes these rows as its own."""
        match = kind.__new__(kind)
        Board.__init__(match, self.ruleset, self.options, self.seats, MatchWorld(rows, next_entity), self._zones.copy())
        return match

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Turns and the end

    @property
    def turn(self) -> Seat:
        """Whose turn it is. Systems set it."""
        return self._rows[TABLE][Turn].seat  # type: ignore[no-any-return]

    @turn.setter
    def turn(self, seat: Seat) -> None:
        if seat not in self.seats:
            self.player(seat)
        self._rows[TABLE][Turn] = Turn(seat)
        self._world.version += 1

    @property
    def to_move(self) -> Seat | None:
        """The seat that must decide now: the one being asked, else the one whose turn it is."""
        table = self._rows[TABLE]
        if Result in table:
            return None
        return (table[Paused].asked if Paused in table else table[Turn]).seat  # type: ignore[no-any-return]

    @property
    def result(self) -> Result | None:
        return self._rows[TABLE].get(Result)

    def score(self, seat: Seat) -> float:
        result: Result | None = self._rows[TABLE].get(Result)
        if result and result.scores:
            return result.scores[seat - 1]
        return sum(points for _, points in inside(self, self._score_lines, seat))

    def evaluate(self, seat: Seat) -> float:
        """How well a seat stands, as bots judge it."""
        if entered.match is not self:
            return inside(self, self.evaluate, seat)
        systems = self.ruleset.channels.get(("evaluate", None))
        return sum([system.run(self, seat) for system in systems]) if systems else self.score(seat)

    def finish(self, winners: Iterable[Seat] = (), summary: str = "") -> None:
        """End the match now, dropping what is left to resolve. `summary` is a sentence for the end screen."""
        table, queue = self._rows[TABLE], self._resolving()
        if Result in table:
            return
        decided = table[Result] = _decided(tuple(winners), len(self.seats))  # score systems ask who won
        lines, scores = [], []
        for seat in self.seats:
            lines.append(own := self._score_lines(seat))
            scores.append(own[0][1] if len(own) == 1 else sum(map(_points, own)))
        self.set(TABLE, Result(decided.winners, tuple(scores), tuple(lines), summary))
        queue.close_with(_FINISHED if queue.observer or Finished in self.ruleset.handlers else None)

    def _score_lines(self, seat: Seat) -> tuple[tuple[str, float], ...]:
        if systems := self.ruleset.scoring:
            lines: tuple[tuple[str, float], ...] = ()
            for system in systems:
                for reason, points in system.run(self, seat) or ():
                    lines += ((reason, points),)
            return lines
        return (("Win", 1),) if self.result and seat in self.result.winners else ()

    # Events, for systems

    def emit(self, event: object) -> None:
        """Resolve `event` once this system returns, after those it has already emitted and before anything else."""
        if self._checking or type(event) not in self._tags:
            self._registered(event)
        (self._queue or self._resolving()).emit(event)

    def defer(self, event: object) -> None:
        """Resolve `event` after everything now waiting."""
        self._resolving().defer(self._registered(event))

    def drop_events(self) -> None:
        """Forget every waiting event, and the current one's remaining systems."""
        self._resolving().drop()

    def ask(self, seat: Seat, question: object, prompt: str) -> None:
        """Pause the queue here until `seat` plays one of the question's answers. One with no answer is skipped."""
        self.player(seat)
        self._resolving().emit(Asked(seat, self._registered(question), prompt, sealed=False))

    def ask_all(self, question: object, prompt: str, seats: Iterable[Seat] | None = None) -> None:
        """Ask each seat in turn. The answers stay sealed until the last, and then take effect in that order."""
        for seat in self.seats if seats is None else seats:
            self.player(seat)
            self._resolving().emit(Asked(seat, self._registered(question), prompt, sealed=True))
        self.emit(Unsealed())

    @property
    def mover(self) -> Seat:
        """The seat whose move led to the current event."""
        return self._resolving().current[1]

    def cause(self, kind: type[T]) -> T | None:
        """The nearest event, move or question of this kind among those that led to the current event."""
        cause = self._resolving().current[2]
        while cause and not isinstance(cause[0], kind):
            cause = cause[2]
        return cause[0] if cause else None

    def _resolving(self) -> EventQueue:
        if self._queue is None:
            raise RuntimeError("Only a system that is handling an event can do this.")
        return self._queue

    # Moves, for whoever plays

    def moves(self) -> tuple[Any, ...]:
        """The legal moves of the seat to move."""
        if self._offered_at != self._world.version:
            self._legal, self._vetoed = gather(self) if entered.match is self else inside(self, gather, self)
            self._offered_at = self._world.version
        return self._legal

    def vetoed(self) -> tuple[tuple[Any, str], ...]:
        """The moves that were offered and refused, each with its reason."""
        self.moves()
        return tuple((move, str(reason)) for move, reason in self._vetoed)

    def legal(self) -> dict[str, Any]:
        """The legal moves by their text. Of several that the seat can't tell apart, the first stands for all."""
        if self._distinct[0] != self._world.version:
            with self.guarded():
                self._distinct = (self._world.version, self._told_apart(self._spelt_moves()))
        return self._distinct[1].copy()

    def _told_apart(self, spelt: Sequence[tuple[str, Any]]) -> dict[str, Any]:
        if len(by_text := dict(spelt)) == len(spelt):
            return by_text
        by_text, seen, likeness = {}, dict[str, int](), Likeness(self, self.to_move or 0)
        for text, move in spelt:
            seen[text] = count = seen.get(text, 0) + 1
            if count == 1:
                by_text[text] = move
            elif likeness.is_new(text, by_text[text], move):
                by_text[f"{text} #{count}"] = move
        return by_text

    def spellings(self) -> dict[str, Any]:
        """Every legal move under a text of its own: the second of those spelt `play 5` is `play 5 #2`."""
        by_text, seen = dict[str, Any](), dict[str, int]()
        for text, move in self._spelt_moves():
            seen[text] = count = seen.get(text, 0) + 1
            by_text[text if count == 1 else f"{text} #{count}"] = move
        return by_text

    def parse(self, text: str) -> tuple[str, Any]:
        """The legal move that `text` means, with its proper spelling. Raises `Refused` with the reason."""
        for spelling, move in self._spelt_moves():
            if spelling == text:
                return spelling, move
        typed = offers.plain(text)
        for spelling, move in self.spellings().items():
            if offers.plain(spelling) == typed:
                return spelling, move
        raise Refused(offers.explain(self, text))

    def play(self, text: str, observer: Observer | None = None) -> None:
        """Make a typed move, wholly or not at all."""
        _, move = self.parse(text)
        with self._atomic():
            self.advance(move, observer)
            self.legal()  # a fault in the next offers belongs to this move too

    def advance(self, move: object, observer: Observer | None = None) -> None:
        """Make one of `moves()` with no check and no rollback, for playouts. After an error, discard the match."""
        table, system = self._rows[TABLE], self.ruleset.sole_handlers.get(type(move))
        if Paused in table:
            self._answer(table[Paused], move, observer)
        elif observer or not system or entered.match is not self:
            EventQueue([(move, 0, None, table[Turn].seat)], (), observer).run(self)
        else:  # a playout's usual move, which needs the queue only if it emits
            queue = self._queue = EventQueue([], (), None, (move, table[Turn].seat, None))
            if (returned := system.run(self, move)) is not None:
                check_unreturned(system, returned)
            self._queue = None
            if queue.emitted or queue.frames:
                queue.frames += reversed(queue.emitted)
                queue.emitted.clear()
                queue.run(self)

    def _answer(self, paused: Paused, move: object, observer: Observer | None) -> None:
        self._world.discard(TABLE, Paused)
        *frames, asking = paused.queue
        answer = Frame(move, 0, (paused.asked.question, asking.mover, asking.cause), paused.asked.seat)
        if paused.asked.sealed:
            EventQueue([*frames], (*paused.sealed, answer), observer).run(self)
        else:
            EventQueue([*frames, answer], paused.sealed, observer).run(self)

    def cheat(self, event: object, observer: Observer | None = None) -> None:
        """Resolve one of the game's cheats as if it were a move, dropping any open question."""
        if self.result or not self.ruleset.systems("cheat", type(event)):
            raise Refused("The match is over." if self.result else f"{type(event).__name__} is not a cheat.")
        with self._atomic():
            self._world.discard(TABLE, Paused)
            EventQueue([Frame(self._registered(event), 0, None, self.turn)], (), observer).run(self)
            self.legal()

    def concede(self, seat: Seat, observer: Observer | None = None) -> None:
        """End the match as a win for every other seat."""
        if self.result:
            raise Refused("The match is over.")
        with self._atomic():
            self._world.discard(TABLE, Paused)
            self._queue = EventQueue([], (), None)
            summary = "You conceded." if len(self.seats) == 1 else f"Seat {seat} conceded."
            self.finish([other for other in self.seats if other != seat], summary)
            EventQueue([Frame(Finished(), 0, None, seat)], (), observer).run(self)

    def guarded(self, passing: tuple[type[Exception], ...] = ()) -> AbstractContextManager[None]:
        """Run plugin code in this match's world, and turn what it raises into a `PluginFault` that names it."""
        return _Guard(self, passing)

    @contextmanager
    def _atomic(self, passing: tuple[type[Exception], ...] = ()) -> Iterator[None]:
        before, self._checking = self.snapshot(), True
        try:
            with self.guarded(passing):
                yield
        except BaseException:
            self._queue = None
            self.restore(before)
            raise
        finally:
            self._checking = False

    def _spelt_moves(self) -> Sequence[tuple[str, Any]]:
        if self._spelt[0] != self._world.version:
            with self.guarded():
                self._spelt = (self._world.version, [(offers.spell(self, move), move) for move in self.moves()])
        return self._spelt[1]


@lru_cache(maxsize=256)
def _decided(winners: tuple[Seat, ...], seats: int) -> Result:
    for seat in winners:
        if seat not in range(1, seats + 1):
            raise LookupError(f"There is no seat {seat}: this match has {seats}, counted from 1.")
    return Result(tuple(sorted(set(map(int, winners)))))


class _Guard(Struct, gc=False):
    _match: Match
    _passing: tuple[type[Exception], ...]
    _outer: object = None

    def __enter__(self) -> None:
        self._outer = enter(self._match)

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if self._outer:
            leave(self._outer)
        if error is not None and isinstance(error, Exception | SystemExit) and not isinstance(error, self._passing):
            raise self._match.ruleset.blame(error) from None
