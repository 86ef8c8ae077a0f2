"""Keeping one worker process at work: if it dies or hangs, another takes its place and no match is lost."""

import threading
from contextlib import suppress
from typing import Any

from cardwright.errors import CardwrightError
from cardwright.lab.matches.outcome import Deal, Ending, Outcome
from cardwright.lab.workers.worker import Briefing, Hung, Job, Order, Practice
from cardwright.system.worker import Worker, WorkerLost

_TRIES = 3
# A mod that walks a set plays alike in every worker, and each keeps to one core.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}


class _Lost(Exception):
    """The process has ended, with so many moves of its match made."""

    def __init__(self, status: int, moves: int | None, hung: Hung | None) -> None:
        self.status, self.moves, self.hung = status, moves, hung


class Supervisor:
    """For one thread at a time, though any may `close` it."""

    def __init__(self, briefing: Briefing) -> None:
        self._briefing = briefing
        self._worker: Worker | None = None
        self._lock, self._closed = threading.Lock(), False

    def do(self, work: range | Practice) -> Any:
        return self.play(work) if isinstance(work, range) else self._practise(work)

    def _practise(self, practice: Practice) -> Any:
        for _ in range(_TRIES):
            try:
                return self._call(self._worker or self._start(), "practise", practice)
            except _Lost as lost:
                if lost.hung:
                    raise CardwrightError(lost.hung.note) from None
                status = lost.status
        raise CardwrightError(f"Self-play ends the process that plays it (status {status}).")

    def play(self, numbers: range) -> list[Deal]:
        width = len(self._briefing.plan.variants)
        jobs = tuple(Job(number, variant) for number in numbers for variant in range(width))
        try:
            outcomes = self._ask(Order(jobs))
        except _Lost as lost:
            hung = lost.hung
            outcomes = [self._hung(hung) if hung and hung.job == job else self._play_alone(job) for job in jobs]
        return [tuple(outcomes[start : start + width]) for start in range(0, len(jobs), width)]

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if worker := self._worker:
                worker.close()

    def _play_alone(self, job: Job) -> Outcome:
        """Only a match that ends its process time after time is blamed for it."""
        for _ in range(_TRIES):
            try:
                return self._ask(Order((job,), careful=True))[0]
            except _Lost as lost:
                if lost.hung:
                    return self._hung(lost.hung)
                moves, status = lost.moves, lost.status
        return self._cut_short(job, moves, "error", f"The match ends the process that plays it (status {status}).")

    def _hung(self, hung: Hung) -> Outcome:
        return self._cut_short(hung.job, hung.moves, "stalled", hung.note)

    def _cut_short(self, job: Job, moves: int | None, ending: Ending, note: str) -> Outcome:
        """Plays up to the fatal move, for the sake of the replay."""
        if moves is not None:
            with suppress(_Lost):
                if not (outcome := self._ask(Order((job,), max_moves=moves))[0]).finished:
                    return outcome._replace(ending=ending, note=note)
        setup = self._briefing.plan.setup(*job)
        return Outcome(job.number, setup.seed, setup.seats, ending, note)

    def _ask(self, order: Order) -> list[Outcome]:
        outcomes: list[Outcome] = self._call(self._worker or self._start(), "obey", order)
        return outcomes

    def _start(self) -> Worker:
        for _ in range(_TRIES):
            with self._lock:
                if self._closed:
                    raise CardwrightError("The batch is over.")
                try:
                    worker = self._worker = Worker(CardwrightError, _ENVIRONMENT)
                except OSError as error:
                    raise CardwrightError(f"A worker can't be started: {error.strerror}. Try fewer --jobs.") from None
            try:
                with suppress(_Lost):
                    self._call(worker, "start", self._briefing)
                    return worker
            except CardwrightError as error:
                self._worker = None
                raise CardwrightError(f"A worker can't load the game. {error}") from None
        raise CardwrightError("Workers end as soon as they start. `cardwright check` looks for a plugin at fault.")

    def _call(self, worker: Worker, function: str, argument: object) -> Any:
        heard: dict[type, Any] = {}
        try:
            place = f"{Order.__module__}:{function}"
            return worker.call(place, argument, hear=lambda report: heard.update({type(report): report}))
        except WorkerLost:
            self._worker = None
            raise _Lost(worker.process.wait(), heard.get(int), heard.get(Hung)) from None
