"""The lab's commands: `sim`, `compare` and `replay`."""

import json
import os
import sys
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from cardwright.cli import flags, lines
from cardwright.cli.flags import MatchFlags, load_registry
from cardwright.cli.start import results
from cardwright.errors import BadCall, BadFile, Refused, as_id
from cardwright.lab.matches.plan import MAX_MOVES, MOVE_SECONDS, Change, Plan, make_variant
from cardwright.loading.changes import clashes
from cardwright.loading.registry import Registry
from cardwright.play.hosting.replay_host import ReplayHost
from cardwright.play.replay import Replay
from cardwright.protocol.messages import HUMAN

if TYPE_CHECKING:
    from cardwright.lab.workers.batch import Crew

_INTERRUPTED = 130
_MOST_JOBS = 1024

Game = Annotated[str, typer.Argument(metavar="GAME", help="A game's id, from `cardwright list`.")]
Games = Annotated[int, typer.Option(metavar="N", help="How many deals to play.")]
Seed = Annotated[int, typer.Option(metavar="N", help="The same seed gives the same deals.")]
Seats = Annotated[str | None, typer.Option(metavar="A,B", help="A bot for each seat, or one for all: greedy, if none.")]
Rotate = Annotated[bool, typer.Option("--rotate", help="Move the bots on a seat at each deal.")]
Jobs = Annotated[int | None, typer.Option(metavar="N", help="How many processes play: one a core, if not given.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")]
Report = Annotated[Path | None, typer.Option(metavar="FILE.html", help="Write a report, with replays beside it.")]
Csv = Annotated[Path | None, typer.Option(metavar="FILE.csv", help="Write a row for each match.")]
Replays = Annotated[Path | None, typer.Option(metavar="FOLDER", help="Save the telling matches here.")]
MaxMoves = Annotated[int, typer.Option(metavar="N", help="A longer match counts as stalled.")]
MoveSeconds = Annotated[float, typer.Option(metavar="N", help="A slower move stalls its match.")]


def sim(
    context: typer.Context,
    game: Game,
    games: Games = 1000,
    seats: Seats = None,
    rotate: Rotate = False,
    seed: Seed = 1,
    preset: flags.PresetName = None,
    options: flags.Options = None,
    deck: flags.Deck = None,
    mods: flags.Mods = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: flags.Json = False,
    report: Report = None,
    csv: Csv = None,
    replays: Replays = None,
    max_moves: MaxMoves = MAX_MOVES,
    move_seconds: MoveSeconds = MOVE_SECONDS,
) -> None:
    """Have bots play many matches, and show how they went."""
    with results() as out:
        registry, setup = load_registry(context), MatchFlags(game, seed, preset, options, seats, deck, mods).setup()
        plan = Plan((make_variant(registry, setup, "as given"),), games, rotate, max_moves, move_seconds)
        _Run(jobs, scheduler, as_json, report, csv, replays).start(registry, plan, out)


def compare(
    context: typer.Context,
    game: Game,
    with_mods: Annotated[
        list[str] | None, typer.Option("--with-mod", metavar="ID", help="A mod that is the change; repeats.")
    ] = None,
    with_options: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="KEY=VALUE", help="An option that is the change; repeats. KEY=A,B,C sweeps."),
    ] = None,
    with_preset: Annotated[str | None, typer.Option(metavar="NAME", help="A preset that is the change.")] = None,
    games: Games = 1000,
    seats: Seats = None,
    rotate: Rotate = False,
    seed: Seed = 1,
    preset: flags.PresetName = None,
    options: flags.Options = None,
    deck: flags.Deck = None,
    mods: flags.Mods = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: flags.Json = False,
    report: Report = None,
    csv: Csv = None,
    replays: Replays = None,
    max_moves: MaxMoves = MAX_MOVES,
    move_seconds: MoveSeconds = MOVE_SECONDS,
) -> None:
    """Play the same deals without and with a change, and show what it did."""
    with results() as out:
        registry, setup = load_registry(context), MatchFlags(game, seed, preset, options, seats, deck, mods).setup()
        change = Change(tuple(with_mods or ()), with_preset, _changed_options(with_options or []))
        if not (with_mods or with_options or with_preset):
            print("Warning: no change is named, so the game meets itself. Add --with-mod or --with.", file=sys.stderr)
        variants = (make_variant(registry, setup, "before"), *change.variants(registry, setup))
        plan = Plan(variants, games, rotate, max_moves, move_seconds, change.swept)
        _Run(jobs, scheduler, as_json, report, csv, replays).start(registry, plan, out)


