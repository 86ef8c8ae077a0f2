"""Offering several cards, or a number in a range, as one decision."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations
from math import comb
from typing import Any, Self

from cardwright.protocol.values import Card, Kind, shape_of
from cardwright.protocol.views import plain
from cardwright.rules.board.sight import Board
from cardwright.rules.chance import Chance

LISTED = 500  # of more answers than this, `legal` holds a sample; any can still be played
_SAMPLE = 100


@dataclass(frozen=True)
class Picking:
    """Many moves that differ in one field. Offer it as you would a move; the table shows a picker for it."""

    move: type
    fixed: Mapping[str, Any]
    least: int
    most: int
    step: int = 0
    cards: tuple[Card, ...] = ()
    groups: tuple[tuple[Card, ...], ...] | None = None

    def __iter__(self) -> Iterator[Self]:
        """So that a system can return it alone."""
        yield self

    @cached_property
    def field(self) -> str:
        """The name of the move's field that is being picked."""
        kind, shape = Kind.NUMBER if self.step else Kind.CARD, shape_of(self.move)
        open_fields = [name for name, its in shape.kinds.items() if its is kind and name not in self.fixed]
        if len(open_fields) != 1:
            wanted = "int" if self.step else "tuple[Card, ...]"
            raise TypeError(f"{shape.cls.__name__} must have one {wanted} field left to pick. Name the others' values.")
        return open_fields[0]

    @property
    def arguments(self) -> list[tuple[Kind, Any]]:
        """The values of the move's other fields."""
        kinds = shape_of(self.move).kinds
        return [(kind, self.fixed[name]) for name, kind in kinds.items() if self.fixed.get(name) is not None]

    @cached_property
    def all_listed(self) -> bool:
        if self.step:
            return (self.most - self.least) // self.step < LISTED
        sizes = range(self.least, self.most + 1)
        return self.groups is not None or sum(comb(len(self.cards), size) for size in sizes) <= LISTED

    def answer(self, value: object) -> Any:
        """The move that has this value in the picked field."""
        return self.move(**self.fixed, **{self.field: value})

    def answers(self) -> Iterator[Any]:
        """All of them; or, if they are too many, a sample that is always the same."""
        return map(self.answer, self._numbers() if self.step else self._groups())

    def _numbers(self) -> Iterable[int]:
        numbers = range(self.least, self.most + 1, self.step)
        if self.all_listed:
            return numbers
        last = (self.most - self.least) // self.step
        return dict.fromkeys(numbers[last * n**2 // _SAMPLE**2] for n in range(_SAMPLE + 1))  # closer at the low end

    def _groups(self) -> Iterable[tuple[Card, ...]]:
        if self.groups is not None:
            return self.groups
        if self.all_listed:
            return chain.from_iterable(combinations(self.cards, size) for size in range(self.least, self.most + 1))
        chance, sizes = Chance("sample"), self.most - self.least + 1
        places = (sorted(chance.shuffled(range(len(self.cards)))[: self.least + n % sizes]) for n in range(_SAMPLE))
        return dict.fromkeys(tuple(self.cards[place] for place in some) for some in places)

    def stem(self, match: Board) -> str:
        words = (card_word(match, value) if kind is Kind.CARD else str(value) for kind, value in self.arguments)
        return " ".join([shape_of(self.move).verb, *words])

    def read(self, match: Board, text: str) -> tuple[str, Any] | None:
        """The answer that is typed as the stem and then a number, or cards in any order; and a text that means it."""
        stem, typed = plain(self.stem(match)).split(), text.split()
        if plain(" ".join(typed[: len(stem)])).split() != stem:
            return None
        words = typed[len(stem) :]
        if self.step:
            is_number = len(words) == 1 and words[0].removeprefix("-").isdecimal() and len(words[0]) < 20
            if not is_number or int(words[0]) not in range(self.least, self.most + 1, self.step):
                return None
            return f"{self.stem(match)} {int(words[0])}", self.answer(int(words[0]))
        cards = self._cards_named(match, words)
        group = next((g for g in self.groups if {*g} == {*cards}), None) if self.groups is not None else cards
        if group is None or len(cards) != len(words) or not self.least <= len(cards) <= self.most:
            return None
        words = [card_word(match, card) for card in cards]
        if self._cards_named(match, words) != cards:  # the second of two with one name
            words = [place_word(match, card) for card in cards]
        return " ".join([self.stem(match), *words]), self.answer(group)

    def _cards_named(self, match: Board, words: Sequence[str]) -> tuple[Card, ...]:
        left = {card: (plain(card_word(match, card)), plain(place_word(match, card))) for card in self.cards}
        for word in map(plain, words[: len(left)]):
            left.pop(next((card for card, names in left.items() if word in names), 0), None)
        return tuple(card for card in self.cards if card not in left)

    def advice(self, match: Board) -> str:
        """How to type one of its moves, for a refusal."""
        span = str(self.least) if self.least == self.most else f"{self.least} to {self.most}"
        if self.step:
            return f"{self.stem(match)} N, from {span}" + f" in steps of {self.step}" * (self.step > 1)
        fitting = " that go together" * (self.groups is not None)
        return f"{self.stem(match)} with {span} cards{fitting} of {' '.join(card_word(match, c) for c in self.cards)}"


def pick_cards(move: type, cards: Iterable[Card], least: int, most: int | None = None, /, **fields: object) -> Picking:
    """Offer `move` with any `least` of these cards, or with `least` to `most` of them.

    The move has a field typed `tuple[Card, ...]` for them. Give its other fields by name.
    """
    cards = tuple(cards)
    return Picking(move, fields, least, min(len(cards), least if most is None else most), cards=cards)


def pick_group(move: type, groups: Iterable[Iterable[Card]], /, **fields: object) -> Picking:
    """Offer `move` with any one of these groups of cards, such as the melds in a hand."""
    listed = tuple(map(tuple, groups))
    sizes, cards = [len(group) for group in listed] or [0], tuple(dict.fromkeys(chain.from_iterable(listed)))
    return Picking(move, fields, min(sizes), max(sizes), cards=cards, groups=listed)


def pick_number(move: type, low: int, high: int, step: int = 1, /, **fields: object) -> Picking:
    """Offer `move` with any whole number from `low` to `high`. Give its other fields by name."""
    if step < 1:
        raise ValueError(f"The step between numbers can't be {step}. Give 1 or more.")
    return Picking(move, fields, low, high, step)


def card_word(match: Board, card: Card) -> str:
    """A card as the seat to move types it: by its name, or by its place if that seat can't see it."""
    world = match.world
    return match.name(card) if world.shows(world.place(card), match.to_move or 0) else place_word(match, card)


def place_word(match: Board, card: Card) -> str:
    return f"{match.zone_of(card)}#{match.index(card) + 1}"
