"""A match: the state, plus the moves and events that change it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import product
from operator import itemgetter
from types import MappingProxyType
from typing import Any, Self, TypeVar

from cardwright.errors import BadCall, Refused, as_id, suggest
from cardwright.protocol.events import Finished, Result, Setup, Unsealed
from cardwright.protocol.values import Seat
from cardwright.rules.board.esper_calls import entered, inside
from cardwright.rules.board.knowledge import end_glances
from cardwright.rules.board.queue import EventQueue, Observer
from cardwright.rules.board.staging import stages, zone_named
from cardwright.rules.board.world import MatchWorld, Rows, Snapshot, copied, zones_in
from cardwright.rules.moves.dispatch import resolve
from cardwright.rules.moves.position import Position
from cardwright.rules.setup_cache import shared_opening
from cardwright.rules.state import TABLE, Asked, Dice, Frame, Glances, Handles, Identity, Paused, Staged, Turn
from cardwright.rules.wiring.ruleset import Ruleset

T = TypeVar("T")
M = TypeVar("M", bound="Match")
_SETUP, _FINISHED = Setup(), Finished()
_points = itemgetter(1)


class Match(Position):
    """One game being played. Systems are handed it, and all that they keep must live in it."""

    def __init__(self, ruleset: Ruleset, options: Mapping[str, Any], snapshot: Snapshot) -> None:
        seats = range(1, ruleset.seat_count(options) + 1)
        world = MatchWorld(copied(snapshot.rows), snapshot.next_entity, zones_in(snapshot.rows))
        super().__init__(ruleset, MappingProxyType(dict(options)), seats, world)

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
            world, seats, step = shared_opening(ruleset, values, cls._blank)
            Position.__init__(match := cls.__new__(cls), ruleset, values, seats, world.copy())
        match.world.rows[TABLE][Dice], match.world.checking = Dice(seed), checked
        if deck:
            match.world.rows[TABLE][Staged] = Staged(tuple(deck))
        try:
            resolve(match, EventQueue([(_SETUP, step, None, 1)], (), None))
        except BadCall:  # set-up may refuse an option or the staged deal
            raise
        except (Exception, SystemExit) as error:
            raise ruleset.blame(error) from None
        if checked:
            match.legal()
        match.world.checking = False
        if deck:
            _check_staged(match, tuple(deck))
        return match

    @classmethod
    def _blank(cls, ruleset: Ruleset, options: Mapping[str, Any]) -> Self:
        if not (count := ruleset.seat_count(options)):
            raise BadCall(f"{ruleset.game.title} has no match to play in turns. Open it with `cardwright play`.")
        rows: Rows = {entity: {} for entity in range(TABLE, TABLE + count + 1)}
        rows[TABLE] = {Dice: Dice(0), Turn: Turn(1), Handles: Handles((0,) * count)}
        return cls(ruleset, options, Snapshot(rows, TABLE + count + 1))

    def copy(self) -> Self:
        """A separate match in the same state, hidden cards and all."""
        return self.on_world(self.world.copy(), type(self))

    def on_world(self, world: MatchWorld, kind: type[M]) -> M:
        """A match of the same rules and options, which takes this world as its own."""
        match = kind.__new__(kind)
        Position.__init__(match, self.ruleset, self.options, self.seats, world)
        return match

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Teams, scores and the end

    @property
    def teams(self) -> tuple[tuple[Seat, ...], ...]:
        """The seats of each team. In a game without teams, each seat is a team of one."""
        return self.ruleset.game.teams_for(len(self.seats), self.options)

    def team(self, seat: Seat) -> tuple[Seat, ...]:
        """A seat and its partners."""
        self.player(seat)
        return next(team for team in self.teams if seat in team) if self.ruleset.game.teams else (seat,)

    def score(self, seat: Seat) -> float:
        """A seat's score so far. Partners share the sum of what each has earned."""
        result: Result | None = self._rows[TABLE].get(Result)
        if result and result.scores:
            return result.scores[seat - 1]
        return sum(points for _, points in inside(self, self._score_lines, seat))

    def evaluate(self, seat: Seat) -> float:
        """How well a seat stands, as bots judge it."""
        if entered.match is not self:
            return inside(self, self.evaluate, seat)
        systems = self.ruleset.channels.get(("evaluate", None))
        if not systems:
            return self.score(seat)
        team = self.team(seat) if self.ruleset.game.teams else (seat,)
        return sum([system.run(self, each) for each in team for system in systems])

    def finish(self, winners: Iterable[Seat] = (), summary: str = "") -> None:
        """End the match now, as a win for these seats and their partners. `summary` is for the end screen."""
        table, queue = self._rows[TABLE], self._resolving()
        if Result in table:
            return
        if self.ruleset.game.teams:
            winners = [partner for seat in winners for partner in self.team(seat)]
        decided = table[Result] = _decided(tuple(winners), len(self.seats))  # score systems ask who won
        lines, scores = [], []
        for seat in self.seats:
            lines.append(own := self._score_lines(seat))
            scores.append(own[0][1] if len(own) == 1 else sum(map(_points, own)))
        self.set(TABLE, Result(decided.winners, tuple(scores), tuple(lines), summary))
        queue.close_with(_FINISHED if queue.observer or Finished in self.ruleset.handlers else None)

    def _score_lines(self, seat: Seat) -> tuple[tuple[str, float], ...]:
        if (systems := self.ruleset.scoring) and self.ruleset.game.teams:
            totals: dict[str, float] = {}
            for system, partner in product(systems, self.team(seat)):
                for reason, points in system.run(self, partner) or ():
                    totals[reason] = totals.get(reason, 0) + points
            return tuple(totals.items())
        if systems:
            lines: tuple[tuple[str, float], ...] = ()
            for system in systems:
                for reason, points in system.run(self, seat) or ():
                    lines += ((reason, points),)
            return lines
        return (("Win", 1),) if self.result and seat in self.result.winners else ()

    # Events, for systems

    def emit(self, event: object) -> None:
        """Resolve `event` once this system returns, after those it has already emitted and before anything else."""
        if self.world.checking or type(event) not in self._tags:
            self.validated(event)
        if not (queue := self.world.queue or self._resolving()).closed:
            queue.emitted.append((event, 0, cause := queue.current, cause[1]))
            queue.last_emitter = queue.running

    def defer(self, event: object) -> None:
        """Resolve `event` after everything now waiting."""
        self._resolving().defer(self.validated(event))

    def drop_events(self) -> None:
        """Forget every waiting event, and the current one's remaining systems."""
        self._resolving().drop()

    def ask(self, seat: Seat, question: object, prompt: str) -> None:
        """Pause the queue here until `seat` plays one of the question's answers. One with no answer is skipped."""
        self.player(seat)
        self._resolving().emit(Asked(seat, self.validated(question), prompt, sealed=False))

    def ask_all(self, question: object, prompt: str, seats: Iterable[Seat] | None = None) -> None:
        """Ask each seat in turn. The answers stay sealed until the last, and then take effect in that order."""
        for seat in self.seats if seats is None else seats:
            self.player(seat)
            self._resolving().emit(Asked(seat, self.validated(question), prompt, sealed=True))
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
        if self.world.queue is None:
            raise RuntimeError("Only a system that is handling an event can do this.")
        return self.world.queue

    # Moves, for whoever plays

    def play(self, text: str, observer: Observer | None = None) -> None:
        """Make a typed move, wholly or not at all."""
        _, move = self.parse(text)
        with self._atomic(observer.snapshot() if observer else None):
            self.advance(move, observer)
            self.legal()  # a fault in the next offers belongs to this move too

    def advance(self, move: object, observer: Observer | None = None) -> None:
        """Make one of `moves()` with no check and no rollback, for playouts. After an error, discard the match."""
        if Glances in (table := self._rows[TABLE]):
            end_glances(self.world, self.to_move or 0)
        if Paused in table:
            self._answer(table[Paused], move, observer)
        else:
            resolve(self, EventQueue([(move, 0, None, table[Turn].seat)], (), observer))

    def _answer(self, paused: Paused, move: object, observer: Observer | None) -> None:
        self.world.discard(TABLE, Paused)
        *frames, asking = paused.queue
        answer = Frame(move, 0, (paused.asked.question, asking.mover, asking.cause), paused.asked.seat)
        if paused.asked.sealed:
            resolve(self, EventQueue([*frames], (*paused.sealed, answer), observer))
        else:
            resolve(self, EventQueue([*frames, answer], paused.sealed, observer))

    def cheat(self, event: object, observer: Observer | None = None) -> None:
        """Resolve one of the game's cheats as if it were a move, dropping any open question."""
        if self.result or not self.ruleset.systems("cheat", type(event)):
            raise Refused("The match is over." if self.result else f"{type(event).__name__} is not a cheat.")
        with self._atomic():
            self.world.discard(TABLE, Paused)
            resolve(self, EventQueue([Frame(self.validated(event), 0, None, self.turn)], (), observer))
            self.legal()

    def concede(self, seat: Seat, observer: Observer | None = None, summary: str = "") -> None:
        """End the match as a win for every other team."""
        if self.result:
            raise Refused("The match is over.")
        with self._atomic():
            self.world.discard(TABLE, Paused)
            self.world.queue = EventQueue([], (), None)
            summary = summary or ("You conceded." if len(self.seats) == 1 else f"Seat {seat} conceded.")
            self.finish([other for other in self.seats if other not in self.team(seat)], summary)
            resolve(self, EventQueue([Frame(Finished(), 0, None, seat)], (), observer))

    @contextmanager
    def _atomic(self, now: Snapshot | None = None) -> Iterator[None]:
        before, self.world.checking = now or self.snapshot(), True
        try:
            with self.guarded():
                yield
        except BaseException:
            self.world.queue = None
            self.restore(before)
            raise
        finally:
            self.world.checking = False


def _check_staged(match: Match, deck: tuple[str, ...]) -> None:
    """What set-up has left of `--deck` waits for later shuffles."""
    left = match.find(TABLE, Staged)
    for zone in filter(None, map(zone_named, stages(left.names if left else ()))):
        if as_id(zone) not in map(as_id, match.world.zones):
            raise BadCall(f"--deck names the zone '{zone}', which there is not. {suggest(zone, match.world.zones)}")
    if left and left.names == deck and not zone_named(deck):
        raise BadCall(f"--deck can't be used with {match.ruleset.game.title}, whose set-up shuffles nothing.")
    for part in stages(left.names if left else ()):
        names = {identity.name.casefold() for _, identity in match.having(Identity)}
        for name in (name for name in part[bool(zone_named(part)) :] if name.casefold() not in names):
            raise BadCall(f"--deck names '{name}', which is no card of this match. {suggest(name, names, most=60)}")


@lru_cache(maxsize=256)
def _decided(winners: tuple[Seat, ...], seats: int) -> Result:
    for seat in winners:
        if seat not in range(1, seats + 1):
            raise LookupError(f"There is no seat {seat}: this match has {seats}, counted from 1.")
    return Result(tuple(sorted(set(map(int, winners)))))
