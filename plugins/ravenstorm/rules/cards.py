"""Making cards: generating them, reading them from --deck, and inventing those that a seat has never seen."""

import re
from collections.abc import Sequence
from functools import lru_cache

from cardwright import BadCall, Card, Chance, Match, Seat
from ravenstorm.rules.components import Calling, Clan, Owner, Seen, Troop, deck, hand, other
from ravenstorm.rules.grid import EDGES
from ravenstorm.rules.values import deck_size, new_troop

LARGEST_NUMBER = 999
_CHAMPION_TOTAL = 11


@lru_cache(maxsize=4096)
def spelling(troop: Troop) -> str:
    return f"{troop.attack}/{troop.health}/{troop.armour}:{'+'.join(troop.edges)}".rstrip(":")


def read_troop(text: str) -> Troop:
    """The card that `3/4/1:E+S` means."""
    found = re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})/([0-9]{1,9})(?::(.*))?", text)
    if not found:
        raise BadCall(f"--deck can't read '{text}'. Write attack/health/armour:edges, such as 3/4/1:E+S.")
    attack, health, armour = map(int, found.groups()[:3])
    if min(attack, health) < 1 or max(attack, health, armour) > LARGEST_NUMBER:
        raise BadCall(
            f"--deck can't use '{text}'. Attack and health must be from 1 to {LARGEST_NUMBER}, "
            f"and armour from 0 to {LARGEST_NUMBER}."
        )
    edges = found[4].upper().split("+") if found[4] else []
    for edge in edges:
        if edge not in EDGES:
            raise BadCall(f"--deck names the edge '{edge}' in '{text}'. The edges are {', '.join(EDGES)}.")
        if edges.count(edge) > 1:
            raise BadCall(f"--deck names the edge {edge} twice in '{text}'. Leave one out.")
    return Troop(attack, health, armour, tuple(edge for edge in EDGES if edge in edges))


def calling(troop: Troop) -> Calling:
    """Decides a card's title and its picture, and no rule."""
    if troop.attack + troop.health + troop.armour >= _CHAMPION_TOTAL:
        return "champion"
    return "hunter" if troop.attack > troop.armour else "warden"


def might(attack: int, health: int, armour: int, edge_count: int) -> float:
    """A card's rough worth, for bots and for sorting."""
    return (attack + 1) * edge_count + health + armour / 2


def print_card(match: Match, card: Card, troop: Troop, clan: Clan, owner: Seat) -> None:
    """Make `card` this troop of this clan, and `owner`'s."""
    match.set(card, troop, clan, Owner(owner))
    match.identify(card, spelling(troop), title=_title(match, troop, clan), pool=deck(owner))


def _title(match: Match, troop: Troop, clan: Clan) -> str:
    return str(getattr(match.content("clans")[clan.id], calling(troop)))


def generate_deck(match: Match, seat: Seat, stream: str) -> None:
    """A deck has its own stream of chance, so it is settled when the run begins, however late it is dealt."""
    chance, clan = Chance(match.chance(stream).seed()), match.get(match.player(seat), Clan)
    pile = deck(seat)
    for _ in range(deck_size(match, seat)):
        troop = new_troop(match, seat, chance)
        match.add_card(pile, spelling(troop), troop, clan, Owner(seat), title=_title(match, troop, clan), pool=pile)


def stage_deck(match: Match, seat: Seat, troops: Sequence[Troop]) -> None:
    """Put these in place of a deck's top cards."""
    for card, troop in zip(reversed(match.cards(deck(seat))), troops, strict=False):
        print_card(match, card, troop, match.get(card, Clan), seat)


def invent_unseen(copy: Match, seat: Seat) -> None:
    """Of the other side's hidden cards, those once on the board may lie anywhere, and the rest may be anything."""
    rival, chance = other(seat), copy.chance("unseen").quick()
    hidden = [card for card in (*copy.cards(hand(rival)), *copy.cards(deck(rival))) if not copy.knows(seat, card)]
    # Laid out again from a sorted list, since the order of the engine's permutation hangs on the unseen cards' names.
    seen = [(copy.get(card, Troop), copy.get(card, Clan)) for card in hidden if copy.find(card, Seen)]
    seen.sort(key=lambda pair: (spelling(pair[0]), pair[1].id))
    native = copy.get(copy.player(rival), Clan)
    for card, remembered in zip(hidden, chance.shuffled([*seen, *[None] * (len(hidden) - len(seen))]), strict=True):
        if remembered:
            print_card(copy, card, *remembered, rival)
            copy.set(card, Seen())
        else:
            print_card(copy, card, new_troop(copy, rival, chance), native, rival)
            copy.unset(card, Seen)
