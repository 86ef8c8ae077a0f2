"""The board as the terminal prints it."""

from collections.abc import Iterator

from cardwright import View, Zone
from match3_solitaire.rules.grid import BOARD, PLACES, STOCK


def draw_board(view: View) -> Iterator[tuple[str, str]]:
    def cell(zone: Zone) -> str:
        cards = view.zones[zone].cards if zone else ()
        if zone in PLACES:
            return "".join(card.name[-1:] for card in cards).lower() or f"[{zone}]"
        return (cards[-1].name if cards else ".").rjust(3) if zone else ""

    yield "", "".join(f"{column:^6}" for column in " abcd").rstrip()
    for number, row in zip(" 1234 ", BOARD, strict=True):
        yield number.rjust(10), "".join(f"{cell(zone):^6}" for zone in row).rstrip()
    yield "", ""
    stock = view.zones[STOCK].cards[::-1]
    if any(card.face_up for card in stock):
        names = [card.name or "?" for card in stock]
        yield "Stock", " | ".join(" ".join(names[first : first + 3]) for first in range(0, len(names), 3))
    else:
        counts = ", ".join(f"{count} {suit}" for suit, count in view.facts["suits_to_come"].items())
        yield "Stock", f"{len(stock)} face down: {counts}" if stock else "empty"
