"""The numbers that the rules, the card faces and the bots all read, and that a mod can modify."""

from itertools import starmap
from operator import itemgetter

from cardwright import Card, Chance, Match, Seat, Zone, derived, remembered
from ravenstorm.rules.components import Blocked, Clan, Fielded, Owner, Troop
from ravenstorm.rules.grid import EDGES, TILES, Edge

_rolled = itemgetter("attack", "health", "armour", "attack_edges")


@derived
def deck_size(match: Match, seat: Seat) -> int:
    return 30


@derived
def hand_size(match: Match, seat: Seat) -> int:
    return 5


@derived
def ties_per_shuffle(match: Match) -> int:
    return 6


@derived
def new_troop(match: Match, seat: Seat, chance: Chance) -> Troop:
    """A generated card. Re-deals invent unseen cards with this too, so a change to it must roll only on `chance`."""
    attack, health, armour, count = starmap(chance.between, _rolled(match.options))
    return Troop(attack, health, armour, tuple(sorted(chance.shuffled(EDGES)[:count], key=EDGES.index)))


@derived
def attack(match: Match, card: Card) -> int:
    return match.get(card, Troop).attack


@derived
def full_health(match: Match, card: Card) -> int:
    return match.get(card, Troop).health


@derived
def full_armour(match: Match, card: Card) -> int:
    return match.get(card, Troop).armour


@derived
def attack_edges(match: Match, card: Card) -> tuple[Edge, ...]:
    return match.get(card, Troop).edges


@derived
def damage(match: Match, striker: Card, target: Card) -> int:
    return attack(match, striker)


def standing(match: Match, card: Card) -> Fielded:
    """A card's side, health and armour: as they are on the board, or as they would be when it is placed."""
    return match.find(card, Fielded) or Fielded(
        match.get(card, Owner).seat, full_health(match, card), full_armour(match, card)
    )


def control(match: Match, seat: Seat) -> int:
    return sum(fielded.controller == seat for _, fielded in match.having(Fielded))


def is_free(match: Match, tile: Zone) -> bool:
    return not match.cards(tile) and not match.find(match.zone(tile), Blocked)


@remembered
def free_tiles(match: Match) -> tuple[Zone, ...]:
    return tuple([tile for tile in TILES if is_free(match, tile)])


def clan_name(match: Match, seat: Seat) -> str:
    return str(match.content("clans")[match.get(match.player(seat), Clan).id].name)
