"""The flags that `sim` and `compare` share, and running the batch that they describe."""

import json
import os
import sys
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from cardwright.cli import flags
from cardwright.cli.flags import MatchFlags
from cardwright.errors import BadCall, BadFile, CardwrightError
from cardwright.lab.matches.plan import GAMES, MAX_MOVES, MOVE_SECONDS, PRACTICE, SECONDS, Plan, Variant
from cardwright.loading.changes import clashes
from cardwright.loading.registry import Registry
from cardwright.protocol.setup import MatchSetup

if TYPE_CHECKING:
    from cardwright.cli.lab_progress import Watcher
    from cardwright.lab.workers.batch import Crew

INTERRUPTED = 130
_MOST_JOBS = 1024

Seats = Annotated[str | None, typer.Option(metavar="A,B", help="A bot for each seat, or one for all: expert, if none.")]
Jobs = Annotated[int | None, typer.Option(metavar="N", help="How many processes play: one a core, if not given.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")]
Games = Annotated[int | None, typer.Option(metavar="N", help="How many deals: as fit two minutes, if not given.")]
Practice = Annotated[int, typer.Option(metavar="STEPS", help="How long the expert learns rules that are new to it.")]
Report = Annotated[Path | None, typer.Option(metavar="FILE.html", help="Write a report, with replays beside it.")]


@dataclass(frozen=True)
class Hiring:
    jobs: int | None
    scheduler: str | None

    def check(self) -> None:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # before numpy is imported: the cores are the workers'
        if self.jobs is not None and not 1 <= self.jobs <= _MOST_JOBS:
            raise BadCall(f"--jobs can't be {self.jobs}. Give 1 to {_MOST_JOBS}, or leave it out for one a core.")
        if self.jobs is not None and self.scheduler is not None:
            print("Warning: --jobs is not used with --scheduler, whose workers all play.", file=sys.stderr)

    def hire(self, registry: Registry, plan: Plan) -> "Crew":
        from cardwright.lab import extras
        from cardwright.lab.workers import batch
        from cardwright.lab.workers import bundle as shipping
        from cardwright.lab.workers.worker import Briefing

        briefing = Briefing.of(registry, plan)
        if self.scheduler is None:
            return batch.LocalCrew(briefing, self.jobs or batch.cores())
        extras.require("dask", "distributed", "--scheduler")
        from cardwright.lab.workers.cluster import Cluster

        return Cluster(self.scheduler, shipping.pack(registry, briefing))


