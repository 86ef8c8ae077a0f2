"""The difference between two views, so that a step carries only what changed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields, replace
from itertools import compress, groupby
from operator import attrgetter, is_not
from typing import Any

from msgspec.structs import astuple

from cardwright.protocol.frozen import frozen
from cardwright.protocol.views import CardView, EntityView, Offer, View, ZoneView

Path = tuple[Any, ...]  # the fields, keys and indexes that lead to a part
Parts = list[tuple[Path, Any]]
_PARTS = {kind: [field.name for field in fields(kind)] for kind in (View, ZoneView, CardView, EntityView, Offer)}
_VALUES: dict[type, Callable[[Any], Any]] = dict.fromkeys(_PARTS, astuple) | {View: attrgetter(*_PARTS[View])}


@frozen
class Patch:
    """Changes to some parts of a value, in order. Each is a `Splice`, a `Reoffer`, or the whole new part."""

    parts: tuple[tuple[Path, Any], ...] = ()


@frozen
class Splice:
    """Puts `items` in place of those from `start` to before `stop`."""

    start: int
    stop: int
    items: tuple[Any, ...]


@frozen
class Reoffer:
    """New offers. Each is whole; or the index of an old one; or that, and a `Patch` to it."""

    items: tuple[Any, ...]


SAME = Patch()


def difference(old: Any, new: Any) -> Patch:
    """What `changed` needs to make `new` from `old`."""
    if old is new:
        return SAME
    parts: Parts = []
    if type(new) is View or old != new:
        _compare(old, new, (), parts)
    return Patch((*parts,))


def _compare(old: Any, new: Any, path: Path, parts: Parts) -> None:
    keys: Iterable[Any]
    if (kind := type(new)) is not type(old) or (kind is CardView and old.handle != new.handle):
        return parts.append((path, new))
    if kind in _VALUES:
        keys, old, new = _PARTS[kind], _VALUES[kind](old), _VALUES[kind](new)
    elif kind is dict and [*old] == [*new]:
        keys, old, new = new, old.values(), new.values()
    elif kind is not tuple and kind is not list:
        return parts.append((path, new))
    elif kind is tuple and old and new and type(new[0]) is Offer:
        return parts.append((path, _reoffer(old, new)))
    elif len(old) != len(new):
        return parts.append((path, _splice(old, new)))
    else:
        keys = range(len(new))
    for key, was, now in compress(zip(keys, old, new), map(is_not, old, new)):  # noqa: B905 - a keyword would slow it
        if was != now:
            _compare(was, now, (*path, key), parts)
    return None


def changed(old: Any, patch: Patch) -> Any:
    """It shares with `old` whatever is the same."""
    return _patched(old, patch.parts, 0) if patch.parts else old


def _patched(old: Any, parts: Sequence[tuple[Path, Any]], depth: int) -> Any:
    if len(parts[0][0]) == depth:
        return _whole(old, parts[0][1])
    is_record, groups = type(old) in _PARTS, groupby(parts, lambda part: part[0][depth])
    new = {key: _patched(getattr(old, key) if is_record else old[key], [*its], depth + 1) for key, its in groups}
    if is_record:
        return replace(old, **new)
    if isinstance(old, Mapping):
        return {**old, **new}
    return type(old)(new.get(index, item) for index, item in enumerate(old))


def _whole(old: Any, change: Any) -> Any:
    if type(change) is Splice:
        return type(old)((*old[: change.start], *change.items, *old[change.stop :]))
    if type(change) is Reoffer:
        return tuple(
            old[item] if type(item) is int else changed(old[item[0]], item[1]) if type(item) is tuple else item
            for item in change.items
        )
    return change


def _reoffer(old: tuple[Offer, ...], new: tuple[Offer, ...]) -> Reoffer:
    """A solitaire has hundreds of refused moves, most of which stay from one move to the next."""
    places, items = {offer.text: index for index, offer in enumerate(old)}, list[Any]()
    for offer in new:
        index = places.get(offer.text)
        items.append(
            offer if index is None else index if old[index] == offer else (index, difference(old[index], offer))
        )
    return Reoffer(tuple(items))


def _alike(old: Any, new: Any, most: int) -> int:
    """How many items at their starts are."""
    others = compress(range(most), map(is_not, old, new))
    return next((index for index in others if old[index] != new[index]), most)


def _splice(old: Any, new: Any) -> Splice:
    most = min(len(old), len(new))
    if old[:most] == new[:most]:  # as when a card comes or goes at the top
        return Splice(most, len(old), tuple(new[most:]))
    head = _alike(old, new, most)
    tail = _alike(old[::-1], new[::-1], most - head)
    return Splice(head, len(old) - tail, tuple(new[head : len(new) - tail]))
