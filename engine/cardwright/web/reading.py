"""The screen as words and controls, which page/reader.js makes real elements of for a screen reader."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

import msgspec

from cardwright.app.screens.table import TableScreen
from cardwright.app.shell.shell import Shell
from cardwright.errors import as_title
from cardwright.play.describing import describe, told_apart
from cardwright.scene import Button, Checkbox, Choice, Document, Label, Node, Rect, Slider, TextField
from cardwright.table import MoveButton, Table

_LOG_MOVES = 30
_NAMING_STYLES = ("title", "heading", "banner", "logo")


class Item(msgspec.Struct, omit_defaults=True):
    kind: Literal["text", "heading", "button", "checkbox", "choice", "slider", "field", "move", "typed_move"]
    key: str
    text: str
    value: str | float = ""
    choices: tuple[str | float, ...] = ()  # a slider's are its ends and its step
    rect: Rect | None = None  # where the page puts a field of its own, for the typing
    focused: bool = False


class Reading(msgspec.Struct):
    items: list[Item]
    log: list[tuple[int, str]] | None  # None where there is no table
    status: str


def read(shell: Shell) -> Reading:
    layer = shell.tree.active_layer
    remarks = shell.find("/Remarks")
    status = [label.text for label in remarks.below(Label) if label.shown][-1:] if remarks else []
    if not isinstance(layer, TableScreen):
        return Reading(list(_items(layer)) if layer else [], None, "".join(status))
    moves = [
        (number, layer.with_names(" ".join(lines))) for number, lines in enumerate(layer.connection.log()) if lines
    ]
    notice = layer.table.get("%Notice", Label)
    return Reading(
        [*_match(layer), *_items(layer)], moves[-_LOG_MOVES:], notice.text if notice.visible else "".join(status)
    )


def act(shell: Shell, key: str, value: str | float | None) -> None:
    """Work a control, if it is still there."""
    layer = shell.tree.active_layer
    if key == "move" and isinstance(layer, TableScreen):
        layer.table.submit(str(value))
    match next((node for node in layer.walk() if str(node.entity) == key and node.shown), None) if layer else None:
        case Button() as button:
            button.press()
        case Choice() as choice:
            choice.choose(int(value or 0))
        case Slider() as slider:
            slider.choose(float(value or 0))
        case TextField() as field:
            field.grab_focus()


def _match(screen: TableScreen) -> Iterator[Item]:
    table, view, welcome = screen.table, screen.connection.view, screen.connection.welcome
    yield Item("heading", "table", "The table")
    rows = describe(screen.shell.registry.ruleset(welcome.game, welcome.mods), view, spoken=True)
    for number, (label, words) in enumerate(rows):
        text = "".join(piece for piece, _ in words).strip(", ")
        yield Item("text", f"row{number}", f"{label}: {text}" if label.strip() else text)
    is_behind = table.at_a_pause or table.view != view  # a script words a move by the view that it shows
    offers = [offer for offer in table.offers if not (offer.reason or offer.repeat or is_behind)]
    if offers:
        yield Item("heading", "moves", view.prompt or "Your moves")
    labels = [table.label(offer) for offer in offers]
    repeated = {label for label, count in Counter(labels).items() if count > 1}
    for offer, label in zip(offers, labels, strict=True):
        yield Item(
            "move", offer.text, f"{label} ({told_apart(view, offer) or offer.text})" if label in repeated else label
        )
    if many := next((offer for offer in offers if offer.choosing and not offer.choosing.all_listed), None):
        yield Item("typed_move", "typed", f"Or type another, such as: {many.text}")


def _items(top: Node) -> Iterator[Item]:
    """A control is named by the words that come before it. The table's own words would mean little out of place."""
    before, waiting = "", [(top, False)]
    while waiting:
        node, on_table = waiting.pop()
        if not node.visible or isinstance(node, MoveButton) or node.name == "Log":
            continue
        if item := _control(node, before):
            yield item
            continue
        if isinstance(node, Label | Document) and node.text.strip() and not on_table:
            before = before if node.style == "note" else node.text
            yield Item("heading" if node.style in _NAMING_STYLES else "text", str(node.entity), node.text)
        on_table |= isinstance(node, Table) and not node.at_a_pause
        waiting += ((child, on_table) for child in reversed(node.children))


def _control(node: Node, name: str) -> Item | None:
    key = str(node.entity)
    match node:
        case Checkbox():
            return Item("checkbox", key, ": ".join(filter(None, (name, node.text))), int(node.checked))
        case Button(disabled=False):
            inside = " ".join(label.text for label in node.below(Label) if label.shown)
            return Item("button", key, node.text or inside or node.tooltip or as_title(node.name))
        case Choice():
            return Item("choice", key, name, node.selected, node.items)
        case Slider():
            return Item("slider", key, name or node.name, node.value, (node.minimum, node.maximum, node.step))
        case TextField():
            rect = node.global_rect.overlap(node.paint_state.clip)
            return Item("field", key, name, node.text, rect=rect, focused=node.focused)
    return None