def replay(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A save, or a replay from `sim` or `compare`.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print each state as `run --json` does.")] = False,
) -> None:
    """Watch a saved match, move by move."""
    with results() as out:
        registry = load_registry(context, scenes=not as_json)
        saved = Replay.load(registry, file)
        if as_json:
            _print_states(saved, out)
        else:
            from cardwright.desktop.main import run_window

            run_window(registry, lambda shell: shell.open_replay(ReplayHost(saved)))


def _print_states(saved: Replay, out: TextIO) -> None:
    def show(error: str = "") -> None:
        seat = saved.match.to_move or next((n for n, player in enumerate(saved.setup.seats, 1) if player == HUMAN), 1)
        print(json.dumps(lines.state_line(host.connect(seat), error)), file=out, flush=True)

    host = ReplayHost(saved, offering=True)
    for index in range(saved.length + 1):
        saved.seek(index)
        show()
    if saved.problem:
        show(saved.problem)
        raise Refused(saved.problem)
    if not saved.ends_as_saved:
        print("Warning: every move holds, but the rules have changed: the match isn't as saved.", file=sys.stderr)


def _changed_options(pairs: list[str]) -> dict[str, list[str]]:
    changed = {}
    for pair in pairs:
        key, equals, values = pair.partition("=")
        if not equals or not key.strip():
            raise BadCall(f"--with can't be '{pair}'. Write KEY=VALUE or KEY=A,B,C; for a mod, use --with-mod.")
        if as_id(key) in changed:
            raise BadCall(f"--with names {as_id(key)} twice. To try several values, write {as_id(key)}=A,B,C.")
        changed[as_id(key)] = values.split(",")
    return changed


@dataclass(frozen=True)
class _Run:
    """Where a plan is played, and where its results go."""

    jobs: int | None
    scheduler: str | None
    as_json: bool
    report: Path | None
    csv: Path | None
    replays: Path | None

    def start(self, registry: Registry, plan: Plan, out: TextIO) -> None:
        from cardwright.cli import lab_progress, lab_text
        from cardwright.lab.reports.json_data import study_data
        from cardwright.lab.results.study import Study

        self._check(plan)
        rulesets = (registry.ruleset(variant.setup.game, variant.setup.mods) for variant in plan.variants)
        for sentence in dict.fromkeys(sentence for ruleset in rulesets for sentence in clashes(registry, ruleset)):
            print(f"Warning: {sentence}", file=sys.stderr)
        folder = self.replays or (self.report and self.report.with_name(f"{self.report.stem}-replays"))
        study = Study(registry, plan, folder)
        with closing(self._crew(registry, plan)) as crew, lab_progress.watching(study) as go_on:
            study.run(crew, go_on, self.csv)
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
            raise typer.Exit(_INTERRUPTED)

    def _check(self, plan: Plan) -> None:
        """Before any match is played, so that no long batch ends in a refusal."""
        for flag, count in {"--games": plan.games, "--max-moves": plan.max_moves}.items():
            if count < 1:
                raise BadCall(f"{flag} can't be {count}. Give 1 or more.")
        if not plan.move_seconds > 0:
            raise BadCall(f"--move-seconds can't be {plan.move_seconds:g}. Give more than 0.")
        if self.jobs is not None and not 1 <= self.jobs <= _MOST_JOBS:
            raise BadCall(f"--jobs can't be {self.jobs}. Give 1 to {_MOST_JOBS}, or leave it out for one a core.")
        if self.jobs is not None and self.scheduler is not None:
            print("Warning: --jobs is not used with --scheduler, whose workers all play.", file=sys.stderr)
        for flag, path, suffixes in (("--report", self.report, (".html", ".htm")), ("--csv", self.csv, (".csv",))):
            if path and (path.suffix.casefold() not in suffixes or path.is_dir()):
                raise BadCall(f"{flag} can't be '{path}'. Give a file whose name ends in {suffixes[0]}.")
        for folder in filter(None, (self.replays, *(path.parent for path in (self.report, self.csv) if path))):
            nearest = next(place for place in (folder.absolute(), *folder.absolute().parents) if place.exists())
            if not nearest.is_dir() or not os.access(nearest, os.W_OK):
                raise BadFile(f"Nothing can be written in {folder}: {nearest} is no folder that you may write in.")

    def _crew(self, registry: Registry, plan: Plan) -> "Crew":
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
