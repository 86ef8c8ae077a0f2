"""Nodes that show a match. See docs/table.md."""

from cardwright.table.cards.card import Card, Spot
from cardwright.table.cards.faces import Pips
from cardwright.table.cards.shapes import Battlefield, Column, Square, Trick
from cardwright.table.cards.zones import Grid, Hand, Pile, Row, ZoneNode
from cardwright.table.nodes.chooser import Chooser
from cardwright.table.nodes.controls import DropTarget, MoveButton, SeatArea
from cardwright.table.nodes.tray import Tray
from cardwright.table.spread.seats import Medallion, SeatPlate
from cardwright.table.spread.spread import Spread
from cardwright.table.table import Table

__all__ = [
    "Battlefield", "Card", "Chooser", "Column", "DropTarget", "Grid", "Hand", "Medallion", "MoveButton", "Pile",
    "Pips", "Row", "SeatArea", "SeatPlate", "Spot", "Spread", "Square", "Table", "Tray", "Trick", "ZoneNode",
]  # fmt: skip
