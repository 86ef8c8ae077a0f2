"""Frozen dataclasses that are quick to declare and to make: a launch declares hundreds, a bot makes millions."""

import dataclasses
from functools import update_wrapper
from operator import attrgetter
from typing import Any


def freeze(plain: type) -> Any:
    own = set(vars(plain))
    plain.__doc__ = plain.__doc__ or f"{plain.__name__}()"  # or dataclasses would work one out
    # dataclasses compiles each method for each class. These three are as quick as closures.
    cls: Any = dataclasses.dataclass(frozen=True, slots=True, eq=False, repr=False)(plain)
    compared = [field.name for field in dataclasses.fields(cls) if field.compare]
    values = attrgetter("__class__", *compared)

    def equals(self: object, other: object) -> Any:
        return values(self) == values(other) if type(other) is type(self) else NotImplemented

    hashed = attrgetter(*compared) if compared else lambda value: 0
    methods = {"__eq__": equals, "__hash__": lambda self: hash(hashed(self)), "__repr__": _written_out}
    for name, method in methods.items():
        if name not in own or vars(plain)[name] is None:
            setattr(cls, name, method)
    if "__init__" not in own and not hasattr(plain, "__post_init__"):
        _speed_up_init(cls)
    return cls


def _written_out(value: Any) -> str:
    parts = (f"{field.name}={getattr(value, field.name)!r}" for field in dataclasses.fields(value) if field.repr)
    return f"{type(value).__qualname__}({', '.join(parts)})"


def _speed_up_init(cls: Any) -> None:
    """A frozen dataclass sets each field through `object.__setattr__`. Its slot's own setter is twice as quick."""
    fields, made = dataclasses.fields(cls), cls.__init__
    names = [field.name for field in fields]
    plain = made.__code__.co_varnames[1 : made.__code__.co_argcount] == tuple(names)
    if not plain or any(field.default_factory is not dataclasses.MISSING for field in fields):
        return
    scope: dict[str, Any] = {f"__set_{name}": getattr(cls, name).__set__ for name in names}
    body = "; ".join(f"__set_{name}(__self, {name})" for name in names) or "pass"
    exec(f"def __init__(__self, {', '.join(names)}): {body}", scope)
    cls.__init__ = update_wrapper(scope["__init__"], made)
    cls.__init__.__defaults__ = made.__defaults__
