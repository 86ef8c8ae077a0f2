"""The longest frame of a whole game in the window, with empty caches and then warm ones, and the memory used.

The greedy bot's moves are handed to the table as a player's would be, and every animation is played at its usual
speed, though at 10 frames a second, unless --mode says otherwise.
Times are the main thread's processor time, so that other programs don't count.
"""

import json
import os
import sys
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

import windowed

STEP = 1 / 10
PAINTED = 8  # one frame in so many, as a software renderer would take most of the run
SKIPPED_AFTER = 3  # frames, by an impatient player
MODES = {
    "normal": "every animation plays out",
    "instant": "at instant speed",
    "skipped": "a click cuts each animation short",
    "hints": "a request for a hint does",
    "replay": "the match is watched as a replay, whose next step does; every tenth step goes back instead",
}


class Stopwatch:
    """Shares out the main thread's time among the parts that are running, innermost first."""

    def __init__(self) -> None:
        self.spent: Counter[str] = Counter()
        self._parts, self._since = ["other"], time.thread_time()

    def watch(self, part: str, owner: object, *names: str) -> None:
        for name in names:
            setattr(owner, name, self._timed(part, getattr(owner, name)))

    def lap(self) -> dict[str, float]:
        self._book()
        spent, self.spent = self.spent, Counter()
        return dict(spent)

    def _book(self) -> None:
        now = time.thread_time()
        self.spent[self._parts[-1]] += now - self._since  # type: ignore[assignment]
        self._since = now

    def _timed(self, part: str, function: Callable[..., object]) -> Callable[..., object]:
        def timed(*arguments: object, **named: object) -> object:
            self._book()
            self._parts.append(part)
            try:
                return function(*arguments, **named)
            finally:
                self._book()
                self._parts.pop()

        return timed


