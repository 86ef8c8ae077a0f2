"""Who can tell which card is which. A seat knows a card by a handle, which says nothing of the cards it hasn't seen."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from operator import itemgetter, mul
from typing import Any

from cardwright.protocol.frozen import replaced
from cardwright.protocol.values import Card, Kind, Seat, arguments_of, shape_of
from cardwright.rules.board.world import EVERYONE, NOBODY, OTHERS, MatchWorld, is_held, opens
from cardwright.rules.state import TABLE, Cause, Contents, Glances, Handles, Identity, Place, ZoneInfo

_place = itemgetter(Place)


def changed(place: Place, **changes: object) -> Place:
    return replaced(place, changes)  # type: ignore[no-any-return]


def handles_in(world: MatchWorld, zone: ZoneInfo, handles: tuple[int, ...]) -> tuple[int, ...]:
    """A card's handles once it lies face up in a zone."""
    if (to := zone.visibility) is NOBODY:
        return handles
    if to is OTHERS:
        return _issue(world, handles, [seat for seat in range(1, len(handles) + 1) if seat != zone.owner])
    return _issue(world, handles, range(1, len(handles) + 1) if to is EVERYONE else (zone.owner or 0,))


def _issue(world: MatchWorld, handles: tuple[int, ...], seats: Iterable[Seat]) -> tuple[int, ...]:
    """A card's handles once these seats know it."""
    table = world.rows[TABLE]
    own, last = [*handles], [*table[Handles].issued]
    for seat in seats:
        if not own[seat := seat - 1]:
            own[seat] = last[seat] = last[seat] + 1
    table[Handles] = Handles(tuple(last))
    return tuple(own)


def show(world: MatchWorld, card: Card, seats: Collection[Seat], *, briefly: bool = False) -> None:
    table, place = world.rows[TABLE], world.place(card)
    handles = _issue(world, place.handles, seats := tuple(seats))
    shown_to, glancing = _shown(place.shown_to, place.glancing, seats, briefly)
    world.put(card, Place(place.zone, handles, shown_to, place.deck, place.face_down, place.played_by, glancing))
    if glancing:
        world.put(TABLE, Glances(tuple(sorted({*glancing, *table.get(Glances, Glances(())).seats}))))


def end_glances(world: MatchWorld, seat: Seat) -> None:
    """The seat is moving, so the cards that it was looking at go face down again."""
    if seat not in (looking := world.rows[TABLE][Glances].seats):
        return
    for card, row in world.rows.items():
        if Place in row and seat in (place := row[Place]).glancing:
            shown_to, glancing = _without(seat, place.shown_to), _without(seat, place.glancing)
            world.put(card, changed(place, shown_to=shown_to, glancing=glancing))
    world.discard(TABLE, Glances)
    if others := _without(seat, looking):
        world.put(TABLE, Glances(others))


def is_untouched(world: MatchWorld, cards: Iterable[Card]) -> bool:
    """Whether no seat knows one of these cards from another, as in a new deck."""
    places = [*map(_place, map(world.rows.__getitem__, cards))]
    return not places or (not any(places[0].handles) and places.count(places[0]) == len(places))


def lose_track(world: MatchWorld, zone: ZoneInfo, cards: Sequence[Card]) -> None:
    """After a shuffle, for the seats that can't see the cards. What they know to be in a hand is still in it."""
    rows, held = world.rows, is_held(zone)
    hidden = [card for card in cards if zone.visibility is not EVERYONE or rows[card][Place].face_down]
    _mingle(world, hidden, zone.owner or 0)
    seeing = [opens(zone, seat) for seat in range(1, len(rows[TABLE][Handles].issued) + 1)]
    unknown = (0,) * len(seeing)
    for card in hidden:
        place = rows[card][Place]
        kept = place.handles if held else unknown if place.face_down else tuple(map(mul, place.handles, seeing))
        rows[card][Place] = Place(zone.name, kept, (), place.deck, place.face_down)


