"""Positions of Match 3 Solitaire, written as suits: rows parted by slashes, with a dot for a gap."""

from cardwright.kit import RANKS
from match3_solitaire import CELLS, PLACES, STOCK, suit
from support import start

GAME = "match3_solitaire"


def deck_of(suits):
    """Cards for --deck, with each suit's ranks in rising order."""
    ranks = {letter: iter(RANKS) for letter in "SHDC"}
    return " ".join(next(ranks[letter]) + letter for letter in suits.replace("/", ""))


def picture(match):
    letters = "".join(suit(match, match.top(cell)) if match.cards(cell) else "." for cell in CELLS)
    return "/".join(letters[first : first + 4] for first in range(0, 16, 4))


def arranged(registry, rows, empty_places, **options):
    """A session with this grid and no stock: every other card lies in the other places."""
    session = start(registry, GAME, EXAMPLE, options=options)
    match = session.match
    for cell in CELLS:
        match.move_all(cell, STOCK)
    for cell, letter in zip(CELLS, rows.replace("/", ""), strict=True):
        if letter != ".":
            match.move(next(card for card in match.cards(STOCK) if suit(match, card) == letter), cell)
    filled = [place for place in PLACES if place not in empty_places]
    for number, card in enumerate(match.cards(STOCK)):
        match.move(card, filled[number % len(filled)])
    return session


EXAMPLE = deck_of("HHHS/SCDH/DSCC/CDSD/DCS")
WHOLE_DECK = deck_of("HDSHDDCHDSDSSHDCHDSHSSHCCCCDCHSSHCCSHDHCSCSCCDDHSDDH")
_CLAIMS = "Nb c3,W3 a4,E3,Sc d4,E4 a4,Nc d3,E2 b3,Sa a1,Na b3,Sd c2,E1 c2,Sb c3,Nd a2,W2 a1,W1 b3,W4 b3"
WHOLE_GAME = [f"claim {words}" for words in _CLAIMS.split(",")]
