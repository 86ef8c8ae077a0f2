"""How strong `train` makes an expert from nothing: with no shipped weights, and none of a game's own features.

Each game takes ten minutes, and a few more to measure.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# A game's flags for both commands, and for strength.py.
GAMES = {
    "scoundrel": ("--mod bare", "--matches 200"),
    "klondike": ("-o draw=3", "--matches 100"),
    "spades": ("", "--seats expert,greedy,expert,greedy --rotate --matches 20"),
    "golf": ("", "--seats expert,greedy --rotate --matches 1000"),
    "duel": ("", "--seats expert,greedy --rotate --matches 100"),
}
BARE = """from cardwright import hookimpl

@hookimpl
def cardwright_systems(systems):
    systems.of("scoundrel").remove("scoundrel.features")
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES)
    given, training = parser.parse_known_args()  # the other flags, such as --jobs=1, go to `train`
    with tempfile.TemporaryDirectory() as folder:
        for name in ("engine", "plugins", "mods", "scenes", "assets"):
            shutil.copytree(ROOT / name, Path(folder, name), ignore=shutil.ignore_patterns("experts"))
        (bare := Path(folder, "home", "mods", "bare")).mkdir(parents=True)
        (bare / "plugin.toml").write_text('id = "bare"\nrequires = { scoundrel = "*" }\n')
        (bare / "__init__.py").write_text(BARE)
        paths = os.pathsep.join(f"{folder}/{name}" for name in ("engine", "plugins"))
        environment = os.environ | {"PYTHONPATH": paths, "CARDWRIGHT_HOME": f"{folder}/home"}
        for game in given.games:
            both, measuring = map(str.split, GAMES[game])
            for command in (
                ["-m", "cardwright", "train", game, *both, *training],
                [str(ROOT / "benchmarks" / "strength.py"), game, "--first-seed", "50000", *both, *measuring],
            ):
                subprocess.run([sys.executable, *command], env=environment, check=True)


if __name__ == "__main__":
    main()
