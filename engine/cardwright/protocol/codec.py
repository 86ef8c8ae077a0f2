"""Messages as JSON. A reply may hold a game's own events, components and facts, which come back as their own types.

A tuple is an array. Any other value that JSON lacks is `{"@KIND": parts}`, where a game's class is named by its module.
"""

import dataclasses
import enum
import math
import sys
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, reduce
from typing import Any, get_args, get_type_hints

import msgspec
from msgspec.structs import astuple

from cardwright.errors import BadCall
from cardwright.protocol import changes, events, messages, values, views
from cardwright.protocol.messages import Reply, Request

_OWN = {
    name: kind
    for module in (changes, events, messages, values, views)
    for name, kind in vars(module).items()
    if isinstance(kind, type) and kind.__module__ == module.__name__
}
_SIMPLE = frozenset((str, int, bool, type(None)))
_REQUESTS = frozenset(get_args(Request))
_PLAIN = {kind.__name__: kind for kind in (dict, list, set, frozenset)}
_requests: msgspec.json.Decoder[Request] = msgspec.json.Decoder(Request)


def encode(message: Request | Reply) -> bytes:
    return msgspec.json.encode(message if type(message) in _REQUESTS else _packed(message))


def decode_request(data: bytes) -> Request:
    try:
        return _requests.decode(data)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise BadCall(f"That message can't be read: {error}.") from None


def decode_reply(data: bytes, packages: Iterable[str]) -> Reply:
    """It imports nothing, and makes only data, of the classes in these plugins' `packages` and in the kit."""
    try:
        reply = _unpacked(msgspec.json.decode(data), tuple(f"{name}." for name in (*packages, "cardwright.kit")))
        if not isinstance(reply, get_args(Reply)):
            raise TypeError("it is no reply")
    except (msgspec.DecodeError, RecursionError, LookupError, TypeError, ValueError) as error:
        raise BadCall(f"That message can't be read: {error}.") from None
    return reply  # type: ignore[no-any-return]


def _packed(value: Any) -> Any:
    return value if type(value) in _SIMPLE else _PACKERS[type(value)](value)


def _each(values: Collection[Any]) -> Any:
    if type(values) is tuple and _SIMPLE.issuperset(map(type, values)):
        return values
    packed = []
    for value in values:  # a comprehension would cost a call
        packed.append(value if (kind := type(value)) in _SIMPLE else _PACKERS[kind](value))
    return packed


def _packed_patch(patch: changes.Patch) -> Any:
    """Most of what is sent."""
    parts = []
    for path, part in patch.parts:
        parts.append((_each(path), _PACKERS[type(part)](part)))
    return {"@Patch": (parts,)}


class _Packers(dict[type, Callable[[Any], Any]]):
    def __missing__(self, kind: type) -> Callable[[Any], Any]:
        return self.setdefault(kind, _packer(kind))


_PACKERS = _Packers()


def _packer(kind: Any) -> Callable[[Any], Any]:
    tag = _tag(kind)
    if kind is float:
        return lambda value: value if math.isfinite(value) else {"@float": str(value)}
    if kind is tuple:
        return _each
    if kind is changes.Patch:
        return _packed_patch
    if kind in _SIMPLE:
        return lambda value: value
    if issubclass(kind, enum.Enum):
        return cache(lambda value: {tag: _packed(value.value)})
    if (names := _fields(kind)) is not None:
        return _record_packer(kind, tag, names)
    if issubclass(kind, Mapping):
        return _packed_mapping
    return (lambda value: {f"@{kind.__name__}": _each(value)}) if kind in _PLAIN.values() else msgspec.to_builtins


def _record_packer(kind: Any, tag: str, names: tuple[str, ...]) -> Callable[[Any], Any]:
    """The engine's own fields hold what they declare, so its numbers and text needn't be looked at."""
    hints = get_type_hints(kind) if kind in _OWN.values() else {}
    others = [index for index, name in enumerate(names) if hints.get(name) not in (str, int, bool)]
    fields: Callable[[Any], Any] = tuple if issubclass(kind, tuple) else astuple
    if not issubclass(kind, tuple | msgspec.Struct):
        fields = lambda value: [getattr(value, name) for name in names]  # noqa: E731

    def packed(value: Any) -> Any:
        parts = [*fields(value)]
        for index in others:
            if (its := type(parts[index])) not in _SIMPLE:
                parts[index] = _PACKERS[its](parts[index])
        return {tag: parts}

    return packed


def _packed_mapping(value: Mapping[Any, Any]) -> Any:
    packed = {}
    for key, part in value.items():
        if type(key) is not str or key[:1] == "@":
            return {"@dict": _each(value.items())}
        packed[key] = part if (kind := type(part)) in _SIMPLE else _PACKERS[kind](part)
    return packed


def _unpacked(data: Any, packages: tuple[str, ...]) -> Any:
    if type(data) is list:
        return tuple([_unpacked(item, packages) for item in data])
    if type(data) is not dict:
        return data
    if not (tag := next(iter(data), "")).startswith("@"):
        return {key: _unpacked(part, packages) for key, part in data.items()}
    parts, name = _unpacked(data[tag], packages), tag[1:]
    if name == "float" or name in _PLAIN:
        return _PLAIN.get(name, float)(parts)
    kind: Any = _OWN.get(name) or _class_named(name, packages)
    if issubclass(kind, enum.Enum):
        return kind(parts)
    if (names := _fields(kind)) is None:
        raise TypeError(f"{name} is not data")
    return kind(**dict(zip(names, parts, strict=True)))


def _tag(kind: type) -> str:
    return f"@{kind.__name__}" if _OWN.get(kind.__name__) is kind else f"@{kind.__module__}:{kind.__qualname__}"


@cache
def _fields(kind: type) -> tuple[str, ...] | None:
    """Those that make a dataclass, a Struct or a named tuple; None for any other class."""
    if dataclasses.is_dataclass(kind):
        return tuple(field.name for field in dataclasses.fields(kind) if field.init)
    return getattr(kind, "__struct_fields__", getattr(kind, "_fields", None))


def _class_named(name: str, packages: tuple[str, ...]) -> type:
    module, _, path = name.partition(":")
    kind: object = reduce(lambda owner, part: getattr(owner, part, None), path.split("."), sys.modules.get(module))
    if not (isinstance(kind, type) and f"{kind.__module__}.".startswith(packages)):
        raise LookupError(f"{name} is not a class at the top of a module of this game's plugins")
    return kind
