"""Spreading the work of a move over frames. Each takes one share: the move itself, a few new faces, or a view.

At instant speed or in a hurry, a window's frame takes as many as it has time for, and any other frame takes all.
"""

import math
import time
from typing import TYPE_CHECKING

from cardwright.protocol.views import Step, View

if TYPE_CHECKING:
    from cardwright.table.table import Table

_FACES_A_FRAME = 4
_MANY_CARDS = 16  # new ones, whose nodes are a share by themselves


class Pacer:
    def __init__(self, table: "Table") -> None:
        self.worked = False  # this frame has had its share
        self._table = table

    @property
    def late(self) -> bool:
        """Whether this frame has had its share, and has no time for another."""
        return self.worked and time.perf_counter() >= self._table.tree.deadline

    def puts_off(self, step: Step, laid: View | None, *, hurried: bool) -> bool:
        """Whether a step must wait for another frame."""
        tree = self._table.tree
        instant = hurried or math.isinf(tree.speed)
        if laid is None or (instant and math.isinf(tree.deadline)) or step.view == laid:
            return False
        if self.late if instant else self.worked:
            return True
        self.worked = True
        if self._bake_some(step.view, laid):
            return True
        if step.view is not self._table.view and _count(step.view) - _count(laid) >= _MANY_CARDS:
            self._table._playback.announce(step.view)
            return True
        return False

    def _bake_some(self, view: View, laid: View) -> bool:
        """Returns whether that was a frame's share. One face alone leaves time for the view."""
        table, made = self._table, self._table._faces.made
        cards = (card for name, zone in view.zones.items() if name in table.zones for card in zone.cards)
        for card in cards:
            if card.face_up and card != laid.card(card.handle):
                table.face_of(card)
                if table._faces.made >= made + _FACES_A_FRAME:
                    break
        return table._faces.made > made + 1


def _count(view: View) -> int:
    return sum(len(zone.cards) for zone in view.zones.values())
