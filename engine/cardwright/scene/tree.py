"""The scene tree: layers of nodes on their own esper world, and the frame that updates them."""

import math
import sys
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, TypeVar

import esper

from cardwright.errors import BadFile, suggest
from cardwright.scene import layout, processors
from cardwright.scene.bindings import Rebinding
from cardwright.scene.canvas import Baked, Canvas, Draw, Metrics
from cardwright.scene.clock import Clock
from cardwright.scene.events import ACTIONS, InputEvent, InputMap, Interrupted
from cardwright.scene.figures import Figures
from cardwright.scene.focus import Focus
from cardwright.scene.geometry import Vec
from cardwright.scene.library import SceneLibrary
from cardwright.scene.node import Node
from cardwright.scene.pointer import Pointer
from cardwright.scene.presses import Presses
from cardwright.scene.processors import Processing, Processor, Watchful
from cardwright.scene.properties import Affects
from cardwright.scene.schedule import Schedule
from cardwright.scene.signals import Signal
from cardwright.scene.stage import Stage
from cardwright.scene.text import Tooltip
from cardwright.scene.theme import Theme
from cardwright.scene.tween import Tween
from cardwright.scene.world import World

N = TypeVar("N", bound=Node)
BASE_SIZE: Vec = (1280, 720)
_LONGEST_STEP = 0.1  # a hitch slows an animation down rather than skipping it
# "draws" has the nodes that changed drawn again, and "paint" all of them.
_STALE: dict[Affects, set[str]] = {
    "paint": {"draws"},
    "motion": {"draws"},
    "place": {"draws"},
    "order": {"draws", "order"},
    "layout": {"draws", "order", "layout"},
    "theme": {"draws", "order", "layout"},
}


def scale_for(pixels: tuple[int, int]) -> float:
    """Pixels per scene unit. The viewport is always at least BASE_SIZE, and grows along a window's longer side."""
    return min(pixels[0] / BASE_SIZE[0], pixels[1] / BASE_SIZE[1])


def check_looks(node: Node, theme: Theme) -> None:
    """Refuse a node that names a style or a colour which the theme lacks."""
    if node.style and node.style not in theme.styles:
        known = [name for name in theme.styles if name.islower()]
        raise BadFile(f"{node.where('style')}: the theme has no style '{node.style}'. {suggest(node.style, known)}")
    for name in node._color_properties:
        if isinstance(color := getattr(node, name), str) and color not in theme.colors:
            theme.color(color, node.where(name))


