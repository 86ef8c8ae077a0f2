"""A throwaway placement game with a scene: a grid of zones, two-pick moves, and cards with no art."""

from cardwright import Card, Game, Setup, Visibility, Zone, component, hookimpl, move
from cardwright.kit import pass_turn

CELLS = [column + row for row in "12" for column in "abc"]


@component
class Might:
    points: int


@move
class Place:
    card: Card
    cell: Zone


@move
class Swap:
    first: Zone
    second: Zone


def deal(match, _):
    for cell in CELLS:
        match.add_zone(cell)
    for seat in match.seats:
        match.add_zone(f"hand_{seat}", Visibility.OWNER, owner=seat)
        for title in ("Stone Golem", "Fox", "Heron"):
            might = Might(match.chance("might").between(1, 9))
            match.add_card(f"hand_{seat}", title.split()[-1], might, title=title, pool=str(seat))


def offer(match, seat):
    for card in match.cards(f"hand_{seat}"):
        yield from (Place(card, cell) for cell in CELLS)
    if match.cards("a1"):
        yield Swap("a1", "c2")


def place(match, placed):
    match.move(placed.card, placed.cell)
    if all(match.cards(cell) for cell in CELLS):
        match.finish([match.mover])
    pass_turn(match)


def swap(match, swapped):
    first = match.cards(swapped.first)
    match.move_all(swapped.second, swapped.first)
    for card in first:
        match.move(card, swapped.second)


@hookimpl
def cardwright_components(components):
    components.add(Might, Place, Swap)


@hookimpl
def cardwright_games(games):
    games.add(Game("crosses", "Crosses and Corners", seats=2))


@hookimpl
def cardwright_systems(systems):
    rules = systems.of("crosses")
    rules.on(Setup, deal)
    rules.offer(offer)
    rules.veto(Place, lambda match, move: match.cards(move.cell) and "That cell is taken.", name="taken")
    rules.on(Place, place)
    rules.on(Swap, swap)
    rules.card_fact("might", lambda match, card: match.get(card, Might).points)


@hookimpl
def cardwright_scenes(scenes):
    scenes.table("crosses", "table.toml")
