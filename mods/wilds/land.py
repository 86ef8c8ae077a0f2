"""The map: how it is written, found one's way on, and made.

A map is one string, row after row, and a spot is an index into it.
"""

from collections.abc import Container
from functools import cache

from cardwright import Chance

WIDTH, HEIGHT = 21, 11
GRASS, BRACKEN, TREE, WATER, CACHE, SPRING, THRONE, UNKNOWN = ".", '"', "#", "~", "$", "+", "^", "?"
START = HEIGHT // 2 * WIDTH
DIRECTIONS = {"north": (0, -1), "west": (-1, 0), "south": (0, 1), "east": (1, 0)}
# For each spot, where each direction leads.
NEIGHBOURS = [
    {
        name: (y + down) * WIDTH + x + across
        for name, (across, down) in DIRECTIONS.items()
        if 0 <= x + across < WIDTH and 0 <= y + down < HEIGHT
    }
    for y in range(HEIGHT)
    for x in range(WIDTH)
]
# Each site, with the columns that it may lie in.
SITES = [(CACHE, range(x, x + 3)) for x in (1, 3, 5, 8, 11, 15)] + [(SPRING, range(x, x + 4)) for x in (5, 10, 15)]


def coordinates(spot: int) -> tuple[int, int]:
    return spot % WIDTH, spot // WIDTH


@cache
def apart(one: int, other: int) -> float:
    """As the crow flies."""
    return abs(complex(*coordinates(one)) - complex(*coordinates(other)))


def walkable(mark: str) -> bool:
    return mark not in (TREE, WATER)


def marked(tiles: str, spot: int, mark: str) -> str:
    return tiles[:spot] + mark + tiles[spot + 1 :]


def distances(tiles: str, origin: int, ends: Container[int] = (), most: int = WIDTH * HEIGHT) -> dict[int, int]:
    """The steps to each spot that can be reached, nearest first. A way stops at any of `ends`, and at the unknown."""
    steps, queue = {origin: 0}, [origin]
    for spot in queue:
        if steps[spot] < most and (spot == origin or (spot not in ends and tiles[spot] != UNKNOWN)):
            for near in NEIGHBOURS[spot].values():
                if near not in steps and walkable(tiles[near]):
                    steps[near] = steps[spot] + 1
                    queue.append(near)
    return steps


def generate(chance: Chance) -> str:
    """A forest in which every open spot can be reached, with a throne at its far end."""
    while True:
        tiles = [TREE if number % 100 < 21 else GRASS for number in chance.shuffled(range(WIDTH * HEIGHT))]
        for mark, patches, size in ((WATER, 3, 7), (BRACKEN, 12, 4)):
            for _ in range(patches):
                spot = chance.between(0, len(tiles) - 1)
                for _ in range(size):
                    tiles[spot] = mark
                    spot = chance.choice([*NEIGHBOURS[spot].values()])
        throne = chance.between(2, HEIGHT - 3) * WIDTH + WIDTH - 2
        for clearing in (START, throne):
            for spot in (clearing, *NEIGHBOURS[clearing].values()):
                tiles[spot] = GRASS
        reached = distances("".join(tiles), START, ends=[throne])
        tiles[throne] = THRONE
        places = [[s for s in reached if s % WIDTH in columns and s not in (START, throne)] for _, columns in SITES]
        if throne in reached and len(reached) > 150 and all(len(spots) > len(SITES) for spots in places):
            break
    for (site, _), spots in zip(SITES, places, strict=True):
        tiles[chance.choice([spot for spot in spots if tiles[spot] in (GRASS, BRACKEN)])] = site
    return "".join(TREE if walkable(mark) and spot not in reached else mark for spot, mark in enumerate(tiles))
