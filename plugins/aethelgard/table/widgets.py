"""Small parts that the screens share."""

from collections.abc import Sequence
from typing import Any

from cardwright.scene import Button, Canvas, Node, Rect, prop
from cardwright.table import MoveButton

ASSETS = "res://aethelgard/assets/"
SCENES = "res://aethelgard/scenes/"


def fill(box: Node, scene: str, items: Sequence[Any]) -> None:
    """Give `box` an instance of `scene` for each item, to bind as `item`. Nodes are kept, and so is their focus."""
    for surplus in box.children[len(items) :]:
        surplus.free()
    for child, item in zip(box.children, items, strict=False):
        if child.data["item"] != item:
            child.provide(item=item)
    for item in items[len(box.children) :]:
        box.add_child(box.tree.instantiate(scene if "://" in scene else SCENES + scene, item=item))


def pulse(node: Node, size: float = 1.25) -> None:
    node.tween().to("scale", (size, size), 0.08).to("scale", (1, 1), 0.25)


def _draw_plate(button: Button, canvas: Canvas) -> None:
    """The etched metal, which the style's `plate` parts tint."""
    plate = button.look(f"plate_{button.state}".rstrip("_"))
    canvas.box(plate, button.rect.grown(-4))
    canvas.image(f"{ASSETS}button.svg", button.rect, plate.color, fit="stretch")


class MetalButton(Button):
    style = "metal"

    def draw(self, canvas: Canvas) -> None:
        _draw_plate(self, canvas)
        super().draw(canvas)


class MetalMove(MoveButton):
    style = "metal"

    def draw(self, canvas: Canvas) -> None:
        _draw_plate(self, canvas)
        super().draw(canvas)


class Pips(Node):
    """A row of gems: `value` of `maximum` are lit, and those past `forecast` are about to go."""

    value: int = prop(0)
    maximum: int = prop(0)
    forecast: int | None = prop(None)
    texture: str = prop(f"{ASSETS}icons/energy.svg", holds="resource")

    def draw(self, canvas: Canvas) -> None:
        (width, side), after = self.extent, self.value if self.forecast is None else self.forecast
        step = min(side * 0.8, (width - side) / max(self.maximum - 1, 1))
        left = (width - side - step * (self.maximum - 1)) / 2
        for index in range(self.maximum):
            part = "lit" if index < min(self.value, after) else "changing" if index < max(self.value, after) else "dark"
            canvas.image(self.texture, Rect(left + index * step, 0, side, side), self.look(part).color)
