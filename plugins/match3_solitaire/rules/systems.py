"""The rules, in the order of the rules page."""

from collections.abc import Iterator

from cardwright import Match, Seat, Setup
from cardwright.kit import add_playing_cards, add_zones
from match3_solitaire.rules.components import LongSwaps
from match3_solitaire.rules.events import Claim, Filled, Refilled, Settled, Spent, Swapped
from match3_solitaire.rules.grid import CELLS, LANES, PLACES, STOCK
from match3_solitaire.rules.values import (
    donors,
    filled,
    grid,
    long_swaps,
    need,
    needs,
    open_places,
    starting_long_swaps,
    suit_word,
    swap_cost,
)

# Setting up


def build_board(match: Match, _: Setup) -> None:
    add_zones(match, "stock", STOCK)
    add_zones(match, "pile", *CELLS, *PLACES)
    add_playing_cards(match, STOCK)


def deal(match: Match, _: Setup) -> None:
    match.set(match.player(1), LongSwaps(starting_long_swaps(match)))
    match.shuffle(STOCK)
    for cell in CELLS:
        match.deal(STOCK, cell)
    match.defer(Settled())


def open_stock(match: Match, _: Setup) -> None:
    if match.options["open_stock"]:
        for card in match.cards(STOCK):
            match.reveal(card)


# Choosing a move


def offer_claims(match: Match, _: Seat) -> Iterator[Claim]:
    suits, skips = grid(match), match.may_skip(require_triple)
    for place, lacking in needs(match).items():
        wanted = None if match.cards(place) else lacking
        if not skips or (wanted and not wanted.odd):
            yield Claim(place)
        for cell in donors(suits, place, wanted) if wanted else ():
            yield Claim(place, cell)


def require_triple(match: Match, claim: Claim) -> str | None:
    place, donor = claim.place, claim.donor
    if match.cards(place):
        return f"{place} is filled already."
    if (wanted := needs(match)[place]) is None:
        return f"{place}'s lane has no two cards of one suit."
    if wanted.odd is None:
        return f"{place}'s lane is ready, so it takes no swap." if donor else None
    if donor is None:
        return f"{place}'s lane is one short: it needs a {suit_word(wanted.suit)} swapped in."
    if donor in LANES[place]:
        return f"The card to swap in must lie outside {place}'s lane."
    if grid(match).get(donor) != wanted.suit:
        return f"{place}'s lane needs a {suit_word(wanted.suit)}, and that cell holds none."
    return None


def limit_long_swaps(match: Match, claim: Claim) -> str | None:
    wanted = needs(match)[claim.place] if claim.donor else None
    cost = swap_cost(match, claim.donor, wanted.odd) if claim.donor and wanted and wanted.odd else 0
    if wanted and cost and cost > long_swaps(match):
        left = "too few" if long_swaps(match) else "none"
        return f"That is a long swap, and you have {left} left."
    return None


def explain_claim(match: Match, words: list[str]) -> str | None:
    """Wrong donors are too many to offer and veto, so a typed one is checked here."""
    if words[0] != "claim":
        return None
    if len(words) not in (2, 3):
        return "Name a place, and then a donor's cell if its lane is one short: claim W1, or claim E1 d2."
    place, donor = words[1].capitalize(), words[2] if len(words) == 3 else None
    if place not in PLACES:
        return "That is not a place. The places are Na to Nd, W1 to W4, E1 to E4 and Sa to Sd."
    if donor and donor not in CELLS:
        return "Name the donor by its cell, from a1 at the top left to d4 at the bottom right."
    return require_triple(match, Claim(place, donor))


# Making it


def claim(match: Match, move: Claim) -> None:
    wanted = need(match, move.place)
    if move.donor and wanted and wanted.odd:
        match.emit(Swapped(move.donor, wanted.odd))
    match.emit(Filled(move.place, f"{suit_word(wanted.suit)}s" if wanted else "cards"))
    match.emit(Refilled(move.place))
    match.defer(Settled())


def swap(match: Match, swapped: Swapped) -> None:
    if cost := swap_cost(match, swapped.donor, swapped.odd):
        match.emit(Spent(cost))
    displaced = match.cards(swapped.odd)
    match.move_all(swapped.donor, swapped.odd)
    for card in displaced:
        match.move(card, swapped.donor)


def spend(match: Match, spent: Spent) -> None:
    match.set(match.player(1), LongSwaps(max(long_swaps(match) - spent.amount, 0)))


def fill(match: Match, event: Filled) -> None:
    for cell in LANES[event.place]:
        match.move_all(cell, event.place)


def refill(match: Match, event: Refilled) -> None:
    for cell in LANES[event.place]:
        if not match.cards(cell):
            match.deal(STOCK, cell)


# The end


def check_end(match: Match, _: Settled) -> None:
    if not open_places(match):
        match.finish([1], "All sixteen places are filled.")
    elif not match.has_move():
        match.finish([], f"No lane can be claimed, with {filled(match)} of the 16 places filled.")
