"""What the rules, the table and the bots all read. A mod can modify the derived values."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from cardwright import Card, Match, Zone, derived, remembered
from cardwright.kit import PlayingCard
from match3_solitaire.rules.components import LongSwaps
from match3_solitaire.rules.grid import CELLS, GRID, LANES, PLACES, STOCK

SUIT_WORDS = {"S": "spade", "H": "heart", "D": "diamond", "C": "club"}
_OUTSIDE = {place: [cell for cell in CELLS if cell not in lane] for place, lane in LANES.items()}


class Need(NamedTuple):
    """The suit that a lane can be claimed in, and its odd cell unless it is ready."""

    suit: str
    odd: Zone | None


@dataclass(frozen=True)
class Pair:
    """A lane's need, as the view publishes it."""

    suit: str
    odd: Zone | None
    donors: dict[Zone, int]  # what a swap from each would cost


@derived
def starting_long_swaps(match: Match) -> int:
    return int(match.options["long_swaps"])


@derived
def suit(match: Match, card: Card) -> str:
    """The suit that a card counts as. One with none, such as a joker, matches nothing."""
    face = match.find(card, PlayingCard)
    return face.suit if face else ""


@derived
def swap_cost(match: Match, donor: Zone, odd: Zone) -> int:
    """How many long swaps it takes to exchange two cells."""
    return 0 if GRID.share_a_side(donor, odd) else 1


def long_swaps(match: Match) -> int:
    return match.get(match.player(1), LongSwaps).left


def open_places(match: Match) -> list[Zone]:
    return [place for place in PLACES if not match.cards(place)]


def filled(match: Match) -> int:
    return len(PLACES) - len(open_places(match))


def suit_in(match: Match, cell: Zone) -> str:
    card = match.top(cell)
    return "" if card is None else suit(match, card)


@remembered
def grid(match: Match) -> Mapping[Zone, str]:
    """Each cell's suit; a gap has none."""
    return {cell: suit(match, card) if (card := match.top(cell)) else "" for cell in CELLS}


@remembered
def needs(match: Match) -> Mapping[Zone, Need | None]:
    suits = grid(match)
    return {place: _need(place, suits[a], suits[b], suits[c]) for place, (a, b, c) in LANES.items()}


def need(match: Match, place: Zone) -> Need | None:
    """None if the place's lane holds no pair."""
    return _need(place, *[suit_in(match, cell) for cell in LANES[place]])


@lru_cache(maxsize=4096)
def _need(place: Zone, first: str, second: str, third: str) -> Need | None:
    pair = (first if first in (second, third) else "") or (second if second == third else "")
    odd = (cell for cell, its in zip(LANES[place], (first, second, third), strict=True) if its != pair)
    return Need(pair, next(odd, None)) if pair else None


def donors(suits: Mapping[Zone, str], place: Zone, wanted: Need) -> list[Zone]:
    return [cell for cell in _OUTSIDE[place] if suits[cell] == wanted.suit] if wanted.odd else []


def pairs(match: Match) -> dict[Zone, Pair]:
    """The empty places whose lanes hold a pair or better."""
    suits, found = grid(match), {}
    for place in open_places(match):
        if wanted := needs(match)[place]:
            costs = {cell: swap_cost(match, cell, wanted.odd) for cell in donors(suits, place, wanted) if wanted.odd}
            found[place] = Pair(wanted.suit, wanted.odd, costs)
    return found


def suits_to_come(match: Match) -> dict[str, int]:
    """How many cards of each suit are in the stock or otherwise out of sight, as a player could count."""
    cards = (card for card, _ in match.having(PlayingCard) if match.zone_of(card) == STOCK or not match.sees(1, card))
    counts = Counter(suit(match, card) for card in cards)
    return {each: counts[each] for each in SUIT_WORDS}


def suit_word(letter: str) -> str:
    return SUIT_WORDS.get(letter, letter)
