"""What the rules, the table and the bots all read. A mod can modify those that are derived."""

from collections.abc import Mapping

from cardwright import Card, Match, Seat, Zone, derived, remembered
from cardwright.kit import PlayingCard, seats_in
from prisoner_of_war.rules.components import DRAW, JOKER, Packet, RankRow, Slot, deck, hand, packet, slots


def is_competitive(match: Match) -> bool:
    return bool(match.options["mode"] == "competitive")


def draw_pile(match: Match, seat: Seat) -> Zone:
    return deck(seat) if is_competitive(match) else DRAW


def rank(match: Match, card: Card) -> str:
    """A card that is no playing card matches only those of its name."""
    face = match.find(card, PlayingCard)
    return face.rank if face else match.name(card)


def rank_row(match: Match, card: Card) -> RankRow:
    name = rank(match, card)
    return match.content("ranks").get(name) or RankRow(f"{name}s", value=10, strength=0)


def pile_rank(match: Match, slot: Zone) -> str | None:
    top = match.top(slot)
    return None if top is None else rank(match, top)


@remembered
def pile_ranks(match: Match) -> Mapping[Zone, str | None]:
    return {
        slot: rank(match, top) if (top := match.top(slot)) else None for seat in match.seats for slot in slots(seat)
    }


@remembered
def held_ranks(match: Match) -> list[tuple[Card, str]]:
    """Of the seat whose turn it is."""
    return [(card, rank(match, card)) for card in match.cards(hand(match.turn))]


def slot_of(match: Match, zone: Zone) -> Slot:
    return match.get(match.zone(zone), Slot)


def packets_of(match: Match, seat: Seat) -> list[Zone]:
    claimed = sorted((claim.order, claim.number) for _, claim in match.having(Packet) if claim.seat == seat)
    return [packet(number) for _, number in claimed]


def battlefield(match: Match, seat: Seat) -> list[Card]:
    return [card for slot in slots(seat) for card in match.cards(slot)]


def opponents(match: Match, seat: Seat) -> list[Seat]:
    return [other for other in seats_in(match) if other != seat]


@derived
def hand_size(match: Match, seat: Seat) -> int:
    return 5


@derived
def actions_per_turn(match: Match, seat: Seat) -> int:
    return 2


@derived
def joker_survivors(match: Match) -> int:
    """How many cards a joker attack leaves."""
    return 2


@derived
def value(match: Match, card: Card) -> int:
    """What a card adds to an attack, costs an attacker, and scores as a prisoner."""
    return rank_row(match, card).value


@derived
def power(match: Match, slot: Zone) -> int:
    return sum(value(match, card) for card in match.cards(slot))


@derived
def can_remove(match: Match, attacker: Card, target: Card) -> bool:
    """Whether an attack by the one's rank may take the other, power aside."""
    return rank(match, target) not in rank_row(match, attacker).spares


@derived
def can_cast(match: Match, card: Card, target: Card) -> bool:
    return rank(match, card) in (JOKER, rank(match, target))


def routed(match: Match, seat: Seat) -> list[Card]:
    """The cards that a joker attack would remove from a battlefield, each pile's from the top."""
    piles = [cards for slot in slots(seat) if (cards := match.cards(slot))]
    piles.sort(key=lambda cards: (-rank_row(match, cards[-1]).strength, -len(cards)))
    strongest_first = [card for cards in piles for card in cards]
    return strongest_first[joker_survivors(match) :][::-1]


def powers(match: Match, _: Seat) -> dict[Zone, int]:
    """The power of every stack on the table."""
    return {slot: power(match, slot) for seat in match.seats for slot in slots(seat) if len(match.cards(slot)) > 1}
