"""Measures the window at rest on a table: its share of a core, and its memory. Needs Linux and a display.

xvfb-run .venv/bin/python benchmarks/at_rest.py scoundrel
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SETTLING_SECONDS, MEASURED_SECONDS = 15, 60


def processor_seconds(process: int) -> float:
    """Of all its threads, from the scheduler's own count in nanoseconds."""
    return sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{process}/task").glob("*/schedstat")) / 1e9


def main(game: str) -> None:
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "cardwright", "play", game, "--seed", "1"]
        with subprocess.Popen(command, env=os.environ | {"CARDWRIGHT_HOME": home}) as program:
            try:
                time.sleep(SETTLING_SECONDS)
                if program.poll() is not None:
                    sys.exit("The window did not stay open.")
                before = processor_seconds(program.pid)
                time.sleep(MEASURED_SECONDS)
                used = processor_seconds(program.pid) - before
                pages = int(Path(f"/proc/{program.pid}/statm").read_text().split()[1])
            finally:
                program.terminate()
    print(f"{game}: {used / MEASURED_SECONDS:.3%} of a core at rest ({before:.1f} s to get there)")
    print(f"{game}: {pages * os.sysconf('SC_PAGE_SIZE') / 1e6:.0f} MB resident")


if __name__ == "__main__":
    main(sys.argv[1])
