"""Words for the terminal: the position as a diagram, and why a typed move makes no sense."""

from collections.abc import Iterator

from cardwright import CardView, Match, View, ZoneView
from ravenstorm.rules import reading
from ravenstorm.rules.components import Blocked, Slot, aside, deck, hand
from ravenstorm.rules.events import Keep, Place
from ravenstorm.rules.grid import COLUMNS, ROWS, TILES

_NARROWEST_COLUMN = 14


def diagram(view: View) -> Iterator[tuple[str, str]]:
    """A tile reads `[2] 3/0/1:E+S`: the seat that controls its card, and the card as it now stands."""
    stage = f"Match {reading.run_of(view).stage}" if reading.is_run(view) else "Duel"
    yield stage, f"Round {view.stats['round']:g}, opened by seat {reading.round_of(view).opener}"
    for seat in (1, 2):
        counts = (len(view.zones[zone(seat)].cards) for zone in (hand, deck, aside))
        shards = ", ".join(view.facts["lore"]["shards"][shard]["name"] for shard in reading.shards_of(view, seat))
        words = f"{reading.clan_name(view, reading.clan_of(view, seat))} controls {view.stats[f'control_{seat}']:g}."
        words += " Hand {}, deck {}, set aside {}.".format(*counts)
        yield f"Seat {seat}", f"{words} Shards: {shards}." if shards else words
    cells = {tile: _cell(view.zones[tile]) for tile in TILES}
    widths = {column: max(_NARROWEST_COLUMN, *(len(cells[column + row]) for row in ROWS)) for column in COLUMNS}
    yield "", ""
    yield "", "  ".join(column.ljust(widths[column]) for column in COLUMNS).rstrip()
    for row in ROWS:
        yield f"Row {row}", "  ".join(cells[column + row].ljust(widths[column]) for column in COLUMNS).rstrip()
    yield "", ""
    for index, card in enumerate(view.zones[hand(view.seat)].cards, 1):
        yield f"Card {(card.find(Slot) or Slot(index)).number}", f"{_numbers(card):<18} {card.title}"


def _cell(tile: ZoneView) -> str:
    if tile.cards:
        return f"[{tile.cards[-1].facts['face'].side}] {_numbers(tile.cards[-1])}"
    return "#####" if tile.find(Blocked) else "."


def _numbers(card: CardView) -> str:
    face = card.facts["face"]
    return f"{face.attack}/{face.health}/{face.armour}:{'+'.join(face.edges)}".rstrip(":")


def explain(match: Match, words: list[str]) -> str | None:
    verb, *arguments = words
    offered = set(map(type, match.moves()))
    if verb == "keep":
        if Keep not in offered:
            return "There is no prize to keep now. You choose one when you win a match of a run."
        return "Name the tile of the card to keep, from a1 to d4, as in: keep b2."
    if verb != "place":
        return None
    if Place not in offered:
        return "The board is complete. Choose your prize, as in: keep b2." if Keep in offered else None
    if len(arguments) != 2:
        return "Name a position in your hand and a tile, as in: place 3 b2."
    held = [str(slot.number) for card in match.cards(hand(match.to_move or 1)) if (slot := match.find(card, Slot))]
    if arguments[0] not in held:
        return f"Your hand has no card at position {arguments[0][:12]}. Choose from {', '.join(held)}."
    return None if arguments[1] in TILES else f"There is no tile {arguments[1][:12]}. They run from a1 to d4."
