"""Whether the expert makes use of a mod: after the lab's usual practice, and after training for it at length.

Each of the ways in changed/ takes about a quarter of an hour on two cores.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

HEALTH = {"banish": 12, "brittle": 15}  # so that the expert is far from winning every deal


def run(home: str, way: str, command: str, *flags: str) -> Any:
    options = ["-o", f"changed.way={way}", "-o", f"max_health={HEALTH[way]}"]
    words = [sys.executable, "-m", "cardwright", command, "scoundrel", "--mod", "changed", *options, *flags, "--json"]
    done = subprocess.run(words, env=os.environ | {"CARDWRIGHT_HOME": home}, stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ways", nargs="*", default=HEALTH)
    parser.add_argument("--games", default="300")
    parser.add_argument("--minutes", default="10")
    given = parser.parse_args()
    deals = "--games", given.games, "--seed", "50000"
    for way in given.ways:
        with tempfile.TemporaryDirectory() as home:
            shutil.copytree(Path(__file__).with_name("changed"), Path(home, "mods", "changed"))
            practised = run(home, way, "sim", *deals)["seats"][0]["win_rate"]
            training = run(home, way, "train", "--minutes", given.minutes)
            assert training["kept"], "Training did not beat the shipped expert."
            trained = run(home, way, "sim", *deals, "--practice", "0")["seats"][0]["win_rate"]
        print(f"{way}: {practised:.1%} after practice, and {trained:.1%} after {training['matches']:,} matches")


if __name__ == "__main__":
    main()
