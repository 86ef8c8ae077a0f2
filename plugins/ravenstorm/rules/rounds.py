"""The rules of one board: blocking, drawing, placing, striking and counting."""

from collections.abc import Iterator
from itertools import product, starmap

from cardwright import Match, Seat
from cardwright.kit import pass_turn
from ravenstorm.rules.components import Blocked, Cascade, Fielded, Owner, Round, Seen, Slot, aside, deck, hand, other
from ravenstorm.rules.events import (
    Absorbed,
    BoardCleared,
    Captured,
    Hit,
    Place,
    RoundBegan,
    RoundTied,
    RoundWon,
    Strikes,
    Wounded,
)
from ravenstorm.rules.grid import EDGES, TILES, neighbour, opposite
from ravenstorm.rules.values import attack_edges, control, damage, free_tiles, hand_size, is_free, standing

# Setting out


def clear_board(match: Match, _: BoardCleared) -> None:
    for tile in TILES:
        match.unset(match.zone(tile), Blocked)
        for card in match.cards(tile):
            match.unset(card, Fielded)
            match.move(card, aside(match.get(card, Owner).seat))


def open_round(match: Match, began: RoundBegan) -> None:
    match.set(match.table, Round(began.number, began.opener))
    match.turn = began.opener


def block_tiles(match: Match, _: RoundBegan) -> None:
    chance = match.chance("tiles")
    count = chance.between(*match.options["blocked_tiles"])
    for tile in chance.shuffled(TILES)[:count]:
        match.set(match.zone(tile), Blocked())


def draw_hands(match: Match, _: RoundBegan) -> None:
    for seat in match.seats:
        for number, card in enumerate(match.deal(deck(seat), hand(seat), hand_size(match, seat)), 1):
            match.set(card, Slot(number))


# Placing


def offer_placements(match: Match, seat: Seat) -> Iterator[Place]:
    return starmap(Place, product(match.cards(hand(seat)), free_tiles(match) if match.may_skip(limit_tiles) else TILES))


def limit_tiles(match: Match, move: Place) -> str | None:
    if match.cards(move.tile):
        return f"There is already a card on {move.tile}. Choose an empty tile."
    if match.find(match.zone(move.tile), Blocked):
        return f"The tile {move.tile} is blocked for this round. Choose another."
    return None


def place(match: Match, move: Place) -> None:
    match.unset(move.card, Slot)
    match.move(move.card, move.tile)
    match.set(move.card, standing(match, move.card), Seen())
    match.update(match.table, Round, last_tile=move.tile)
    match.emit(Strikes(move.card))


def end_turn(match: Match, _: Place) -> None:
    waiting = [seat for seat in match.seats if match.cards(hand(seat))]
    if waiting and any(is_free(match, tile) for tile in TILES):
        pass_turn(match, waiting)
        return
    (lost, _loser), (held, leader) = sorted((control(match, seat), seat) for seat in match.seats)
    match.emit(RoundWon(leader, held, lost) if held > lost else RoundTied(match.get(match.table, Round).number))


# Striking


def hit_neighbours(match: Match, strikes: Strikes) -> None:
    side, tile = match.get(strikes.card, Fielded).controller, match.zone_of(strikes.card)
    for edge in sorted(attack_edges(match, strikes.card), key=EDGES.index):
        target = match.top(reached) if (reached := neighbour(tile, edge)) else None
        if target and match.get(target, Fielded).controller != side:
            match.emit(Hit(strikes.card, target, edge))


def continue_cascade(match: Match, _: Strikes) -> None:
    if waiting := match.get(match.table, Cascade).cards:
        match.set(match.table, Cascade(waiting[1:]))
        match.emit(Strikes(waiting[0]))


def resolve_hit(match: Match, hit: Hit) -> None:
    target, tile = match.get(hit.target, Fielded), match.zone_of(hit.target)
    if target.health == 0 and not match.options["armour_at_zero_health"]:
        match.emit(Captured(hit.target, tile, other(target.controller)))
        return
    force = max(0, damage(match, hit.striker, hit.target))
    absorbed = 0 if opposite(hit.edge) in attack_edges(match, hit.target) else min(force, target.armour)
    if absorbed:
        match.emit(Absorbed(hit.target, tile, absorbed))
    if force > absorbed:
        match.emit(Wounded(hit.target, tile, force - absorbed))


def lose_armour(match: Match, absorbed: Absorbed) -> None:
    match.update(absorbed.card, Fielded, armour=max(0, match.get(absorbed.card, Fielded).armour - absorbed.amount))


def lose_health(match: Match, wounded: Wounded) -> None:
    match.update(wounded.card, Fielded, health=max(0, match.get(wounded.card, Fielded).health - wounded.amount))


def check_capture(match: Match, wounded: Wounded) -> None:
    target = match.get(wounded.card, Fielded)
    if target.health == 0:
        match.emit(Captured(wounded.card, wounded.tile, other(target.controller)))


def capture(match: Match, captured: Captured) -> None:
    match.update(captured.card, Fielded, controller=captured.seat)
    match.set(match.table, Cascade((*match.get(match.table, Cascade).cards, captured.card)))
