"""The panel beside a card that says what each of its moves would do, and asks which when there are several."""

from collections.abc import Sequence

from cardwright.rules.view import Offer
from cardwright.scene import layout
from cardwright.scene.containers import ScrollBox, VBox
from cardwright.scene.geometry import Rect
from cardwright.scene.text import Label, beside
from cardwright.table.controls import MoveButton, table_of

_PREVIEWED = 8


class Chooser(ScrollBox):
    visible = False
    max_height = 330
    z = 200

    asking = False
    _shown: object = None

    def prepare(self) -> None:
        self._rows = self.add_child(VBox("Rows", gap=5))

    @property
    def buttons(self) -> list[MoveButton]:
        return self._rows.below(MoveButton)

    def open(self, offers: Sequence[Offer], picked: int, near: Rect, *, asking: bool) -> None:
        """List offers of which the first `picked` arguments are settled. Unless `asking`, it only informs."""
        table = table_of(self)
        if self._shown != (key := (tuple(offers), asking, table.offers)):
            self._shown, self.asking, self.catches_pointer, self.scroll = key, asking, asking, 0
            self._rows.clear()
            for number, offer in enumerate(offers):
                if offer.reason:
                    self._rows.add_child(Label(text=offer.reason, wrap=True, style="refusal", size=(250, 0)))
                    continue
                button = MoveButton(
                    move=offer.text,
                    text=table.label(offer, picked),
                    icon=table.move_icons.get(offer.verb, ""),
                    note=table.describe(offer) if number < _PREVIEWED else "",
                    warning=number < _PREVIEWED and table.warns(offer),
                    text_align="start",
                    style="choice" if asking else "forecast",
                    catches_pointer=asking,
                    focusable=asking,
                )
                button.offer = offer
                self._rows.add_child(button)
        self.visible = True
        self.tree.update_geometry()
        self.position = beside(near, layout.wanted(self, self.tree.size[0]), self.tree.size, 12)

    def close(self) -> None:
        self.visible, self.asking, self._shown = False, False, None
        self._rows.clear()
