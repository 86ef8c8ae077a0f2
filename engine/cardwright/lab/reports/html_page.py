"""A study as one HTML file, which loads nothing and runs no script."""

import base64
from collections.abc import Iterator, Sequence
from importlib import resources
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import fontpkg
import jinja2
from markupsafe import Markup

from cardwright.errors import as_title
from cardwright.lab.matches.outcome import EARLY, printable
from cardwright.lab.reports import charts, findings, skill, tables
from cardwright.lab.reports.charts import Chart, Key
from cardwright.lab.reports.findings import number, number_range, percent, points, points_range, rate_range
from cardwright.lab.reports.tables import Cell, Sheet
from cardwright.lab.results.intervals import Estimate, Mean, proportion
from cardwright.lab.results.study import Study
from cardwright.lab.results.tally import Difference, Player, Tally
from cardwright.loading.files.folders import engine_version
from cardwright.protocol.options import option_text
from cardwright.system.files import write_atomically

_SEAT_LOOKS = ("gold", "blue", "green", "red", "violet", "grey")
_SIDE_LOOKS = {"won": "green", "lost": "red hollow"}
_MOST_STATS = 12
_MOST_TROUBLES = 5  # listed, of stalls and of errors


class Tile(NamedTuple):
    label: str
    value: str
    note: str
    before: str = ""
    trend: int = 0


class Section(NamedTuple):
    title: str
    note: str = ""
    charts: Sequence[Chart | None] = ()
    sheets: Sequence[Sheet] = ()


def write_report(study: Study, path: Path) -> None:
    files = resources.files(__package__)
    engine = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined)
    headlines, others = findings.of_study(study.plan, study.tallies[0], study.differences)
    others = [*skill.of_skill(study), *others]
    sections = (section._replace(charts=list(filter(None, section.charts))) for section in _sections(study))
    page = engine.from_string(files.joinpath("report.html").read_text("utf-8")).render(
        style=Markup(files.joinpath("report.css").read_text("utf-8")),
        font=base64.b64encode(Path(fontpkg.path("Cinzel", 700, "normal")).read_bytes()).decode(),
        title=printable(study.game.title),
        caption=tables.caption(study),
        headlines=headlines,
        others=others,
        tiles=list(_change_tiles(study.differences[-1]) if study.differences else _tiles(study, study.tallies[0])),
        tiles_note=f"From here on, details are for {study.plan.variants[-1].label}." if study.plan.swept else "",
        sections=[section for section in sections if section.charts or any(sheet.rows for sheet in section.sheets)],
        highlights=list(_highlights(study, path)),
        compared=bool(study.differences),
        version=engine_version(),
    )
    write_atomically(path, page.encode(errors="replace"))


def _tiles(study: Study, tally: Tally) -> Iterator[Tile]:
    solo = len(tally.seats) == 1
    players = tally.by_team(tally.bots if tables.rotates_bots(study) else tally.seats)
    for name, player in zip(tally.names, players, strict=True):
        rate = tally.win_rate(player)
        label = "Wins" if solo else f"{player.bot if tables.rotates_bots(study) else name.capitalize()} wins"
        yield Tile(label, percent(rate.value), rate_range(rate))
    if tally.draws:
        yield Tile("No winner", percent(tally.draws / tally.games), rate_range(proportion(tally.draws, tally.games)))
    if solo:
        score = tally.seats[0].scores.mean
        yield Tile("Mean score", number(score.value), number_range(score.estimate()))
    yield Tile("Mean moves", number(tally.lengths.mean.value), number_range(tally.lengths.mean.estimate()))
    yield Tile("Unfinished", f"{tally.games - tally.finished:,}", f"{tally.stalled:,} stalled, {tally.errors:,} errors")


