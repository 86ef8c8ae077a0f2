"""The window at rest, on the launcher and on each table: its share of a core, and its memory."""

import subprocess
import sys
import time
from pathlib import Path

import windowed

QUIET_SECONDS, QUIET_SHARE, PATIENCE = 2, 0.02, 120


def processor_seconds(process: int) -> dict[Path, float]:
    """Of each of its threads and its helpers', from the scheduler's own count in nanoseconds."""
    stats = (path for member in windowed.family(process) for path in Path(f"/proc/{member}/task").glob("*/schedstat"))
    return {path: int(path.read_text().split()[0]) / 1e9 for path in stats}


def share_of_a_core(program: "subprocess.Popen[bytes]", seconds: float) -> float:
    """Thread by thread, since an idle helper may end meanwhile."""
    before = processor_seconds(program.pid)
    time.sleep(seconds)
    if program.poll() is not None:
        sys.exit("The window did not stay open.")
    return sum(now - before.get(thread, 0) for thread, now in processor_seconds(program.pid).items()) / seconds


def main() -> None:
    parser = windowed.parser(__doc__)
    parser.add_argument("games", nargs="*", help="by default, the launcher and every installed game")
    given = parser.parse_args()
    for game in given.games or ["", *windowed.bundled_games()]:
        command = [sys.executable, "-m", "cardwright", *(["play", game, "--seed", "1"] if game else [])]
        with windowed.desktop(), subprocess.Popen(command) as program:
            try:
                deadline = time.monotonic() + PATIENCE
                quiet = 0
                while quiet < 2 and time.monotonic() < deadline:  # pictures are being made, and cards dealt
                    quiet = quiet + 1 if share_of_a_core(program, QUIET_SECONDS) < QUIET_SHARE else 0
                share = share_of_a_core(program, 3 if given.quick else 20)
                windowed.limit(f"Processor use at rest, {game or 'launcher'}", f"{share:.3%}", "1%")
                windowed.limit(f"Memory at rest, {game or 'launcher'}", windowed.memory(program.pid), "250 MB")
            finally:
                program.terminate()


if __name__ == "__main__":
    main()
