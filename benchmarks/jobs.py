"""How much faster `sim` plays with more jobs. Run it on a quiet machine; it fails if two jobs give under 1.7 times one.

python benchmarks/jobs.py [GAME] [--games 600] [--seats greedy] [--jobs 2] [--rounds 3]
"""

import argparse
import json
import statistics
import subprocess
import sys
from typing import Any

TARGET = 1.7  # for two jobs


def sim(given: argparse.Namespace, jobs: int) -> tuple[float, dict[str, Any]]:
    command = [sys.executable, "-m", "cardwright", "sim", given.game, "--json", "--seats", given.seats]
    command += ["--games", str(given.games), "--jobs", str(jobs)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stderr)
    results = json.loads(done.stdout)
    return results.pop("seconds"), results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="scoundrel")
    parser.add_argument("--games", type=int, default=600)
    parser.add_argument("--seats", default="greedy")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--quick", dest="rounds", action="store_const", const=1, default=3)
    parser.add_argument("--rounds", type=int, default=3)
    given, gains = parser.parse_args(), []
    for _ in range(given.rounds):  # by turns, so that a change in the machine's load falls on both
        (alone, expected), (together, results) = sim(given, 1), sim(given, given.jobs)
        if results != expected:
            sys.exit(f"{given.jobs} jobs gave other results than one.")
        gains.append(alone / together)
        print(
            f"1 job: {given.games / alone:,.1f} matches and {results['decisions'] / alone:,.0f} decisions a second; "
            f"{given.jobs} jobs: {given.games / together:,.1f} matches, {gains[-1]:.2f} times as many",
            flush=True,
        )
    gain = statistics.median(gains)
    print(f"Median: {gain:.2f} times the throughput of one job")
    if given.jobs == 2 and gain < TARGET:
        sys.exit(f"That is under the target of {TARGET}.")


if __name__ == "__main__":
    main()
