"""What the table's nodes share in drawing."""

from cardwright.kit import SUITS
from cardwright.scene import Canvas, Node, Rect, Vec
from cardwright.table import Table

ASSETS = "res://match3_solitaire/assets/"
_TWO_INKS = {"D": "red", "H": "red"}
_FOUR_INKS = {"C": "green", "D": "blue", "H": "red"}


def square(center: Vec, side: float) -> Rect:
    return Rect(center[0] - side / 2, center[1] - side / 2, side, side)


def draw_suit(canvas: Canvas, node: Node, suit: str, rect: Rect, shade: str) -> None:
    """`shade` is "ink" on paper and "light" on cloth. A suit that isn't known is an empty ring."""
    ink = (_FOUR_INKS if node.above(Table).four_colour else _TWO_INKS).get(suit)
    texture = f"res://cardwright/assets/suits/{suit}.svg"
    canvas.image(texture if suit in SUITS else f"{ASSETS}missing.svg", rect, f"{shade}_{ink or 'black'}")
