"""The editor's longest frame in a window, while nodes of Aethelgard's table are dragged and 2,000 cards are scrolled.

Times are the main thread's processor time, less the driver's painting, as in whole_games.py.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import windowed
from whole_games import Stopwatch, own_time

WORK = {"drag": "dragging in Aethelgard's table", "scroll": "scrolling 2,000 cards"}
Script = Iterator[Any]  # each frame's event; None waits until the window is at rest, and starts the count


def dragging(screen: Any) -> Script:
    from cardwright.scene import PointerMoved, PointerPressed, PointerReleased

    yield None
    zones = [node for node in screen.bench.stage.table.zones.values() if node.shown and node.cards and node.source]
    for node in zones[:3]:
        x, y = screen.viewport.from_stage(node.global_rect.center)
        yield PointerMoved((x, y))
        yield PointerPressed((x, y))
        yield from (PointerMoved((x + step, y - step / 2)) for step in range(1, 60))
        yield PointerReleased((x + 60, y - 30))
        yield from (PointerMoved((x + 60, y - 30 + step)) for step in range(40))
    assert len(screen.bench.draft.done) == 3, "The drags changed nothing."


def scrolling(screen: Any) -> Script:
    from cardwright.scene import PointerMoved, PointerPressed, PointerReleased, Scrolled

    screen.bench.show_tab("Cards")
    yield None
    grid = screen.cards.grid
    rect = grid.global_rect
    yield from (Scrolled(rect.center, (0, -1)) for _ in range(100))
    yield PointerPressed((rect.right - 6, rect.y + 60))  # the bar shows a whole new page in each frame
    yield from (PointerMoved((rect.right - 6, y)) for y in range(int(rect.y) + 60, int(rect.bottom), 4))
    yield PointerReleased((rect.right - 6, rect.bottom))
    assert grid.count > 2000 and grid.scroll == round(grid.overflow), "The end was not reached."


def measure(work: str) -> list[dict[str, float]]:
    from cardwright.desktop.main import run_window
    from cardwright.desktop.window.window import Window
    from cardwright.loading.registry import Registry

    watch, run_frame = Stopwatch(), Window._frame
    frames: list[dict[str, float]] = []
    scripts: list[Script] = []
    waiting = True

    def frame(window: Window, seconds: float) -> None:
        nonlocal waiting
        tree = window._tree
        if not scripts:
            scripts.append((dragging if work == "drag" else scrolling)(tree.scene))
            watch.watch("painting", window._window, "flip")
        if not (waiting and (window._hold or window.renderer.lacking or not window._showing)) and not tree.jobs:
            event: Any = next(scripts[0], False)
            if event is False:
                window.quit()
            elif not (waiting := event is None):
                window._send(event)
        watch.lap()
        run_frame(window, seconds)
        if not waiting:
            frames.append(watch.lap())
        window._wake()

    Window._frame = frame  # type: ignore[assignment]
    watch.watch("painting", Window, "_paint")
    run_window(Registry.discover(), lambda shell: shell.platform.edit(shell, work))
    return frames


def write_mods(home: Path) -> None:
    rows = (f"c{n},Beast number {n},Beast,{n % 9},{n % 7},{1 + n % 8},damage {n % 5} to enemy\n" for n in range(2000))
    files = {
        "drag/plugin.toml": 'id = "drag"\nrequires = { aethelgard = "*" }\n',
        "scroll/plugin.toml": 'id = "scroll"\nrequires = { duel = "*" }\n[content.duel]\ncards = "cards.csv"\n',
        "scroll/cards.csv": "id,title,type,cost,attack,health,effects\n" + "".join(rows),
    }
    for name, text in files.items():
        (home / "mods" / name).parent.mkdir(parents=True, exist_ok=True)
        (home / "mods" / name).write_text(text)


def main() -> None:
    windowed.parser(__doc__).parse_args()
    with windowed.desktop() as home:
        write_mods(home)
        for work, words in WORK.items():
            times = sorted(1000 * own_time(spent) for spent in windowed.ask("editor.py", "measure", work))
            figures = f"{times[-1]:.0f} ms; median {times[len(times) // 2]:.1f}, of {len(times)} frames"
            windowed.limit(f"The editor's longest frame, {words}", figures, "50 ms")


if __name__ == "__main__":
    if sys.argv[1:2] == ["measure"]:
        print(json.dumps(measure(sys.argv[2])))
    else:
        main()
