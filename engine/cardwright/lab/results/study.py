"""A plan carried out, and all that it showed."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path

from cardwright.errors import BadCall, CardwrightError
from cardwright.lab.matches.outcome import Deal
from cardwright.lab.matches.plan import Plan
from cardwright.lab.results.csv_rows import rows_into
from cardwright.lab.results.highlights import Highlights
from cardwright.lab.results.tally import Difference, Tally
from cardwright.lab.workers.batch import Batch, Crew
from cardwright.loading.files import folders
from cardwright.loading.registry import Registry


class Level:
    """What one set of bots made of each variant."""

    def __init__(self, registry: Registry, plan: Plan) -> None:
        self.tallies = [Tally(plan, v, registry.ruleset(v.setup.game, v.setup.mods)) for v in plan.variants]
        self.differences = [Difference(self.tallies[0], tally) for tally in self.tallies[1:]]

    def add(self, deal: Deal) -> None:
        for tally, outcome in zip(self.tallies, deal, strict=True):
            tally.add(outcome)
        for difference, outcome in zip(self.differences, deal[1:], strict=True):
            difference.add(deal[0], outcome)


class Study:
    def __init__(self, registry: Registry, plan: Plan, replays: Path | None = None) -> None:
        self.registry, self.plan = registry, plan
        self.game = registry.game(plan.variants[0].setup.game)
        self.levels = {"": (level := Level(registry, plan))}  # the bots that were named, and then weaker ones
        self.tallies, self.differences = level.tallies, level.differences
        name = f"{self.game.id}-{hashlib.sha256(repr((plan.variants, plan.rotate)).encode()).hexdigest()[:8]}"
        self.highlights = Highlights(
            registry, plan, replays or folders.user_data() / "replays" / name, picking=replays is not None
        )
        self.seconds = 0.0
        self.against_random: Tally | None = None  # the expert, in the first team's seats
        self.failure: CardwrightError | None = None  # what stopped it in mid-batch

    @property
    def played(self) -> int:
        return self.tallies[0].games

    @property
    def cut_short(self) -> bool:
        return self.played < self.plan.games

    def run(self, crew: Crew, go_on: Callable[[], bool] = lambda: True, csv: Path | None = None) -> None:
        """Raises only if no deal was played. After that, a failure is kept in `failure` beside the results."""
        batch = Batch(crew, self.plan.games, go_on, self.plan.within)
        writing = rows_into(csv, self.tallies) if csv else nullcontext()
        with self._keeping_results(), writing as rows, self._keeping_results():  # the inner keeps the rows so far
            for deal in batch.deals():
                self.seconds = batch.seconds
                if batch.games != self.plan.games:
                    self.plan = replace(self.plan, games=batch.games)
                self.add(deal)
                if rows:
                    rows.add(deal)
        self.seconds = batch.seconds

    def add(self, deal: Deal) -> None:
        for outcome in deal:
            if outcome.refused and outcome.number == 0:
                raise BadCall(outcome.note)
        self.levels[""].add(deal)
        self.highlights.add(deal)

    @contextmanager
    def _keeping_results(self) -> Iterator[None]:
        try:
            yield
        except CardwrightError as error:
            if not self.played:
                raise
            self.failure = error

    def seconds_of(self, tally: Tally) -> float:
        """Variants are played side by side, so each has the share of the time that it had of the workers."""
        total = sum(each.busy_seconds for each in self.tallies)
        return self.seconds * (tally.busy_seconds / total if total else 1 / len(self.tallies))
