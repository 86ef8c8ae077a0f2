"""Components, events and moves: the immutable values that a game is written in."""

import dataclasses
import enum
import re
import string
import types
import typing
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal, TypeVar, dataclass_transform, overload

import msgspec

from cardwright.errors import as_title
from cardwright.protocol.frozen import frozen, replaced

T = TypeVar("T")
CardMap = Callable[[int], int]
_Mapper = Callable[[Any, CardMap], Any]


class Kind(enum.StrEnum):
    """What a move's argument is. The table derives clicks and drags from it."""

    CARD = "card"
    """A card's handle."""
    ZONE = "zone"
    """A zone's name."""
    SEAT = "seat"
    CHOICE = "choice"
    NUMBER = "number"


Card = Annotated[int, Kind.CARD]
"""The type of a field that holds a card. The table lets the player click it, and views hide it where they must."""
Zone = Annotated[str, Kind.ZONE]
"""The type of a field that holds a zone's name. The table lets the player click that zone."""
Seat = Annotated[int, Kind.SEAT]
"""The type of a field that holds a seat's number, counted from 1."""


@dataclasses.dataclass
class Shape:
    """What the engine knows of a value's class."""

    cls: type
    role: Literal["component", "event", "move"]
    secret: bool = False
    positional: bool = False
    log: str | None = None
    verb: str = ""
    label: str = ""
    usage: str = ""
    ignoring: tuple[type, ...] = ()
    click: str = ""

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        return kinds_of(self.cls)

    @cached_property
    def words(self) -> Callable[[Any, Any], Any] | None:
        return getattr(self.cls, "words", None)

    @cached_property
    def mapper(self) -> _Mapper | None:
        return _mapper(self.cls, self.cls.__name__)

    @cached_property
    def _decoder(self) -> "msgspec.json.Decoder[Any]":
        try:
            return msgspec.json.Decoder(self.cls)
        except TypeError as error:
            raise TypeError(f"{self.cls.__name__} couldn't be loaded from a save. {error}") from None

    def check(self, value: object) -> None:
        """Raise TypeError unless `value` would come back from a save as it is."""
        try:
            complaint = "" if self._decoder.decode(msgspec.json.encode(value)) == value else "is a list in it?"
        except (msgspec.ValidationError, TypeError) as error:
            complaint = str(error)
        if complaint:
            raise TypeError(f"{value!r} doesn't fit its declared types, so it couldn't be saved: {complaint}")

    def validate(self) -> None:
        """Raise TypeError for what would otherwise go wrong only at a save, an undo or in the log."""
        _ = self.mapper, self._decoder
        for name, hint in _hints(self.cls).items() if self.role == "move" else ():
            if self.kinds[name] is not Kind.CARD and _mapper(hint, name):
                raise TypeError(
                    f"{self.cls.__name__}.{name} hides a card in another value. Give it a field of its own."
                )
        for _, hole, _, _ in string.Formatter().parse(self.log or ""):
            if hole is not None and hole not in {*self.kinds, "who"}:
                raise TypeError(f"The log line of {self.cls.__name__} uses {{{hole}}}, which is not one of its fields.")
        if self.role == "event" and self.secret and self.kinds.get("seat") is not Kind.SEAT:
            raise TypeError(f"The secret event {self.cls.__name__} needs a field `seat: Seat`, for who may see it.")


def shape_of(value: object) -> Shape:
    try:
        return value.__cardwright__  # type: ignore[attr-defined,no-any-return]
    except AttributeError:
        raise TypeError(f"{value!r} is not a @component, an @event or a @move.") from None


def arguments_of(move: object) -> list[tuple[Kind, Any]]:
    """A move's arguments in order. A tuple gives one for each item, and None gives none."""
    arguments = []
    for name, kind in shape_of(move).kinds.items():
        if type(value := getattr(move, name)) is tuple:
            arguments += [(kind, item) for item in value if item is not None]
        elif value is not None:
            arguments.append((kind, value))
    return arguments


def map_cards(value: T, convert: CardMap) -> T:
    """`value` with every field typed `Card`, however nested, passed through `convert`."""
    mapper = shape_of(value).mapper
    return value if mapper is None else typing.cast(T, mapper(value, convert))


def _declare(cls: type | None, role: Literal["component", "event", "move"], **details: Any) -> Any:
    def decorate(plain: type) -> type:
        made: Any = frozen(plain)
        shape = made.__cardwright__ = Shape(made, role, **details)
        shape.verb = shape.verb or re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", plain.__name__).lower()
        shape.label = shape.label or as_title(shape.verb)
        return typing.cast(type, made)

    return decorate if cls is None else decorate(cls)


