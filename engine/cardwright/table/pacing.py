"""Spreading the work of a move over frames: a few new faces in each, and one view at most."""

import math
from typing import TYPE_CHECKING

from cardwright.rules.steps import Step
from cardwright.rules.view import View

if TYPE_CHECKING:
    from cardwright.table.table import Table

_FACES_A_FRAME = 4


class Pacer:
    def __init__(self, table: "Table") -> None:
        self._table = table
        self._worked_at = -math.inf

    def puts_off(self, step: Step, laid: View | None) -> bool:
        """Whether a step must wait for another frame."""
        tree = self._table.tree
        if laid is None or step.event is None or math.isinf(tree.speed) or step.view == laid:
            return False
        if self._worked_at == tree.time:
            return True
        self._worked_at = tree.time
        return self._bake_some(step.view, laid)

    def _bake_some(self, view: View, laid: View) -> bool:
        """Returns whether it stopped with a frame's share done."""
        table, known = self._table, {card.handle for zone in laid.zones.values() for card in zone.cards}
        most = table._faces.made + _FACES_A_FRAME
        for name in table.zones.keys() & view.zones.keys():
            for card in view.zones[name].cards:
                if card.face_up and card.handle not in known:
                    table.face_of(card)
                    if table._faces.made >= most:
                        return True
        return False
