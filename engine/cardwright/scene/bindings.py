"""Bindings: properties that follow the data provided above their node."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cardwright.errors import BadFile, suggest
from cardwright.loading.files import convert
from cardwright.scene.node import Node

_PATH = r"[\w.]+\??"
_HOLE = re.compile(rf"\{{({_PATH})\}}")
_WHOLE = re.compile(rf"(not\s+)?({_PATH})")


@dataclass(frozen=True)
class Binding:
    """`expression` is a path (`stats.health`), `not` and a path, or text with paths in braces.

    A path that ends in `?` may be missing.
    """

    name: str
    expression: str
    where: str

    def __post_init__(self) -> None:
        if not _WHOLE.fullmatch(self.expression) and not _HOLE.search(self.expression):
            raise BadFile(
                f"{self.where} can't be '{self.expression}'. "
                'Write a path like "stats.health", or text with paths in braces like "{stats.health} left".'
            )

    @cached_property
    def _whole(self) -> re.Match[str] | None:
        return _WHOLE.fullmatch(self.expression)

    def update(self, node: Node) -> None:
        if whole := self._whole:
            value = look_up(node, whole[2], self.where)
            value = not value if whole[1] else value
        else:
            value = fill_in(node, self.expression, self.where)
        declared = node.properties[self.name]
        if declared.kind is bool:
            value = bool(value)
        elif value is None:
            value = declared.default
        elif declared.kind is str:
            value = as_text(value)
        else:
            value = convert(value, declared.kind, self.where, "the value")
        setattr(node, self.name, value)


def fill_in(node: Node, template: str, where: str) -> str:
    return _HOLE.sub(lambda hole: as_text(look_up(node, hole[1], where)), template)


def look_up(node: Node, path: str, where: str) -> Any:
    value: Any = {}
    for above in node.lineage():
        if above.data:
            value = above.data | value
    parts = path.rstrip("?").split(".")
    while parts:
        if isinstance(value, dict) and parts[0] in value and (len(parts) == 1 or ".".join(parts[:2]) not in value):
            value = value[parts.pop(0)]
            continue
        if isinstance(value, Sequence) and not isinstance(value, str):
            value = {str(number): item for number, item in enumerate(value, 1)}
        known = value if isinstance(value, Mapping) else {}
        # A key can hold a dot itself, as a component's tag and a mod's option do.
        length = next((n for n in (2, 1) if n <= len(parts) and ".".join(parts[:n]) in known), 0)
        if not length:
            if path.endswith("?"):
                return None
            raise BadFile(f"{where} reads '{path}', and there is no '{parts[0]}'. {suggest(parts[0], known)}")
        value, parts = known[".".join(parts[:length])], parts[length:]
    return value


def as_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}".rstrip("0").rstrip(".")
    return "" if value is None else str(value)
