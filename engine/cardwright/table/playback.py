"""Playing a move's steps on a table, one after another, with the waits and pauses that its scripts ask for."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from cardwright.protocol.views import Offer, Step, View
from cardwright.scene.node import Node
from cardwright.scene.tween import Tween
from cardwright.table.pacing import Pacer
from cardwright.table.sounds import sound_of

if TYPE_CHECKING:
    from cardwright.table.table import Table

_UNATTENDED_PAUSE = 2.5


class Playback:
    def __init__(self, table: "Table") -> None:
        self.steps: deque[Step] = deque()
        self.laid: View | None = None  # the view by which the cards lie
        self.pause: Node | None = None  # the panel that is waited at
        self.held = 0.0  # seconds from the step being shown to the next
        self.pacer = Pacer(table)
        self._table = table
        self._announced: View | None = None  # a view whose cards are yet to be laid
        self._scroll_due = False  # the focus has moved on, perhaps out of view
        self._waiting: Tween | None = None
        self._withheld: tuple[Offer, ...] = ()
        self._hurrying_to: Callable[[], None] | None = None

    @property
    def playing(self) -> bool:
        return self._waiting is not None or self.pause is not None

    def play(self, steps: Sequence[Step], view: View, offers: Sequence[Offer]) -> None:
        table, focused = self._table, self._table.tree.focus.node
        self.steps += (*steps, Step(None, "", (), view))
        self.pacer.worked = bool(steps)  # making them took this frame's share; an undo has none, and shows at once
        if self.pause:
            self._withheld = tuple(offers)
            return
        table.offers = tuple(offers)
        table._picker.cancel()
        if self._waiting:
            table._bind_moves()
        else:
            self._advance(moves_changed=True, paced=bool(steps))
        if self._waiting:  # input goes on while the steps play
            self._refocus(scroll=False)
            self._scroll_due |= table.tree.focus.node is not focused

    def skip(self) -> None:
        if self._waiting and not self.pause:
            self._waiting.stop()
            while self.steps and not self.pause:
                self._show(self.steps.popleft())
            self._advance(moves_changed=True)

    def hurry(self, then: Callable[[], None] = lambda: None) -> None:
        """Skip for an input, over as many frames as that needs, and `then` act on it. Later input waits its turn."""
        if self._waiting and not self.pause:
            self._waiting.stop()
            self._hurrying_to = then
            self._advance(moves_changed=True)
        else:
            then()

    def pause_at(self, panel: Node) -> None:
        table = self._table
        if not self.pause:
            self._withheld, table.offers = table.offers, ()
        self.pause, panel.visible = panel, True
        table.tree.presses.surprise()
        table._picker.cancel()
        table._bind_moves()
        table.tree.focus.give(next((node for node in panel.walk() if node.focusable and node.shown), None))

    def go_on(self) -> None:
        if self.pause:
            self._table.tree.presses.spend()
            self._stop_waiting()
            self._advance(moves_changed=True)

    def clear(self) -> None:
        self._stop_waiting()
        self.steps.clear()
        self._hurrying_to = None

    def announce(self, view: View) -> None:
        """The first half of showing a view: all but its cards."""
        table, self._announced = self._table, view
        table._take(view)
        table.view_shown.emit(view)
        table.tree.update_geometry()

    def _advance(self, *, moves_changed: bool = False, paced: bool = True) -> None:
        table, laid, self._waiting = self._table, self.laid, None
        hurried = self._hurrying_to is not None
        if self._scroll_due and not self.pacer.worked:
            self._scroll_to_focus()
        while self.steps and not self.pause and not self._waiting:
            step_waits = paced and self.pacer.puts_off(self.steps[0], self.laid, hurried=hurried)
            if step_waits or (hurried and self._event_must_wait()):
                self._waiting = self._put_off(self._advance)
            elif (seconds := self._show(self.steps.popleft())) and not (self.pause or hurried):
                self._waiting = table.tween().wait(seconds).call(self._advance)
        if self.pause and not table.host.attended:
            self._waiting = table.tween().wait(_UNATTENDED_PAUSE).call(table.go_on)
        if not self.playing:
            if self._scroll_due:
                self._scroll_to_focus()
            table._picker.return_dropped()
            table._bind_moves()
            self._refocus()
            table.settled.emit()
        elif moves_changed or self.laid is not laid:
            table._bind_moves()
        if hurried and (self.pause or not self.steps):
            self._end_hurry()

    def _event_must_wait(self) -> bool:
        """Show the next step's view first. Its event may open a whole screen, for which a late frame has no time."""
        step = self.steps[0]
        if step.event is None:
            return False
        self.steps[0] = replace(step, transfers=())
        self._show(replace(step, event=None))
        return self.pacer.late

    def _end_hurry(self) -> None:
        if self._hurrying_to and self.pacer.late:
            self._put_off(self._end_hurry)
        elif then := self._hurrying_to:
            self._hurrying_to = None
            then()

    def _put_off(self, work: Callable[[], None]) -> Tween:
        tree, tween = self._table.tree, self._table.tween().call(work)
        tree._schedule.put_off.add(tween)
        if self._hurrying_to:
            tree._input_waits_for = tween
        return tween

    def _show(self, step: Step) -> float:
        self.held = 0
        if step.transfers or self._announced or step.view != self.laid:
            if step.view is not self._announced:
                self.announce(step.view)
            self.laid, self._announced = step.view, None
            self.held = self._table._lay_cards(step.view, step.transfers)
        if step.event is not None:
            tag = self._table.host.tags.get(type(step.event), "")
            if sound := sound_of(step.event, tag, self._table.sounds, step.view.seat):
                self._table.tree.play_sound(sound)
            self._table.event_shown.emit(step.event, step.view)
        return self.held

    def _stop_waiting(self) -> None:
        if self._waiting:
            self._waiting.stop()
        if self.pause:
            self.pause.hide()
            self._table.tree.focus.check()
            self._table.offers = self._withheld
        self._waiting = self.pause = None

    def _scroll_to_focus(self) -> None:
        """A list that scrolls shows much that is new, and so takes a frame's share."""
        tree, self._scroll_due = self._table.tree, False
        if node := tree.focus.node:
            tree.update_geometry()
            before = node.global_rect
            tree.focus.scroll_to()
            tree.update_geometry()
            self.pacer.worked |= node.global_rect != before

    def _refocus(self, *, scroll: bool = True) -> None:
        """Move the focus on from a card that can no longer be played."""
        tree = self._table.tree
        node = tree.focus.node
        if tree.is_active(self._table) and not self.pause and not (node and getattr(node, "glow", True)):
            tree.focus.start(scroll=scroll)
