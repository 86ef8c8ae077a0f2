"""Who can tell which card is which. A seat knows a card by a handle, which says nothing of the cards it hasn't seen."""

from collections.abc import Iterable
from typing import Any

from cardwright.protocol.values import Card, Seat, shape_of
from cardwright.rules.board.world import EVERYONE, NOBODY, MatchWorld, opens
from cardwright.rules.state import TABLE, Contents, Handles, Place, ZoneInfo


def handles_in(world: MatchWorld, zone: ZoneInfo, handles: tuple[int, ...]) -> tuple[int, ...]:
    """A card's handles once it has entered a zone."""
    if zone.visibility is NOBODY:
        return handles
    if (owner := zone.owner) is None or zone.visibility is EVERYONE:
        return _issued(world, handles, range(1, len(handles) + 1)) if 0 in handles else handles
    own = [0] * len(handles)  # a card can't be followed into another seat's hand
    own[owner - 1] = handles[owner - 1] or _next_handle(world, owner)
    return (*own,)


def show(world: MatchWorld, card: Card, seats: tuple[Seat, ...]) -> None:
    row = world.rows[card]
    row[Place] = Place(row[Place].zone, _issued(world, row[Place].handles, seats), seats)
    world.version += 1


def lose_track(world: MatchWorld, zone: ZoneInfo, cards: Iterable[Card]) -> None:
    """After a shuffle, for the seats that can't see into the zone."""
    rows = world.rows
    for card in cards if zone.visibility is not EVERYONE else ():
        if any(handles := rows[card][Place].handles):
            kept = tuple(handle if opens(zone, seat) else 0 for seat, handle in enumerate(handles, 1))
            rows[card][Place] = Place(zone.name, kept)


def pass_for_shown(world: MatchWorld, card: Card, hand: ZoneInfo, target: ZoneInfo | None) -> Place:
    """A card is about to come into sight from a hand, by a move to `target` or by being revealed.

    A seat that has been shown one like it there must take it for that one, or it would learn that there were two.
    Returns the card's place after the two have changed parts.
    """
    rows, home = world.rows, world.rows[world.zones[hand.name]]
    place: Place = rows[card][Place]
    for twin in home[Contents].cards:
        if not (shown := rows[twin][Place]).shown_to or (not target and len(shown.shown_to) == len(shown.handles)):
            continue
        seats = {s for s in shown.shown_to if not place.handles[s - 1] and (not target or opens(target, s))}
        if not seats or _face(rows[twin]) != _face(rows[card]):
            continue
        pairs = zip(place.handles, shown.handles, strict=True)
        own, left = zip(*(pair[::-1] if s in seats else pair for s, pair in enumerate(pairs, 1)), strict=True)
        rows[twin][Place] = Place(hand.name, left, tuple(s for s in shown.shown_to if s not in seats))
        rows[card][Place] = place = Place(hand.name, own, tuple(sorted({*place.shown_to, *seats})))
        swap = {card: twin, twin: card}
        home[Contents] = Contents(tuple(swap.get(other, other) for other in home[Contents].cards))
    return place


def _face(row: dict[type, Any]) -> dict[type, Any]:
    """What a seat that doesn't own a card sees of it."""
    return {kind: value for kind, value in row.items() if kind is not Place and not shape_of(kind).secret}


def _issued(world: MatchWorld, handles: Iterable[int], seats: Iterable[Seat]) -> tuple[int, ...]:
    result = [*handles]
    for seat in seats:
        if not result[seat - 1]:
            result[seat - 1] = _next_handle(world, seat)
    return (*result,)


def _next_handle(world: MatchWorld, seat: Seat) -> int:
    table = world.rows[TABLE]
    issued = [*table[Handles].issued]
    issued[seat - 1] = handle = issued[seat - 1] + 1
    table[Handles] = Handles((*issued,))
    return handle  # type: ignore[no-any-return]
