"""Previews: what a move is certain to do, as far as its seat can know."""

from typing import Any, TypeVar

from cardwright.errors import PluginFault
from cardwright.protocol.values import shape_of
from cardwright.protocol.views import Preview
from cardwright.rules.chance import Chance
from cardwright.rules.match import Match
from cardwright.rules.state import TABLE, Cause, Dice, Handles, Paused, Place
from cardwright.rules.views.redeal import is_kept_from, redeal
from cardwright.rules.views.steps import Recorder
from cardwright.rules.views.viewer import view_of

T = TypeVar("T")


def preview(match: Match, text: str) -> Preview:
    """Played on a re-deal, so not even a mistake here could give a hidden card away."""
    spelling, _ = match.parse(text)
    seat = match.to_move or 0
    before = view_of(match, seat)
    paused = match.find(TABLE, Paused)
    frames = paused.queue if paused else ()
    links = (link for frame in frames for link in ((frame.event, frame.mover), *Cause.links(frame.cause)))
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
        self.world.remembered.clear()  # or a read could pass unnoticed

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
            self.glimpsed |= unknown_card or (shape_of(kind).secret and self.world.owner_of(entity) != self.seat)


class _UntilUncertain(Recorder):
    def __init__(self, copy: _Watched, seat: int) -> None:
        super().__init__(copy, [seat])
        self._copy, self._seat = copy, seat
        self._certain = self._marks()

    def _marks(self) -> tuple[Any, ...]:
        table = self._copy.world.rows[TABLE]
        return table[Dice], table[Handles].issued[self._seat - 1]

    def end(self) -> None:
        if self._copy.glimpsed or self._marks() != self._certain:
            raise _Uncertain
        super().end()
        self._copy.watch(self._seat)  # building the view reads whatever it likes
