"""Bindings: properties that follow the data provided above their node."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cardwright.errors import BadFile, suggest
from cardwright.loading.files.converting import convert
from cardwright.scene.core import Element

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

    @cached_property
    def names(self) -> frozenset[str]:
        """The provided names that it reads."""
        paths = [self._whole[2]] if self._whole else _HOLE.findall(self.expression)
        return frozenset(path.rstrip("?").partition(".")[0] for path in paths)

    def update(self, node: Element) -> None:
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
        elif type(value) is not declared.kind:
            value = convert(value, declared.kind, self.where, "the value")
        setattr(node, self.name, value)


def fill_in(node: Element, template: str, where: str) -> str:
    return _HOLE.sub(lambda hole: as_text(look_up(node, hole[1], where)), template)


def look_up(node: Element, path: str, where: str) -> Any:
    parts = path.rstrip("?").split(".")
    value: Any = _provider(node, parts)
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


def _provider(node: Element, parts: list[str]) -> dict[str, Any]:
    """The nearest data that a path starts in; failing that, all the data, for a suggestion."""
    provided = [node.data]
    while node.parent:
        node = node.parent
        provided += [node.data] if node.data else []
    for name in (".".join(parts[:2]), parts[0]):
        for data in provided:
            if name in data:
                return data
    return {name: value for data in provided for name, value in data.items()}


def as_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}".rstrip("0").rstrip(".")
    return "" if value is None else str(value)