@overload
def component(cls: type[T], /) -> type[T]: ...
@overload
def component(*, secret: bool = False, positional: bool = False) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(frozen_default=True)
def component(cls: type | None = None, /, *, secret: bool = False, positional: bool = False) -> Any:
    """Declare a piece of state. A `secret` one is seen only by the seat that owns its entity.

    A `positional` one describes where a card lies rather than what it is, so a re-deal leaves it in its place.
    """
    return _declare(cls, "component", secret=secret, positional=positional)


@overload
def event(cls: type[T], /) -> type[T]: ...
@overload
def event(*, log: str | None = None, secret: bool = False) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(frozen_default=True)
def event(cls: type | None = None, /, *, log: str | None = None, secret: bool = False) -> Any:
    """Declare something that happens. `log` is its line in the move log, such as "{who} draws {card}.".

    For a line that varies, write a method `log_line(self, match, said)`: `said.card` is what `{card}` would become.
    """
    return _declare(cls, "event", log=log, secret=secret)


@overload
def move(cls: type[T], /) -> type[T]: ...
@overload
def move(
    *,
    verb: str = "",
    label: str = "",
    usage: str = "",
    log: str | None = None,
    secret: bool = False,
    ignoring: Iterable[type] = (),
    click: str = "",
) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(frozen_default=True)
def move(
    cls: type | None = None,
    /,
    *,
    verb: str = "",
    label: str = "",
    usage: str = "",
    log: str | None = None,
    secret: bool = False,
    ignoring: Iterable[type] = (),
    click: str = "",
) -> Any:
    """Declare something a seat can do. It is typed as its verb, then its fields: `Slay(card)` is `slay 10C`.

    A method `words(self, match)` spells the fields another way, which `usage` names for help, as "RANK SLOT".
    A method `caption(self, match)` gives a label that depends on the position, as "Call 4".
    Other seats see only the verb of a `secret` move. A click on the zone named by `click` plays it, as "deck_{seat}".
    Moves that are spelt alike count as one if their cards differ only in name and in the components of `ignoring`.
    """
    spelling = {"verb": verb, "label": label, "usage": usage, "ignoring": tuple(ignoring)}
    return _declare(cls, "move", log=log, secret=secret, click=click, **spelling)


@lru_cache(maxsize=1024)
def kinds_of(cls: type) -> dict[str, Kind]:
    return {name: _kind(hint) for name, hint in _hints(cls).items()}


def _hints(cls: type) -> dict[str, Any]:
    hints = typing.get_type_hints(cls, include_extras=True)
    return {field.name: hints[field.name] for field in dataclasses.fields(cls)}


def _kind(hint: Any) -> Kind:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is Annotated and isinstance(arguments[1], Kind):
        return arguments[1]
    if origin in (typing.Union, types.UnionType):
        return _kind(next(argument for argument in arguments if argument is not type(None)))
    if origin is tuple and len(kinds := {_kind(argument) for argument in arguments if argument is not ...}) == 1:
        return kinds.pop()
    return Kind.NUMBER if hint in (int, float) else Kind.CHOICE


def _mapper(hint: Any, where: str) -> _Mapper | None:
    """How to reach the cards in a value of this type, or None if it holds none. Rejects mutable types."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is Annotated:
        return (lambda card, convert: convert(card)) if Kind.CARD in arguments else _mapper(arguments[0], where)
    if origin is Literal or hint in (int, float, str, bool, type(None)) or isinstance(hint, enum.EnumType):
        return None
    if origin in (typing.Union, types.UnionType):
        choices = [argument for argument in arguments if argument is not type(None)]
        found = [mapper for choice in choices if (mapper := _mapper(choice, where))]
        if found and len(choices) > 1:
            raise TypeError(f"{where} is sometimes a card and sometimes not. Use two fields.")
        return (lambda value, convert: None if value is None else found[0](value, convert)) if found else None
    if origin is tuple:
        return _tuple_mapper(arguments, where)
    if isinstance(hint, type) and dataclasses.is_dataclass(hint) and hint.__dataclass_params__.frozen:  # type: ignore[attr-defined]
        fields = {name: mapper for name, part in _hints(hint).items() if (mapper := _mapper(part, f"{where}.{name}"))}
        if not fields:
            return None
        return lambda value, convert: replaced(
            value, {name: mapper(getattr(value, name), convert) for name, mapper in fields.items()}
        )
    raise TypeError(
        f"{where} is typed {hint}, which can't be saved or undone. "
        "Use numbers, text, booleans, enums, tuple[...] and frozen dataclasses."
    )


def _tuple_mapper(arguments: tuple[Any, ...], where: str) -> _Mapper | None:
    parts = [_mapper(argument, where) for argument in arguments if argument is not ...]
    if not any(parts):
        return None

    def map_items(items: tuple[Any, ...], convert: CardMap) -> tuple[Any, ...]:
        mappers = parts * len(items) if ... in arguments else parts
        return tuple(mapper(item, convert) if mapper else item for mapper, item in zip(mappers, items, strict=True))

    return map_items
