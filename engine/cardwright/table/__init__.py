"""Nodes that show a match. See docs/table.md."""

from cardwright.table.card import Card, Spot
from cardwright.table.chooser import Chooser
from cardwright.table.controls import DropTarget, MoveButton, SeatArea
from cardwright.table.faces import Pips
from cardwright.table.spread import Spread
from cardwright.table.table import Table
from cardwright.table.tray import Tray
from cardwright.table.zones import Grid, Hand, Pile, Row, ZoneNode

__all__ = [
    "Card",
    "Chooser",
    "DropTarget",
    "Grid",
    "Hand",
    "MoveButton",
    "Pile",
    "Pips",
    "Row",
    "SeatArea",
    "Spot",
    "Spread",
    "Table",
    "Tray",
    "ZoneNode",
]
