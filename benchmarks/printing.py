"""The time and memory that `print` takes for 500 different cards. It fails past a minute or 500 MB.

python benchmarks/printing.py [--cards 500] [--only pdf]

Each card has a title, text and picture of its own, and nothing is cached beforehand. It needs Linux or macOS.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

MOST_SECONDS, MOST_MB = 60, 500
JOBS = {"pdf": ["--out", "cards.pdf", "--backs"], "png": ["--out", "cards"], "sheets": ["--out", "sheets", "--sheets"]}
GAME = """
from dataclasses import dataclass
from cardwright import Asset, Setup, kit, new_game

@dataclass(frozen=True)
class Row:
    title: str
    type: str
    cost: int
    attack: int
    health: int
    text: str
    art: Asset

rules = new_game()
rules.content("cards", "cards.csv", Row)

@rules.on(Setup)
def deal(match, _):
    match.add_zone("stock", kind="stock")
    kit.add_deck(match, "stock", dict.fromkeys(list(match.content("cards"))[:60], 1))
"""


def write_game(folder: Path, cards: int) -> None:
    folder.mkdir(parents=True)
    (folder / "plugin.toml").write_text('id = "big"')
    (folder / "__init__.py").write_text(GAME)
    rows = ["id,title,type,cost,attack,health,text,art"]
    for n in range(cards):  # blotches, which compress about as a painting does
        picture = Image.merge("RGB", [Image.effect_noise((80, 60), 50) for _ in "RGB"])
        picture.resize((800, 600), Image.Resampling.BICUBIC).save(folder / f"{n}.jpg")
        rows.append(f"c{n},Creature {n},Kind {n % 7},{n % 9},{n % 8},{n % 6 + 1},Deal {n} damage to any foe.,{n}.jpg")
    (folder / "cards.csv").write_text("\n".join(rows))


def measure(job: str, cards: int) -> bool:
    with tempfile.TemporaryDirectory() as home:
        write_game(Path(home, "mods", "big"), cards)
        command, start = [sys.executable, "-m", "cardwright", "print", "big", *JOBS[job]], time.perf_counter()
        environment = os.environ | {"CARDWRIGHT_HOME": home}
        child = subprocess.Popen(
            command, cwd=home, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        said = child.stdout.read() if child.stdout else ""
        _, status, used = os.wait4(child.pid, 0)
        if status or f"{cards:,} cards" not in said:
            sys.exit(said)
        seconds, peak = time.perf_counter() - start, used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        out = Path(home, JOBS[job][1])
        written = sum(file.stat().st_size for file in (out.iterdir() if out.is_dir() else [out])) / 1e6
    busy = used.ru_utime + used.ru_stime
    print(f"{job}: {seconds:.0f} s ({busy:.0f} s of processor), {peak:.0f} MB of memory, {written:.0f} MB written")
    return seconds < MOST_SECONDS and peak < MOST_MB


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, default=500)
    parser.add_argument("--quick", dest="cards", action="store_const", const=50)
    parser.add_argument("--only", choices=JOBS)
    given = parser.parse_args()
    passed = [measure(job, given.cards) for job in ([given.only] if given.only else JOBS)]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
