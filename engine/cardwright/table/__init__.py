"""Nodes that show a match. See docs/table.md."""

from cardwright.table.cards.card import Card, Spot
from cardwright.table.cards.faces import Pips
from cardwright.table.cards.zones import Grid, Hand, Pile, Row, ZoneNode
from cardwright.table.nodes.chooser import Chooser
from cardwright.table.nodes.controls import DropTarget, MoveButton, SeatArea
from cardwright.table.nodes.spread import Spread
from cardwright.table.nodes.tray import Tray
from cardwright.table.table import Table

__all__ = [
    "Card", "Chooser", "DropTarget", "Grid", "Hand", "MoveButton", "Pile", "Pips", "Row", "SeatArea", "Spot", "Spread",
    "Table", "Tray", "ZoneNode",
]  # fmt: skip
