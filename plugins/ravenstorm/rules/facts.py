"""What a seat's view tells the table and the terminal, beyond its components."""

from typing import Any

from msgspec import Struct

from cardwright import Card, Match, Seat
from ravenstorm.rules.cards import calling, might
from ravenstorm.rules.components import Clan, Fielded, Owner, Round, Run, Troop, deck, hand
from ravenstorm.rules.grid import Edge
from ravenstorm.rules.values import attack, attack_edges, full_armour, full_health, ties_per_shuffle


class Face(Struct, frozen=True, order=True):
    """All that is drawn on a card."""

    attack: int
    health: int
    armour: int
    edges: tuple[Edge, ...]
    full_health: int
    full_armour: int
    side: Seat
    clan: str
    calling: str


class Listed(Struct, frozen=True, order=True):
    """One of a seat's own cards, in its deck list."""

    title: str
    face: Face
    where: str


def round_number(match: Match) -> int:
    return match.get(match.table, Round).number


def face(match: Match, card: Card) -> Face | None:
    troop = match.find(card, Troop)
    if troop is None:
        return None
    now, full = match.find(card, Fielded), (full_health(match, card), full_armour(match, card))
    side, *left = (now.controller, now.health, now.armour) if now else (match.get(card, Owner).seat, *full)
    clan = match.get(card, Clan).id
    return Face(attack(match, card), left[0], left[1], attack_edges(match, card), *full, side, clan, calling(troop))


def deck_list(match: Match, seat: Seat) -> list[Listed]:
    """Every card that a seat owns, the strongest first, so that nothing tells the order of its deck."""
    places = {deck(seat): "deck", hand(seat): "hand"}
    listed = [
        Listed(match.title(card), shown, places.get(match.zone_of(card), "played"))
        for card, owner in match.having(Owner)
        if owner.seat == seat and (shown := face(match, card))
    ]
    return sorted(listed, key=_rank)


def _rank(listed: Listed) -> tuple[float, Listed]:
    shown = listed.face
    return -might(shown.attack, shown.full_health, shown.full_armour, len(shown.edges)), listed


def lore(match: Match, _: Seat) -> dict[str, Any]:
    """The names and stories of the clans and shards in this game."""
    run, clans, shards = match.get(match.table, Run), match.content("clans"), match.content("shards")
    met = (match.get(match.player(1), Clan).id, *(rival.clan for rival in run.rivals))
    return {
        "clans": {clan: {"name": clans[clan].name, "story": clans[clan].story} for clan in met},
        "shards": {shard: {"name": row.name, "lore": row.lore} for shard, row in shards.items()},
    }


def shuffle_interval(match: Match, _: Seat) -> int:
    return ties_per_shuffle(match)
