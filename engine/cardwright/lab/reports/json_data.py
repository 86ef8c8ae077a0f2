"""A study as JSON."""

from typing import Any

from cardwright.lab.reports import findings, skill
from cardwright.lab.results.intervals import Estimate, Spread
from cardwright.lab.results.study import Level, Study
from cardwright.lab.results.tally import Difference, Player, Tally

Data = dict[str, Any]


def study_data(study: Study) -> Data:
    before, *others = (_sim(study, index, tally) for index, tally in enumerate(study.tallies))
    if not others:
        return before
    changes = [{"after": after} | _change(each) for after, each in zip(others, study.differences, strict=True)]
    for index, change in enumerate(changes):
        change["levels"] = [
            _level(name, level, index) for name, level in study.levels.items() if level.tallies[0].games
        ]
        casual = study.levels.get("casual")
        change["levels_disagree"] = bool(casual and skill.disagree(study.differences[index], casual.differences[index]))
    data = {"before": before} | changes[-1] | {"too_weak": bool(skill.weakness(study)), "skill": skill.of_skill(study)}
    if study.plan.swept:
        values = (variant.swept for variant in study.plan.variants[1:])
        data["sweep"] = [
            {"option": study.plan.swept, "value": value} | change for value, change in zip(values, changes, strict=True)
        ]
    return data


def _level(name: str, level: Level, index: int) -> Data:
    before, after = level.tallies[0], level.tallies[index + 1]
    seats = {"before": before, "after": after}.items()
    sides = {key: [_player(tally, player) for player in tally.seats] for key, tally in seats}
    return {"bot": name or before.seats[0].bot, "games": before.games, **sides, **_change(level.differences[index])}


def _sim(study: Study, index: int, tally: Tally) -> Data:
    setup = tally.variant.setup
    return {
        "games": tally.games,
        "draws": tally.draws,
        "stalled": tally.stalled,
        "errors": tally.errors,
        "decisions": tally.decisions,
        "seconds": round(study.seconds_of(tally), 6),
        "seats": [_player(tally, player) for player in tally.seats],
        "bots": [_player(tally, player) for player in tally.bots],
        "teams": [{**_player(tally, tally.seats[team[0] - 1]), "seats": team} for team in tally.teams],
        "shared_wins": tally.shared,
        "interrupted": study.cut_short,
        "game": setup.game,
        "seed": setup.seed,
        "mods": setup.mods,
        "options": setup.options,
        "findings": findings.of_batch(study.plan, tally) + ([] if study.differences else skill.of_skill(study)),
        "length": _spread(tally.lengths),
        "losses": {"length": _spread(tally.lost_lengths), "endings": dict(tally.losses.most_common())},
        "stats": {
            key: {side: {"course": course.means, "final": _spread(course.final)} for side, course in courses.items()}
            for key, courses in tally.stats.items()
        },
        **{f"{kind}s": {name: vars(use) for name, use in tally.used(kind)} for kind in ("move", "card", "choice")},
        "numbers": {
            verb: {
                **(_spread(spread) or {}),
                "ci95": _interval(spread.mean.estimate()),
                "counts": sorted(spread.counts.items()),
            }
            for verb, spread in tally.numbers.items()
        },
        "card_effects": {
            name: {"win_rate": effect.value, "ci95": _interval(effect)} for name, effect in tally.card_effects().items()
        },
        "practice": study.plan.practice,
        "problems": dict(tally.problems.most_common()),
        "replays": [
            {"kind": each.kind, "seed": each.outcome.seed, "why": each.why, "path": each.path and str(each.path)}
            for each in study.highlights.saved
            if each.variant == index
        ],
    }


def _player(tally: Tally, player: Player) -> Data:
    rate = tally.win_rate(player)
    return {
        "bot": player.bot,
        "wins": player.wins,
        "win_rate": rate.value,
        "ci95": _interval(rate),
        "mean_score": player.scores.mean.value,
        "score_ci95": _interval(player.scores.mean.estimate()),
        "score": _spread(player.scores),
    }


def _change(difference: Difference) -> Data:
    seats = [
        {
            "win_rate": difference.win_rate(shift).value,
            "ci95": _interval(difference.win_rate(shift)),
            "gained": shift.gained,
            "lost": shift.lost,
            "mean_score": shift.score.value,
            "score_ci95": _interval(shift.score.estimate()),
        }
        for shift in difference.seats
    ]
    length = {"mean": difference.length.value, "ci95": _interval(difference.length.estimate())}
    return {"change": seats, "length_change": length, "verdict": findings.verdict(difference)}


def _interval(estimate: Estimate | None) -> list[float] | None:
    return [estimate.low, estimate.high] if estimate else None


def _spread(spread: Spread) -> Data | None:
    if not spread.mean.count:
        return None
    quantiles = {name: spread.quantile(share) for name, share in (("p10", 0.1), ("median", 0.5), ("p90", 0.9))}
    return {"mean": spread.mean.value, "min": spread.least, **quantiles, "max": spread.most}
