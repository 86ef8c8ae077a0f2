"""Where each node is and what it draws, worked out again only for the nodes that have changed."""

from collections.abc import Iterator
from operator import itemgetter

from cardwright.scene import geometry
from cardwright.scene.core import always_drawn
from cardwright.scene.drawing.canvas import Draw, multiply
from cardwright.scene.drawing.figures import Course, Figures, Glide
from cardwright.scene.drawing.theme import WHITE, Rgba
from cardwright.scene.geometry import IDENTITY, Rect, Transform
from cardwright.scene.interfaces import Tree
from cardwright.scene.node import Node


class Painter:
    def __init__(self, tree: Tree[Node]) -> None:
        self.figures = Figures()
        self.painted: dict[Node, None] = {}  # the shown nodes, in painting order
        self.catchers: list[Node] = []  # those that the pointer can hit, topmost first
        # In the order of change, which is much that of memory: a set's order makes a large scene miss the caches.
        self.moved: dict[Node, None] = {}
        self.dirty: dict[Node, None] = {}
        self.version = 0  # rises whenever the picture changes
        self._tree = tree
        self._always_drawn: list[Node] = []  # may draw from anything, so they draw whenever anything changes
        self._carried: set[Node] = set()  # the renderer moves these
        self._stepped: set[Node] = set()  # these glide too, but must be placed every frame

    def sort(self) -> None:
        painted: list[Node] = []
        for layer in self._tree.root.children:
            found: list[tuple[int, Node]] = []
            _gather(layer, 0, found)
            found.sort(key=itemgetter(0))
            painted += map(itemgetter(1), found)
        self.catchers = [node for node in reversed(painted) if node.catches_pointer or node.tooltip]
        if painted != list(self.painted):
            self.moved |= {node: None for node in painted if node not in self.painted}
            self.painted = dict.fromkeys(painted)
            self._always_drawn = [node for node in painted if type(node) in always_drawn]
            self._carried &= self.painted.keys()
            self._stepped &= self.painted.keys()
            self.figures.order, self.figures.changed = [node.paint_state.figure for node in painted], {}
            self.version += 1

    def tick(self, clocks: tuple[float, float]) -> bool:
        """Returns whether anything has moved."""
        if clocks == self.figures.clocks:
            return False
        self.figures.clocks = clocks
        self.moved |= dict.fromkeys(self._stepped)
        self.version += bool(self._carried)
        return bool(self._carried or self._stepped)

    # Placing

    def place(self) -> None:
        moved, self.moved, root = self.moved, {}, self._tree.root
        for node in moved:
            parent = above = node.parent
            while above and above not in moved:
                above = above.parent
            if parent is None or node not in self.painted or above not in (None, root):
                continue
            if parent is root:
                self._place(node, IDENTITY, WHITE, None)
            elif parent.paint_state.figure.glide:  # until now it had no children
                self._place(parent, *parent.paint_state.inherited, parent.paint_state.clip)
            else:
                self._place(node, parent.paint_state.transform, parent.paint_state.tint, _inner_clip(parent))

    def _place(self, node: Node, outer: Transform, tint: Rgba, clip: Rect | None) -> None:
        if not node.visible:
            return
        state, tweens = node.paint_state, node.tween_state
        figure, reclipped = state.figure, clip != state.clip
        state.inherited, state.clip = (outer, tint), clip
        # It stays carried between one tween and the next, which saves drawing it twice.
        if (tweens.glides or (figure.glide and tweens.tweens)) and _can_be_carried(node):
            if reclipped or not figure.glide:
                self.dirty[node] = None
            figure.glide = _glide(node)
            self._carried.add(node)
            self._stepped.discard(node)
            self.figures.changed[figure] = None
            self.version += 1
            return
        if figure.glide:
            figure.glide = None
            self._carried.discard(node)
            self.figures.changed[figure] = None
        (self._stepped.add if tweens.glides else self._stepped.discard)(node)
        self.dirty[node] = None
        state.transform, state.tint = node.transform_now(), _tint_now(node)
        inner = _inner_clip(node)
        for child in node.children:
            self._place(child, state.transform, state.tint, inner)

    # Drawing

    def draw(self, everything: bool) -> None:
        dirty, self.dirty = self.dirty, {}
        self.version += everything
        for node in self.painted if everything else dirty | dict.fromkeys(self._always_drawn):
            if node in self.painted:
                self._draw(node)

    def _draw(self, node: Node) -> None:
        canvas, focus, state = self._tree.upkeep.canvas, self._tree.focus, node.paint_state
        figure = state.figure
        canvas.draws, canvas.expected = [], []
        if figure.glide or (state.tint[3] > 0 and _shows_through(node)):
            canvas.theme, canvas.clip, canvas.high_contrast = state.theme, state.clip, state.comfort.high_contrast
            canvas.transform, canvas.tint = (IDENTITY, WHITE) if figure.glide else (state.transform, state.tint)
            node.draw(canvas)
            if node is focus.node and focus.showing:
                canvas.box(state.theme.look(("Focus",), type(node).__name__), node.rect.grown(3))
        if figure.glide and any(draw.clip != state.clip for draw in canvas.draws):
            state.pinned = True  # a clip of its own would be left behind
            self._place(node, *state.inherited, state.clip)
            self._draw(node)
        elif canvas.draws != figure.draws or canvas.expected != figure.expected:
            figure.draws, figure.expected = canvas.draws, canvas.expected
            self.figures.changed[figure] = None
            self.version += 1

    def draws(self) -> Iterator[Draw]:
        for node in self.painted:
            if not node.paint_state.figure.glide:
                yield from node.paint_state.figure.draws
            elif (tint := _tint_now(node))[3] > 0:
                for draw in node.paint_state.figure.draws:
                    transform = geometry.compose(node.transform, draw.transform)
                    yield draw._replace(transform=transform, color=multiply(draw.color, tint))


def _gather(node: Node, z: int, found: list[tuple[int, Node]]) -> None:
    if node.visible:
        z += node.z
        found.append((z, node))
        for child in node.children:
            _gather(child, z, found)


def _can_be_carried(node: Node) -> bool:
    return not (node.children or node.paint_state.pinned or type(node) in always_drawn)


def _inner_clip(node: Node) -> Rect | None:
    return node.global_rect.overlap(node.paint_state.clip) if node.clip else node.paint_state.clip


def _tint_now(node: Node) -> Rgba:
    red, green, blue, alpha = node.color_of(node.tint)
    return multiply((red, green, blue, alpha * min(max(node.opacity, 0), 1)), node.paint_state.inherited[1])


def _glide(node: Node) -> Glide:
    (outer, tint), (width, height), (across, down) = node.paint_state.inherited, node.extent, node.pivot
    courses = (_course(node, name) for name in ("position", "scale", "rotation", "opacity"))
    tint = multiply(node.color_of(node.tint), tint)
    return Glide(outer, node.layout_state.origin, (across * width, down * height), tint, *courses)


def _course(node: Node, name: str) -> Course:
    if name in node.tween_state.glides:
        course: Course = node.tween_state.glides[name].course
        return course
    value = getattr(node, name)
    return Course(value, value)


def _shows_through(node: Node) -> bool:
    if node.paint_state.clip is None:
        return True
    seen = node.global_rect.grown(40).overlap(node.paint_state.clip)
    return seen.width > 0 and seen.height > 0