def leave_hand(world: MatchWorld, card: Card, hand: ZoneInfo, target: ZoneInfo | None) -> None:
    """A card is about to leave a hand for `target`; with None, it goes face down."""
    rows = world.rows
    cards, place = rows[world.zones[hand.name]][Contents].cards, rows[card][Place]
    strangers, deck = len(place.handles) - 1, place.deck
    for other in cards:
        if (its := rows[other][Place]).deck != deck or its.handles.count(0) < strangers:
            break
    else:
        return  # as is usual, the other seats know nothing of this hand
    others = [seat for seat in range(1, strangers + 2) if seat != hand.owner]
    seeing = [seat for seat in others if target and opens(target, seat)]
    if any(not place.handles[seat - 1] for seat in seeing):
        pass_for_known(world, card, hand, seeing)
    if len(seeing) == len(others):
        return
    fresh = world.queue.handed if world.queue and _was_chosen(world, card) else ()
    for seat in others:
        unseen = [c for c in cards if seat not in rows[c][Place].shown_to and (c == card or c not in fresh)]
        if seat not in seeing and card in unseen and len(unseen) > 1:  # any of them may be the one that left
            _mingle(world, unseen, hand.owner or 0)
            for other in unseen:
                handles = (0 if s == seat else handle for s, handle in enumerate(rows[other][Place].handles, 1))
                rows[other][Place] = changed(rows[other][Place], handles=tuple(handles))


def pass_for_known(world: MatchWorld, card: Card, hand: ZoneInfo, seeing: Iterable[Seat], stays: bool = False) -> None:
    """A card in a hand comes into some seats' sight.

    A seat that knows of one like it there must take it for that one, or it would learn that there were two.
    """
    rows, home = world.rows, world.rows[world.zones[hand.name]]
    for twin in home[Contents].cards:
        if rows[twin][Identity] != rows[card][Identity]:
            continue
        place, known = rows[card][Place], rows[twin][Place]
        seats = {seat for seat in seeing if known.handles[seat - 1] and not place.handles[seat - 1]}
        if not seats or (stays and len(known.shown_to) == len(known.handles)) or _face(rows[twin]) != _face(rows[card]):
            continue
        pairs = zip(place.handles, known.handles, strict=True)
        own, left = zip(*(pair[::-1] if s in seats else pair for s, pair in enumerate(pairs, 1)), strict=True)
        shown = seats.intersection(known.shown_to)
        rows[twin][Place] = changed(known, handles=left, shown_to=tuple(s for s in known.shown_to if s not in shown))
        rows[card][Place] = changed(place, handles=own, shown_to=tuple(sorted({*place.shown_to, *shown})))
        if shown:
            swap = {card: twin, twin: card}
            home[Contents] = Contents(tuple(swap.get(other, other) for other in home[Contents].cards))


def can_point_at(world: MatchWorld, place: Place, seat: Seat) -> bool:
    """Whether a seat knows which card this is. To know that a card is somewhere in a hand is not enough."""
    return place.handles[seat - 1] != 0 and (not is_held(world.info(place.zone)) or world.shows(place, seat))


def _mingle(world: MatchWorld, cards: Sequence[Card], owner: int) -> None:
    """Cards that get mixed up are of one deck from then on, with all the rest of the decks that they came from."""
    rows = world.rows
    decks = {rows[card][Place].deck for card in cards if 0 in rows[card][Place].handles}
    if len(decks) > 1:
        cards = [*cards, *(card for card, row in rows.items() if Place in row and row[Place].deck in decks)]
    deck = min(decks, default=owner)
    for card in cards:
        if rows[card][Place].deck != deck:
            rows[card][Place] = changed(rows[card][Place], deck=deck)


def _was_chosen(world: MatchWorld, card: Card) -> bool:
    """Whether the move that is being resolved names it. It was then picked before this move handed any card over."""
    for happened, _ in Cause.links(world.queue.current if world.queue else None):
        if happened is not None and shape_of(happened).role == "move":
            return (Kind.CARD, card) in arguments_of(happened)
    return False


def _face(row: dict[type, Any]) -> dict[type, Any]:
    """What a seat that doesn't own a card sees of it."""
    return {kind: value for kind, value in row.items() if kind is not Place and not shape_of(kind).secret}


def _without(seat: Seat, seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    return tuple(other for other in seats if other != seat)


Seats = tuple[Seat, ...]


@lru_cache(maxsize=1024)
def _shown(shown_to: Seats, glancing: Seats, seats: Seats, briefly: bool) -> tuple[Seats, Seats]:
    looking = {*glancing, *({*seats} - {*shown_to})} if briefly else {*glancing} - {*seats}
    return tuple(sorted({*shown_to, *seats})), tuple(sorted(looking))
