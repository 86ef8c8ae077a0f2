"""Whether `compare` finds no change between rules that play alike. It takes about half an hour on two cores."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# A game, its options, and two of the ways in alike/.
PAIRS = (
    ("scoundrel", "", "plain", "scaled"),
    ("scoundrel", "max_health=45", "worthless", "cancelled"),
    ("match3_solitaire", "", "plain", "scaled"),
    ("match3_solitaire", "", "fewer", "dearer"),
    ("ravenstorm", "mode=duel", "stronger", "harder"),
    ("prisoner_of_war", "", "plain", "scaled"),
    ("aethelgard", "", "gentler", "muffled"),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="games or ways")
    parser.add_argument("--games", default="100")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        shutil.copytree(Path(__file__).with_name("alike"), Path(home, "mods", "alike"))
        for game, option, first, second in (pair for pair in PAIRS if not given.only or {*pair} & {*given.only}):
            command = [sys.executable, "-m", "cardwright", "compare", game, "--mod", "alike", "--json"]
            command += ["-o", f"alike.way={first}", "--with", f"alike.way={second}", "--games", given.games]
            command += ["-o", option] * bool(option)
            done = subprocess.run(
                command, env=os.environ | {"CARDWRIGHT_HOME": home}, stdout=subprocess.PIPE, check=True
            )
            print(f"{game}, from {first}. {json.loads(done.stdout)['verdict']}", flush=True)


if __name__ == "__main__":
    main()
