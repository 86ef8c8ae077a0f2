"""The rules of the map. The world moves only when the hero does."""

from dataclasses import replace

from cardwright import Match, Seat, Setup, derived
from cardwright.kit import effects

from . import land
from .state import Drank, Fight, Go, Journey, Met, Opened, Roamer, Sight, Wait, World, hero, journey


@derived
def sight_range(match: Match) -> float:
    return 3.2


@derived
def scent_range(match: Match) -> int:
    """From how many steps away a pack notices the hero."""
    return 0 if match.get(match.table, Sight).tiles[journey(match).spot] == land.BRACKEN else 3


def create_world(match: Match, _: Setup) -> None:
    chance = match.chance("world")
    tiles, roamers = land.generate(chance), list[Roamer]()
    free = [spot for spot in chance.shuffled(range(len(tiles))) if tiles[spot] == land.GRASS and spot != land.START]
    for pack, row in match.content("packs").items():
        if row.lord:
            roamers.append(Roamer(len(roamers), pack, tiles.index(land.THRONE)))
        for column in row.columns:
            free.remove(spot := min(free, key=lambda spot: abs(spot % land.WIDTH - column)))
            roamers.append(Roamer(len(roamers), pack, spot))
    match.set(match.table, World(tiles, tuple(roamers)), Sight(land.UNKNOWN * len(tiles)))
    match.set(match.table, Journey(land.START, match.options["daylight"]))


def imagine_world(copy: Match, _: Seat) -> None:
    """A bot's copy has lost the secret `World`. It takes what the hero hasn't seen for empty grass."""
    sight = copy.get(copy.table, Sight)
    copy.set(copy.table, World(sight.tiles.replace(land.UNKNOWN, land.GRASS), sight.roamers))


def offer_steps(match: Match, _: Seat) -> list[Go | Wait]:
    return [] if match.find(match.table, Fight) else [*map(Go, land.DIRECTIONS), Wait()]


def keep_to_paths(match: Match, go: Go) -> str | None:
    spot = land.NEIGHBOURS[journey(match).spot].get(go.direction)
    if spot is None:
        return "A wall of thorns rings the Wilds."
    mark = match.get(match.table, Sight).tiles[spot]
    return {land.TREE: "The trees are too thick there.", land.WATER: "The water is too deep there."}.get(mark)


def walk(match: Match, go: Go) -> None:
    match.update(match.table, Journey, spot=land.NEIGHBOURS[journey(match).spot][go.direction])


def roam(match: Match, _: Go | Wait) -> None:
    """Packs that notice the hero close in, and the others wander. All rest on every third step."""
    world, here = match.get(match.table, World), journey(match).spot
    scent, roamers = land.distances(world.tiles, here, most=scent_range(match)), list(world.roamers)
    for index, roamer in enumerate(roamers):
        if match.content("packs")[roamer.pack].lord:
            continue
        taken, spot = {other.spot for other in roamers}, roamer.spot
        free = [
            near for near in land.NEIGHBOURS[spot].values() if land.walkable(world.tiles[near]) and near not in taken
        ]
        if journey(match).daylight % 3 and spot in scent:
            spot = min([spot, *free], key=lambda near: scent.get(near, len(scent)))
        elif journey(match).daylight % 3:
            spot = match.chance("roaming").choice([spot, spot, *(near for near in free if near != here)])
        roamers[index] = replace(roamer, spot=spot, hunting=spot in scent)
    match.set(match.table, World(world.tiles, tuple(roamers)))


def look_around(match: Match, _: object) -> None:
    world, here, reach = match.get(match.table, World), journey(match).spot, sight_range(match)
    seen = {spot for spot in range(len(world.tiles)) if land.apart(spot, here) <= reach}
    before = match.get(match.table, Sight).tiles
    tiles = "".join(world.tiles[spot] if spot in seen else mark for spot, mark in enumerate(before))
    roamers = tuple(roamer for roamer in world.roamers if roamer.spot in seen or _enthroned(match, roamer, tiles))
    match.set(match.table, Sight(tiles, roamers))


def _enthroned(match: Match, roamer: Roamer, tiles: str) -> bool:
    return tiles[roamer.spot] == land.THRONE and match.content("packs")[roamer.pack].lord


def arrive(match: Match, _: object) -> None:
    sight, here = match.get(match.table, Sight), journey(match).spot
    body = match.get(hero(match), effects.Health)
    if roamer := next((roamer for roamer in sight.roamers if roamer.spot == here), None):
        match.emit(Met(roamer, match.content("packs")[roamer.pack].title))
    elif sight.tiles[here] == land.CACHE:
        match.emit(Opened())
    elif sight.tiles[here] == land.SPRING and body.points < body.most:
        match.emit(Drank())


def use_up_site(match: Match, _: Opened | Drank) -> None:
    tiles = match.get(match.table, World).tiles
    match.update(match.table, World, tiles=land.marked(tiles, journey(match).spot, land.GRASS))


def drink(match: Match, _: Drank) -> None:
    match.emit(effects.Healed(hero(match), match.get(hero(match), effects.Health).most))


def spend_daylight(match: Match, _: object) -> None:
    match.update(match.table, Journey, daylight=journey(match).daylight - 1)
    if not journey(match).daylight:
        match.finish([], "Night fell, and the Wilds kept you.")
