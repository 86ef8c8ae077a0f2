"""A match: the state, plus the moves and events that change it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import MappingProxyType
from typing import Any, Self, TypeVar

from cardwright.errors import BadCall, Refused
from cardwright.rules import offers
from cardwright.rules.board import Board
from cardwright.rules.queue import EventQueue, Observer
from cardwright.rules.ruleset import Ruleset
from cardwright.rules.state import (
    TABLE,
    Asked,
    Cause,
    Dice,
    Finished,
    Frame,
    Handles,
    Moved,
    Paused,
    Place,
    Result,
    Setup,
    Shuffled,
    Staged,
    Turn,
    Unsealed,
)
from cardwright.rules.values import Card, Seat, Zone
from cardwright.rules.world import Snapshot

T = TypeVar("T")


class Match(Board):
    """One game being played. Systems are handed it, and all that they keep must live in it."""

    def __init__(self, ruleset: Ruleset, options: Mapping[str, Any], snapshot: Snapshot | None = None) -> None:
        super().__init__(ruleset, MappingProxyType(dict(options)))
        self._queue: EventQueue | None = None
        self._offers = (-1, offers.Offers((), ()))
        self._spelt: tuple[int, list[tuple[str, Any]]] = (-1, [])
        if snapshot:
            self.restore(snapshot)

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
        """A new match, set up and waiting for its first move."""
        match = cls(ruleset, ruleset.resolve_options(preset, options or {}))
        if not match.seats:
            raise BadCall(f"{ruleset.game.title} has no match to play in turns. Open it with `cardwright play`.")
        staged = [Staged(tuple(deck))] if deck else []
        match._world.create(Dice(seed), Turn(1), Handles((0,) * len(match.seats)), *staged)
        for _ in match.seats:
            match._world.create()
        with match._atomic(passing=(BadCall,)):  # set-up may refuse an option or the staged deal
            match._run([Frame(Setup(), 0, None, 1)], (), None)
            match.legal()
        if match.take_staged():
            raise BadCall(f"--deck can't be used with {ruleset.game.title}, whose set-up shuffles nothing.")
        return match

    def copy(self) -> Self:
        return type(self)(self.ruleset, self.options, self.snapshot())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Turns and the end

    @property
    def turn(self) -> Seat:
        """Whose turn it is. Systems set it."""
        return self.get(TABLE, Turn).seat

    @turn.setter
    def turn(self, seat: Seat) -> None:
        self.player(seat)
        self._world.put(TABLE, Turn(seat))

    @property
    def to_move(self) -> Seat | None:
        """The seat that must decide now: the one being asked, else the one whose turn it is."""
        if self.result:
            return None
        paused = self.find(TABLE, Paused)
        return paused.asked.seat if paused else self.turn

    @property
    def result(self) -> Result | None:
        return self.find(TABLE, Result)

    def score(self, seat: Seat) -> float:
        if (result := self.result) and result.scores:
            return result.scores[seat - 1]
        return sum(points for _, points in self._score_lines(seat))

    def evaluate(self, seat: Seat) -> float:
        """How well a seat stands, as bots judge it."""
        systems = self.ruleset.systems("evaluate")
        return sum(system.run(self, seat) for system in systems) if systems else self.score(seat)

    def finish(self, winners: Iterable[Seat] = (), summary: str = "") -> None:
        """End the match now, dropping what is left to resolve. `summary` is a sentence for the end screen."""
        if self.result:
            return
        winners = tuple(sorted({self.player(seat) - TABLE for seat in winners}))
        self._world.put(TABLE, Result(winners))  # score systems ask who won
        lines = tuple(self._score_lines(seat) for seat in self.seats)
        scores = tuple(sum(points for _, points in seat_lines) for seat_lines in lines)
        self.set(TABLE, Result(winners, scores, lines, summary))
        self._resolving().close_with(Finished())

    def _score_lines(self, seat: Seat) -> tuple[tuple[str, float], ...]:
        if systems := self.ruleset.systems("score"):
            return tuple((reason, points) for system in systems for reason, points in system.run(self, seat) or ())
        return (("Win", 1),) if self.result and seat in self.result.winners else ()

    # Events, for systems

    def emit(self, event: object) -> None:
        """Resolve `event` once this system returns, after those it has already emitted and before anything else."""
        self._resolving().emit(self._registered(event))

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
        return self._resolving().current.mover

    def cause(self, kind: type[T]) -> T | None:
        """The nearest event, move or question of this kind among those that led to the current event."""
        links = Cause.links(self._resolving().current.parent)
        return next((event for event, _ in links if isinstance(event, kind)), None)

    def _resolving(self) -> EventQueue:
        if self._queue is None:
            raise RuntimeError("Only a system that is handling an event can do this.")
        return self._queue

    def _moved(self, card: Card, before: Place) -> None:
        if self._queue and self._queue.observer:
            self._queue.observer.moved(card, before)
        self._announce(Moved, card, before.zone, self.zone_of(card))

    def _destroying(self, card: Card) -> None:
        if self._queue and self._queue.observer:
            self._queue.observer.destroying(card)

    def _shuffled(self, zone: Zone) -> None:
        self._announce(Shuffled, zone)

    def _announce(self, kind: type, *fields: object) -> None:
        if self._queue and self.ruleset.systems("on", kind):
            self._queue.emit(kind(*fields))

    # Moves, for whoever plays

    def moves(self) -> tuple[Any, ...]:
        """The legal moves of the seat to move."""
        return self._current_offers().legal

    def vetoed(self) -> tuple[tuple[Any, str], ...]:
        """The moves that were offered and refused, each with its reason."""
        return self._current_offers().vetoed

    def legal(self) -> dict[str, Any]:
        """The legal moves by their text. Of several that are spelt alike, the first stands for all."""
        by_text: dict[str, Any] = {}
        for text, move in self._spelt_moves():
            by_text.setdefault(text, move)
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
        seat = self.to_move or 0
        paused = self.find(TABLE, Paused)
        if paused is None:
            self._run([Frame(move, 0, None, seat)], (), observer)
            return
        self._world.discard(TABLE, Paused)
        *frames, asking = paused.queue
        answer = Frame(move, 0, Cause(paused.asked.question, asking.mover, asking.cause), seat)
        if paused.asked.sealed:
            self._run(frames, (*paused.sealed, answer), observer)
        else:
            self._run([*frames, answer], paused.sealed, observer)

    def cheat(self, event: object, observer: Observer | None = None) -> None:
        """Resolve one of the game's cheats as if it were a move, dropping any open question."""
        if self.result or not self.ruleset.systems("cheat", type(event)):
            raise Refused("The match is over." if self.result else f"{type(event).__name__} is not a cheat.")
        with self._atomic():
            self._world.discard(TABLE, Paused)
            self._run([Frame(self._registered(event), 0, None, self.turn)], (), observer)
            self.legal()

    def concede(self, seat: Seat, observer: Observer | None = None) -> None:
        """End the match as a win for every other seat."""
        if self.result:
            raise Refused("The match is over.")
        with self._atomic():
            self._world.discard(TABLE, Paused)
            self._queue = EventQueue(self, [], (), None)
            summary = "You conceded." if len(self.seats) == 1 else f"Seat {seat} conceded."
            self.finish([other for other in self.seats if other != seat], summary)
            self._run([Frame(Finished(), 0, None, seat)], (), observer)

    @contextmanager
    def guarded(self, passing: tuple[type[Exception], ...] = ()) -> Iterator[None]:
        """Run plugin code in this match's world, and turn what it raises into a `PluginFault` that names it."""
        try:
            with self._world:
                yield
        except passing:
            raise
        except (Exception, SystemExit) as error:
            raise self.ruleset.blame(error) from None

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

    def _run(self, frames: list[Frame], sealed: tuple[Frame, ...], observer: Observer | None) -> None:
        self._queue = EventQueue(self, frames, sealed, observer)
        try:
            with self._world:
                self._queue.run()
        finally:
            self._queue = None

    def _spelt_moves(self) -> list[tuple[str, Any]]:
        if self._spelt[0] != self._world.version:
            with self.guarded():
                self._spelt = (self._world.version, [(offers.spell(self, move), move) for move in self.moves()])
        return self._spelt[1]

    def _current_offers(self) -> offers.Offers:
        if self._offers[0] != self._world.version:
            self._offers = (self._world.version, offers.gather(self))
        return self._offers[1]
