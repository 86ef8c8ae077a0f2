"""Input events, and the map from keys to named actions."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from cardwright.scene.geometry import Vec

ACTIONS: dict[str, tuple[str, ...]] = {
    "accept": ("enter", "space"),
    "back": ("escape",),
    "left": ("left",),
    "right": ("right",),
    "up": ("up",),
    "down": ("down",),
    "next": ("tab",),
    "previous": ("shift+tab",),
    "undo": ("z", "ctrl+z"),
    "redo": ("y", "ctrl+y"),
    "rules": ("r", "f1"),
    "log": ("l",),
    "hint": ("h",),
    "inspect": ("i",),
    "card_left": ("shift+left",),
    "card_right": ("shift+right",),
    "full_screen": ("f11",),
}
# A controller's buttons come as keys. These hold unless the player has given the button, or the action, another.
BUTTONS = {
    "pad_a": "accept", "pad_b": "back", "pad_start": "back", "pad_x": "inspect", "pad_y": "hint", "pad_back": "log",
    "pad_left": "left", "pad_right": "right", "pad_up": "up", "pad_down": "down",
    "pad_lb": "previous", "pad_rb": "next", "pad_lt": "undo", "pad_rt": "redo",
    "pad_aim_left": "card_left", "pad_aim_right": "card_right",
}  # fmt: skip


@dataclass(frozen=True)
class InputEvent:
    """The base of everything that the player does with the pointer and the keys."""


@dataclass(frozen=True)
class PointerEvent(InputEvent):
    position: Vec
    touch: bool = field(default=False, kw_only=True)  # a finger made it


@dataclass(frozen=True)
class PointerMoved(PointerEvent):
    """Goes to the node that holds the pointer, from a press on it until the release; else to the one beneath."""


@dataclass(frozen=True)
class PointerPressed(PointerEvent):
    """A mouse button has gone down."""

    button: str = "left"
    repeat: bool = False  # the second press of a double click


@dataclass(frozen=True)
class PointerReleased(PointerEvent):
    """A mouse button has come up."""

    button: str = "left"


@dataclass(frozen=True)
class Scrolled(PointerEvent):
    """The wheel has turned, by so many notches across and down."""

    notches: Vec = (0, 0)


@dataclass(frozen=True)
class Touched(InputEvent):
    """What a touch screen reports. Nodes get the pointer events that it amounts to."""

    position: Vec
    phase: Literal["down", "move", "up"]


@dataclass(frozen=True)
class KeyPressed(InputEvent):
    """`key` is a lower-case name with its modifiers, such as "a" or "ctrl+shift+z". The tree fills in `actions`."""

    key: str
    actions: frozenset[str] = frozenset()


@dataclass(frozen=True)
class KeyReleased(InputEvent):
    """A key has come up."""

    key: str


@dataclass(frozen=True)
class TextTyped(InputEvent):
    """The player has typed some text."""

    text: str


@dataclass(frozen=True)
class Interrupted(InputEvent):
    """The window lost the keyboard or the pointer, so no release will come for what is held."""


@dataclass(frozen=True)
class FilesDropped(InputEvent):
    paths: tuple[Path, ...]
    position: Vec | None = None


def is_action(event: InputEvent, action: str) -> bool:
    """Whether an event is the press of a key that is bound to this action."""
    return isinstance(event, KeyPressed) and action in event.actions


class InputMap:
    def __init__(self, defaults: Mapping[str, tuple[str, ...]]) -> None:
        self.defaults = dict(defaults)
        self.rebound: dict[str, tuple[str, ...]] = {}
        self.held_keys: set[str] = set()

    def keys(self, action: str) -> tuple[str, ...]:
        return self.rebound.get(action, self.defaults[action])

    def actions(self, key: str) -> frozenset[str]:
        bound, usual = frozenset(action for action in self.defaults if key in self.keys(action)), BUTTONS.get(key)
        return bound if bound or not usual or any(map(is_button, self.keys(usual))) else frozenset([usual])

    def titles(self) -> dict[str, str]:
        """Each action's first key, as a player reads it."""
        return {action: key_title(keys[0]) if (keys := self.keys(action)) else "" for action in self.defaults}

    def note(self, event: KeyPressed | KeyReleased) -> None:
        (self.held_keys.add if isinstance(event, KeyPressed) else self.held_keys.discard)(bare_key(event.key))

    def held(self, action: str) -> bool:
        buttons = (key for key in self.held_keys if is_button(key) and action in self.actions(key))
        return any(buttons) or any(bare_key(key) in self.held_keys for key in self.keys(action))

    def rebind(self, action: str, key: str) -> None:
        """Make `key` the action's only key, or button. An action that it leaves with none takes the old ones."""
        kept = tuple(other for other in self.keys(action) if is_button(other) != is_button(key))
        old = tuple(other for other in self.keys(action) if other != key and other not in kept)
        old += tuple(
            other for other in BUTTONS if is_button(key) and other not in (key, *old) and action in self.actions(other)
        )
        for rival in self.actions(key) - {action}:
            # Two games' actions are never live at once.
            if "." not in rival or "." not in action or rival.split(".")[0] == action.split(".")[0]:
                left = tuple(other for other in self.keys(rival) if other != key)
                self.rebound[rival] = left if is_button(key) in map(is_button, left) else (*left, *old)
        self.rebound[action] = tuple(sorted((key, *kept), key=is_button))


def is_button(key: str) -> bool:
    return key.startswith("pad_")


def bare_key(key: str) -> str:
    return key.rpartition("+")[2]


def key_title(key: str) -> str:
    if is_button(key):
        return f"Pad {name.upper() if len(name := key.removeprefix('pad_').replace('_', ' ')) < 3 else name}"
    return "+".join("Esc" if part == "escape" else part.capitalize() for part in key.split("+"))
