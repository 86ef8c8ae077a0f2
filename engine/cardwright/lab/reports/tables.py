"""A study's tables, worded once for the terminal and the report."""

import os
import shlex
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cardwright.errors import as_title
from cardwright.lab.matches.outcome import printable
from cardwright.lab.reports.findings import counted, number, number_range, percent, points, points_range, rate_range
from cardwright.lab.results.intervals import Estimate, proportion
from cardwright.lab.results.study import Study
from cardwright.lab.results.tally import Player, Tally, Usage
from cardwright.protocol.options import option_text

KINDS = ("move", "card", "choice")


class Cell(NamedTuple):
    text: str
    share: float | None = None  # drawn as a bar
    trend: int = 0  # surely up or down


class Sheet(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    labels: int = 1  # how many columns hold words


def caption(study: Study) -> str:
    setup = study.plan.variants[0].setup
    defaults = study.registry.ruleset(setup.game, setup.mods).defaults
    changed = [f"{key}={option_text(value)}" for key, value in setup.options.items() if value != defaults[key]]
    bots = " v ".join(setup.seats) + (", rotating" if study.plan.rotate and len(setup.seats) > 1 else "")
    deals = counted(study.played, "deal") + (f" of {study.plan.games:,}" if study.cut_short else "")
    staged = [f"deck {' '.join(setup.deck)}"] if setup.deck else []
    deals += f", after {study.plan.practice:,} steps of practice" * bool(study.plan.practice)
    parts = [*setup.mods, *changed, *staged, bots, deals, *([] if study.plan.recorded else [f"seed {setup.seed}"])]
    return printable(" · ".join(parts))


def standings(study: Study, tally: Tally) -> Sheet:
    def row(seat: str, team: Sequence[int], players: Sequence[Player]) -> list[Cell]:
        player = players[team[0] - 1]
        rate, scores = tally.win_rate(player), player.scores
        return [
            *map(Cell, (seat, tally.bots_of(team, players), f"{player.wins:,}")),
            Cell(percent(rate.value, fine=True), rate.value),
            *map(Cell, (rate_range(rate), number(scores.mean.value), number_range(scores.mean.estimate()))),
        ]

    rows = [row("+".join(map(str, team)), team, tally.seats) for team in tally.teams]
    if rotates_bots(study):
        rows += [row("each", team, tally.bots) for team in tally.teams]
    for name, count in (("No winner", tally.draws), ("Shared win", tally.shared)):
        if count:
            rate = proportion(count, tally.games)
            share = Cell(percent(rate.value, fine=True), rate.value)
            rows.append([Cell(name), Cell(""), Cell(f"{count:,}"), share, Cell(rate_range(rate)), Cell(""), Cell("")])
    return Sheet((_side(tally), "Bot", "Wins", "Rate", "95% interval", "Mean score", "95% interval"), rows, 2)


def _side(tally: Tally) -> str:
    return "Seat" if len(tally.teams) == len(tally.seats) else "Team"


def rotates_bots(study: Study) -> bool:
    return study.plan.rotate and len(set(study.plan.variants[0].setup.seats)) > 1


def changes(study: Study) -> Sheet:
    """A row for each variant and seat, with its paired difference from the first variant."""
    rows, several = [], any(len(tally.seats) > 1 for tally in study.tallies)
    levels = [(name or "expert", level) for name, level in study.levels.items() if level.tallies[0].games or not name]
    lines = [(name, *pair) for name, its in levels for pair in zip(its.tallies, [None, *its.differences], strict=True)]
    for name, tally, difference in lines:
        for team in tally.teams:
            player = tally.seats[index := team[0] - 1]
            rate, moved = tally.win_rate(player), [Cell(""), Cell("")]
            if difference and index < len(difference.seats):
                change = difference.win_rate(difference.seats[index])
                moved = [Cell(points(change.value), trend=trend(change)), Cell(points_range(change))]
            label = [Cell("" if index else tally.variant.label), *([Cell("+".join(map(str, team)))] if several else [])]
            label[:0] = [Cell("" if index or difference else name)] * (len(levels) > 1)
            means = (Cell(number(player.scores.mean.value)), Cell("" if index else number(tally.lengths.mean.value)))
            rows.append([*label, Cell(percent(rate.value, fine=True), rate.value), *moved, *means])
    headings = (
        *["Skill"] * (len(levels) > 1),
        "Rules",
        *([_side(study.tallies[0])] if several else []),
        "Wins",
        "Change",
        "95% interval",
        "Mean score",
        "Mean moves",
    )
    return Sheet(headings, rows, 1 + several + (len(levels) > 1))


def trend(change: Estimate | None) -> int:
    return (1 if change.value > 0 else -1) if change and change.excludes_zero else 0


def sides(tally: Tally) -> dict[str, str]:
    return {"won": "won", "lost": "lost" if len(tally.seats) == 1 else "not won"}


def stats(tally: Tally) -> Sheet:
    rows = [
        [Cell(as_title(key)), Cell(sides(tally)[side]), *(Cell(number(mean)) for mean in course.means[::5])]
        for key, courses in tally.stats.items()
        for side, course in courses.items()
        if course.means
    ]
    return Sheet(("Stat", "In matches", "Start", "Quarter", "Half", "Three quarters", "End"), rows, 2)


def losses(tally: Tally) -> Sheet:
    total, most = tally.losses.total(), max(tally.losses.values(), default=0)
    rows = [
        [Cell(ending), Cell(f"{count:,}"), Cell(percent(count / total), count / most)]
        for ending, count in tally.losses.most_common()
    ]
    return Sheet(("How losses end" if len(tally.seats) == 1 else "When seat 1 doesn't win", "Matches", "Share"), rows)


def usage(tally: Tally, kind: str, before: Tally | None = None) -> Sheet:
    earlier, rows = dict(before.used(kind)) if before else {}, []
    for name, use in tally.used(kind):
        rates = _rates(use)
        if before:
            old = _rates(earlier.get(name, Usage()))
            rates = [Cell(old[0].text), rates[0], Cell(old[1].text), rates[1]]
        rows.append([Cell(name), Cell(f"{use.offered:,}"), Cell(f"{use.chosen:,}"), *rates])
    named = ("Taken before", "Taken", "Won before", "Won") if before else ("Taken", "Won")
    return Sheet((kind.capitalize(), "Offered", "Chosen", *named), rows)


def numbers(tally: Tally) -> Sheet:
    """How a number that players pick, such as a bid, is spread."""
    rows = []
    for verb, spread in tally.numbers.items():
        figures = (spread.least, *map(spread.quantile, (0.1, 0.5, 0.9)), spread.most, spread.mean.value)
        texts = (f"{spread.mean.count:,}", *map(number, figures), number_range(spread.mean.estimate()))
        rows.append([Cell(printable(verb, 80)), *map(Cell, texts)])
    return Sheet(("Number", "Chosen", "Least", "10%", "Median", "90%", "Most", "Mean", "95% interval"), rows)


def card_effects(tally: Tally) -> Sheet:
    """In points of win rate. The surest come first."""
    effects = sorted(tally.card_effects().items(), key=lambda pair: -max(pair[1].low, -pair[1].high))
    rows = [[Cell(name), Cell(points(e.value), trend=trend(e)), Cell(points_range(e))] for name, e in effects]
    return Sheet(("Card", "Wins if met early, in points", "95% interval"), rows)


def _rates(use: Usage) -> list[Cell]:
    parts = ((use.chosen, use.offered), (use.won, use.chosen))
    return [Cell(f"{part / whole:.0%}", part / whole) if whole else Cell("–") for part, whole in parts]


def replay_command(path: Path) -> str:
    words = ["cardwright", "replay", str(path)]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
