"""Which nodes can be left alone while others change.

A self-contained type draws and lays itself out from its own state and its children's sizes, and says when those
change. Any other may read anything, so it is drawn whenever anything changes, and laid out whenever anything is.
"""

import inspect
from typing import Any, TypeVar

T = TypeVar("T", bound=type)
_CALLBACKS = {"__init__", "ready", "process", "input", "exit", "prepare", "changed", "react", "activate"}
_CALLBACKS |= {"hold", "show_card", "deal_from"}  # of the table's nodes
_OF_LAYOUT, _OF_DRAWING = {"measure", "arrange", "spots"}, {"draw", "state", "outlines"}


def self_contained(cls: T) -> T:
    kind: Any = cls
    kind._vouched_for = kind._draws_alone = kind._lays_out_alone = True
    return cls


def judge(cls: Any) -> None:
    """A subclass stays self-contained so far as it overrides nothing that drawing or layout calls."""
    depth, base = next(pair for pair in enumerate(cls.__mro__) if "_vouched_for" in vars(pair[1]))
    overridden = {
        name
        for below in cls.__mro__[:depth]
        for name, value in vars(below).items()
        if (inspect.isfunction(value) or isinstance(value, property)) and hasattr(base, name)
    }
    cls._draws_alone = overridden <= _CALLBACKS | _OF_LAYOUT
    cls._lays_out_alone = overridden <= _CALLBACKS | _OF_DRAWING
