"""Melds, as in Rummy: sets of one rank, and runs in one suit. Jokers are wild."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import combinations, product

from cardwright.kit.playing_cards import rank, rank_number, suit
from cardwright.protocol.values import Card
from cardwright.rules.derived import derived
from cardwright.rules.match import Match

__all__ = ["best_melds", "find_melds", "is_meld", "is_run", "is_set", "is_wild"]

Meld = tuple[Card, ...]


@derived
def is_wild(match: Match, card: Card) -> bool:
    """Whether a card can stand for any other. Jokers can; modify this for more."""
    return rank(match, card) == "X"


def is_set(match: Match, cards: Sequence[Card], least: int = 3) -> bool:
    """Whether these are `least` or more cards of one rank."""
    return len(cards) >= least and len({rank(match, card) for card in cards if not is_wild(match, card)}) == 1


def is_run(match: Match, cards: Sequence[Card], least: int = 3, *, ace_high: bool = False) -> bool:
    """Whether these are `least` or more cards of one suit in sequence, given in any order.

    An ace is low; with `ace_high` it may be either, but a run never goes round the corner.
    """
    plain = [card for card in cards if not is_wild(match, card)]
    if not least <= len(cards) <= 13 or len({suit(match, card) for card in plain}) != 1:
        return False
    ways = ({rank_number(match, card, ace_high=high) for card in plain} for high in (False, ace_high))
    return any(len(numbers) == len(plain) and max(numbers) - min(numbers) < len(cards) for numbers in ways)


def is_meld(match: Match, cards: Sequence[Card], least: int = 3, *, ace_high: bool = False) -> bool:
    """Whether these cards are a set or a run."""
    return is_set(match, cards, least) or is_run(match, cards, least, ace_high=ace_high)


def find_melds(match: Match, cards: Iterable[Card], least: int = 3, *, ace_high: bool = False) -> list[Meld]:
    """Every set and run that can be made from these cards, each in the order to lay it down."""
    wild, ranks, places = [], dict[str, list[Card]](), dict[tuple[str, int], list[Card]]()
    for card in cards:
        if is_wild(match, card):
            wild.append(card)
            continue
        ranks.setdefault(rank(match, card), []).append(card)
        for number in {rank_number(match, card), rank_number(match, card, ace_high=ace_high)}:
            places.setdefault((suit(match, card), number), []).append(card)
    melds: list[Meld] = []
    for alike in ranks.values():
        sizes = range(least, len(alike) + len(wild) + 1)
        melds += (some for size in sizes for some in combinations((*alike, *wild), size) if some[0] not in wild)
    for name, low in product(dict.fromkeys(name for name, _ in places), range(1, 15)):
        runs: list[Meld] = [()]
        for number in range(low, min(low + 13, 15 if ace_high else 14)):
            runs = [(*run, card) for run in runs for card in (*places.get((name, number), ()), *_next_wild(run, wild))]
            melds += (run for run in runs if len(run) >= least and not {*run} <= {*wild})
    return list({frozenset(meld): meld for meld in reversed(melds)}.values())[::-1]


def best_melds(
    match: Match, cards: Iterable[Card], worth: Callable[[Card], float], least: int = 3, *, ace_high: bool = False
) -> tuple[list[Meld], list[Card]]:
    """The melds that leave the least `worth` over, using no card twice; and the cards that are left."""
    held = tuple(cards)
    melds = find_melds(match, held, least, ace_high=ace_high)

    @cache
    def best(left: Meld) -> tuple[float, tuple[Meld, ...]]:
        if not left:
            return 0, ()
        loss, laid = best(left[1:])
        ways = [(loss + worth(left[0]), laid)]
        for meld in (meld for meld in melds if left[0] in meld and {*meld} <= {*left}):
            loss, laid = best(tuple(card for card in left if card not in meld))
            ways.append((loss, (meld, *laid)))
        return min(ways, key=lambda way: way[0])

    laid = best(held)[1]
    return list(laid), [card for card in held if not any(card in meld for meld in laid)]


def _next_wild(run: Meld, wild: Sequence[Card]) -> list[Card]:
    """Wild cards are used in the order they are held, since their order in a run makes no difference."""
    return list(wild[max((index + 1 for index, card in enumerate(wild) if card in run), default=0) :])
