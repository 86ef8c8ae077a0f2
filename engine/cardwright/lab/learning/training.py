"""Training an expert: self-play that can be stopped and taken up again, and a trial against the best bot so far."""

import hashlib
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec.structs import replace as changed

from cardwright.bots.judging.network import Weights
from cardwright.errors import CardwrightError
from cardwright.lab.learning.course import Course, attend
from cardwright.lab.learning.practice import rule_mods, users_mark, with_weights
from cardwright.lab.matches.outcome import Outcome
from cardwright.lab.matches.plan import CHALLENGER, Plan, Variant
from cardwright.lab.results.intervals import Mean
from cardwright.lab.workers.batch import Batch, Crew
from cardwright.loading import experts
from cardwright.loading.files import folders
from cardwright.loading.registry import Registry
from cardwright.system.files import write_atomically

_TRIAL_SHARE = 0.15  # of the time
_FEWEST_DEALS, _MOST_DEALS = 10, 2000
_SAVE_SECONDS = 15


@dataclass
class Trial:
    """The new weights against the best bot so far: on the same deals in a solitaire, and else at the same table."""

    weights: Weights | None
    deals: int = 0
    wins: int = 0
    old_wins: int = 0

    def __post_init__(self) -> None:
        self.lead, self.score_lead = Mean(), Mean()

    @property
    def margin(self) -> tuple[float, float]:
        return self.lead.total, self.score_lead.total

    def add(self, new: tuple[Outcome, int], old: tuple[Outcome, int]) -> None:
        """Each is a match and a seat in it."""
        won, old_won = (seat in outcome.winners for outcome, seat in (new, old))
        self.deals, self.wins, self.old_wins = self.deals + 1, self.wins + won, self.old_wins + old_won
        self.lead.add(won - old_won)
        if new[0].finished and old[0].finished:
            self.score_lead.add(new[0].scores[new[1] - 1] - old[0].scores[old[1] - 1])


class Training:
    """`plan` has a variant for each set of options, all of one ruleset. The weights go to `home` if they win."""

    def __init__(self, registry: Registry, plan: Plan, seconds: float, steps: int | None, home: Path | None) -> None:
        self._registry, self._plan, self._seconds, self._steps = registry, with_weights(registry, plan), seconds, steps
        self._ruleset = ruleset = registry.ruleset(plan.variants[0].setup.game, plan.variants[0].setup.mods)
        self.home = home or experts.home_for(registry, ruleset)
        self._options = tuple(ruleset.changed_options(variant.setup.options) for variant in plan.variants)
        key = hashlib.sha256(repr((ruleset.mods, self._options, str(self.home))).encode()).hexdigest()[:8]
        self._checkpoint = folders.user_data() / "training" / f"{ruleset.game.id}-{key}.json"
        start, self.resumed = self._plan.variants[0].weights, False
        with suppress(CardwrightError):
            if (saved := experts.read_weights(self._checkpoint)).matches > (start.matches if start else 0):
                start, self.resumed = saved, True
        self._began = time.monotonic()
        learning, sparing = seconds * (1 - _TRIAL_SHARE), bool(ruleset.systems("features"))

        def done(course: Course) -> float:
            return self.seconds / learning if course.matches else 0

        self.course = Course(range(len(plan.variants)), start, done, sparing=sparing)
        self._trials: list[Trial] = []
        self.kept = False
        self.is_solo = len(ruleset.game.teams_for(len((setup := plan.variants[0].setup).seats), setup.options)) == 1

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._began

    @property
    def trial(self) -> Trial | None:
        """That of the challenger which is doing best."""
        return max(self._trials, key=lambda trial: trial.margin, default=None)

    def run(self, hire: Callable[[Plan], Crew], go_on: Callable[[], bool]) -> bool:
        """Returns whether it came to its end. If not, what was learnt waits for the next run."""
        saved = 0.0

        def saving() -> bool:
            nonlocal saved
            if self.seconds - saved > _SAVE_SECONDS:
                saved = self.seconds
                self._save()
            return go_on()

        try:
            with closing(hire(self._plan)) as crew:
                if not attend([self.course.run(crew, lambda: max(crew.size(), 1))], crew, saving):
                    return False
        finally:
            self._save()
        if not self._try(hire, go_on):
            return False
        if (trial := self.trial) and trial.weights and trial.margin > (0, 0):
            write_atomically(self.home, trial.weights.to_bytes())
            self._checkpoint.unlink(missing_ok=True)
            self.kept = True
        return True

    def _weights(self) -> Weights | None:
        if not (self.course.matches and (weights := self.course.weights)):
            return None
        ruleset, steps = self._ruleset, weights.steps if self._steps is None else self._steps
        rules = {"game": ruleset.game.id, "mods": rule_mods(ruleset), "rules": users_mark(self._registry, ruleset)}
        return changed(weights, steps=steps, options=self._options, **rules)

    def _save(self) -> None:
        if weights := self._weights():
            write_atomically(self._checkpoint, weights.to_bytes())

    def _try(self, hire: Callable[[Plan], Crew], go_on: Callable[[], bool]) -> bool:
        self._trials, stopped = [trial := Trial(weights := self._weights())], False
        # A re-deal gives other seats cards at random. Where they have picked theirs, looking ahead may mislead.
        if weights and weights.steps and self._steps is None and not self.is_solo:
            self._trials.append(Trial(changed(weights, steps=0)))
        pairs = [(each, self._contest(v, each.weights)) for each in self._trials for v in self._plan.variants]
        plan = replace(self._plan, variants=tuple(side for _, pair in pairs for side in pair), rotate=True)

        def in_time() -> bool:
            nonlocal stopped
            stopped = not go_on()
            return not stopped and (trial.deals < _FEWEST_DEALS or self.seconds < self._seconds)

        with closing(hire(plan := replace(plan, games=_MOST_DEALS))) as crew:
            for deal in Batch(crew, plan.games, in_time).deals():
                outcomes = iter(deal)
                for each, pair in pairs:
                    new = next(outcomes)
                    old = next(outcomes) if len(pair) > 1 else new
                    each.add((new, new.bots.index(CHALLENGER) + 1), (old, old.bots.index("expert") + 1))
        return not stopped

    def _contest(self, variant: Variant, weights: Weights | None) -> list[Variant]:
        """Each trial has deals of its own, which self-play never meets."""
        count = len(variant.setup.seats)
        teams = self._ruleset.game.teams_for(count, variant.setup.options)
        sides = [(CHALLENGER,) * count, ("expert",) * count]
        if len(teams) > 1:
            sides = [tuple(CHALLENGER if seat in teams[0] else "expert" for seat in range(1, count + 1))]
        seed = weights.matches if weights else 0
        return [replace(variant, setup=replace(variant.setup, seats=s, seed=seed), challenger=weights) for s in sides]