class SceneTree:
    """Its root holds the current scene, then the overlays, then the autoloads. It needs no window."""

    screen_requested = Signal()  # (name): for the app that runs the tree

    def __init__(
        self,
        library: SceneLibrary,
        metrics: Metrics,
        actions: Mapping[str, tuple[str, ...]] | None = None,
        play_sound: Callable[[Path, float], None] | None = None,
        theme: Theme | None = None,
    ) -> None:
        self.library, self.resources, self.metrics = library, library.resources, metrics
        self.input_map = InputMap({**ACTIONS, **(actions or {})})
        self.speed = 1.0  # of paced tweens; infinite is instant
        self.deadline = math.inf  # by time.perf_counter, after which a frame should put off what it can
        self.size = BASE_SIZE
        self.scene: Node | None = None
        self.overlays: list[Node] = []
        self.focus, self.pointer, self.presses = Focus(self), Pointer(self), Presses(self)
        self._play_sound = play_sound
        self._base_theme = theme or library.theme
        self._world = World("scene")
        self._clock = Clock(self._world)
        self._canvas = Canvas(metrics, self.resources)
        self._nodes: dict[int, Node] = {}
        self._schedule, self._stage = Schedule(), Stage(self)
        self._inputs: deque[tuple[InputEvent, float]] = deque()  # each with the time that it was given
        self._input_waits_for: Tween | None = None  # which is still dealing with an earlier event
        self._stale: set[str] = set()
        self._rebinding = Rebinding()
        self._focus_beneath: dict[Node, Node | None] = {}
        self._was_moving = False
        self._processors: dict[type[Processor], Processor] = {}
        for processor in processors.BUILT_IN:
            self.add_processor(processor, processor.priority)
        self.root = Node("Root")
        self._enter(self.root)
        self._tooltip = self.root.add_child(Tooltip("Tooltip", visible=False))

    # Scenes

    def instantiate(self, resource: str, **data: Any) -> Node:
        """A scene's nodes, not yet in the tree, with `data` provided at their root."""
        node = self.library.instantiate(resource)
        node.provide(**data)
        return node

    def use(self, library: SceneLibrary) -> None:
        """Read scenes, themes and resources from another library from now on."""
        if library is not self.library:
            self._base_theme = self.root._theme = library.theme
            self.root._kept_looks = {}
            self.library, self.resources = library, library.resources
            self._canvas = Canvas(self.metrics, self.resources)
            self._redo_all()
            for layer in self.root.children:
                if layer is not self.scene and layer not in self.overlays:  # those are about to be replaced
                    self._invalidate(layer, "theme")

    def change_scene(self, scene: str | Node) -> Node:
        """Replace the scene and close the overlays. If the new scene is faulty, the old one stays."""
        node = self.instantiate(scene) if isinstance(scene, str) else scene
        before = self.scene, self.overlays
        self.scene, self.overlays = node, []
        try:
            self._add_layer(node, 0)
        except BaseException:
            for layer in self.overlays:
                layer.free()
            self.scene, self.overlays = before
            raise
        for layer in filter(None, [*reversed(before[1]), before[0]]):
            layer.free()
        return node

    def push_overlay(self, scene: str | Node) -> Node:
        """Show a scene over the rest, which gets no input and no `process` until the overlay is freed."""
        node = self.instantiate(scene) if isinstance(scene, str) else scene
        beneath = self.active_layer
        self._focus_beneath[node] = self.focus.node
        self.overlays.append(node)
        self.presses.surprise()
        self._add_layer(node, self.root.children.index(beneath) + 1 if beneath else 0)
        return node

    def open_screen(self, name: Literal["launcher", "rules", "settings"]) -> None:
        """Open one of the app's own screens, as the menu of a game with no match must."""
        self.screen_requested.emit(name)

    def autoload(self, name: str, scene: str | Node) -> Node:
        node = self.instantiate(scene) if isinstance(scene, str) else scene
        node.name = name
        try:
            return self.root.add_child(node, len(self.root.children) - 1)
        except BaseException:
            node.free()
            raise

    @property
    def active_layer(self) -> Node | None:
        return self.overlays[-1] if self.overlays else self.scene

    def is_active(self, node: Node) -> bool:
        """Whether a node is in the top layer or an autoload, and so not under an overlay."""
        while node.parent and node.parent.parent:
            node = node.parent
        return node is self.active_layer or (node is not self.scene and node not in self.overlays)

    def group(self, name: str) -> list[Node]:
        return [node for node in self.root.walk() if name in node.groups]

    def having(self, kind: type[N]) -> list[N]:
        """The nodes of a type, oldest first: those whose entities have its component."""
        return [self._nodes[entity] for entity, _ in self._world.having(kind.component)]  # type: ignore[misc]

    def add_processor(self, kind: type[Processor], priority: int) -> None:
        self._processors[kind] = kind(self)
        with self._world:
            esper.add_processor(self._processors[kind], priority)

    def remove_processor(self, kind: type[Processor]) -> None:
        del self._processors[kind]
        with self._world:
            esper.remove_processor(kind)

    def play_sound(self, resource: str, volume: float = 1) -> None:
        """A sound that doesn't exist is a fault only in a tree that plays none, such as `check`'s."""
        if self._play_sound is None:
            self.resources.path(resource)
            return
        try:
            self._play_sound(self.resources.path(resource), volume)
        except BadFile as error:
            print(error, file=sys.stderr)

    def bake(self, resource: str, like: Node, **data: Any) -> Baked:
        """A scene as one still picture, in the theme of the node `like`. Its root needs a size."""
        stage = SceneTree(self.library, self.metrics, theme=like._theme)
        try:
            node = stage.change_scene(stage.instantiate(resource, **data))
            stage.frame(0)
            if min(node.extent) <= 0:
                raise BadFile(f"{node.source} needs a size, to be drawn as one picture. Add size = [250, 350].")
            return Baked(node.extent, tuple(stage.draws))
        finally:
            stage.close()

    def close(self) -> None:
        self.root.clear()
        self._world.close()

    # Frames

    @property
    def time(self) -> float:
        return self._clock.now

    @property
    def draws(self) -> list[Draw]:
        """The last frame's pictures, in painting order and the viewport's coordinates."""
        return list(self._stage.draws())

    @property
    def figures(self) -> Figures:
        """The same, in the form that lets a renderer redo only what has changed."""
        return self._stage.figures

    def resize(self, pixels: tuple[int, int]) -> None:
        scale = scale_for(pixels)
        self.size = (pixels[0] / scale, pixels[1] / scale)
        self._redo_all()

    def send(self, event: InputEvent, after: float = 0) -> None:
        """Queue an input event for the next frame. It came `after` so many seconds of looking at the last one."""
        self._inputs.append((event, self.time + after))

    def frame(self, seconds: float) -> bool:
        """Let `seconds` pass. Returns whether `draws` has changed."""
        before = self._stage.version
        self._clock.now += seconds
        with self._world:
            esper.process(min(seconds, _LONGEST_STEP) if self._was_moving else 0)
        self._was_moving = self.moving
        return self._stage.version != before

    @property
    def moving(self) -> bool:
        scripts = self._processors[processors.ScriptProcessor]
        assert isinstance(scripts, processors.ScriptProcessor)
        return bool(self._schedule.live or scripts.nodes() or any(p.busy for p in self._processors.values()))

    def next_frame_in(self) -> float | None:
        """Seconds until a frame is needed, or None if only input can change anything."""
        return 0 if self._stale or self._inputs or self.moving else self._clock.until_next()

    def settle(self) -> None:
        """Run frames at instant speed until every paced tween is over."""
        before, self.speed, self.deadline = (self.speed, self.deadline), math.inf, math.inf
        try:
            for _ in range(100):
                self.frame(0)
                if not self._stale and not any(tween.paced for tween in self._schedule.live):
                    return
        finally:
            self.speed, self.deadline = before

    def update_geometry(self) -> None:
        """Bring bindings, layout and transforms up to date now, to read a node's place before the frame ends."""
        for kind in (processors.LayoutProcessor, processors.TransformProcessor):
            self._processors[kind].process(0)

    # For nodes

    def _add_layer(self, node: Node, index: int) -> None:
        self.focus.give(None)
        try:
            self.root.add_child(node, index)
            self.update_geometry()
        except BaseException:
            node.free()
            raise
        if self.focus.node is None:
            self.focus.start()

    def _enter(self, top: Node) -> None:
        for node in top.walk():
            tags = {
                Processing: type(node).process is not Node.process,
                Watchful: not node._lays_out_alone,
            }
            entity = self._world.create(*node._components, *(tag() for tag, applies in tags.items() if applies))
            node._tree, node.entity, self._nodes[entity] = self, entity, node
        self._rebind(top)
        self._invalidate(top, "theme")
        self._make_ready(top)

    def _make_ready(self, node: Node) -> None:
        for child in tuple(node.children):
            self._make_ready(child)
        if node._tree and not node._was_ready:
            node._was_ready = True
            node.prepare()
            node.ready()

    def _leave(self, top: Node) -> None:
        nodes = list(top.walk())
        try:
            for node in reversed(nodes):
                if node._tree and node._was_ready:
                    node.exit()
        finally:
            for node in nodes:
                if node._tree:
                    self._world.delete(node.entity)
                    del self._nodes[node.entity]
                    node._tree, node.entity = None, 0
                    for tween in node._live_tweens:  # to be stopped, unless the node is put back first
                        self._schedule.wake(tween)

    def _left(self, top: Node) -> None:
        if top is self.scene:
            self.scene = None
        beneath = self._focus_beneath.pop(top, None)
        if top in self.overlays:
            self.overlays.remove(top)
            self.focus.node = None
            self._stale.add("paint")
            if beneath and beneath.shown and self.is_active(beneath):
                self.focus.give(beneath)
            else:
                self.focus.start()
        elif self.focus.node and self.focus.node._tree is None:
            self.focus.node = None

    def _rebind(self, top: Node, names: Iterable[str] | None = None) -> None:
        self._stale.add("bindings")
        self._rebinding.add(top, names)

    def _invalidate(self, top: Node, what: Affects) -> None:
        self._stale |= _STALE[what]
        (self._stage.moved if what in ("motion", "place", "theme") else self._stage.dirty)[top] = None
        if what in ("layout", "theme"):
            layout.forget(top)
        if what == "theme":
            self._restyle(top)

    def _redo_all(self) -> None:
        self._stale |= {"paint", *_STALE["layout"]}
        for node in self._nodes.values():
            node._laid_out_in, node._wanted = None, {}

    def _restyle(self, top: Node) -> None:
        for node in top.walk():
            node._laid_out_in, node._wanted, node._kept_looks = None, {}, {}
            theme = node.parent._theme if node.parent else self._base_theme
            node._theme = theme.extended(node.theme, self.resources) if node.theme else theme
            check_looks(node, node._theme)

    def _set_processing(self, node: Node, active: bool) -> None:
        if active:
            self._world.put(node.entity, Processing())
        else:
            self._world.discard(node.entity, Processing)

    def _interrupt(self) -> None:
        held, self.pointer.held = self.pointer.held, None
        self._stale.add("paint")
        processors.offer(Interrupted(), list(held.lineage()) if held else [])
