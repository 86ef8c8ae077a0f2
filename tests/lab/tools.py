"""What the lab's tests share."""

import json
import shutil
from concurrent.futures import Future
from contextlib import closing
from pathlib import Path

from typer.testing import CliRunner

from cardwright.cli.commands import app
from cardwright.lab.matches.plan import Change, Plan, make_variant
from cardwright.lab.matches.playout import Playouts
from cardwright.lab.reports.json_data import study_data
from cardwright.lab.results.study import Study
from cardwright.lab.workers.batch import LocalCrew
from cardwright.lab.workers.worker import Briefing
from cardwright.loading.discovery.sources import Source, folder_sources
from cardwright.loading.registry import Registry
from cardwright.protocol.setup import MatchSetup

MODS = Path(__file__).parent / "mods"


def small_registry(*folders):
    """Without the bundled games, so that workers start quickly."""
    return Registry([*folder_sources([MODS]), *map(Source, folders)])


def install(home):
    shutil.copytree(MODS, home / "mods", ignore=shutil.ignore_patterns("__pycache__"))


class Inline:
    """A crew of this process alone."""

    chunk_seconds = 1

    def __init__(self, registry, plan):
        self.plan, self.playouts = plan, [Playouts(registry, plan, index) for index in range(len(plan.variants))]

    def size(self):
        return 1

    def submit(self, numbers):
        chunk = Future()
        chunk.set_result([tuple(self.play(each, number) for each in self.playouts) for number in numbers])
        return chunk

    def play(self, playouts, number):
        outcome = playouts.play(number, self.plan.max_moves, int)
        return outcome if outcome.finished else playouts.with_save(outcome, int)

    def close(self):
        pass


def plan_of(registry, game, games, *, seats="random", seed=1, mods=(), options=None, change=None, **details):
    """`change` is a table of options, each with its values; the key `mods` lists mods."""
    setup = MatchSetup(game, seed, None, options or {}, tuple(seats.split(",")) if seats else (), (), tuple(mods))
    if change is None:
        return Plan((make_variant(registry, setup, "as given"),), games, **details)
    values = {key: [str(value) for value in each] for key, each in change.items() if key != "mods"}
    change = Change(tuple(change.get("mods", ())), None, values)
    variants = (make_variant(registry, setup, "before"), *change.variants(registry, setup))
    return Plan(variants, games, swept=change.swept, **details)


def study_of(registry, game, games, *, jobs=0, csv=None, replays=None, **details):
    plan = plan_of(registry, game, games, **details)
    study = Study(registry, plan, replays)
    with closing(LocalCrew(Briefing.of(registry, plan), jobs) if jobs else Inline(registry, plan)) as crew:
        study.run(crew, csv=csv)
    return study


def data_of(*arguments, **details):
    return timeless(json.dumps(study_data(study_of(*arguments, **details))))


def timeless(text):
    return json.loads(text, object_hook=lambda part: {key: part[key] for key in part if key != "seconds"})


def invoke(*arguments):
    """A command in this process. What it raises is raised."""
    return CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)
