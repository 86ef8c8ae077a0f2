"""What the expert weighs: who holds the board, what lies open to each side's next card, and what is left to play."""

from typing import NamedTuple

from cardwright import Card, Match, Seat, Zone
from ravenstorm.rules.cards import might
from ravenstorm.rules.components import Fielded, Round, Spoils, hand, other
from ravenstorm.rules.grid import EDGES, TILES, Edge, neighbour, opposite
from ravenstorm.rules.values import attack, attack_edges, free_tiles, full_armour, full_health

_AROUND = {tile: [(near, e, opposite(e)) for e in EDGES if (near := neighbour(tile, e))] for tile in TILES}
_POINTS = 10  # for one card


class _Troop(NamedTuple):
    side: Seat
    attack: int
    edges: tuple[Edge, ...]
    health: int
    armour: int


Opening = tuple[Edge, int, int]  # the edge that would strike a card, the force that would take it, and its worth


def features(match: Match, seat: Seat) -> dict[str, float]:
    board = {tile: _troop(match, card) for tile in TILES if (card := match.top(tile))}
    held = [card for card in match.cards(hand(seat)) if match.knows(seat, card)]
    theirs, free = len(match.cards(hand(other(seat)))), free_tiles(match)
    lead = sum([1 if troop.side == seat else -1 for troop in board.values()])
    found: dict[str, float] = {"lead": lead, f"{len(held)} to play against {theirs}, leading by": lead}
    found["free tiles"], found["opened"] = len(free), match.get(match.table, Round).opener == seat
    risks, chances = _openings(board, free, seat)
    strongest = match.options["attack"][1]
    # A card of theirs has any one edge about a third of the time, and they choose among all that they hold.
    odds = 1 - (2 / 3) ** (theirs**0.5) if theirs else 0
    dangers = [
        odds * sum([worth * (strongest + 1 - force) / strongest for _, force, worth in each if force <= strongest])
        for each in risks
    ]
    found["greatest danger"], found["next danger"], *_ = (round(_POINTS * each) for each in _greatest(dangers))
    found["all dangers"] = sum([round(_POINTS * each) for each in dangers])
    hauls, strengths = [], []
    for card in held:
        force, edges = attack(match, card), attack_edges(match, card)
        hauls.append([sum([worth for e, need, worth in each if need <= force and e in edges]) for each in chances])
        strengths.append(round(might(force, full_health(match, card), full_armour(match, card), len(edges))))
    found["best haul"], found["next haul"], *_ = _greatest([max(each) for each in zip(*hauls, strict=True)])
    found["cards with a haul"] = sum(map(any, hauls))
    found["strongest held"], found["next held"], *_ = _greatest(strengths)
    for name, side in (("own", seat), ("their", other(seat))):
        found[f"{name} spent cards"] = sum([troop.side == side and not troop.health for troop in board.values()])
    prizes = match.get(match.player(seat), Spoils).prizes
    found["might of prizes"] = sum([round(might(p.attack, p.health, p.armour, len(p.edges))) for p in prizes])
    return found


def _troop(match: Match, card: Card) -> _Troop:
    now = match.get(card, Fielded)
    return _Troop(now.controller, attack(match, card), attack_edges(match, card), now.health, now.armour)


def _force(troop: _Troop, side_hit: Edge) -> int:
    return troop.health + (0 if side_hit in troop.edges else troop.armour) if troop.health else 0


def _openings(board: dict[Zone, _Troop], free: tuple[Zone, ...], seat: Seat) -> tuple[list[list[Opening]], ...]:
    """From each free tile, the seat's own cards and then the other side's. A card is worth those that it points at."""
    own, theirs = dict[Zone, list[Opening]](), dict[Zone, list[Opening]]()
    for tile, troop in board.items():
        worth, openings = 1, own if troop.side == seat else theirs
        for near, edge, facing in _AROUND[tile]:
            if near in board and edge in troop.edges and (friend := board[near]).side == troop.side:
                worth += _force(friend, facing) <= troop.attack
        for near, edge, facing in _AROUND[tile]:
            if near in free:
                openings.setdefault(near, []).append((facing, _force(troop, edge), worth))
    return list(own.values()), list(theirs.values())


def _greatest(numbers: list[float] | list[int]) -> list[float]:
    return [*sorted(numbers, reverse=True), 0, 0]
