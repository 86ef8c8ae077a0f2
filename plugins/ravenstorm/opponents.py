"""The styles in which a run's opponents play."""

from cardwright import Decision, Match, Seat
from cardwright.bots import greedy, random, search
from ravenstorm.rules.components import Run
from ravenstorm.rules.features import features

_CAUTION = 0.12  # for each point of danger, against 2 for a capture
_THRIFT = 0.05  # for each point of the strongest card that is kept in hand


def careful(decision: Decision) -> str:
    """Weighs its captures against what it leaves open, and keeps strong cards for last."""
    return search(decision, steps=0, judge=_wary, weigh=False)


def _wary(match: Match, seat: Seat) -> float:
    found = features(match, seat)
    return match.evaluate(seat) - _CAUTION * found["greatest danger"] + _THRIFT * found["strongest held"]


def ladder(decision: Decision) -> str:
    """Plays in the style of the run's current opponent."""
    run = decision.view.table.find(Run)
    return {"random": random, "greedy": greedy, "careful": careful}[run.rival.style if run else "careful"](decision)
