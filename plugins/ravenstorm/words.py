"""Words for the terminal: how a zone reads, and why a typed move makes no sense."""

from cardwright import CardView, Match, ZoneView
from ravenstorm.components import Blocked, Fielded, Slot, hand
from ravenstorm.events import Keep, Place
from ravenstorm.grid import TILES


def sketch(zone: ZoneView) -> str | None:
    """A tile reads `[2] 3/0/1:E+S`: the seat that controls its card, and the card as it now stands."""
    if zone.find(Blocked):
        return "#####"
    if zone.name in TILES and not zone.cards:
        return ".    "
    marked = [f"{mark} {_numbers(card)}" for card in zone.cards if (mark := _mark(card))]
    return "   ".join(marked) if len(marked) == len(zone.cards) else None


def _mark(card: CardView) -> str:
    if fielded := card.find(Fielded):
        return f"[{fielded.controller}]"
    return f"{slot.number})" if (slot := card.find(Slot)) else ""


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
