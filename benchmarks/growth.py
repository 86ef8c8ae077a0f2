"""How time and memory grow with ten times the job: 500 and 5,000 nodes, and 50 and 500 cards. It needs no window.

The figure is the larger job's cost over the smaller's, so 10 is in proportion. The limit allows for the
processor's caches, which the larger job overflows.
"""

import gc
import time
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path

import windowed

from cardwright.app.main import assemble
from cardwright.app.screens.match import MatchScreen
from cardwright.desktop.platform import Windowless
from cardwright.desktop.window.display import Camera
from cardwright.desktop.window.garbage import GarbageCollection
from cardwright.loading.discovery.sources import Source
from cardwright.loading.registry import Registry
from cardwright.play.hosting.host import Host
from cardwright.play.session import Session
from cardwright.protocol.messages import Play
from cardwright.protocol.setup import MatchSetup
from cardwright.scene import GridBox, KeyPressed, Label, Node, PointerMoved, SceneTree, Sprite
from cardwright.scene.drawing.figures import Figures

Job = Callable[[Registry, int], Iterator[tuple[str, SceneTree]]]  # yields after each of its steps
LOGO, PIXELS = "res://cardwright/assets/logo.svg", (1280, 720)
HEAPS = """
from cardwright import Card, Game, Setup, hookimpl, move
from cardwright.kit import add_playing_cards

@move
class Shift:
    card: Card

@move
class Sweep:
    pass

def deal(match, _):
    match.add_zone("left"), match.add_zone("right")
    for _ in range(CARDS // 10):
        add_playing_cards(match, "left", ranks=("2", "3", "4", "5", "6"), suits=("H", "S"))

@hookimpl
def cardwright_components(components):
    components.add(Shift, Sweep)

@hookimpl
def cardwright_games(games):
    games.add(Game("heapsCARDS", "Heaps"))

@hookimpl
def cardwright_systems(systems):
    rules = systems.of("heapsCARDS")
    rules.on(Setup, deal)
    rules.offer(lambda match, seat: [Sweep(), *map(Shift, match.cards("left"))], name="offer")
    rules.on(Shift, lambda match, shift: match.move(shift.card, "right"), name="shift")
    rules.on(Sweep, lambda match, _: match.move_all("left", "right"), name="sweep")
"""


def nodes(registry: Registry, count: int) -> Iterator[tuple[str, SceneTree]]:
    tree, grid = assemble(registry, Windowless()).tree, GridBox(columns=50)
    for number in range(count):
        grid.add_child(Sprite(texture=LOGO, size=(16, 16)) if number % 2 else Label(text=str(number % 10)))
    tree.change_scene(grid)
    yield "opening", tree
    grid.gap = (2, 2)
    yield "laying out again", tree
    tree.send(KeyPressed("x"))
    for child in grid.children:
        child.tween().to("rotation", 90, 1)
    yield "a key and a tween each", tree
    tree.change_scene(Node())
    yield "closing", tree


def cards(registry: Registry, count: int) -> Iterator[tuple[str, SceneTree]]:
    shell = assemble(registry, Windowless())
    shell.open_match(Host(Session.start(registry, MatchSetup(f"heaps{count}", 1))))
    tree, screen = shell.tree, shell.tree.scene
    assert isinstance(screen, MatchScreen)
    yield "opening", tree
    for card in screen.table.zones["left"].cards[:: count // 5]:
        tree.send(PointerMoved(card.global_rect.center))
        tree.settle()
    yield "hovering", tree
    screen.send(Play(screen.table.offers[-1].text))
    yield "moving one", tree
    screen.send(Play("sweep"))
    yield "moving all", tree


def run(job: Job, registry: Registry, count: int, camera: Camera) -> dict[str, float]:
    """Each step's seconds, as far as the vertex buffer, with garbage collected as the window does it."""
    gc.collect()
    costs, began = {}, time.thread_time()
    with GarbageCollection() as collector:
        for step, tree in job(registry, count):
            tree.frame(0)
            camera.renderer.load(tree.figures, PIXELS)
            tree.settle()
            camera.renderer.load(tree.figures, PIXELS)
            collector.after_frame(time.thread_time() - began)
            costs[step], began = time.thread_time() - began, time.thread_time()
    tree.close()
    camera.renderer.load(Figures(), PIXELS)
    return costs


def memory(job: Job, registry: Registry, count: int, camera: Camera) -> float:
    """The most megabytes held after any step."""
    held = 0
    tracemalloc.start()
    for _, tree in job(registry, count):
        tree.settle()
        camera.renderer.load(tree.figures, PIXELS)
        held = max(held, tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    tree.close()
    return held / 1e6


def heaps(home: Path, count: int) -> Source:
    (folder := home / f"heaps{count}").mkdir()
    (folder / "plugin.toml").write_text(f'id = "{folder.name}"')
    (folder / "__init__.py").write_text(HEAPS.replace("CARDS", str(count)))
    return Source(folder)


def main() -> None:
    quick = windowed.parser(__doc__).parse_args().quick
    with windowed.desktop() as home:
        registry, camera = Registry([heaps(home, 50), heaps(home, 500)]), Camera()
        for job, small in ((nodes, 500), (cards, 50)):
            sizes = f"{small:,} to {10 * small:,} {job.__name__}"
            run(job, registry, small, camera)  # to fill the caches
            gc.freeze()  # as the window does
            rounds = [
                [run(job, registry, count, camera) for count in (small, 10 * small)] for _ in range(3 - 2 * quick)
            ]
            for step in rounds[0][0]:
                less, more = (min(pair[side][step] for pair in rounds) * 1000 for side in (0, 1))
                windowed.limit(f"Time from {sizes}, {step}", f"{more / less:.1f}x, {less:.0f} to {more:.0f} ms", "13x")
            if not quick:
                less, more = (memory(job, registry, count, camera) for count in (small, 10 * small))
                windowed.limit(f"Memory from {sizes}", f"{more / less:.1f}x, {less:.1f} to {more:.1f} MB", "11x")
        camera.close()


if __name__ == "__main__":
    main()
