"""Which nodes can be left alone while others change.

A self-contained type draws and lays itself out from its own state and its children's sizes, and says when those
change. Any other may read anything, so it is drawn whenever anything changes, and laid out whenever anything is.
"""

import inspect
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakKeyDictionary, WeakSet

T = TypeVar("T", bound=type)

always_drawn: WeakSet[type] = WeakSet()
always_laid_out: WeakSet[type] = WeakSet()
# For each self-contained type, its own methods that drawing never calls, and those that layout never does.
_declared: WeakKeyDictionary[type, tuple[list[str], list[str]]] = WeakKeyDictionary()


def self_contained(callbacks: str = "", layout: str = "", drawing: str = "") -> Callable[[T], T]:
    """Name the new methods that a subclass may override, by what calls them: layout, drawing, or neither."""

    def declare(cls: T) -> T:
        _declared[cls] = f"{callbacks} {layout}".split(), f"{callbacks} {drawing}".split()
        classify(cls)
        return cls

    return declare


def classify(cls: type) -> None:
    """A subclass stays self-contained so far as it overrides nothing that drawing or layout calls."""
    bases = [base for base in cls.__mro__ if base in _declared]
    overridden = {
        name
        for below in cls.__mro__[: cls.__mro__.index(bases[0])]
        for name, value in vars(below).items()
        if (inspect.isfunction(value) or isinstance(value, property)) and hasattr(bases[0], name)
    }
    for part, always in enumerate((always_drawn, always_laid_out)):
        (always.add if overridden.difference(*(_declared[base][part] for base in bases)) else always.discard)(cls)
