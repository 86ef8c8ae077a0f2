"""A course of self-play: handing rounds of it to a crew, and fitting the weights to what comes back."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any

from msgspec.structs import replace

from cardwright.bots.judging.network import FORMAT, Weights
from cardwright.lab.learning.fitting import UNITS, Fitter
from cardwright.lab.matches.selfplay import Lesson
from cardwright.lab.workers.batch import Crew
from cardwright.lab.workers.worker import Practice

_POLL = 0.1
_ROUND_STEPS = 6000
_COPYING_SHARE, _MOST_COPYING = 0.1, 30_000  # of a first course, in which it learns the game's evaluation; in steps
_BENEFIT = 1.15  # of the doubt, since numbers are seldom all multiples by chance
_RECENT = 200  # results
_GENTLY, _AMPLE = 0.25, 100  # the least rate of a brief course; and the matches in a round whose luck evens out

Pending = Generator[Future[Any], None, None]


class Course:
    """It plays these variants of a crew's plan in turn. `done` says how much of it is over, from 0 to 1."""

    def __init__(
        self, variants: Sequence[int], start: Weights | None, done: Callable[["Course"], float], *, sparing: bool
    ) -> None:
        self.weights, self.steps, self.matches = start, 0, 0
        self.results = deque[tuple[float, float]](maxlen=_RECENT)
        self.done, self._variants, self._sparing = done, tuple(variants), sparing
        self._rounds = start.matches if start else 0  # so that a course which is taken up again meets new deals

    def run(self, crew: Crew, at_once: Callable[[], int], *, brief: bool = False) -> Pending:
        """Yields whatever it must wait for. Rounds are taken in order, so that who played them makes no difference.

        A `brief` course can't make good what it spoils, so the fewer its matches, the less it changes trained weights.
        """
        is_new, rounds = self.weights is None, deque[Future[Lesson]]()
        fitter = Fitter(Weights(FORMAT, (0,) * UNITS, {}), sparing=self._sparing)
        if self.weights:
            fitter = yield from self._survey(crew, self.weights)
        while (done := self.done(self)) < 1:
            copying = is_new and (not self.matches or (done < _COPYING_SHARE and self.steps < _MOST_COPYING))
            while len(rounds) < at_once():
                rounds.append(self._submit(crew, None if copying else self.weights))
            yield rounds[0]
            lesson = rounds.popleft().result()
            self.steps, self.matches = self.steps + lesson.steps, self.matches + lesson.matches
            self.results += lesson.results
            if self.done(self) < 1:  # so that nobody is idle while it is fitted
                rounds.append(self._submit(crew, None if copying else self.weights))
            rate = min(1, max(_GENTLY, lesson.matches / _AMPLE)) if brief and not is_new else 1
            fitter.learn([lesson], rate * max(0.15, min(1, 2 * (1 - done))))
            self.weights = fitter.weights()
        for left in rounds:
            left.cancel()

    def _survey(self, crew: Crew, start: Weights) -> Generator[Future[Any], None, Fitter]:
        """See how these rules count. If they count some things in twos, say, it may do better to read them so."""
        start, number = replace(start, scores=()), self._rounds
        yield (first := self._submit(crew, start))
        lesson = first.result()
        units = {name: its / start.divisors[name] for name, its in lesson.divisors.items() if start.divisors.get(name)}
        units = {name: unit for name, unit in (start.units | units).items() if unit != 1}
        if units != start.units:
            self._rounds = number
            yield (second := self._submit(crew, rescaled := replace(start, units=units)))
            if second.result().surprise < _BENEFIT * lesson.surprise:
                start, lesson = rescaled, second.result()
        fitter = Fitter(start, sparing=self._sparing)
        fitter.note_scores([lesson])
        self.weights = fitter.weights()
        return fitter

    def _submit(self, crew: Crew, weights: Weights | None) -> Future[Any]:
        self._rounds += 1
        return crew.submit(Practice(self._variants, weights, self._rounds, _ROUND_STEPS))


def attend(courses: Sequence[Pending], crew: Crew, go_on: Callable[[], bool]) -> bool:
    """Run courses side by side. Returns whether they came to their ends."""
    waiting = {course: awaited for course in courses if (awaited := next(course, None))}
    while waiting and go_on():
        crew.size()
        wait(waiting.values(), _POLL, FIRST_COMPLETED)
        for course in [course for course, awaited in waiting.items() if awaited.done()]:
            del waiting[course]
            if awaited := next(course, None):
                waiting[course] = awaited
    return not waiting
