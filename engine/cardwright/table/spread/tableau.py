"""A solitaire's layout: the stock and the piles above, and the columns below, as long as the table is."""

from collections.abc import Sequence

from cardwright.scene import Rect
from cardwright.table.spread.boxes import Part, across
from cardwright.table.spread.places import Place

_STEP, _NARROW_STEP = 1.2, 1.07  # from one column to the next, in card widths
_NARROW = 700
_HEIGHT_IN_CARDS = 4.3


def lay_out_tableau(places: Sequence[Place], area: Rect) -> list[Part]:
    columns, others = [p for p in places if p.kind == "column"], [p for p in places if p.kind != "column"]
    step = _STEP if area.width > _NARROW else _NARROW_STEP
    width = min(150, area.width / (max(len(columns), 5) * step), area.height / (1.4 * _HEIGHT_IN_CARDS))
    while (
        width > 20 and across([place.box(width, 3 * width) for place in others], width * (step - 1)).width > area.width
    ):
        width *= 0.96
    width, gap = round(width), round(width * (step - 1))
    boxes = [place.box(width, 3 * width) for place in others]
    # Each pile stands over a column, whatever its caption's width.
    boxes = [box._replace(width=box.parts[0].rect.width, parts=tuple(box.at(-box.parts[0].rect.x, 0))) for box in boxes]
    split = _first_group(others)
    left, right = across(boxes[:split], gap, 0), across(boxes[split:], gap, 0)
    span = max(len(columns) * (width + gap) - gap, min(across([left, right], 3 * gap).width, area.width))
    x, top = area.center[0] - span / 2, area.y + (width * 1.4 + 30) * bool(others)
    parts = [*left.at(x, area.y), *right.at(x + span - right.width, area.y)]
    x = area.center[0] - (len(columns) * (width + gap) - gap) / 2
    for number, column in enumerate(columns):
        parts.append(Part(column.node, Rect(x + number * (width + gap), top, width, area.bottom - top), width))
    return parts


def _first_group(places: Sequence[Place]) -> int:
    """How many go on the left: all but the last family of names, such as `home_c` to `home_s`."""
    stems = [place.node.zone.rpartition("_")[0] or place.node.zone for place in places]
    return stems.index(stems[-1]) if len(set(stems)) > 1 else len(stems)
