"""A fast copy of the striking rules, for bots to try placements on. The tests hold it to the real ones."""

from functools import cache
from typing import NamedTuple

from cardwright import Card, Match
from ravenstorm.rules.cards import might
from ravenstorm.rules.grid import EDGES, TILES, neighbour, opposite
from ravenstorm.rules.values import attack, attack_edges, free_tiles, standing

Defences = tuple[int, int]  # health and armour
Ray = tuple[int, int, int]  # a neighbour's index, its bit, and the bit of its edge that faces the striker


class Piece(NamedTuple):
    """What never changes in a card. A set of edges or of tiles is the bits of a number."""

    attack: int
    defences: Defences
    edges: int
    rays: tuple[tuple[Ray, ...], ...]  # by the tile that it stands on
    reach: tuple[int, ...]  # the tiles that those rays hit
    might: float


class Position(NamedTuple):
    """A board as the side to move sees it."""

    pieces: list[Piece]  # by tile
    defences: list[Defences]
    mine: int
    theirs: int
    free: tuple[int, ...]
    armoured_at_zero: bool

    @property
    def lead(self) -> int:
        return self.mine.bit_count() - self.theirs.bit_count()


_NOBODY = Piece(0, (0, 0), 0, (), (), 0)


def piece_of(match: Match, card: Card) -> Piece:
    now, force, edges = standing(match, card), max(0, attack(match, card)), attack_edges(match, card)
    bits = sum(1 << EDGES.index(edge) for edge in set(edges))
    return Piece(force, (now.health, now.armour), bits, *_aim(bits), might(force, now.health, now.armour, len(edges)))


def position_of(match: Match, seat: int) -> Position:
    cards = {index: card for index, tile in enumerate(TILES) if (card := match.top(tile))}
    pieces = [piece_of(match, cards[index]) if index in cards else _NOBODY for index in range(len(TILES))]
    mine = sum(1 << index for index, card in cards.items() if standing(match, card).controller == seat)
    theirs = sum(1 << index for index in cards) - mine
    free = tuple(map(TILES.index, free_tiles(match)))
    armoured = match.options["armour_at_zero_health"]
    return Position(pieces, [piece.defences for piece in pieces], mine, theirs, free, armoured)


@cache
def _aim(edges: int) -> tuple[tuple[tuple[Ray, ...], ...], tuple[int, ...]]:
    rays = tuple(
        tuple(
            (TILES.index(target), 1 << TILES.index(target), 1 << EDGES.index(opposite(edge)))
            for bit, edge in enumerate(EDGES)
            if edges >> bit & 1 and (target := neighbour(tile, edge))
        )
        for tile in TILES
    )
    return rays, tuple(sum(bit for _, bit, _ in from_tile) for from_tile in rays)


def strike(position: Position, piece: Piece, tile: int) -> tuple[int, list[Defences]]:
    """The tiles that the enemy holds after a placement, and every card's health and armour."""
    pieces, defences, _, theirs, _, armoured_at_zero = position
    defences, queue = defences.copy(), [(piece, tile)]
    for striker, origin in queue:
        for target, bit, facing in striker.rays[origin]:
            if not theirs & bit:
                continue
            health, armour = defences[target]
            if health or armoured_at_zero:
                force = striker.attack
                if not pieces[target].edges & facing:
                    force, armour = (force - armour, 0) if force > armour else (0, armour - force)
                if force < health or not force:
                    defences[target] = (health - force, armour)
                    continue
                defences[target] = (0, armour)
            theirs ^= bit
            queue.append((pieces[target], target))
    return theirs, defences


def after(position: Position, piece: Piece, tile: int) -> Position:
    """The position that the other side then faces."""
    theirs, defences = strike(position, piece, tile)
    pieces, index = position.pieces.copy(), position.free.index(tile)
    pieces[tile], defences[tile] = piece, piece.defences
    mine = position.mine | 1 << tile | position.theirs ^ theirs
    free = position.free[:index] + position.free[index + 1 :]
    return Position(pieces, defences, theirs, mine, free, position.armoured_at_zero)


def best_capture(position: Position, piece: Piece, tiles: tuple[int, ...] = ()) -> tuple[int, int]:
    """The most cards that a piece can capture, and the first of `tiles` (or of the free ones) on which it does."""
    theirs, reach, tiles = position.theirs, piece.reach, tiles or position.free
    most, best = 0, tiles[0]
    for tile in tiles:
        if reach[tile] & theirs and (taken := (theirs ^ strike(position, piece, tile)[0]).bit_count()) > most:
            most, best = taken, tile
    return most, best
