"""The scene tree: layers of nodes on their own esper world, and the frame that updates them."""

import math
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Literal, TypeVar

import esper

from cardwright.errors import BadFile
from cardwright.scene.drawing.canvas import Baked, Draw, Metrics
from cardwright.scene.drawing.figures import Figures
from cardwright.scene.drawing.theme import Theme
from cardwright.scene.events import ACTIONS, InputEvent, InputMap
from cardwright.scene.files.library import SceneLibrary
from cardwright.scene.geometry import Vec
from cardwright.scene.input.focus import Focus
from cardwright.scene.input.pointer import Pointer
from cardwright.scene.input.presses import Presses
from cardwright.scene.input.router import Router
from cardwright.scene.interfaces import Tree
from cardwright.scene.node import Node
from cardwright.scene.runtime.processors import BuiltIn, Processor
from cardwright.scene.signals import Signal
from cardwright.scene.timing.jobs import Jobs
from cardwright.scene.upkeep.adapting import adapt
from cardwright.scene.upkeep.members import Processing, Upkeep
from cardwright.scene.viewport import LEAST_SIZE, Layout, layout_for, scale_for

Kind = TypeVar("Kind")
_LONGEST_STEP = 0.1  # a hitch slows an animation down rather than skipping it


class SceneTree(Tree[Node]):
    """Its root holds the current scene, then the overlays, then the autoloads. It needs no window."""

    focus: Focus
    pointer: Pointer
    presses: Presses
    upkeep: Upkeep
    layout: Layout

    screen_requested = Signal()  # (name): for the app that runs the tree
    copied = Signal()  # (text): for its clipboard
    loops_changed = Signal()  # ({path: volume}): all the music that should be playing
    layout_changed = Signal()
    """The signal that the tree has taken another `layout`, for scripts that place nodes themselves."""
    fitted = Signal()  # the screen's shape or the layout has changed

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
        self.size, self.layout, self.speed, self.overlays = LEAST_SIZE["wide"], "wide", 1.0, []
        self.shape: Layout = "wide"  # the layout that would suit the screen, which the scene may lack
        self._pixels = self.size
        self.scene: Node | None = None
        self.root, self.jobs, self.upkeep = Node("Root"), Jobs(), Upkeep(self, theme or library.theme)
        self._router = router = Router(self, self.upkeep)
        self.focus, self.pointer, self.presses = router.focus, router.pointer, router.presses
        self._play_sound = play_sound
        self._focus_beneath: dict[Node, Node | None] = {}
        self._loops: dict[Node, tuple[Path, float]] = {}
        self._was_moving = False
        self._processors: dict[type[Processor], Processor] = {}
        steps: dict[int, Callable[[float], None]] = {
            700: lambda _: self.jobs.run(at_least_one=True),
            600: lambda _: router.deliver(),
            500: self._run_scripts,
            400: self.upkeep.animate,
            300: lambda _: self.upkeep.lay_out(),
            200: lambda _: self.upkeep.place(),
            150: lambda _: router.hover(),
            100: lambda _: self.upkeep.draw(),
        }
        with self.upkeep.world:
            for priority, step in steps.items():
                esper.add_processor(BuiltIn(step), priority)
        self.upkeep.enter(self.root)
        self.root.add_child(self.pointer.tooltip)

    # Scenes

    def instantiate(self, resource: str, **data: Any) -> Node:
        """A scene's nodes, not yet in the tree, with `data` provided at their root."""
        node = self.library.instantiate(resource)
        node.provide(**data)
        adapt(node, self.layout)
        return node

    def use(self, library: SceneLibrary) -> None:
        """Read scenes, themes and resources from another library from now on."""
        if library is not self.library:
            self.library, self.resources = library, library.resources
            self.upkeep.use(library.theme)
            for layer in self.root.children:
                if layer is not self.scene and layer not in self.overlays:  # those are about to be replaced
                    layer.invalidate("theme")

    def change_scene(self, scene: str | Node) -> Node:
        """Replace the scene and close the overlays. If the new scene is faulty, the old one stays."""
        node = self.instantiate(scene) if isinstance(scene, str) else scene
        before = self.scene, self.overlays
        self.scene, self.overlays = node, []
        try:
            self.fit()
            self._add_layer(node, 0)
        except BaseException:
            for layer in self.overlays:
                layer.free()
            self.scene, self.overlays = before
            self.fit()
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
        """Add a scene that stays at `/NAME` through every change of scene."""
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
        """The nodes that have this name in their `groups`."""
        return [node for node in self.root.walk() if name in node.groups]

    def having(self, kind: type[Kind]) -> list[Kind]:
        """The nodes of a type, oldest first: those whose entities have its component."""
        return self.upkeep.having(kind.component)  # type: ignore[attr-defined,return-value]

    def add_processor(self, kind: type[Processor], priority: int) -> None:
        self._processors[kind] = kind(self)
        with self.upkeep.world:
            esper.remove_processor(kind)
            esper.add_processor(self._processors[kind], priority)

    def remove_processor(self, kind: type[Processor]) -> None:
        del self._processors[kind]
        with self.upkeep.world:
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

    def set_loop(self, node: Node, resource: str, volume: float) -> None:
        self._loops.pop(node, None)
        if resource and self.resources.exists(resource):  # `check` tells of one that doesn't
            self._loops[node] = self.resources.path(resource), volume
        self.loops_changed.emit(dict(self._loops.values()))

    def bake(self, resource: str, like: Node, **data: Any) -> Baked:
        """A scene as one still picture, in the theme of the node `like`. Its root needs a size."""
        stage = SceneTree(self.library, self.metrics, theme=like.paint_state.theme)
        try:
            node = stage.change_scene(stage.instantiate(resource, **data))
            stage.frame(0)
            if min(node.extent) <= 0:
                raise BadFile(f"{node.source} needs a size, to be drawn as one picture. Add size = [250, 350].")
            return Baked(node.extent, tuple(stage.draws))
        finally:
            stage.close()

    def close(self) -> None:
        """Free every node, and the tree's world."""
        self.root.clear()
        self.upkeep.world.close()

    # Frames

    @property
    def time(self) -> float:
        return self.upkeep.alarms.now

    @property
    def draws(self) -> list[Draw]:
        """The last frame's pictures, in painting order and the viewport's coordinates."""
        return list(self.upkeep.painter.draws())

    @property
    def figures(self) -> Figures:
        """The same, in the form that lets a renderer redo only what has changed."""
        return self.upkeep.painter.figures

    def resize(self, pixels: Vec, points: Vec | None = None) -> None:
        """`points` is the same size as people see it, on a screen of small pixels."""
        self._pixels, self.shape = pixels, layout_for(points or pixels)
        self.fit()
        self.upkeep.redo_all()

    def fit(self) -> None:
        """Take the layout that suits the screen, if the scene has it."""
        before, has_it = self.layout, not self.scene or self.shape in self.scene.tree_state.layouts
        self.layout = self.figures.layout = self.shape if has_it else "wide"
        self.size = (self._pixels[0] / self.scale, self._pixels[1] / self.scale)
        if self.layout != before:
            self.pointer.interrupt()
            adapt(self.root, self.layout)
            self.upkeep.rebind(self.root)
            self.upkeep.redo_all()
            self.layout_changed.emit()
        self.fitted.emit()

    @property
    def scale(self) -> float:
        """Pixels per scene unit."""
        return scale_for(self._pixels, self.layout)

    def send(self, event: InputEvent, after: float = 0) -> None:
        """Queue an input event for the next frame. It came `after` so many seconds of looking at the last one."""
        self._router.queue.append((event, self.time + after))

    def frame(self, seconds: float) -> bool:
        """Let `seconds` pass. Returns whether `draws` has changed."""
        before = self.upkeep.painter.version
        self.upkeep.alarms.now += seconds
        with self.upkeep.world:
            esper.process(min(seconds, _LONGEST_STEP) if self._was_moving else 0)
        self._was_moving = self.moving
        return self.upkeep.painter.version != before

    @property
    def moving(self) -> bool:
        busy = any(processor.busy for processor in self._processors.values())
        return bool(self.upkeep.schedule.live or self.jobs or self._scripts() or busy)

    def next_frame_in(self) -> float | None:
        """Seconds until a frame is needed, or None if only input can change anything."""
        return 0 if self.upkeep.stale or self._router.queue or self.moving else self.upkeep.alarms.until_next()

    def settle(self) -> None:
        """Run frames at instant speed until every paced tween is over."""
        before, self.speed, self.jobs.deadline = (self.speed, self.jobs.deadline), math.inf, math.inf
        try:
            for _ in range(100):
                self.frame(0)
                if not self.upkeep.stale and not any(tween.paced for tween in self.upkeep.schedule.live):
                    return
        finally:
            self.speed, self.jobs.deadline = before

    def update_geometry(self) -> None:
        """Bring bindings, layout and transforms up to date now, to read a node's place before the frame ends."""
        self.upkeep.lay_out()
        self.upkeep.place()

    def _run_scripts(self, seconds: float) -> None:
        self.upkeep.alarms.ring()
        for node in self._scripts():
            if node.entity:
                node.process(seconds)

    def _scripts(self) -> list[Node]:
        """An overlay pauses the scripts beneath it."""
        return [node for node in self.upkeep.having(Processing) if self.is_active(node)]

    # Layers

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

    def note_removal(self, top: Node) -> None:
        if top is self.scene:
            self.scene = None
        beneath = self._focus_beneath.pop(top, None)
        if top in self.overlays:
            self.overlays.remove(top)
            self.focus.node = None
            self.upkeep.redraw_all()
            if beneath and beneath.shown and self.is_active(beneath):
                self.focus.give(beneath)
            else:
                self.focus.start()
        elif self.focus.node and not self.focus.node.entity:
            self.focus.node = None
