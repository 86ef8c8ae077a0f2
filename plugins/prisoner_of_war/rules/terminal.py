"""The table as text, for the terminal."""

from collections.abc import Iterator

from cardwright import View
from cardwright.kit import Out, PlayingCard
from prisoner_of_war.rules.components import (
    DISCARD,
    DRAW,
    Assault,
    Charged,
    Orders,
    Packet,
    Round,
    Tally,
    deck,
    hand,
    packet,
    prisoners,
    slots,
)


def diagram(view: View) -> Iterator[tuple[str, str]]:
    """The terminal lists whatever is not read here, so the parts that are empty for now are read too."""
    armies, offered = list(_battlefields(view)), list(_packets(view))
    if (now := view.table.find(Round)) and DRAW not in view.zones:
        yield "Round", f"{now.number} of {view.options['rounds']}"
    yield from offered or armies
    if DRAW in view.zones:
        yield "Draw pile", str(len(view.zones[DRAW].cards))
    yield "Discards", str(len(view.zones[DISCARD].cards))
    if orders := view.table.find(Orders):
        yield "Actions left", str(orders.actions)
    if assault := view.table.find(Assault):
        yield "Attack", f"on seat {assault.target}, with {assault.left} of {assault.power} power left"


def packets(view: View) -> dict[str, Packet]:
    names = map(packet, range(1, 2 * len(view.players) + 1))
    return {name: claim for name in names if (claim := view.zones[name].find(Packet))}


def points_held(view: View, seat: int) -> int:
    """The value of a seat's prisoners in this round."""
    return sum(card.facts["value"] for card in view.zones[prisoners(seat)].cards)


def totals(view: View, seat: int) -> tuple[int, ...]:
    """A seat's points in each round so far, the present one included."""
    banked, now = (view.players[seat - 1].find(Tally) or Tally()).rounds, view.table.find(Round)
    return (*banked, points_held(view, seat)) if now and len(banked) < now.number else banked


def _battlefields(view: View) -> Iterator[tuple[str, str]]:
    rows = {seat: [_pile(view, slot) for slot in slots(seat)] for seat in range(1, len(view.players) + 1)}
    widths = [max(4, *map(len, column)) + 2 for column in zip(*rows.values(), strict=True)]
    heads = "".join(str(number).ljust(width) for number, width in enumerate(widths, 1))
    yield "Slot", heads + ("(* is charged)" if any("*" in pile for row in rows.values() for pile in row) else "")
    for seat, piles in rows.items():
        cards = f"{view.stats[f'cards_{seat}']} fielded, {len(view.zones[hand(seat)].cards)} in hand"
        notes = ["out" if view.players[seat - 1].find(Out) else cards]
        if prisoners(seat) in view.zones:
            notes.append(f"{len(view.zones[deck(seat)].cards)} to draw")
            notes.append(f"prisoners {points_held(view, seat)}, total {sum(totals(view, seat))}")
        field = "".join(pile.ljust(width) for pile, width in zip(piles, widths, strict=True))
        yield f"Seat {seat}{' (you)' if seat == view.seat else ''}", field + ", ".join(notes)
    yield "Your hand", _ranks(view, hand(view.seat), " ")


def _packets(view: View) -> Iterator[tuple[str, str]]:
    claims = [(claim, name) for name, claim in packets(view).items() if view.zones[name].cards]
    if free := [str(claim.number) for claim, _ in claims if claim.seat is None]:
        yield "Packets left", " ".join(free)
        return
    for order, name in sorted((claim.order, name) for claim, name in claims if claim.seat == view.seat):
        yield f"Your packet {order}", _ranks(view, name, " ")


def _pile(view: View, slot: str) -> str:
    return _ranks(view, slot, ",") + ("*" if view.zones[slot].find(Charged) else "")


def _ranks(view: View, zone: str, between: str) -> str:
    cards = view.zones[zone].cards
    return between.join(face.rank if (face := card.find(PlayingCard)) else card.name for card in cards) or "-"
