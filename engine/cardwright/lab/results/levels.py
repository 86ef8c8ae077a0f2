"""A comparison played again at a lower level of skill, and a check that the expert can play the game at all."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

from cardwright.lab.matches.plan import Plan, Variant
from cardwright.lab.results.study import Level, Study
from cardwright.lab.workers.batch import Batch, Crew

_CASUAL_SECONDS = 20.0
_CHECK_DEALS, _CHECK_SECONDS = 100, 8.0


def add_levels(study: Study, hire: Callable[[Plan], Crew], go_on: Callable[[], bool]) -> None:
    def played(plan: Plan) -> Level:
        level = Level(study.registry, plan)
        with closing(hire(plan)) as crew:
            for deal in Batch(crew, plan.games, go_on, plan.within).deals():
                level.add(deal)
        return level

    plan, first = study.plan, study.tallies[0]
    if "expert" not in first.variant.setup.seats or not first.finished:
        return
    variants = (_seated(v, ["casual" if bot == "expert" else bot for bot in v.setup.seats]) for v in plan.variants)
    study.levels["casual"] = played(replace(plan, variants=tuple(variants), within=plan.within and _CASUAL_SECONDS))
    if len(first.teams) > 1:
        seats = ["expert" if seat in first.teams[0] else "random" for seat in range(1, len(first.seats) + 1)]
        check = replace(plan, variants=(_seated(first.variant, seats),), rotate=True, games=_CHECK_DEALS)
        study.against_random = played(replace(check, within=_CHECK_SECONDS)).tallies[0]


def _seated(variant: Variant, seats: list[str]) -> Variant:
    return replace(variant, setup=replace(variant.setup, seats=tuple(seats)))
