"""What a node may ask of the tree that it is in. `SceneTree` provides it, and `N` is `Node`."""

from collections.abc import Iterable
from typing import Any, Literal, Protocol, TypeVar

from cardwright.loading.files.resources import Resources
from cardwright.scene.core import Affects
from cardwright.scene.drawing.canvas import Baked, Canvas, Metrics
from cardwright.scene.events import InputMap
from cardwright.scene.geometry import Vec
from cardwright.scene.signals import Signal
from cardwright.scene.timing.alarms import Alarms
from cardwright.scene.timing.jobs import Jobs
from cardwright.scene.timing.schedule import Schedule
from cardwright.scene.viewport import Layout

N = TypeVar("N")
Kind = TypeVar("Kind")
Member = TypeVar("Member", contravariant=True)


class Focus(Protocol[N]):
    node: N | None
    showing: bool  # the keyboard was used last, so the focus is drawn

    def give(self, node: N | None, *, scroll: bool = True) -> None: ...
    def start(self, *, scroll: bool = True) -> None: ...
    def scroll_to(self) -> None: ...
    def check(self) -> None: ...


class Pointer(Protocol[N]):
    position: Vec
    hovered: N | None
    held: N | None
    is_touch: bool  # a finger was used last

    def node_at(self, point: Vec) -> N | None: ...
    def lift(self) -> None: ...


class Presses(Protocol):
    def spend(self) -> None: ...
    def lead_on(self) -> None: ...
    def surprise(self) -> None: ...


class Upkeep(Protocol[Member]):
    """For `Node` itself, and not for scripts."""

    schedule: Schedule
    alarms: Alarms
    canvas: Canvas

    def enter(self, top: Member) -> None: ...
    def leave(self, top: Member) -> None: ...
    def rebind(self, top: Member, names: Iterable[str] | None = None) -> None: ...
    def invalidate(self, top: Member, what: Affects) -> None: ...
    def set_processing(self, node: Member, active: bool) -> None: ...


class Tree(Protocol[N]):
    root: N
    scene: N | None
    overlays: list[N]
    size: Vec
    layout: Layout
    layout_changed: Signal
    copied: Signal
    speed: float  # of paced tweens; infinite is instant
    resources: Resources
    metrics: Metrics
    input_map: InputMap
    jobs: Jobs
    focus: Focus[N]
    pointer: Pointer[N]
    presses: Presses
    upkeep: Upkeep[N]

    @property
    def time(self) -> float: ...
    @property
    def active_layer(self) -> N | None: ...
    def is_active(self, node: N) -> bool: ...
    def instantiate(self, resource: str, **data: Any) -> N: ...
    def change_scene(self, scene: str | N) -> N: ...
    def push_overlay(self, scene: str | N) -> N: ...
    def autoload(self, name: str, scene: str | N) -> N: ...
    def open_screen(self, name: Literal["launcher", "rules", "settings"]) -> None: ...
    def group(self, name: str) -> list[N]: ...
    def having(self, kind: type[Kind]) -> list[Kind]: ...
    def play_sound(self, resource: str, volume: float = 1) -> None: ...
    def bake(self, resource: str, like: N, **data: Any) -> Baked: ...
    def update_geometry(self) -> None: ...
    def note_removal(self, top: N) -> None: ...
