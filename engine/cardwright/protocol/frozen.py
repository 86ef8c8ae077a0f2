"""Frozen dataclasses that are quick to declare and to make: a launch declares hundreds, a bot makes millions.

`dataclasses` compiles several methods for each class, and its frozen `__init__` is slow. So it only describes the
fields here, and a msgspec Struct holds them.
"""

import dataclasses
from typing import Any, TypeVar, dataclass_transform

from msgspec import Struct
from msgspec.structs import astuple, replace

T = TypeVar("T")


class _Value(Struct, frozen=True, gc=False):  # what is immutable can't be in a cycle
    def __hash__(self) -> int:
        return hash(astuple(self))  # a Struct's own takes in its class's address, which would reorder sets in each run


@dataclasses.dataclass(frozen=True)
class _Model:
    pass


_metaclass: Any = type(_Value)


@dataclass_transform(frozen_default=True, field_specifiers=(dataclasses.field,))
def frozen(plain: type[T]) -> type[T]:
    body = {name: value for name, value in vars(plain).items() if name not in ("__dict__", "__weakref__")}
    plain.__doc__ = plain.__doc__ or f"{plain.__name__}()"  # or dataclasses would work one out
    unusual = {"__init__", "__post_init__"} & body.keys() or any(type(v) is dataclasses.Field for v in body.values())
    if issubclass(plain, _Value):  # it extends one, and so is a Struct already
        if any(type(default) is dataclasses.Field for default in plain.__struct_defaults__):
            raise TypeError(f"{plain.__name__} extends another value, so it can't use field(). Give plain defaults.")
        return _described(plain, as_frozen=True)  # type: ignore[no-any-return]
    if unusual or plain.__bases__ != (object,):
        return dataclasses.dataclass(frozen=True, slots=True)(plain)
    if any(field.kw_only for field in dataclasses.fields(_described(plain, as_frozen=False))):
        return dataclasses.dataclass(frozen=True, slots=True)(plain)
    body |= {"__qualname__": plain.__qualname__, "__hash__": body.get("__hash__") or _Value.__hash__}
    body |= {"__dataclass_fields__": vars(plain)["__dataclass_fields__"]}
    body |= {"__dataclass_params__": vars(_Model)["__dataclass_params__"]}
    return _metaclass(plain.__name__, (_Value,), body)  # type: ignore[no-any-return]


def replaced(value: Any, changes: dict[str, Any]) -> Any:
    """As `dataclasses.replace`, and several times quicker."""
    return replace(value, **changes) if isinstance(value, _Value) else dataclasses.replace(value, **changes)


def _described(plain: type, *, as_frozen: bool) -> Any:
    return dataclasses.dataclass(init=False, repr=False, eq=False, match_args=False, frozen=as_frozen)(plain)
