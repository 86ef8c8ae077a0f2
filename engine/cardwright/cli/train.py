"""The command `train`."""

import json
import math
import sys
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cardwright.cli import flags
from cardwright.cli.batch import INTERRUPTED, Hiring, Jobs, Scheduler
from cardwright.cli.flags import MatchFlags, load_registry
from cardwright.cli.start import results
from cardwright.errors import BadCall
from cardwright.lab.matches.plan import Plan, Variant, make_variant
from cardwright.loading.registry import Registry

if TYPE_CHECKING:
    from cardwright.lab.learning.training import Training

_MOST_SETS, _MOST_STEPS = 24, 100_000

Options = Annotated[
    list[str] | None,
    typer.Option("--option", "-o", metavar="KEY=VALUE", help="An option; repeats. KEY=A,B learns both."),
]


def train(
    context: typer.Context,
    game: Annotated[str, typer.Argument(metavar="GAME", help="A game's id, from `cardwright list`.")],
    mods: flags.Mods = None,
    minutes: Annotated[float, typer.Option(metavar="N", help="How long to take, the trial included.")] = 10,
    presets: Annotated[list[str] | None, typer.Option("--preset", metavar="NAME", help="Repeats.")] = None,
    options: Options = None,
    steps: Annotated[
        int | None, typer.Option(metavar="N", help="How many moves the expert may try for a line.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE.json", help="Where to keep the weights.")] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: flags.Json = False,
) -> None:
    """Teach the expert a game by self-play, and keep what it learns if it is then stronger."""
    with results() as printed:
        registry, hiring = load_registry(context), Hiring(jobs, scheduler)
        if not 0 < minutes < math.inf:
            raise BadCall(f"--minutes can't be {minutes:g}. Give more than 0.")
        if steps is not None and not 0 <= steps <= _MOST_STEPS:
            raise BadCall(f"--steps can't be {steps}. Give 0 to {_MOST_STEPS:,}.")
        if out and (out.suffix.casefold() != ".json" or out.is_dir()):
            raise BadCall(f"--out can't be '{out}'. Give a file whose name ends in .json.")
        hiring.check()
        from cardwright.cli.lab_progress import Watcher
        from cardwright.lab.learning.training import Training

        variants = _variants(registry, MatchFlags(game, 1, None, options, "expert", None, mods), presets or [None])
        training = Training(registry, Plan(variants, 1), 60 * minutes, steps, out)
        if training.resumed:
            print("Going on from where the last training stopped.", file=sys.stderr)
        with Watcher() as watcher:
            watcher.status = partial(_status, training, 60 * minutes)
            ended = training.run(partial(hiring.hire, registry), watcher.go_on)
        print(json.dumps(_data(training, ended)) if as_json else _words(training, ended), file=printed, flush=True)
    if not ended:
        raise typer.Exit(INTERRUPTED)


def _variants(registry: Registry, given: MatchFlags, presets: list[Any]) -> tuple[Variant, ...]:
    setup = given.setup()
    values = [str(value).split(",") for value in setup.options.values()]
    if len(presets) * math.prod(map(len, values)) > _MOST_SETS:
        raise BadCall(f"-o and --preset make more than {_MOST_SETS} sets of options. Leave some values out.")
    sets = product(presets, (dict(zip(setup.options, each, strict=True)) for each in product(*values)))
    return tuple(make_variant(registry, replace(setup, preset=name, options=each), "") for name, each in sets)


def _status(training: "Training", seconds: float) -> tuple[float, str]:
    from cardwright.cli.lab_progress import time_left

    course, trial = training.course, training.trial
    if trial:
        words = f"On trial: {trial.wins:,} wins to the old bot's {trial.old_wins:,}, in {trial.deals:,} deals"
    else:
        words = f"{course.matches:,} matches of self-play"
        if course.results and training.is_solo:
            words += f", lately winning {sum(share for share, _ in course.results) / len(course.results):.0%}"
    return training.seconds / seconds, f"{words}, {time_left(seconds - training.seconds)}"


def _words(training: "Training", ended: bool) -> str:
    played, trial = f"{training.course.matches:,} matches of self-play", training.trial
    if not (ended and trial):
        return f"Stopped after {played}. Run the same command to go on from there."
    figures = f"After {played}, it won {trial.wins:,} of {trial.deals:,} fresh deals"
    figures += f", and the best bot so far won {trial.old_wins:,}."
    if training.kept:
        return f"{figures}\nIt is now the expert. Its weights are in {training.home}"
    return f"{figures}\nThe expert stays as it was. Run the same command to go on learning from here."


def _data(training: "Training", ended: bool) -> dict[str, object]:
    trial = training.trial
    lead = trial and trial.lead.estimate()
    return {
        "kept": training.kept,
        "weights": str(training.home) if training.kept else None,
        "matches": training.course.matches,
        "seconds": round(training.seconds, 3),
        "resumed": training.resumed,
        "interrupted": not ended,
        "trial": trial
        and {"games": trial.deals, "wins": trial.wins, "old_wins": trial.old_wins, "ci95": lead and lead[1:]},
    }
