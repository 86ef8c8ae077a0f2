"""Keeping one worker process at work: if it dies or hangs, another takes its place and no match is lost."""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress

from cardwright.errors import CardwrightError
from cardwright.lab.matches.outcome import Deal, Ending, Outcome
from cardwright.lab.workers.worker import Briefing, Hung, Job, Order

_TRIES = 3
_START = "import sys; sys.path[:] = sys.argv[1:]; from cardwright.lab.workers.worker import serve; serve()"


class _Lost(Exception):
    """The process has ended, with so many moves of its match made."""

    def __init__(self, status: int, moves: int | None, hung: Hung | None) -> None:
        self.status, self.moves, self.hung = status, moves, hung


class Supervisor:
    """For one thread at a time, though any may `close` it."""

    def __init__(self, briefing: Briefing) -> None:
        self._briefing = briefing
        self._process: subprocess.Popen[bytes] | None = None
        self._lock, self._closed = threading.Lock(), False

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
            if self._process:
                self._process.kill()
                self._process.wait()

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
        if self._process is None:
            self._start()
        outcomes = self._exchange(order)
        assert isinstance(outcomes, list)
        return outcomes

    def _start(self) -> None:
        for _ in range(_TRIES):
            with self._lock:
                if self._closed:
                    raise CardwrightError("The batch is over.")
                try:
                    self._process = _spawn()
                except OSError as error:
                    raise CardwrightError(f"A worker can't be started: {error.strerror}. Try fewer --jobs.") from None
            with suppress(_Lost):
                if complaint := self._exchange(self._briefing):
                    self._reap()
                    raise CardwrightError(f"A worker can't load the game. {complaint}")
                return
        raise CardwrightError("Workers end as soon as they start. `cardwright check` looks for a plugin at fault.")

    def _exchange(self, message: object) -> object:
        process, moves, hung = self._process, None, None
        assert process and process.stdin and process.stdout
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            process.stdin.write(pickle.dumps(message))
            process.stdin.flush()
            while isinstance(reply := pickle.load(process.stdout), int):
                moves = reply
            if not isinstance(reply, Hung):
                return reply
            hung = reply
        raise _Lost(self._reap(), moves, hung)

    def _reap(self) -> int:
        with self._lock:
            process, self._process = self._process, None
        assert process
        with suppress(OSError), process:  # closes its pipes
            with suppress(subprocess.TimeoutExpired):
                process.wait(1)
            process.kill()
        return process.wait()


def _spawn() -> "subprocess.Popen[bytes]":
    """In a process group of its own, so that Ctrl-C reaches only the batch."""
    command = [sys.executable, "-c", _START, *sys.path]
    environment = os.environ | {"PYTHONHASHSEED": "0"}  # a mod that walks a set plays alike in every worker
    pipe = subprocess.PIPE
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment, creationflags=flags)
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment, process_group=0)
