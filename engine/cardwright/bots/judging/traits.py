"""What can be said of a component or a zone in any game, and the features that a network is shown for it."""

import enum
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import is_dataclass
from itertools import takewhile
from typing import Any

from cardwright.kit.playing_cards import NUMBERS, PlayingCard
from cardwright.protocol.values import Kind, Seat, kinds_of
from cardwright.rules.match import Match
from cardwright.rules.state import BOOKKEEPING, Identity, Paused, Turn, ZoneInfo

Trait = tuple[str, float | None]  # a number, or else something that is simply so
Feature = tuple[str, int]
ONE = 16  # the amount of a feature that is simply so. A number's own feature has its value

_STEPS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 17, 20, 25, 30, 40, 50, 70, 100, 150, 200, 300, 500)
_LARGEST = 1000
_LISTED = 4  # a longer tuple of numbers is summed


def features_of(place: str, traits: Iterable[Trait], units: Mapping[str, float]) -> Iterator[Feature]:
    """A number gives its value and each step that it reaches, so that a weight can bend where it must."""
    for name, value in traits:
        if value is None:
            yield f"{place} {name}", ONE
        elif value == value and (amount := _counted(value, units.get(name, 1))):
            yield f"{place} {name}", amount
            for step in takewhile(abs(amount).__ge__, _STEPS):
                yield f"{place} {name}{'>=' if amount > 0 else '<=-'}{step}", ONE


def _counted(value: float, unit: float) -> int:
    """What is left over of a whole number buys nothing."""
    return round(max(-_LARGEST, min(value // unit if type(value) is int and unit > 1 else value / unit, _LARGEST)))


class Standpoint:
    """Names seats and zones as one seat would, so that every seat can share a network."""

    def __init__(self, match: Match, seat: Seat) -> None:
        self._seat, self._count, self._team = seat, len(match.seats), match.team(seat)
        self._ruleset = match.ruleset

    def side(self, seat: Seat | None) -> str:
        return "" if not seat else "@own" if seat == self._seat else "@partner" if seat in self._team else "@rival"

    def seat(self, seat: Seat | None) -> str:
        return f"@{(seat - self._seat) % self._count}" if seat else ""

    def zone(self, info: ZoneInfo) -> str:
        return re.sub(rf"(?<![0-9]){info.owner}(?![0-9])", "", info.name, count=1) + self.seat(info.owner)

    def family(self, info: ZoneInfo) -> str:
        """Zones that are named alike, such as a solitaire's columns, share what is learnt of any."""
        word = re.split(r"[_0-9]", info.name)[0]
        return f"{word if len(word) > 2 else info.kind}*{self.side(info.owner)}"

    def traits(self, value: Any) -> Iterator[Trait]:
        kind = type(value)
        if kind is Identity:
            yield f"name={value.name}", None
            printed = self._ruleset.printed(value.name)
            yield from ((key, number) for key, number in printed.items() if isinstance(number, int))
        elif kind is PlayingCard:
            yield from ((f"rank={value.rank}", None), (f"suit={value.suit}", None))
            yield "rank", 14 if value.rank == "A" else NUMBERS.get(value.rank, 0)
        elif kind is Turn:
            yield from ((f"turn{self.seat(value.seat)}", None), (f"seat={self._seat}", None))
        elif kind is Paused:
            yield f"asked{self.seat(value.asked.seat)} {type(value.asked.question).__name__}", None
        elif kind not in BOOKKEEPING:
            yield from self._fields(kind.__name__, value)

    def _fields(self, name: str, value: Any) -> Iterator[Trait]:
        yield name, None
        for field, kind in kinds_of(value.__class__).items():
            if kind is not Kind.CARD:
                yield from self._part(f"{name}.{field}", kind, getattr(value, field))

    def _part(self, name: str, kind: Kind, value: Any) -> Iterator[Trait]:
        if isinstance(value, tuple):
            yield from self._items(name, kind, value)
        elif is_dataclass(value):
            yield from self._fields(name, value)
        elif kind is Kind.SEAT:
            yield f"{name}{self.seat(value)}", None
        elif isinstance(value, int | float) and not isinstance(value, bool | enum.Enum):
            yield name, value
        else:
            yield f"{name}={value.name if isinstance(value, enum.Enum) else value}", None

    def _items(self, name: str, kind: Kind, items: tuple[Any, ...]) -> Iterator[Trait]:
        yield f"{name}.length", len(items)
        if kind is Kind.SEAT:
            for seat in dict.fromkeys(items):
                yield f"{name}{self.seat(seat)}", items.count(seat)
            yield f"{name}.team", sum(seat in self._team for seat in items)
        elif kind is Kind.NUMBER:
            numbers = [item for item in items if isinstance(item, int | float)]
            listed = enumerate(numbers) if len(numbers) <= _LISTED else [("sum", sum(map(round, numbers)))]
            yield from ((f"{name}.{index}", number) for index, number in listed)
        for item in items if kind in (Kind.CHOICE, Kind.ZONE) else ():
            if isinstance(item, tuple) and len(item) == 2 and isinstance(item[0], str):  # such as a status's stacks
                yield from self._part(f"{name}.{item[0]}", Kind.CHOICE, item[1])
            elif isinstance(item, str):
                yield f"{name}={item}", None
