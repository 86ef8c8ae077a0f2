"""From the start of the process to the launcher's first whole frame, against Arcade's empty window; and, with
empty caches, to the first sign of progress.

Processor time is that of all threads. It is given beside the wall clock, which other programs disturb.
"""

import json
import os
import sys
import time


def start(until: str, arguments: list[str]) -> None:
    """Run the real command, and leave at the first frame, or the first `whole` one."""
    from cardwright.cli import main
    from cardwright.loading.startup import starting_up

    with starting_up():  # as the command imports it
        from cardwright.desktop.window.window import Window

    paint, out = Window._paint, os.fdopen(os.dup(1), "w")  # the command redirects its standard output

    def paint_and_leave(window: Window) -> None:
        paint(window)
        if until != "whole" or not window.renderer.lacking:
            window._window.flip()
            print(json.dumps({"at": time.time(), "processor": time.process_time()}), file=out, flush=True)
            os._exit(0)

    Window._paint = paint_and_leave  # type: ignore[assignment]
    sys.argv[1:] = arguments
    main()


def measure() -> None:
    import windowed  # not at the top, where it would count towards our start

    def timed(script: str, *arguments: str, python: str = sys.executable) -> tuple[float, float]:
        began = time.time()
        found = windowed.ask(script, *arguments, python=python)
        return found["at"] - began, found["processor"]

    quick = windowed.parser(__doc__, arcade=True).parse_args().quick
    python = windowed.arcade_python()
    with windowed.desktop():
        rounds = [
            (timed("startup.py", "start", "whole"), timed("arcade_peer.py", "empty", python=python))
            for _ in range(3 if quick else 21)
        ][1:]  # the first fills the caches
    ours, peer = ([pair[side][0] for pair in rounds] for side in (0, 1))
    windowed.compare("Start to the launcher's first frame, warm", ours, peer, 1.0)
    print(
        "Processor time for that: ours {:.2f} s, peer {:.2f} s".format(*(min(r[n][1] for r in rounds) for n in (0, 1)))
    )
    for command in [[], *(["play", game] for game in windowed.bundled_games()[: 1 if quick else None])]:
        with windowed.desktop():
            wall, processor = timed("startup.py", "start", "any", *command)
        figure = f"{wall:.2f} s, and {processor:.2f} s of processor time"
        windowed.limit(f"Start to progress shown, cold, {' '.join(command) or 'launcher'}", figure, "2 s")


if __name__ == "__main__":
    if sys.argv[1:2] == ["start"]:
        start(sys.argv[2], sys.argv[3:])
    else:
        measure()
