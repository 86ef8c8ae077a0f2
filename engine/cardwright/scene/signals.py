"""Signals. esper's own dispatcher drops lambdas and ignores order."""

import inspect
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Self, TypeVar, overload

F = TypeVar("F", bound=Callable[..., Any])


class Signal:
    """Declared in a node class, as `pressed = Signal()`. Each node then has its own."""

    def __init__(self) -> None:
        self._handlers: list[tuple[Callable[..., object], int | None]] = []

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type) -> "Signal": ...
    def __get__(self, instance: object, owner: type) -> "Signal":
        if instance is None:
            return self
        own = vars(instance)[self._name] = Signal()
        return own

    def connect(self, handler: Callable[..., object]) -> None:
        """Call `handler` on each emit, in the order connected, with as many of the arguments as it takes."""
        self._handlers = [*(entry for entry in self._handlers if not _is_freed(entry[0])), (handler, _arity(handler))]

    def disconnect(self, handler: Callable[..., object]) -> None:
        self._handlers = [entry for entry in self._handlers if entry[0] != handler]

    def emit(self, *arguments: object) -> None:
        """Call every function that is connected, with these arguments."""
        for handler, arity in tuple(self._handlers):
            if _is_freed(handler):
                self.disconnect(handler)
            else:
                handler(*arguments[:arity])


def _is_freed(handler: Callable[..., object]) -> bool:
    return bool(getattr(getattr(handler, "__self__", None), "freed", False))


def handler(method: F) -> F:
    """Let scene files connect signals to this method. They can call no other."""
    method.__dict__["is_handler"] = True
    return method


def is_handler(cls: type, name: str) -> bool:
    return any(hasattr(vars(base).get(name), "is_handler") for base in cls.__mro__)


def handlers_of(cls: type) -> list[str]:
    return sorted({name for base in cls.__mro__ for name, value in vars(base).items() if hasattr(value, "is_handler")})


@lru_cache(maxsize=1024)
def _unbound_arity(function: Callable[..., object]) -> int | None:
    return _arity(function)


def _arity(function: Callable[..., object]) -> int | None:
    if inspect.ismethod(function):  # the usual case, and reading a signature is slow
        count = _unbound_arity(function.__func__)
        return count and count - 1
    try:
        kinds = [parameter.kind for parameter in inspect.signature(function).parameters.values()]
    except ValueError:  # some built-ins have no signature
        return None
    if inspect.Parameter.VAR_POSITIONAL in kinds:
        return None
    return sum(kind <= inspect.Parameter.POSITIONAL_OR_KEYWORD for kind in kinds)
