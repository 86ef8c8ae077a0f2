"""Whether loading, playing and saving grow no faster than the job: many mods, many cards, and a very long match."""

import argparse
import os
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

from cardwright.app.plugins.validation import drop_faulty
from cardwright.desktop.pictures.images import check_image
from cardwright.desktop.storage import DISK
from cardwright.loading.discovery.sources import folder_sources, installed_sources
from cardwright.loading.registry import Registry
from cardwright.play.saving.autosave import Autosave
from cardwright.play.session import Session
from cardwright.protocol.setup import MatchSetup

MOD = """
from cardwright import hookimpl
from scoundrel import Drank

@hookimpl
def cardwright_systems(systems):
    systems.of("scoundrel").on(Drank, lambda match, event: None, name="watch")
"""
ENDLESS = """
from cardwright import *

@move
class Turn:
    pass

def deal(match, _):
    match.add_zone("stock", Visibility.NOBODY)
    match.add_zone("pile")
    for number in range(match.options["cards"]):
        match.add_card("stock", f"card{number}")
    match.shuffle("stock")

def turn(match, _):
    match.move_all("pile", "stock", under=True)
    match.deal("stock", "pile")

@hookimpl
def cardwright_components(components):
    components.add(Turn)

@hookimpl
def cardwright_games(games):
    games.add(Game("endless", "Endless", options=(Option("cards", 50, ""),)))

@hookimpl
def cardwright_systems(systems):
    rules = systems.of("endless")
    rules.on(Setup, deal)
    rules.offer(lambda match, seat: [Turn()], name="offer")
    rules.on(Turn, turn)
"""


def write_mod(folder: Path, code: str) -> None:
    folder.mkdir(parents=True)
    (folder / "plugin.toml").write_text(f'id = "{folder.name}"')
    (folder / "__init__.py").write_text(code)


def load_mods(home: Path, count: int) -> None:
    folder = Path(tempfile.mkdtemp(dir=home))
    for number in range(count):
        write_mod(folder / f"mod{number}", MOD)
    sources = [source for source in installed_sources() if source.package == "scoundrel"]
    registry = Registry([*sources, *folder_sources([folder])])
    drop_faulty(registry, check_image)
    Session.start(registry, MatchSetup("scoundrel", 1, mods=tuple(f"mod{number}" for number in range(count))))


def play(registry: Registry, cards: int, moves: int = 100) -> Session:
    session = Session.start(registry, MatchSetup("endless", 1, options={"cards": cards}))
    for _ in range(moves):
        session.play("turn")
    return session


def cost(work: Callable[[], object]) -> tuple[float, float]:
    """The least processor time of three runs, and the peak memory of a fourth."""
    times = []
    for _ in range(3):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times), peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    moves = 1000 if parser.parse_args().quick else 10_000
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CARDWRIGHT_HOME"], home = folder, Path(folder)
        write_mod(home / "mods" / "endless", ENDLESS)
        registry = Registry(folder_sources([home / "mods"]))
        jobs: list[tuple[str, Callable[[int], object], int]] = [
            ("Loading 100 mods, against 10", partial(load_mods, home), 10),
            ("100 moves with 500 cards, against 50", partial(play, registry), 50),
        ]
        for name, job, size in jobs:
            (seconds, memory), (more_seconds, more_memory) = cost(partial(job, size)), cost(partial(job, 10 * size))
            print(
                f"{name}: {1000 * more_seconds:.0f} ms, {more_seconds / seconds:.1f}x the time "
                f"and {more_memory / memory:.1f}x the memory (limit 10x)",
                flush=True,
            )
        session, autosave, waits = play(registry, 50, moves), Autosave(DISK, registry, "endless"), []
        for _ in range(20):
            began = time.perf_counter()
            session.play("turn")
            autosave.prepare(session)()
            waits.append(time.perf_counter() - began)
        print(f"A move and its autosave at move {moves:,}: {1000 * max(waits):.1f} ms, the longest of 20 (limit 50)")


if __name__ == "__main__":
    main()
