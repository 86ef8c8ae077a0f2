"""What the inspector lists, as lines, and its editing of properties."""

import json
from collections.abc import Container, Iterable, Iterator

import tomli

from cardwright.errors import BadFile
from cardwright.protocol.inspection import Entry
from cardwright.scene import Node
from cardwright.scene.files.library import SceneLibrary
from cardwright.scene.files.scene_file import Given


def lines(siblings: Iterable[Node], opened: Container[str], depth: int = 0) -> Iterator[Entry]:
    for node in siblings:
        text = f"{node.name}  ({type(node).__name__})"
        yield Entry(text, depth, node.path, bool(node.children), "" if node.shown else "faint")
        if node.path in opened:
            yield from lines(node.children, opened, depth + 1)


def as_typed(value: object) -> str:
    """A property as a scene file would give it, but for the quotes round text."""
    if isinstance(value, tuple):
        return f"[{', '.join(json.dumps(item) if isinstance(item, str) else as_typed(item) for item in value)}]"
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{json.dumps(key)} = {json.dumps(item)}' for key, item in value.items())} }}"
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def set_property(library: SceneLibrary, node: Node, name: str, text: str) -> None:
    """Set it as a scene file would, or raise BadFile and leave it as it was."""
    value: object = text
    if node.properties[name].kind is not str:
        try:
            value = tomli.loads(f"value = {text}")["value"]
        except (tomli.TOMLDecodeError, RecursionError, ValueError):
            value = text
    before = getattr(node, name)
    checked = library.checked(type(node), name, Given(value, node.path, name))  # type: ignore[arg-type]
    try:
        setattr(node, name, checked)
        node.invalidate("theme")
        node.tree.update_geometry()
    except BadFile:
        setattr(node, name, before)
        raise