def _change_tiles(difference: Difference) -> Iterator[Tile]:
    def of_means(label: str, before: Mean, after: Mean, paired: Mean) -> Tile:
        change = paired.estimate()
        note = f"{number(paired.value, '+')} ({number_range(change, '+')})"
        return Tile(label, number(after.value), note, number(before.value), tables.trend(change))

    before, after, solo = difference.before, difference.after, len(difference.seats) == 1
    for name, team, shift in zip(before.names, before.teams, before.by_team(difference.seats), strict=False):
        old, new = (percent(tally.win_rate(tally.seats[team[0] - 1]).value) for tally in (before, after))
        change = difference.win_rate(shift)
        note = f"{points(change.value)} points ({points_range(change)})"
        yield Tile("Wins" if solo else f"{name.capitalize()} wins", new, note, old, tables.trend(change))
    if solo:
        yield of_means("Mean score", before.seats[0].scores.mean, after.seats[0].scores.mean, difference.seats[0].score)
    yield of_means("Mean moves", before.lengths.mean, after.lengths.mean, difference.length)
    first, whose = difference.seats[0], "" if solo else " by seat 1"
    note = f"{first.gained:,} now won{whose}, {first.lost:,} now lost"
    yield Tile("Deals flipped", f"{first.gained + first.lost:,}", note)


def _sections(study: Study) -> Iterator[Section]:
    first, last = study.tallies[0], study.tallies[-1]
    compared, solo = first is not last, len(first.seats) == len(last.seats) == 1
    pair = [(Key("before", "blue"), first), (Key(last.variant.label, "gold"), last)]
    whose = "" if solo else "For seat 1. "
    if compared:
        scores = [(key, tally.seats[0].scores) for key, tally in pair]
        lengths = [(key, tally.lengths) for key, tally in pair]
        losses = [(key, tally.lost_lengths) for key, tally in pair]
    else:
        scores = [(key, player.scores) for key, player in zip(_keys(first), first.by_team(first.seats), strict=True)]
        lengths, losses = [(Key("matches", "gold"), first.lengths)], [(Key("losses", "red"), first.lost_lengths)]
    spreads = [
        charts.histogram("Scores", f"{whose if compared else ''}Share of finished matches.", scores),
        charts.histogram("Length", "Share of finished matches, by their moves.", lengths),
    ]
    standings = tables.changes(study) if compared else tables.standings(study, first)
    yield Section("Results", charts=[*_win_charts(study), *spreads], sheets=[standings])
    yield _problems(study)
    stats = list(last.stats)[:_MOST_STATS]
    drawn = [_course(stat, first, last) for stat in stats]
    drawn += (_ending(stat, pair if compared else pair[1:]) for stat in stats)
    yield Section("Over a match", "Each stat's average from the first move to the last, and where it ends.", drawn)
    when = charts.histogram("The move at which they end", f"{whose}Share of all deals.", losses, whole=study.played)
    yield Section("Where losses happen", charts=[when], sheets=[tables.losses(last)])
    yield Section(
        "Moves and cards",
        "Taken: how often it was chosen when it was offered. Won: how often the seat that chose it went on to win. "
        "What comes late in a match is met only by those who last, so a high Won may not be the card's doing.",
        sheets=[tables.usage(last, kind, first if compared else None) for kind in tables.KINDS],
    )
    shown = pair if compared else [(Key("chosen", "gold"), last)]
    picked = [
        charts.histogram(
            as_title(verb), "Share of choices.", [(k, t.numbers[verb]) for k, t in shown if verb in t.numbers]
        )
        for verb in list(last.numbers)[:_MOST_STATS]
    ]
    yield Section("Numbers that players pick", charts=picked, sheets=[tables.numbers(last)])
    yield Section(
        "What each card does for winning",
        f"The seats that were offered it in their first {EARLY} decisions, against those that weren't. Where the "
        "shuffle decides that, the difference is the card's doing. About one card in twenty is marked by chance.",
        sheets=[tables.card_effects(last)],
    )


