"""Random playouts of the five games, against the first release's in interleaved rounds. It needs the git history.

Whole matches are timed, the deal included. Each side runs in a process of its own, on the same seeds.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
RELEASE = "d3e7fc8"
GAMES = ("scoundrel", "match3_solitaire", "ravenstorm", "prisoner_of_war", "aethelgard")


def serve() -> None:
    """Answers each line, a game and a number of seconds, with its decisions a second."""
    from cardwright import Match
    from cardwright.loading.registry import Registry

    registry = Registry.discover()
    for game, seconds in map(str.split, sys.stdin):
        ruleset, dice, decisions, began = registry.ruleset(game), random.Random(0), 0, time.process_time()
        while (spent := time.process_time() - began) < float(seconds):
            match = Match.start(ruleset, seed=dice.getrandbits(32), checked=False)
            with match.guarded():
                while moves := match.moves():
                    match.advance(dice.choice(moves))
                    decisions += 1
        print(decisions / spent, flush=True)


def side(root: Path) -> "subprocess.Popen[str]":
    paths = {"PYTHONPATH": os.pathsep.join(str(root / folder) for folder in ("engine", "plugins"))}
    command = [sys.executable, __file__, "--serve"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=os.environ | paths)


def rate(process: "subprocess.Popen[str]", game: str, seconds: float) -> float:
    assert process.stdin and process.stdout
    print(game, seconds, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    if (given := parser.parse_args()).serve:
        return serve()
    rounds, seconds = (3, 0.2) if given.quick else (9, 0.5)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "archive", "-o", archive := f"{folder}/release.zip", RELEASE], cwd=ROOT, check=True)
        zipfile.ZipFile(archive).extractall(folder)
        with side(ROOT) as ours, side(Path(folder)) as released:
            for game in given.games:
                pairs = [(rate(ours, game, seconds), rate(released, game, seconds)) for _ in range(rounds)]
                now, then = (statistics.median(each) for each in zip(*pairs, strict=True))
                ratio = statistics.median(first / second for first, second in pairs)
                print(f"{game}, decisions a second: {now:,.0f} against {then:,.0f}, ratio {ratio:.2f} (must reach 2)")
    return None


if __name__ == "__main__":
    main()
