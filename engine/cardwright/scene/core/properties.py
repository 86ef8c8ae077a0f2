"""Node properties. Those that one class declares live in one esper component, so a node type is a bundle of them."""

import copy
import dataclasses
import inspect
import sys
import types
import typing
from collections.abc import Callable
from functools import cached_property
from operator import attrgetter
from typing import Any, Literal, TypeVar

T = TypeVar("T")
Affects = Literal["paint", "motion", "place", "order", "layout", "theme"]
Holds = Literal["value", "resource", "resource_or_node", "color"]
_FROZEN = {bool, int, float, str, tuple}


@dataclasses.dataclass
class Property:
    default: Any
    affects: Affects
    holds: Holds
    owner: type = object
    name: str = ""
    slot: str = ""  # the node's attribute for the component that holds it

    @cached_property
    def kind(self) -> Any:
        """The declared type, against which scene files are checked."""
        declared = inspect.get_annotations(self.owner).get(self.name, type(self.default))
        # Resolved alone, since the class's other annotations may name what only a type checker imports.
        alone = types.SimpleNamespace(__annotations__={"kind": declared})
        module = sys.modules.get(self.owner.__module__)
        return typing.get_type_hints(alone, vars(module) if module else {}, include_extras=True)["kind"]


def prop(default: T, affects: Affects = "paint", holds: Holds = "value") -> Any:
    """Declare a property that scene files can set and bind and tweens can animate: `text: str = prop("")`.

    `affects` says what must be worked out again when it changes. A `resource` or a `color` is checked to exist.
    """
    return Property(default, affects, holds)


def build_component(cls: Any) -> None:
    """Turn a node class's `prop`s into a component. Assigning to an inherited property just sets its default."""
    inherited: dict[str, Property] = getattr(cls, "properties", {})
    own = {name: value for name, value in vars(cls).items() if isinstance(value, Property)}
    cls.properties = dict(inherited)
    for name in inherited.keys() & vars(cls).keys():
        default = own.pop(name).default if name in own else vars(cls)[name]
        cls.properties[name] = dataclasses.replace(inherited[name], default=default)
        delattr(cls, name)
    cls.component = type(f"{cls.__name__}Data", (), {"__slots__": tuple(own)})
    slot = f"_data_{len(cls.__mro__)}_{cls.__name__}"
    cls.component_slots = (*getattr(cls, "component_slots", ()), (slot, cls.component, tuple(own)))
    for name, declared in own.items():
        declared.owner, declared.name, declared.slot = cls, name, slot
        cls.properties[name] = declared
        getter = attrgetter(f"{slot}.{name}")
        read = _gliding_getter(name, getter) if declared.affects == "motion" else getter
        setattr(cls, name, property(read, _setter(slot, name, declared.affects)))
    cls.color_properties = tuple(name for name, declared in cls.properties.items() if declared.holds == "color")


def new_components(node: Any) -> None:
    for slot, kind, names in node.component_slots:
        setattr(node, slot, component := kind())
        for name in names:
            default = node.properties[name].default
            setattr(component, name, default if type(default) in _FROZEN else copy.copy(default))


def components_of(node: Any) -> list[object]:
    return [getattr(node, slot) for slot, _, _ in node.component_slots]


def store(node: Any, name: str, value: Any) -> None:
    """Set a property, and tell no one."""
    setattr(getattr(node, node.properties[name].slot), name, value)


def _gliding_getter(name: str, stored: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda node: node.tween_state.glides[name].value() if name in node.tween_state.glides else stored(node)


def _setter(slot: str, name: str, affects: Affects) -> Callable[[Any, Any], None]:
    def set_value(node: Any, value: Any) -> None:
        component = getattr(node, slot)
        if track := node.tween_state.glides.pop(name, None):  # its tween takes it back in the next frame
            track.tween.wake()
        if track or getattr(component, name) != value:
            setattr(component, name, value)
            node.invalidate(affects)
            if node.entity:
                node.changed(name)

    return set_value
