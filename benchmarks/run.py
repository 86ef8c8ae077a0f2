"""Runs every benchmark of speed, one after another, each in a process of its own. Needs the `peers` extra.

Bots' strength takes much longer: see strength.py.
"""

import argparse
import subprocess
import sys
from pathlib import Path

SCRIPTS = (
    "rules_speed",
    "playouts",
    "sprites",
    "startup",
    "at_rest",
    "whole_games",
    "editor",
    "growth",
    "scale",
    "jobs",
    "printing",
    "web",
    "online",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer and shorter rounds")
    flags = ["--quick"] * parser.parse_args().quick
    commands = ([sys.executable, str(Path(__file__).with_name(f"{name}.py")), *flags] for name in SCRIPTS)
    sys.exit(max([subprocess.run(command).returncode != 0 for command in commands]))


if __name__ == "__main__":
    main()
