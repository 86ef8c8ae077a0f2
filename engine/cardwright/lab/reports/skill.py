"""What a study says of skill: whether a change is the same for weaker players, and whether its bots can be trusted."""

import math

from cardwright.lab.reports.findings import percent, points, points_range, surest
from cardwright.lab.results.intervals import Estimate
from cardwright.lab.results.study import Study
from cardwright.lab.results.tally import Difference

_HOPELESS = 0.05  # a share of wins


def of_skill(study: Study) -> list[str]:
    found = []
    casual = study.levels.get("casual")
    for best, weaker in zip(study.differences, casual.differences if casual else (), strict=False):
        if weaker.pairs and (len(study.differences) == 1 or disagree(best, weaker)):
            found.append(_other_level(best, weaker, named=len(study.differences) > 1))
    if reason := weakness(study):
        found.append(f"Even the best bot is too weak for these figures to mean much: {reason}. Try `cardwright train`.")
    return found


def weakness(study: Study) -> str:
    """Why the expert's results say little about the game, if they do."""
    first = study.tallies[0]
    if "expert" not in first.variant.setup.seats or not first.finished:
        return ""
    if len(first.teams) == 1:
        rates = [tally.win_rate(tally.seats[0]) for tally in study.tallies]
        if max(rate.value for rate in rates) < _HOPELESS and first.games >= 1 / _HOPELESS:
            return f"it wins under {percent(_HOPELESS)}, which may be its own doing or the game's"
    elif (check := study.against_random) and check.finished:
        lead = check.bots[0].lead.estimate()
        if lead and lead.low <= 0:
            return f"it wins {percent(check.win_rate(check.bots[0]).value)} against random play, and so is no better"
    return ""


def disagree(best: Difference, weaker: Difference) -> bool:
    """Whether the two changes are further apart than their intervals allow, and are not both surely the same way."""
    one, other = _changes(best, weaker)
    if one.excludes_zero and other.excludes_zero and one.value * other.value > 0:
        return False
    reach = math.hypot(one.high - one.low, other.high - other.low) / 2
    return bool(weaker.pairs) and abs(one.value - other.value) > reach


def _changes(best: Difference, weaker: Difference) -> tuple[Estimate, Estimate]:
    index = best.before.teams[surest(best)][0] - 1
    return best.win_rate(best.seats[index]), weaker.win_rate(weaker.seats[index])


def _other_level(best: Difference, weaker: Difference, *, named: bool) -> str:
    change, index = _changes(best, weaker)[1], best.before.teams[surest(best)][0] - 1
    before, after = (percent(tally.seats[index].wins / weaker.pairs) for tally in (weaker.before, weaker.after))
    figures = f"go from {before} to {after} ({points(change.value)} points, 95% interval {points_range(change)})"
    if not disagree(best, weaker):
        return f"For a casual player, wins {figures}."
    about = f" about {best.after.variant.label}" * named
    return f"The levels of skill disagree{about}: for a casual player, wins {figures}."