def play(game: str, most_moves: int, mode: str) -> dict[str, Any]:
    from cardwright.app.screens import match as match_screen
    from cardwright.app.screens.replay import ReplayScreen
    from cardwright.app.screens.table import TableScreen
    from cardwright.app.shell.shell import Shell
    from cardwright.desktop.main import run_window
    from cardwright.desktop.window.window import Window
    from cardwright.loading.discovery.sources import installed_sources
    from cardwright.loading.registry import Registry
    from cardwright.play.hosting import host
    from cardwright.play.hosting.replay_host import ReplayHost
    from cardwright.play.replay import Replay
    from cardwright.play.session import Session
    from cardwright.protocol.endpoint import Endpoint
    from cardwright.protocol.messages import HUMAN
    from cardwright.protocol.setup import MatchSetup
    from cardwright.scene import Overlay, Processor, SceneTree

    registry, watch = Registry(installed_sources()), Stopwatch()
    session = Session.start(registry, MatchSetup(game, 1))
    session = Session.start(registry, MatchSetup(game, 1, seats=(HUMAN, *["greedy"] * (len(session.match.seats) - 1))))
    while mode == "replay" and not session.match.result and len(session.history.entries) < most_moves:
        session.play(session.bot_move("greedy"))
    frames: list[dict[str, float]] = []
    memory: list[str] = []
    inputs: list[Callable[[], None]] = []
    moves = played_for = 0
    run_frame, tree_frame, paint = Window._frame, SceneTree.frame, Window._paint

    def frame(window: Window, seconds: float) -> None:
        nonlocal moves, played_for
        tree, opening = window._tree, not frames and (window._hold or window._showing is None)
        screen = tree.scene
        assert isinstance(screen, TableScreen), "The game stopped with an error."
        table, resting = screen.table, not (opening or inputs or tree.moving or window.renderer.lacking)
        asked = resting and table.offers and not tree.overlays
        move = session.bot_move("greedy") if asked and moves < most_moves else ""
        played_for = played_for + 1 if table.playing else 0
        watch.lap()
        impatient = played_for == SKIPPED_AFTER
        if isinstance(screen, ReplayScreen):
            if (impatient or resting) and not screen.at_end:
                moves, played_for = moves + 1, 0
                inputs.append(screen.step if moves % 10 else screen.back)
            elif resting:
                memory.append(windowed.memory(os.getpid()))
                window.quit()
        elif move:
            moves += 1
            inputs.append(partial(table.submit, move))
        elif mode == "skipped" and impatient:
            inputs.append(table.skip_then)
        elif mode == "hints" and impatient and isinstance(screen, match_screen.MatchScreen):
            inputs.append(screen.hint)
        elif resting and table.at_a_pause:
            inputs.append(table.go_on)
        elif resting and tree.overlays and not session.match.result:
            overlay = tree.overlays[-1]
            assert isinstance(overlay, Overlay)
            overlay.close()
        elif asked or (resting and tree.overlays):
            memory.append(windowed.memory(os.getpid()))
            window.quit()
        run_frame(window, seconds)
        if not opening:
            frames.append(watch.lap())
        window._wake()

    def scene_frame(tree: SceneTree, seconds: float) -> bool:
        return tree_frame(tree, seconds and STEP)

    class Player(Processor):
        def process(self, seconds: float) -> None:
            if inputs and not self.tree.jobs:  # when a click would be delivered
                inputs.pop(0)()

    def opening(shell: Shell) -> None:
        shell.settings.change(speed="instant" if mode == "instant" else "normal")
        shell.tree.add_processor(Player, 600)
        match = host.Host(session)
        shell.open_replay(ReplayHost.of(match)) if mode == "replay" else shell.open_match(match)
        watch.watch("painting", shell.platform.window._window, "flip")  # type: ignore[attr-defined]
        watch.watch("pictures", shell.platform.window.renderer, "load")  # type: ignore[attr-defined]

    Window._frame = frame  # type: ignore[assignment]
    SceneTree.frame = scene_frame  # type: ignore[assignment]
    Window._paint = lambda window: None if len(frames) % PAINTED else paint(window)  # type: ignore[assignment]
    watch.watch("scene", SceneTree, "frame")
    watch.watch("scene", TableScreen, "hear")
    watch.watch("rules", Replay, "forward", "seek")
    watch.watch("rules", Session, "play")
    watch.watch("rules", host, "preview")
    watch.watch("views", Session, "offers")
    watch.watch("views", Endpoint, "update")
    watch.watch("views", sys.modules["cardwright.rules.views.viewer"]._Viewer, "view")
    watch.watch("saving", host.Host, "save")
    watch.watch("bots", sys.modules["cardwright.desktop.bot_process"].BotProcess, "ask", "answer")
    watch.watch("painting", Window, "_paint")
    run_window(registry, opening)
    ours = sorted(frames, key=own_time)
    return {
        "longest": ours[-1],
        "median": own_time(ours[len(ours) // 2]),
        "over": sum(own_time(spent) > 0.05 for spent in ours),
        "frames": len(frames),
        "moves": len(session.history.entries),
        "painting": max(spent.get("painting", 0) for spent in frames),
        "memory": memory[0],
    }


def own_time(spent: dict[str, float]) -> float:
    return sum(seconds for part, seconds in spent.items() if part != "painting")


def main() -> None:
    parser = windowed.parser(__doc__)
    parser.add_argument("games", nargs="*", help="by default, every installed game")
    parser.add_argument("--moves", type=int, default=400, help="the most moves to make for the player")
    parser.add_argument("--mode", default="normal", choices=MODES, help="; ".join(map(": ".join, MODES.items())))
    given = parser.parse_args()
    for game in given.games or windowed.bundled_games():
        with windowed.desktop():
            for caches in ("cold", "warm"):
                found = windowed.ask("whole_games.py", "play", game, 4 if given.quick else given.moves, given.mode)
                longest = Counter(found["longest"])
                parts = [f"{part} {spent * 1000:.0f}" for part, spent in longest.most_common() if part != "painting"]
                windowed.limit(
                    f"Longest frame of {game}, {caches}",
                    f"{own_time(found['longest']) * 1000:.0f} ms [{', '.join(parts)}]; "
                    f"median {found['median'] * 1000:.1f}, {found['over']} of {found['frames']} frames over the limit "
                    f"in {found['moves']} moves; the driver's painting at most {found['painting'] * 1000:.0f} more",
                    "50 ms",
                )
                windowed.limit(f"Memory after playing {game}, {caches}", found["memory"], "250 MB")


if __name__ == "__main__":
    if sys.argv[1:2] == ["play"]:
        print(json.dumps(play(sys.argv[2], int(sys.argv[3]), sys.argv[4])))
    else:
        main()
