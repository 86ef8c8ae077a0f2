"""The process that plays matches. Whatever a mod does to it, the batch goes on: see supervisor.py."""

import gc
import os
import sys
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from cardwright.bots.judging.network import Weights
from cardwright.errors import CardwrightError
from cardwright.lab.matches.outcome import Outcome
from cardwright.lab.matches.plan import Plan
from cardwright.lab.matches.playout import Playouts
from cardwright.lab.matches.seeds import practice_seed
from cardwright.loading.discovery.sources import Source
from cardwright.loading.registry import Registry
from cardwright.play.session import Session

_MOST_PRACTISED, _FORGIVEN = 100, 3  # matches in a round of practice, and those of its first that may fail
_TICK = 0.25
_WAITING_RATE = 0.2  # a move that waits, and uses no processor, runs down its time this much more slowly


class Briefing(NamedTuple):
    """What a worker is started with. It must find each variant's plugins as the batch's own process did."""

    plan: Plan
    sources: tuple[Source, ...]
    plugins: tuple[tuple[str, ...], ...]
    folders: tuple[tuple[str, str], ...]  # where the user has each plugin, for messages

    @classmethod
    def of(cls, registry: Registry, plan: Plan) -> "Briefing":
        plugins = tuple(registry.ruleset(v.setup.game, v.setup.mods).plugins for v in plan.variants)
        folders = {name: str(registry.loaded[name].source.folder) for names in plugins for name in names}
        return cls(plan, registry.sources, plugins, tuple(folders.items()))


class Job(NamedTuple):
    number: int
    variant: int


class Order(NamedTuple):
    """Answered with a list of outcomes; if `careful`, after the count of moves at every move."""

    jobs: tuple[Job, ...]
    careful: bool = False
    max_moves: int | None = None


class Practice(NamedTuple):
    """Self-play in these variants by turns, until it has tried so many moves or played many short matches."""

    variants: tuple[int, ...]
    weights: Weights | None
    number: int
    steps: int


class Hung(NamedTuple):
    """A worker's last words. `moves` is None if the match was being set up."""

    job: Job
    moves: int | None
    note: str


Report = Callable[[int | Hung], None]
_players: list["_Player"] = []


def start(report: Report, briefing: Briefing) -> None:
    _players[:] = [_Player(briefing, report)]
    gc.set_threshold(50_000)  # a search makes many containers, and next to no garbage that needs collecting


def obey(_: Report, order: Order) -> list[Outcome]:
    return _players[0].obey(order)


def practise(_: Report, practice: Practice) -> object:
    return _players[0].practise(practice)


class _Player:
    def __init__(self, briefing: Briefing, report: Report) -> None:
        self._plan, self._report, self._registry = briefing.plan, report, Registry(briefing.sources)
        for variant, plugins in zip(self._plan.variants, briefing.plugins, strict=True):
            if (found := self._registry.ruleset(variant.setup.game, variant.setup.mods).plugins) != plugins:
                raise CardwrightError(f"It loads the plugins {', '.join(found)}, not {', '.join(plugins)}.")
        self._folders = [(str(self._registry.loaded[name].source.folder), theirs) for name, theirs in briefing.folders]
        self._playouts = [Playouts(self._registry, self._plan, index) for index in range(len(self._plan.variants))]
        self._at: tuple[Job, int | None] | None = None
        threading.Thread(target=self._watch, daemon=True).start()

    def obey(self, order: Order) -> list[Outcome]:
        outcomes = [self._play(job, order) for job in order.jobs]
        self._at = None
        return outcomes

    def practise(self, practice: Practice) -> object:
        from cardwright.lab.matches.selfplay import SelfPlay

        def moved() -> None:
            self._at = (Job(played, 0), None)

        play, played, faults = SelfPlay(practice.weights, moved), 0, 0
        try:
            if (setup := self._plan.variants[practice.variants[0]].setup).deck:  # refused now, and not a minute later
                moved()
                Session.start(self._registry, setup)
            while play.steps < practice.steps and played < _MOST_PRACTISED:
                variant = practice.variants[(practice.number + played) % len(practice.variants)]
                setup, played = self._plan.variants[variant].setup, played + 1
                moved()
                try:
                    ruleset = self._registry.ruleset(setup.game, setup.mods)
                    play.play(ruleset, practice_seed(practice.number, played), setup.options)
                except CardwrightError as error:
                    if (faults := faults + 1) > max(_FORGIVEN, played / 2):
                        raise CardwrightError(self._localised(str(error))) from None
            return play.lesson()._replace(steps=max(play.steps, practice.steps))
        finally:
            self._at = None

    def _play(self, job: Job, order: Order) -> Outcome:
        def reached(moves: int) -> None:
            self._at = (job, moves)
            if order.careful:
                self._report(moves)

        self._at = (job, None)
        playouts = self._playouts[job.variant]
        most = self._plan.max_moves if order.max_moves is None else order.max_moves
        outcome = playouts.play(job.number, most, reached)
        if outcome.finished:
            return outcome
        return playouts.with_save(outcome._replace(note=self._localised(outcome.note)), reached)

    def _localised(self, note: str) -> str:
        for ours, theirs in self._folders:
            note = note.replace(ours, theirs)
        return note

    def _watch(self) -> None:
        """Ends the process when one move takes too long. Ticks are counted, since a laptop may sleep in mid-move."""
        at, began, ticks = self._at, time.process_time(), 0
        while True:
            time.sleep(_TICK)
            ticks += 1
            if at is None or self._at is not at:
                at, began, ticks = self._at, time.process_time(), 0
            elif max(time.process_time() - began, ticks * _TICK * _WAITING_RATE) > self._plan.move_seconds:
                self._report(Hung(*at, self._hanging()))
                os._exit(1)

    def _hanging(self) -> str:
        """Names the outermost function of a plugin that is running: the innermost changes from moment to moment."""
        frames, where = sys._current_frames(), ""  # noqa: SLF001
        frame = frames.get(threading.main_thread().ident or 0)
        while frame:
            code = frame.f_code
            if any(code.co_filename.startswith(f"{folder}{os.sep}") for folder, _ in self._folders):
                where = f" in {code.co_name} at {code.co_filename}, line {code.co_firstlineno}"
            frame = frame.f_back
        seconds = self._plan.move_seconds
        return self._localised(f"A move took over {seconds:g} seconds{where}. --move-seconds allows more.")
