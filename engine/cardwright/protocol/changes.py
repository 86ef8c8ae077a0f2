"""The difference between two views, so that a step carries only what changed."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, replace
from itertools import compress
from operator import attrgetter, is_not
from typing import Any

from msgspec.structs import astuple

from cardwright.protocol.frozen import frozen
from cardwright.protocol.views import CardView, EntityView, Offer, View, ZoneView

_PARTS = {kind: [field.name for field in fields(kind)] for kind in (View, ZoneView, CardView, EntityView, Offer)}
_VALUES: dict[type, Callable[[Any], Any]] = dict.fromkeys(_PARTS, astuple) | {View: attrgetter(*_PARTS[View])}


@frozen
class Patch:
    """Changes to some fields, keys or items of a value. Each is a `Patch`, a `Splice`, or the whole new value."""

    parts: tuple[tuple[Any, Any], ...] = ()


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


def difference(old: Any, new: Any) -> Any:
    """What `changed` needs to make `new` from `old`."""
    return SAME if old is new or (type(new) is not View and old == new) else _change(old, new)


def _change(old: Any, new: Any) -> Any:
    keys: Iterable[Any]
    kind = type(new)
    if kind is not type(old) or (kind is CardView and old.handle != new.handle):
        return new
    if values := _VALUES.get(kind):
        keys, old, new = _PARTS[kind], values(old), values(new)
    elif kind is dict and [*old] == [*new]:
        keys, old, new = new, old.values(), new.values()
    elif kind is not tuple and kind is not list:
        return new
    elif kind is tuple and old and new and type(new[0]) is Offer:
        return _reoffer(old, new)
    elif len(old) != len(new):
        return _splice(old, new)
    else:
        keys = range(len(new))
    parts = []
    for key, was, now in zip(keys, old, new):  # noqa: B905 - a keyword would slow it
        if was is not now and was != now:
            parts.append((key, _change(was, now)))
    return Patch((*parts,))


def changed(old: Any, change: Any) -> Any:
    """It shares with `old` whatever is the same."""
    if type(change) is Splice:
        return type(old)((*old[: change.start], *change.items, *old[change.stop :]))
    if type(change) is Reoffer:
        return tuple(
            old[item] if type(item) is int else changed(old[item[0]], item[1]) if type(item) is tuple else item
            for item in change.items
        )
    if type(change) is not Patch:
        return change
    if not change.parts:
        return old
    if type(old) in _PARTS:
        return replace(old, **{name: changed(getattr(old, name), part) for name, part in change.parts})
    new = {key: changed(old[key], part) for key, part in change.parts}
    if isinstance(old, Mapping):
        return {**old, **new}
    return type(old)(new.get(index, item) for index, item in enumerate(old))


def _reoffer(old: tuple[Offer, ...], new: tuple[Offer, ...]) -> Reoffer:
    """A solitaire has hundreds of refused moves, most of which stay from one move to the next."""
    places, items = {offer.text: index for index, offer in enumerate(old)}, list[Any]()
    for offer in new:
        index = places.get(offer.text)
        items.append(offer if index is None else index if old[index] == offer else (index, _change(old[index], offer)))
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
