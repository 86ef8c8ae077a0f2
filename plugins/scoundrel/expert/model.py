"""A fast copy of the rules, which goes a room at a time."""

from typing import NamedTuple

MONSTER, WEAPON, POTION, OTHER = range(4)
UNUSED = 10_000  # the reach of a weapon that has slain nothing


class Piece(NamedTuple):
    """All that matters of a card."""

    role: int
    value: int


class Terms(NamedTuple):
    """What stays the same through a match."""

    max_health: int
    room_size: int
    slays_equal: bool
    full_clear: bool


class Dungeon(NamedTuple):
    """Top first. The order of the first `unknown` cards means nothing; the rest are avoided rooms, remembered."""

    pieces: tuple[Piece, ...]
    unknown: int


class Position(NamedTuple):
    """Inside a room, or between two. Between them, `room` holds only the card that stayed."""

    room: tuple[Piece, ...]
    dungeon: Dungeon
    health: int
    weapon: int = 0
    reach: int = 0
    drunk: bool = False
    may_avoid: bool = True


def escaped(position: Position, terms: Terms) -> bool:
    """Whether a position between rooms is won."""
    cards = len(position.room) + len(position.dungeon.pieces)
    return not cards if terms.full_clear else cards < terms.room_size


def enter(position: Position, terms: Terms) -> Position:
    """Deal the next room."""
    room, (pieces, unknown), health, weapon, reach, _, may_avoid = position
    count = terms.room_size - len(room)
    room, dungeon = room + pieces[:count], Dungeon(pieces[count:], max(unknown - count, 0))
    return Position(room, dungeon, health, weapon, reach, False, may_avoid and len(room) >= terms.room_size)


def exits(position: Position, terms: Terms) -> list[Position]:
    """Each way to leave a room alive. Of those that differ only in health, the best stands for all."""
    room, dungeon, health, weapon, reach, drunk, may_avoid = position
    staying = 0 if terms.room_size == 1 or (terms.full_clear and not dungeon.pieces) else 1
    paths = {(room, weapon, reach, drunk): health}
    for _ in range(len(room) - staying):
        paths = _face_one(paths, terms)
    ends: dict[tuple[tuple[Piece, ...], int, int], int] = {}
    for (left, held, worn, _), points in paths.items():
        ends[left, held, worn] = max(points, ends.get((left, held, worn), 0))
    found = [Position(left, dungeon, points, held, worn) for (left, held, worn), points in ends.items()]
    if may_avoid:
        found.append(Position((), Dungeon(dungeon.pieces + room, dungeon.unknown), health, weapon, reach, False, False))
    return found


_Paths = dict[tuple[tuple[Piece, ...], int, int, bool], int]  # from (room, weapon, reach, drunk) to health


def _face_one(paths: _Paths, terms: Terms) -> _Paths:
    following: _Paths = {}

    def keep(state: tuple[tuple[Piece, ...], int, int, bool], health: int) -> None:
        if health > following.get(state, 0):
            following[state] = health

    for (room, weapon, reach, drunk), health in paths.items():
        for index, (role, value) in enumerate(room):
            rest = room[:index] + room[index + 1 :]
            if role == MONSTER:
                keep((rest, weapon, reach, drunk), health - value)
                if weapon and value <= reach:
                    keep((rest, weapon, value - (not terms.slays_equal), drunk), health - max(value - weapon, 0))
            elif role == WEAPON:
                keep((rest, value, UNUSED, drunk), health)
            elif role == POTION:
                keep((rest, weapon, reach, True), health if drunk else min(health + value, terms.max_health))
            else:
                keep((rest, weapon, reach, drunk), health)
    return following