@dataclass(frozen=True)
class BatchFlags:
    game: Annotated[str, typer.Argument(metavar="GAME", help="A game's id, from `cardwright list`.")]
    games: Games = None
    seats: Seats = None
    rotate: Annotated[bool, typer.Option("--rotate", help="Move the bots on a seat at each deal.")] = False
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same deals.")] = 1
    preset: flags.PresetName = None
    options: flags.Options = None
    deck: flags.Deck = None
    mods: flags.Mods = None
    jobs: Jobs = None
    scheduler: Scheduler = None
    practice: Practice = PRACTICE
    as_json: flags.Json = False
    report: Report = None
    csv: Annotated[Path | None, typer.Option(metavar="FILE.csv", help="Write a row for each match.")] = None
    replays: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Save the telling matches here.")] = None
    max_moves: Annotated[int, typer.Option(metavar="N", help="A longer match counts as stalled.")] = MAX_MOVES
    move_seconds: Annotated[float, typer.Option(metavar="N", help="A slower move stalls its match.")] = MOVE_SECONDS

    @property
    def crew(self) -> Hiring:
        return Hiring(self.jobs, self.scheduler)

    def setup(self) -> MatchSetup:
        return MatchFlags(self.game, self.seed, self.preset, self.options, self.seats, self.deck, self.mods).setup()

    def run(self, registry: Registry, variants: tuple[Variant, ...], out: TextIO, swept: str = "") -> None:
        from cardwright.cli import lab_progress, lab_text
        from cardwright.lab.reports.json_data import study_data
        from cardwright.lab.results.levels import add_levels
        from cardwright.lab.results.study import Study

        games, within = (GAMES, SECONDS) if self.games is None else (self.games, None)
        plan = Plan(variants, games, self.rotate, self.max_moves, self.move_seconds, swept, within)
        self._check(plan)
        rulesets = (registry.ruleset(variant.setup.game, variant.setup.mods) for variant in plan.variants)
        for sentence in dict.fromkeys(sentence for ruleset in rulesets for sentence in clashes(registry, ruleset)):
            print(f"Warning: {sentence}", file=sys.stderr)
        folder = self.replays or (self.report and self.report.with_name(f"{self.report.stem}-replays"))
        with lab_progress.Watcher() as watcher:
            study = Study(registry, self._practised(registry, plan, watcher), folder)
            watcher.status = partial(lab_progress.of_study, study)
            with closing(self.crew.hire(registry, study.plan)) as crew:
                study.run(crew, watcher.go_on, self.csv)
            if study.differences and not (study.cut_short or study.failure):
                watcher.status = lambda: (1, "Playing again with less skill")
                try:
                    add_levels(study, partial(self.crew.hire, registry), watcher.go_on)
                except CardwrightError as error:
                    study.failure = error
        study.highlights.save_best()
        try:  # files first: whoever reads the output may not stay to its end
            if self.report and study.played:
                from cardwright.lab.reports.html_page import write_report

                write_report(study, self.report)
        finally:
            if self.as_json:
                print(json.dumps(study_data(study)), file=out, flush=True)
            else:
                lab_text.show(study, out)
            lab_text.warn(study, sys.stderr)
        if self.report and study.played:
            print(f"The report is {self.report}", file=sys.stderr)
        if study.failure:
            raise study.failure
        if study.cut_short:
            raise typer.Exit(INTERRUPTED)

    def _check(self, plan: Plan) -> None:
        """Before any match is played, so that no long batch ends in a refusal."""
        for flag, count in {"--games": plan.games, "--max-moves": plan.max_moves}.items():
            if count < 1:
                raise BadCall(f"{flag} can't be {count}. Give 1 or more.")
        if not plan.move_seconds > 0:
            raise BadCall(f"--move-seconds can't be {plan.move_seconds:g}. Give more than 0.")
        if self.practice < 0:
            raise BadCall(f"--practice can't be {self.practice}. Give 0 for none, or more.")
        self.crew.check()
        for flag, path, suffixes in (("--report", self.report, (".html", ".htm")), ("--csv", self.csv, (".csv",))):
            if path and (path.suffix.casefold() not in suffixes or path.is_dir()):
                raise BadCall(f"{flag} can't be '{path}'. Give a file whose name ends in {suffixes[0]}.")
        for folder in filter(None, (self.replays, *(path.parent for path in (self.report, self.csv) if path))):
            nearest = next(place for place in (folder.absolute(), *folder.absolute().parents) if place.exists())
            if not nearest.is_dir() or not os.access(nearest, os.W_OK):
                raise BadFile(f"Nothing can be written in {folder}: {nearest} is no folder that you may write in.")

    def _practised(self, registry: Registry, plan: Plan, watcher: "Watcher") -> Plan:
        from cardwright.lab.learning import practice

        def watch(done: float) -> bool:
            watcher.status = lambda: (done, f"The expert is practising these rules: {done:.0%}")
            return watcher.go_on()

        if not practice.seats_expert(plan):
            return plan
        plan = practice.with_weights(registry, plan)
        if not (self.practice and practice.needs_practice(registry, plan)):
            return plan
        try:
            return practice.practised(registry, plan, self.practice, partial(self.crew.hire, registry), watch) or plan
        except BadCall:
            raise
        except CardwrightError as error:  # the batch will meet it too, and keep a replay
            print(f"Warning: the expert plays without practice, which failed. {error}", file=sys.stderr)
            return plan
