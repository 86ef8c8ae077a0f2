"""What `sim` and `compare` print."""

from collections.abc import Iterable, Sequence
from typing import TextIO

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from cardwright.cli.reports import console
from cardwright.lab.matches.outcome import printable
from cardwright.lab.reports import findings, skill, tables
from cardwright.lab.reports.findings import counted
from cardwright.lab.results.study import Study

_MOST_ROWS = 8
_MOST_PROBLEMS = 3


def show(study: Study, out: TextIO) -> None:
    screen = console(out)
    _sentences(screen, [f"{printable(study.game.title)} · {tables.caption(study)} · {study.seconds:,.1f} s"], "dim")
    headlines, others = findings.of_study(study.plan, study.tallies[0], study.differences)
    others = [*skill.of_skill(study), *others]
    screen.print()
    _sentences(screen, headlines, "bold")
    _sentences(screen, others, "")
    if not study.played:
        return
    if study.differences:
        _table(screen, tables.changes(study))
    else:
        tally = study.tallies[0]
        _table(screen, tables.standings(study, tally))
        _table(screen, tables.stats(tally))
        for sheet in (tables.losses(tally), *(tables.usage(tally, kind) for kind in tables.KINDS)):
            _table(screen, sheet, _MOST_ROWS)
        _table(screen, tables.numbers(tally))
        _table(screen, tables.card_effects(tally), _MOST_ROWS)
    if worth_watching := [each for each in study.highlights.saved if each.outcome.finished and each.path]:
        screen.print("\nWatch these with `cardwright replay FILE`:")
        _sentences(screen, (f"  {each.path}  {each.why}" for each in worth_watching), "")


def warn(study: Study, out: TextIO) -> None:
    if study.cut_short:
        print(f"Stopped after {study.played:,} of {counted(study.plan.games, 'deal')}.", file=out)
    troubles = [each for each in study.highlights.saved if not each.outcome.finished]
    firsts = {each.why: each for each in reversed(troubles)}
    for each in sorted(firsts.values(), key=lambda each: each.outcome.number)[:_MOST_PROBLEMS]:
        what = "stalled" if each.kind == "stalled" else "failed"
        print(f"Warning: match {each.outcome.number + 1} (seed {each.outcome.seed}) {what}. {each.why}", file=out)
        if each.path:
            print(f"  Watch it with: {tables.replay_command(each.path)}", file=out)
    if (kept := sum(each.path is not None for each in troubles)) > 1:
        print(f"{kept} matches that didn't finish are saved in {study.highlights.folder}", file=out)
    if study.highlights.complaint:
        print(f"Warning: not every replay was saved. {study.highlights.complaint}", file=out)


def _sentences(screen: Console, sentences: Iterable[str], style: str) -> None:
    for sentence in sentences:
        screen.print(Text(sentence, style), soft_wrap=True)


def _table(screen: Console, sheet: tables.Sheet, most: int | None = None) -> None:
    if not sheet.rows:
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, header_style="cyan")
    for index, heading in enumerate(sheet.headings):
        table.add_column(Text(heading), justify="left" if index < sheet.labels else "right", overflow="fold")
    shown: Sequence[Sequence[tables.Cell]] = sheet.rows[:most]
    for row in shown:
        table.add_row(*(Text(cell.text) for cell in row))
    screen.print("", table, sep="\n")
    if left := len(sheet.rows) - len(shown):
        screen.print(Text(f"and {left:,} more, in --json and --report", "dim"))
