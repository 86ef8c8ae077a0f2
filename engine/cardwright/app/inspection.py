"""What the inspector lists, as lines, and its editing of properties."""

import json
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

import tomli

from cardwright.errors import BadFile
from cardwright.play.session import Session
from cardwright.protocol.values import map_cards
from cardwright.rules.match import Match
from cardwright.rules.state import TABLE, Cause, Contents, Identity, Paused, ZoneInfo
from cardwright.scene.node import Node
from cardwright.scene.scene_file import Given

_MOST_CALLS = 300


class Line(NamedTuple):
    text: str
    depth: int = 0
    key: str = ""  # a line with a key can be pressed
    folds: bool = False
    color: str = ""


def nodes(siblings: Iterable[Node], opened: Container[str], depth: int = 0) -> Iterator[Line]:
    for node in siblings:
        text = f"{node.name}  ({type(node).__name__})"
        yield Line(text, depth, node.path, bool(node.children), "" if node.shown else "faint")
        if node.path in opened:
            yield from nodes(node.children, opened, depth + 1)


def entities(session: Session, opened: Container[str]) -> Iterator[Line]:
    """Cards are listed under their zones. Nothing is hidden here."""
    match = session.match

    def entity(number: int, depth: int) -> Iterator[Line]:
        row, key = match.world.rows[number], f"entity {number}"
        yield Line(f"{number}  {_called(match, number)}", depth, key, True)
        for kind, value in row.items() if key in opened else ():
            if kind is Paused:
                yield Line(f"Seat {value.asked.seat} is asked {value.asked.question}", depth + 1, color="muted")
            elif kind is not Contents:
                yield Line(f"{match.ruleset.tags[kind].partition('.')[0]}.{value!r}", depth + 1, color="muted")
        for card in row[Contents].cards if key in opened and Contents in row else ():
            yield from entity(card, depth + 1)

    for number, row in sorted(match.world.rows.items()):
        if Identity not in row:
            yield from entity(number, 0)


def events(session: Session, opened: Container[str]) -> Iterator[Line]:
    """The latest moves first. Each event is indented under its cause, with the systems that handled it."""
    if not session.calls:
        yield Line("Make a move, and its events will be listed here.")
    for age, (entry, calls) in enumerate(reversed(session.calls)):
        key = f"move {len(session.history.entries) - age}"
        yield Line(f"Seat {entry.seat}: {entry.text}", 0, key if age else "", True, "gold_bright")
        last = None
        for system, event, cause in calls[:_MOST_CALLS] if not age or key in opened else ():
            depth = min(len(Cause.links(cause)), 8)
            if event is not last:
                named = map_cards(event, lambda card: _called(session.match, card))  # type: ignore[arg-type,return-value]
                yield Line(repr(named), depth)
            last = event
            alters = system in session.match.ruleset.systems("alter", type(event))
            yield Line(f"{'altered by ' * alters}{system.name}  (from {system.plugin})", depth + 1, color="muted")


def _called(match: Match, entity: int) -> str:
    row = match.world.rows.get(entity, {})
    if ZoneInfo in row:
        return f"zone {row[ZoneInfo].name}, {len(row[Contents].cards)} cards"
    if Identity in row:
        return match.name(entity)
    if entity <= TABLE + len(match.seats):
        return "table" if entity == TABLE else f"seat {entity - TABLE}"
    return ", ".join(kind.__name__ for kind in row) or f"entity {entity}"


def as_typed(value: object) -> str:
    """A property as a scene file would give it, but for the quotes round text."""
    if isinstance(value, tuple):
        return f"[{', '.join(json.dumps(item) if isinstance(item, str) else as_typed(item) for item in value)}]"
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{json.dumps(key)} = {json.dumps(item)}' for key, item in value.items())} }}"
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def set_property(node: Node, name: str, text: str) -> None:
    """Set it as a scene file would, or raise BadFile and leave it as it was."""
    value: object = text
    if node.properties[name].kind is not str:
        try:
            value = tomli.loads(f"value = {text}")["value"]
        except (tomli.TOMLDecodeError, RecursionError, ValueError):
            value = text
    before = getattr(node, name)
    checked = node.tree.library.checked(type(node), name, Given(value, node.path, name))  # type: ignore[arg-type]
    try:
        setattr(node, name, checked)
        node.invalidate("theme")
        node.tree.update_geometry()
    except BadFile:
        setattr(node, name, before)
        raise
