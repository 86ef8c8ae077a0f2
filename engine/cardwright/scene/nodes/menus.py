"""Lists of things to do, which open at the pointer or under a button."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from cardwright.scene.core import layout
from cardwright.scene.events import InputEvent, KeyPressed, PointerMoved, PointerReleased
from cardwright.scene.geometry import Rect, Vec
from cardwright.scene.node import Node
from cardwright.scene.nodes.containers import VBox
from cardwright.scene.nodes.overlay import Overlay
from cardwright.scene.nodes.rows import Cell
from cardwright.scene.nodes.text_field import TextField
from cardwright.scene.nodes.tree_view import TreeItem, TreeView

P = TypeVar("P", bound="Popup")
_MOST_ROWS = 14


class Popup(Overlay):
    """A small panel by the pointer or a control, which a click elsewhere closes. Its content goes in `box`."""

    fades_in = False

    def __init__(self) -> None:
        super().__init__("Popup", style="popup_layer")
        self.box = self.add_child(VBox("Box", style="popup_box", gap=4, catches_pointer=True))

    def open(self: P, opener: Node, at: Vec | Rect | None = None) -> P:
        """Show it in a node's theme: at a point of the viewport, under a rectangle, or else under the node."""
        self.theme = next((node.theme for node in opener.lineage() if node.theme), "")
        tree, target = opener.tree, at if isinstance(at, Rect) else Rect(*at, 0, 0) if at else opener.global_rect
        tree.push_overlay(self)
        (width, height), (across, down) = layout.wanted(self.box, tree.size[0]), tree.size
        top = target.bottom if target.bottom + height < down else target.y - height
        self.box.position = (max(0, min(target.x, across - width - 4)), max(0, top))
        return self


class MenuItem(NamedTuple):
    """One line of a menu."""

    cell: Cell
    """What it shows. Its note is the place for a shortcut."""
    action: Callable[[], object] | None
    """What it does. With none, it is dimmed."""


class _List(TreeView):
    """The pointer selects by passing, and one click is enough."""

    def input(self, event: InputEvent) -> bool:
        if not isinstance(event, PointerMoved | PointerReleased) or (row := self.row_at(event.position)) < 0:
            return False
        on_bar = self.to_local(event.position)[0] > self.row_rect(row).right
        if isinstance(event, PointerReleased) and row == self.row and not on_bar:
            self.activated.emit()
            return True
        self.row = self.row if self.tree.pointer.held else row
        return False


class Menu(Popup):
    """`Menu(items).open(button)` shows it. A long one has a field to search in."""

    def __init__(self, items: Sequence[MenuItem] = (), width: float = 250) -> None:
        super().__init__()
        self._items, long = items, len(items) > _MOST_ROWS
        self.search = TextField("Search", placeholder="Search", style="cell_field", visible=long, autofocus=long)
        self.list = _List("List", style="menu_list", autofocus=not long)
        self.list.size = (width, max(1, min(len(items), _MOST_ROWS)) * self.list.row_height)
        self.box.add_child(self.search).edited.connect(self._narrow)
        self.box.add_child(self.list).activated.connect(self._act)
        self.search.submitted.connect(self._act)

    def ready(self) -> None:
        self._narrow("")

    def input(self, event: InputEvent) -> bool:
        if isinstance(event, KeyPressed) and event.key in ("up", "down"):
            self.list.choose(self.list.row + (1 if event.key == "down" else -1))
            return True
        return False

    def _narrow(self, text: str) -> None:
        wanted = text.casefold()
        found = [(n, item) for n, item in enumerate(self._items) if wanted in item.cell.text.casefold()]
        found.sort(key=lambda pair: not pair[1].cell.text.casefold().startswith(wanted))
        self.list.fill([TreeItem(n, cell if action else cell._replace(look="muted")) for n, (cell, action) in found])
        self.list.row, self.list.scroll = 0 if text and found else -1, 0

    def _act(self) -> None:
        if self.list.key is not None and (action := self._items[self.list.key].action):
            self.close()
            action()
