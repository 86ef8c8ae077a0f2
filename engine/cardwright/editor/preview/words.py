"""What the pickers offer, from the match on show: its styles, zones, moves and data."""

from collections.abc import Iterator, Mapping
from typing import Any

from cardwright.scene import Cell, Node
from cardwright.scene.bindings import as_text
from cardwright.table import Table

_DEEPEST, _MOST_ITEMS = 4, 3


def words_for(name: str, node: Node) -> list[Cell]:
    """The values that a property of that name may have."""
    if name == "style":
        return [Cell(style) for style in sorted(node.paint_state.theme.styles) if style.islower()]
    if name == "shortcut":
        return [Cell(action, note=key) for action, key in node.tree.input_map.titles().items()]
    for table in node.tree.root.below(Table):
        if name == "zone":
            return [Cell(zone.name, note=zone.kind) for zone in table.view.zones.values()]
        if name in ("move", "accepts"):
            return [*map(Cell, table.host.verbs)]
    return []


def data_paths(node: Node) -> list[Cell]:
    """What a node can bind, each with its value now."""
    found = {path: text for above in reversed([*node.lineage()]) for path, text in _paths(above.data, ())}
    return [Cell(path, note=found[path][:30]) for path in sorted(found, key=lambda path: not path.startswith("stats"))]


def _paths(value: Any, keys: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    if isinstance(value, list | tuple):
        value = dict(enumerate(value[:_MOST_ITEMS], 1))
    if isinstance(value, Mapping):
        for key, part in value.items() if len(keys) < _DEEPEST else ():
            yield from _paths(part, (*keys, str(key)))
    elif value is None or isinstance(value, str | int | float):
        yield ".".join(keys), as_text(value)
