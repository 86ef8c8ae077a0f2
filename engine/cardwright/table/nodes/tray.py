"""The tray: whatever stat, zone or move the scene leaves unbound, so that a mod's addition always shows."""

from collections.abc import Sequence
from functools import partial

from cardwright.protocol.views import Offer, View
from cardwright.scene import Button, FlowBox, Label, ScrollBox, Signal
from cardwright.scene.bindings import as_text
from cardwright.scene.core.layout import wanted
from cardwright.scene.nodes.buttons import ICONS
from cardwright.table.base import signed, table_of
from cardwright.table.nodes.controls import MoveButton
from cardwright.table.nodes.icons import pip_of
from cardwright.table.nodes.numbers import NumberPicker, by_control


class Tray(ScrollBox):
    """Shows whatever stat, zone or move the scene has no node for."""

    visible = False
    max_height = 96
    z = 70

    filled = Signal()
    """A signal with `(height)`, when what it shows has changed."""
    shortcut_pressed = Signal()  # (label)

    _shown: object = None

    def prepare(self) -> None:
        self._items = self.add_child(FlowBox("Items", gap=8, justify="center"))
        self._stats: dict[str, float] = {}

    def fill(self, view: View, stats: Sequence[str], zones: Sequence[str], offers: Sequence[Offer]) -> None:
        """Show these stats, zones and moves. The table calls it."""
        table, values = table_of(self), {name: view.stats[name] for name in stats}
        counts = {name: len(view.zones[name].cards) for name in zones}
        shortcuts = [offer for offer in table.offers if offer.shortcut]
        if self._shown == (
            key := (view.seat, view.prompt, values, counts, tuple(offers), [o.shortcut for o in shortcuts])
        ):
            return
        self._shown = key
        self._items.clear()
        if view.prompt:
            self._items.add_child(Label("Prompt", text=view.prompt, style="prompt"))
        # Where every legal move is here, the keyboard has nowhere else to start.
        only_here = {offer.text for offer in offers} == {offer.text for offer in table.offers if not offer.reason}
        for offer, *others in by_control(offers):
            if others:
                self._items.add_child(NumberPicker([offer, *others])).button.autofocus = only_here
                continue
            icon = table.move_icons.get(offer.verb) or next(filter(None, (pip_of(p.value) for p in offer.picks)), "")
            button = MoveButton(move=offer.text, text=table.label(offer), icon=icon, style="move", autofocus=only_here)
            self._items.add_child(button).offer = offer
        for offer in shortcuts:
            shortcut = self._items.add_child(Button("Shortcut", text=offer.shortcut, style="primary", autofocus=True))
            shortcut.pressed.connect(partial(self.shortcut_pressed.emit, offer.shortcut))
        for name, count in counts.items():
            chip = Button(text=f"{table.title(name)} · {count}", icon=f"{ICONS}eye.svg", style="chip")
            self._items.add_child(chip).pressed.connect(partial(table.browse, name))
        labels = {
            name: self._items.add_child(Label(text=f"{table.title(name)}: {as_text(value)}", style="chip"))
            for name, value in values.items()
        }
        self.visible = bool(self._items.children)
        for name, label in labels.items():
            if change := values[name] - self._stats.get(name, values[name]):
                table.float_text(signed(change), label, "gain" if change > 0 else "loss")
        self._stats = values
        if self.visible:
            self.filled.emit(wanted(self, self.tree.size[0])[1])
