"""The map: drawing one for each floor, and crossing it."""

from collections.abc import Iterator

from aethelgard.expedition.rules.components import BOSS, FIGHT, SPOILS, Chart, Journey, Phase, Room
from aethelgard.expedition.rules.events import Arrived, FloorReached, Go, Onward
from aethelgard.expedition.rules.values import at_boss, begin, chart, difficulty, here, phase, rooms_after
from aethelgard.rules.components import SHOP, Run
from aethelgard.rules.values import floors, hero, run
from cardwright import Match, Seat, Setup
from cardwright.kit import add_zones
from cardwright.kit.effects import Origin, resolve

LANES = 4
_WALKS = 5
Place = tuple[int, int]  # a depth and a lane


def set_out(match: Match, _: Setup) -> None:
    add_zones(match, "row", SPOILS)
    match.set(match.table, Journey())
    match.emit(FloorReached(1))
    resolve(match, difficulty(match).effects, Origin(hero(match)))


def draw_map(match: Match, reached: FloorReached) -> None:
    depth = len(floors(match)[reached.floor - 1].rooms)
    exits = _walk(match, depth)
    kinds = _furnish(match, exits, depth)
    rooms = [Room(*place, kinds.get(place, FIGHT), tuple(sorted(exits[place]))) for place in sorted(exits)]
    match.set(match.table, Chart((*rooms, Room(depth + 1, 1, BOSS, ()))))
    match.update(match.table, Run, floor=reached.floor, room=0)
    begin(match, Phase.MAP)


def _walk(match: Match, depth: int) -> dict[Place, set[int]]:
    """Each room's exits, from walks that stray a lane at a time and never cross. All end at the boss, in lane 1."""
    dice, exits = match.chance("map"), dict[Place, set[int]]()
    starts = dice.shuffled(range(1, LANES + 1))[:-1]
    for walk in range(_WALKS if depth else 0):
        lane = starts[walk % len(starts)]
        for step in range(1, depth):
            near = (other for other in (lane - 1, lane, lane + 1) if 1 <= other <= LANES)
            onto = dice.choice([other for other in near if other == lane or lane not in exits.get((step, other), ())])
            exits.setdefault((step, lane), set()).add(onto)
            lane = onto
        exits[depth, lane] = {1}
    return exits


def _furnish(match: Match, exits: dict[Place, set[int]], depth: int) -> dict[Place, str]:
    """The rooms that are no plain fight. None leads straight to another of its kind."""
    rows = match.content("rooms")
    kinds = {place: kind for kind, row in rows.items() if row.before_boss for place in exits if place[0] == depth > 1}
    for kind, row in rows.items():
        left = row.count
        for place in match.chance("map").shuffled(sorted(exits)):
            alike = (sorted((place, other)) for other in kinds if kinds[other] == kind)
            touches = any(b[0] == a[0] + 1 and b[1] in exits[a] for a, b in alike)
            if left and place not in kinds and place[0] >= row.earliest and not touches:
                kinds[place], left = kind, left - 1
    return kinds


def offer_ways(match: Match, _: Seat) -> Iterator[Go | Onward]:
    if (now := phase(match)) is Phase.MAP:
        yield from (Go(room.lane) for room in rooms_after(chart(match), here(chart(match))))
    elif now in (Phase.REWARD, Phase.SHOP, Phase.OUTCOME):
        yield Onward()


def go(match: Match, move: Go) -> None:
    match.update(match.table, Chart, path=(*chart(match).path, move.lane))
    match.update(match.table, Run, room=len(chart(match).path))
    if room := here(chart(match)):
        match.emit(Arrived(room.kind))


def clear_room(match: Match, _: object) -> None:
    for card in match.cards(SPOILS) + match.cards(SHOP):
        match.destroy(card)
    match.update(match.table, Journey, found=(), has_purged=False)


def return_to_map(match: Match, _: object) -> None:
    if at_boss(match) and run(match).floor < len(floors(match)):
        match.emit(FloorReached(run(match).floor + 1))
    else:
        begin(match, Phase.MAP)
