"""Previews: what a move is certain to do, as far as its seat can know."""

from dataclasses import dataclass
from typing import Any, TypeVar

from cardwright.errors import PluginFault
from cardwright.rules.board import owner_of
from cardwright.rules.chance import Chance
from cardwright.rules.match import Match
from cardwright.rules.redeal import is_kept_from, redeal
from cardwright.rules.state import TABLE, Cause, Dice, Handles, Paused, Place
from cardwright.rules.steps import Recorder, Step
from cardwright.rules.values import shape_of
from cardwright.rules.view import View, view_of

T = TypeVar("T")


@dataclass(frozen=True)
class Preview:
    """A move's steps up to the first that depends on chance or on something hidden. `complete` if there is none."""

    steps: tuple[Step, ...]
    before: View
    complete: bool

    @property
    def after(self) -> View:
        return self.steps[-1].view if self.steps else self.before

    @property
    def changes(self) -> dict[str, float]:
        """The stats that move, and by how much."""
        was = self.before.stats
        return {key: now - was.get(key, 0) for key, now in self.after.stats.items() if now != was.get(key, 0)}

    def events(self, kind: type[T]) -> list[T]:
        return [step.event for step in self.steps if isinstance(step.event, kind)]


def preview(match: Match, text: str) -> Preview:
    """Played on a re-deal, so not even a mistake here could give a hidden card away."""
    spelling, _ = match.parse(text)
    seat = match.to_move or 0
    before = view_of(match, seat)
    paused = match.find(TABLE, Paused)
    links = (
        (link for frame in paused.queue for link in ((frame.event, frame.mover), *Cause.links(frame.cause)))
        if paused
        else ()
    )
    if paused and (paused.asked.sealed or any(is_kept_from(seat, *link) for link in links)):
        return Preview((), before, complete=False)
    with redeal(match, seat, Chance("preview"), _Watched) as copy:
        recorder = _UntilUncertain(copy, seat)
        try:
            with copy.guarded():
                _, move = copy.parse(spelling)
                copy.watch(seat)
                copy.advance(move, recorder)
        except (_Uncertain, PluginFault):  # a fault is reported if the move is really made
            return Preview(tuple(recorder.steps[seat]), before, complete=False)
    return Preview(tuple(recorder.steps[seat]), before, complete=True)


class _Uncertain(BaseException):
    """Not an Exception, so that it passes through the guard that blames plugins."""


class _Watched(Match):
    """A match that notices when a system reads something which the watched seat doesn't know."""

    seat = 0
    glimpsed = False

    def watch(self, seat: int) -> None:
        self.seat, self.glimpsed = seat, False

    def find(self, entity: int, kind: type[T]) -> T | None:
        self._notice(entity, kind)
        return super().find(entity, kind)

    def get(self, entity: int, kind: type[T]) -> T:
        self._notice(entity, kind)
        return super().get(entity, kind)

    def having(self, kind: type[T]) -> list[tuple[int, T]]:
        found = super().having(kind)
        for entity, _ in found:
            self._notice(entity, kind)
        return found

    def _notice(self, entity: int, kind: type) -> None:
        if self.seat and kind is not Paused and (row := self._rows.get(entity)) is not None:
            unknown_card = Place in row and not self.knows(self.seat, entity)
            self.glimpsed |= unknown_card or (shape_of(kind).secret and owner_of(self, entity) != self.seat)


class _UntilUncertain(Recorder):
    def __init__(self, copy: _Watched, seat: int) -> None:
        super().__init__(copy, [seat])
        self._copy, self._seat = copy, seat
        self._certain = self._marks()

    def _marks(self) -> tuple[Any, ...]:
        table = self._copy._rows[TABLE]
        return table[Dice], table[Handles].issued[self._seat - 1]

    def end(self) -> None:
        if self._copy.glimpsed or self._marks() != self._certain:
            raise _Uncertain
        super().end()
        self._copy.watch(self._seat)  # building the view reads whatever it likes
