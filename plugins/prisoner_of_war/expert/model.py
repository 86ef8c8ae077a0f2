"""One seat's turn as plain tuples, many times faster than a match. A test holds it to the real rules."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from cardwright import Match, Seat
from cardwright.kit import PlayingCard
from prisoner_of_war.rules.components import JOKER, Charged, hand, slots
from prisoner_of_war.rules.values import can_cast, can_remove, joker_survivors, rank, rank_row, value

Pile = tuple[str, int]  # a rank and a height
Field = tuple[Pile, ...]
Haul = tuple[Field, int]  # what an attack leaves, and the value that it takes
Words = tuple[str | int, ...]  # a move, as it is typed

EMPTY: Pile = ("", 0)
_HAULS_SEEN, _HAULS_KEPT = 60, 6


class Position(NamedTuple):
    own: Field
    hand: tuple[str, ...]
    charged: frozenset[int]  # slots, counted from 0
    rivals: tuple[Field, ...]
    loot: int = 0  # the value of the prisoners taken on the way here


class Model:
    """The ranks as this match has them, mods included, and what `seat` can do with them."""

    def __init__(self, match: Match, seat: Seat) -> None:
        cards = {face.rank: card for card, face in match.having(PlayingCard)}
        self.seat = seat
        self.rival_seats = [other for other in match.seats if other != seat]
        self.value = {name: value(match, card) for name, card in cards.items()}
        self.strength = {name: rank_row(match, card).strength for name, card in cards.items()}
        self.removes = {a: {b for b in cards if can_remove(match, cards[a], cards[b])} for a in cards}
        self.casts_at = {a: {b for b in cards if can_cast(match, cards[a], cards[b])} for a in cards}
        self.survivors = joker_survivors(match)
        self._hauls: dict[tuple[str, int, Field], list[Haul]] = {}

    def read(self, match: Match) -> Position:
        own = slots(self.seat)
        return Position(
            _field(match, self.seat),
            tuple(sorted(rank(match, card) for card in match.cards(hand(self.seat)))),
            frozenset(index for index, slot in enumerate(own) if match.find(match.zone(slot), Charged)),
            tuple(_field(match, other) for other in self.rival_seats),
        )

    def actions(self, position: Position) -> Iterator[tuple[Words, Position]]:
        """Every action with its outcome. An attack comes once for each of its better hauls."""
        yield from self._attacks(position)
        yield from self._stacks(position)
        for card in dict.fromkeys(position.hand):
            at = position.hand.index(card)
            yield from self._uses(card, position._replace(hand=position.hand[:at] + position.hand[at + 1 :]))

    def hauls(self, attacker: str, power: int, field: Field) -> list[Haul]:
        """The best few ways to spend an attack's power until nothing more can be taken."""
        key = (attacker, power, field)
        if key not in self._hauls:
            within_reach = [index for index, (card, _) in enumerate(field) if card in self.removes[attacker]]
            within_reach.sort(key=lambda index: self.value[field[index][0]])
            found = [
                (left, power - spare)
                for left, spare in islice(self._spendings(field, within_reach, power), _HAULS_SEEN)
                if spare < power and all(not left[i][1] or self.value[left[i][0]] > spare for i in within_reach)
            ]
            found.sort(key=lambda haul: 4 * size(haul[0]) - haul[1])
            self._hauls[key] = found[:_HAULS_KEPT]
        return self._hauls[key]

    def rout(self, field: Field) -> list[Haul]:
        """A joker attack's one outcome, if it is allowed."""
        if size(field) <= self.survivors:
            return []
        left, room, taken = field, self.survivors, 0
        piles = [index for index, pile in enumerate(field) if pile[1]]
        for index in sorted(piles, key=lambda index: (-self.strength[field[index][0]], -field[index][1])):
            card, height = field[index]
            kept = min(height, room)
            left, room, taken = _with(left, index, card, kept), room - kept, taken + (height - kept) * self.value[card]
        return [(left, taken)]

    def _spendings(self, field: Field, piles: list[int], power: int) -> Iterator[tuple[Field, int]]:
        if not piles:
            yield field, power
            return
        card, height = field[piles[0]]
        for count in range(min(height, power // max(self.value[card], 1)), -1, -1):
            left = _with(field, piles[0], card, height - count)
            yield from self._spendings(left, piles[1:], power - count * self.value[card])

    def _attacks(self, position: Position) -> Iterator[tuple[Words, Position]]:
        own, held, charged, rivals, loot = position
        for index in sorted(charged):
            card, height = own[index]
            spent, worth = _with(own, index, card, height - 1), self.value[card]
            for number, field in enumerate(rivals):
                for left, taken in self.rout(field) if card == JOKER else self.hauls(card, worth * height, field):
                    after = Position(
                        spent, held, charged - {index}, swapped(rivals, number, left), loot + worth + taken
                    )
                    yield ("attack", index + 1, self.rival_seats[number]), after

    def _stacks(self, position: Position) -> Iterator[tuple[Words, Position]]:
        own = position.own
        for low, (card, height) in enumerate(own):
            for high in range(low + 1, len(own)) if height else ():
                if own[high][0] == card:
                    merged = _with(_with(own, low, card, height + own[high][1]), high, card, 0)
                    after = position._replace(own=merged, charged=position.charged - {low, high})
                    yield ("stack", low + 1, high + 1), after

    def _uses(self, card: str, without: Position) -> Iterator[tuple[Words, Position]]:
        own, held, charged, rivals, loot = without
        for index, (lying, height) in enumerate(own):
            if lying == card or (not height and index == own.index(EMPTY)):
                grown = _with(own, index, card, height + 1)
                yield ("play", card, index + 1), Position(grown, held, charged - {index}, rivals, loot)
            elif height == 1:
                after = Position(_with(own, index, card, 1), tuple(sorted((*held, lying))), charged, rivals, loot)
                yield ("switch", card, index + 1), after
        for number, field in enumerate(rivals):
            for index, (lying, height) in enumerate(field):
                if lying in self.casts_at[card]:
                    hit = swapped(rivals, number, _with(field, index, lying, height - 1))
                    after = Position(own, held, charged, hit, loot + self.value[lying])
                    yield ("cast", card, self.rival_seats[number], index + 1), after


def size(field: Field) -> int:
    return sum(height for _, height in field)


def swapped(fields: tuple[Field, ...], index: int, field: Field) -> tuple[Field, ...]:
    return (*fields[:index], field, *fields[index + 1 :])


def _with(field: Field, index: int, card: str, height: int) -> Field:
    return (*field[:index], (card, height) if height else EMPTY, *field[index + 1 :])


def _field(match: Match, seat: Seat) -> Field:
    piles = (match.cards(slot) for slot in slots(seat))
    return tuple((rank(match, cards[-1]), len(cards)) if cards else EMPTY for cards in piles)
