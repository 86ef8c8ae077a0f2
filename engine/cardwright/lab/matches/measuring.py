"""What is noted of a match as it is played: its stats, and what is offered and chosen. Every decision pays for this."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from cardwright.errors import PluginFault
from cardwright.lab.matches.outcome import EARLY, SAMPLES, Met, Subject, Use
from cardwright.protocol.values import Kind, shape_of
from cardwright.rules.match import Match
from cardwright.rules.wiring.ruleset import Ruleset
from cardwright.rules.wiring.systems import System

_LARGEST = 1e100  # a number beyond this is taken as this, so that sums of squares stay finite


class StatReader(NamedTuple):
    key: str
    system: System
    seat: int  # 0 unless each seat has one


def stat_readers(ruleset: Ruleset, seats: int) -> list[StatReader]:
    return [
        StatReader(f"{system.key}_{seat}" if seat else system.key, system, seat)
        for system in ruleset.systems("stat")
        for seat in (range(1, seats + 1) if system.per_seat else [0])
    ]


class Notes:
    """Its methods run plugins' code, so call them under `match.guarded()`."""

    def __init__(self, match: Match, readers: list[StatReader]) -> None:
        self._match, self._readers = match, readers
        self._moments: list[list[float]] = []
        self._counts: dict[Subject, list[int]] = {}  # times offered, and then times chosen by each seat
        self._blank = [0] * (len(match.seats) + 1)
        self._decisions, self._numbers = self._blank.copy(), list[tuple[str, float]]()
        self._met: list[dict[Subject, None]] = [{} for _ in match.seats]

    def sample(self) -> None:
        match = self._match
        self._moments.append([stat.run(match, seat) if seat else stat.run(match) for _, stat, seat in self._readers])

    def choose(self, seat: int, chosen: Any) -> None:
        counts, picked = self._counts, None
        offered: dict[Subject, None] = {}
        for move in self._match.moves():
            offered |= (its := self._subjects(seat, move))
            if move is chosen:
                picked = its
        self._decisions[seat] += 1
        if self._decisions[seat] <= EARLY:
            self._met[seat - 1] |= offered
        for subject in offered:
            if (row := counts.get(subject)) is None:
                row = counts[subject] = self._blank.copy()
            row[0] += 1
        for subject in picked or self._subjects(seat, chosen):
            counts[subject][seat] += 1
        for name in _parts(chosen.__class__)[2]:
            if isinstance(value := getattr(chosen, name), int | float):
                self._numbers.append((shape_of(chosen).verb, bounded(value)))

    def choices(self) -> tuple[tuple[Met, ...], tuple[tuple[str, float], ...]]:
        return tuple(map(_cards, self._met)), tuple(self._numbers)

    def stats(self) -> tuple[tuple[str, tuple[float, ...]], ...]:
        pick, sampled = _sampler(len(self._moments)), []
        for (key, system, _), values in zip(self._readers, zip(*self._moments, strict=True), strict=True):
            for value in values:
                if type(value) is not int or not -_LARGEST < value < _LARGEST:
                    values = tuple(_checked(system, value) for value in values)
                    break
            sampled.append((key, pick(values)))
        return tuple(sampled)

    def uses(self, winners: tuple[int, ...]) -> tuple[Use, ...]:
        uses = []
        for subject, row in self._counts.items():
            won = 0
            for seat in winners:
                won += row[seat]
            uses.append((subject, row[0], sum(row) - row[0], won))
        return tuple(uses)

    def _subjects(self, seat: int, move: Any) -> dict[Subject, None]:
        verb, fields, _ = _parts(move.__class__)
        subjects, match = {verb: None}, self._match
        for name, holds_cards in fields:
            field = getattr(move, name)
            for value in field if type(field) is tuple else (field,):
                if not holds_cards:
                    if isinstance(value, str):
                        subjects["choice", f"{verb[1]} {value}"] = None
                elif value is not None and match.sees(seat, value):  # one picked blind was not chosen for what it is
                    subjects["card", match.title(value)] = None
        return subjects


@cache
def _parts(move: type) -> tuple[Subject, tuple[tuple[str, bool], ...], tuple[str, ...]]:
    """Its verb; its fields that hold cards or words; and those that hold numbers."""
    shape = shape_of(move)
    fields = tuple((name, kind is Kind.CARD) for name, kind in shape.kinds.items() if kind in (Kind.CARD, Kind.CHOICE))
    return ("move", shape.verb), fields, tuple(name for name, kind in shape.kinds.items() if kind is Kind.NUMBER)


def _cards(subjects: Iterable[Subject]) -> tuple[str, ...]:
    return tuple([name for kind, name in subjects if kind == "card"])


@lru_cache(maxsize=1024)
def _sampler(count: int) -> Callable[[tuple[float, ...]], Any]:
    return itemgetter(*(round((count - 1) * step / (SAMPLES - 1)) for step in range(SAMPLES)))


def _checked(system: System, value: object) -> float:
    if not isinstance(value, int | float):
        raise PluginFault(f"The system {system.name} of the plugin {system.plugin} gave {value!r}, not a number.")
    return bounded(value)


def bounded(value: float) -> float:
    """As a plain number too: a plugin's own kind of number couldn't be read by another process."""
    if type(value) is int and -_LARGEST < value < _LARGEST:
        return value
    return float(max(-_LARGEST, min(value, _LARGEST))) if value == value else 0