def _problems(study: Study) -> Section:
    compared = bool(study.differences)
    rows = [
        [Cell(note), *([Cell(tally.variant.label)] if compared else []), Cell(f"{count:,}")]
        for tally in study.tallies
        for note, count in tally.problems.most_common()
    ]
    headings = ("What went wrong", *(["Rules"] if compared else []), "Matches")
    return Section("Stalls and errors", sheets=[Sheet(headings, rows, len(headings) - 1)])


def _keys(tally: Tally) -> list[Key]:
    return [Key(name.capitalize(), look) for name, look in zip(tally.names, cycle(_SEAT_LOOKS))]


def _rates(tally: Tally, players: Sequence[Player] | None = None) -> list[Estimate]:
    return list(map(tally.win_rate, tally.by_team(players or tally.seats)))


def _win_charts(study: Study) -> Iterator[Chart]:
    first, *changed = study.tallies
    names = [key.label for key in max(map(_keys, study.tallies), key=len)]
    if study.plan.swept:
        values = [value if type(value := t.variant.swept) is int else option_text(value) for t in changed]
        common = enumerate(_keys(min(changed, key=lambda tally: len(tally.teams))))
        series = [(key, [_rates(tally)[team] for tally in changed]) for team, key in common]
        yield charts.curve("Wins", study.plan.swept, values, series)
    elif changed:
        keys = (Key("before", "blue"), Key(changed[0].variant.label, "gold"))
        series = [(key, _rates(t)) for key, t in zip(keys, study.tallies, strict=True)]
        yield charts.rates("Wins", names if len(names) > 1 else [first.seats[0].bot], series)
    elif len(names) > 1:
        yield charts.rates("Wins by seat", names, [(Key("Wins", "gold"), _rates(first))])
        if tables.rotates_bots(study):
            bots = [player.bot for player in first.by_team(first.bots)]
            yield charts.rates("Wins by bot", bots, [(Key("Wins", "blue"), _rates(first, first.bots))])


def _course(stat: str, first: Tally, last: Tally) -> Chart | None:
    earlier = [(first, ", before", "dashed")] if first is not last and stat in first.stats else []
    series = [
        (Key(f"{tables.sides(last)[side]}{when}", f"{look} {dashes}"), tally.stats[stat][side].means)
        for tally, when, dashes in (*earlier, (last, "", ""))
        for side, look in _SIDE_LOOKS.items()
    ]
    note = "" if len(last.seats) == 1 else "By each seat's result." if stat in last.per_seat else "By seat 1's result."
    return charts.courses(as_title(stat), note, series)


def _ending(stat: str, shown: Sequence[tuple[Key, Tally]]) -> Chart | None:
    """Compared, the losses before and after; else the losses beside the wins."""
    last = shown[-1][1]
    if len(shown) > 1:
        series = [(key, tally.stats[stat]["lost"].final) for key, tally in shown if stat in tally.stats]
        note = f"Share of the matches {tables.sides(last)['lost']}."
    else:
        series = [(Key(w, _SIDE_LOOKS[side]), last.stats[stat][side].final) for side, w in tables.sides(last).items()]
        note = "Share of each kind of match."
    varies = len({value for _, spread in series for value in spread.counts}) > 1
    return charts.histogram(f"{as_title(stat)} at the end", note, series) if varies else None


def _highlights(study: Study, report: Path) -> Iterator[dict[str, str]]:
    listed, folder = list[str](), report.absolute().parent
    for each in study.highlights.saved:
        listed.append(each.kind)
        if each.outcome.finished or listed.count(each.kind) <= _MOST_TROUBLES:
            path = each.path and each.path.absolute()
            near = path and (path.relative_to(folder) if path.is_relative_to(folder) else path)
            yield {
                "kind": each.kind,
                "why": each.why,
                "rules": study.plan.variants[each.variant].label,
                "seed": str(each.outcome.seed),
                "moves": f"{len(each.outcome.moves):,}",
                "command": tables.replay_command(near) if near else "",
            }
