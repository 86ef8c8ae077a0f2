"""The lab's commands: `sim`, `compare`, `report` and `replay`."""

import json
import sys
from pathlib import Path
from typing import Annotated, TextIO

import typer

from cardwright.cli import flags, lines
from cardwright.cli.batch import BatchFlags
from cardwright.cli.flags import load_registry
from cardwright.cli.start import results
from cardwright.errors import BadCall, Refused, as_id
from cardwright.lab.matches.plan import Change, make_variant
from cardwright.play.hosting.replay_host import ReplayHost
from cardwright.play.replay import Replay
from cardwright.protocol.messages import HUMAN


def sim(context: typer.Context, batch: BatchFlags) -> None:
    """Have bots play many matches, and show how they went."""
    with results() as out:
        registry = load_registry(context)
        batch.run(registry, (make_variant(registry, batch.setup(), "as given"),), out)


def compare(
    context: typer.Context,
    batch: BatchFlags,
    with_mods: Annotated[
        list[str] | None, typer.Option("--with-mod", metavar="ID", help="A mod that is the change; repeats.")
    ] = None,
    with_options: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="KEY=VALUE", help="An option, or TABLE.ROW.FIELD; repeats. KEY=A,B,C sweeps."),
    ] = None,
    with_preset: Annotated[str | None, typer.Option(metavar="NAME", help="A preset that is the change.")] = None,
) -> None:
    """Play the same deals without and with a change, and show what it did."""
    with results() as out:
        registry, setup = load_registry(context), batch.setup()
        change = Change(tuple(with_mods or ()), with_preset, _changed_options(with_options or []))
        if not (with_mods or with_options or with_preset):
            print("Warning: no change is named, so the game meets itself. Add --with-mod or --with.", file=sys.stderr)
        variants = (make_variant(registry, setup, "before"), *change.variants(registry, setup))
        batch.run(registry, variants, out, change.swept)


def report(
    context: typer.Context,
    places: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Saves, or folders of them from `collect`.")],
    page: Annotated[Path | None, typer.Option("--report", metavar="FILE.html", help="Write a report.")] = None,
    as_json: flags.Json = False,
) -> None:
    """Show how matches that people played went, as `sim` does for bots."""
    from cardwright.cli import lab_text
    from cardwright.lab.reports.html_page import write_report
    from cardwright.lab.reports.json_data import study_data
    from cardwright.lab.results.playtests import study_of

    with results() as out:
        if page and page.suffix.casefold() not in (".html", ".htm"):
            raise BadCall(f"--report can't be '{page}'. Give a file whose name ends in .html.")
        study = study_of(load_registry(context), places, left_out := list[str]())
        for why in left_out:
            print(f"Warning: {why}, so it is left out.", file=sys.stderr)
        if page:
            write_report(study, page)
        print(json.dumps(study_data(study)), file=out) if as_json else lab_text.show(study, out)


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
