"""Which moves that are spelt alike are one choice: those that differ in nothing that the seat to move can know."""

from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from typing import Any

import msgspec

from cardwright.protocol.values import Kind, arguments_of, map_cards, shape_of
from cardwright.rules.board.sight import Board
from cardwright.rules.state import TABLE, Identity, Paused, Place


class Likeness:
    """For one position. Nothing is worked out until two moves share a text."""

    def __init__(self, match: Board, seat: int) -> None:
        self._match, self._seat = match, seat
        self._looks: dict[tuple[int, tuple[type, ...]], Hashable] = {}
        self._runs: dict[tuple[int, tuple[type, ...]], int] = {}
        self._met: dict[str, set[Hashable]] = {}

    def is_new(self, text: str, first: object, move: object) -> bool:
        """Whether a move differs from the first of its text, and from the others of it that were asked about."""
        if text not in self._met:
            self._met[text] = {self._key(first)}
        met, count = self._met[text], len(self._met[text])
        met.add(self._key(move))
        return len(met) > count

    def _key(self, move: object) -> Hashable:
        shape, arguments = shape_of(move), arguments_of(move)
        cards = [value for kind, value in arguments if kind is Kind.CARD]
        if shape.words:  # which may put them in an order of its own
            others: list[Any] = sorted(repr(value) for kind, value in arguments if kind is not Kind.CARD)
        else:
            others = [map_cards(move, lambda _: 0)]
        told = [(cards.index(c), self._look(c, shape.ignoring), self._run(c, shape.ignoring)) for c in cards]
        return shape.cls, *others, *told

    def _look(self, card: int, ignoring: tuple[type, ...]) -> Hashable:
        """A face-down card is told by its place, and one that something points at is like no other."""
        if (card, ignoring) not in self._looks:
            match, look = self._match, {card}
            if match.sees(self._seat, card) and card not in self._named:
                shown = (value for value in self._shown(card) if type(value) not in (Identity, Place, *ignoring))
                facts = [system.run(match, card) for system in match.ruleset.systems("card_fact")]
                look = {match.zone_of(card), msgspec.json.encode(facts), *map(self._as_seen, shown)}  # type: ignore[arg-type]
                look |= set() if ignoring else {match.get(card, Identity)}  # type: ignore[arg-type]
            self._looks[card, ignoring] = frozenset(look)
        return self._looks[card, ignoring]

    def _run(self, card: int, ignoring: tuple[type, ...]) -> int:
        """Where the unbroken run of cards like this one begins. A hand's order means nothing."""
        zone = self._match.zone_of(card)
        if self._match.world.info(zone).kind == "hand":
            return 0
        if (card, ignoring) not in self._runs:
            start, previous = 0, None
            for index, other in enumerate(self._match.cards(zone)):
                if (look := self._look(other, ignoring)) != previous:
                    start, previous = index, look
                self._runs[other, ignoring] = start
        return self._runs[card, ignoring]

    def _shown(self, entity: int) -> Iterator[Any]:
        for kind, value in self._match.world.rows[entity].items():
            if kind is not Paused and (not shape_of(kind).secret or self._match.world.owner_of(entity) == self._seat):
                yield value

    def _as_seen(self, value: object) -> object:
        return map_cards(value, lambda card: card if self._is_in_sight(card) else 0)

    def _is_in_sight(self, entity: int) -> bool:
        row = self._match.world.rows.get(entity)
        return row is not None and (Place not in row or self._match.sees(self._seat, entity))

    @cached_property
    def _named(self) -> set[int]:
        """The cards named by the open question, or by a component that the seat sees."""
        rows, naming = self._match.world.rows, self._match.ruleset.naming_cards
        holders = [entity for entity, row in rows.items() if not naming.isdisjoint(row) and self._is_in_sight(entity)]
        values = [value for entity in holders for value in self._shown(entity) if type(value) in naming]
        return _cards_in([*values, rows[TABLE][Paused].asked.question] if Paused in rows[TABLE] else values)


def _cards_in(values: Iterable[object]) -> set[int]:
    cards = set()

    def note(card: int) -> int:
        cards.add(card)
        return card

    for value in values:
        map_cards(value, note)
    return cards
