"""The face of a card that is in no match, for printing and for the editor."""

from dataclasses import replace

from cardwright.play.collection import Collected
from cardwright.scene.drawing.canvas import Baked
from cardwright.table.base import TableBase
from cardwright.table.cards.faces import PLAIN_FACE


def face_of(table: TableBase, collected: Collected) -> Baked | None:
    card = collected.card
    try:
        return table.face_of(card)
    except Exception:
        if not collected.guessed:
            raise
    # The game's own face reads something that the row couldn't give.
    return table.face_of(replace(card, components={}, facts={**card.facts, "face": PLAIN_FACE}))
