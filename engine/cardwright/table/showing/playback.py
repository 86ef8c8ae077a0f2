"""Playing a move's steps on a table, one after another, with the waits and pauses that its scripts ask for."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from cardwright.protocol.views import Offer, Step, View, view_data
from cardwright.scene import Node, Sound, Tween
from cardwright.table.base import SOUNDS, TableBase
from cardwright.table.picking.selection import Selection
from cardwright.table.showing.dealer import Dealer
from cardwright.table.showing.matching import find_zones
from cardwright.table.showing.sounds import sound_of

_UNATTENDED_PAUSE = 2.5


def take_view(table: TableBase, view: View) -> None:
    table.view, count = view, len(view.players)
    others = [(view.seat + step - 1) % count + 1 for step in range(1, count)]
    table.provide(**view_data(view), stats=view.stats, me=view.seat, others=others, to_move=view.to_move)


class Playback:
    """Between one wait and the next it is a job in the tree's queue, so a heavy step is spread over frames."""

    def __init__(self, table: TableBase, selection: Selection, bind_moves: Callable[[], None]) -> None:
        self.laid: View | None = None  # the view by which the cards lie
        self.pause: Node | None = None  # the panel that is waited at
        self.held = 0.0  # seconds from the step being shown to the next
        self._table, self._selection, self._bind_moves, self._dealer = table, selection, bind_moves, Dealer(table)
        self._steps: deque[Step] = deque()
        self._pieces: deque[Callable[[], object]] = deque()  # of the step being shown
        self._waiting: Tween | None = None
        self._withheld: tuple[Offer, ...] = ()
        self._working = self._skipping = self._new_moves = self._new_cards = False

    @property
    def playing(self) -> bool:
        return bool(self._working or self._waiting or self.pause)

    @property
    def steps_remain(self) -> bool:
        return bool(self._steps or self._pieces)

    def play(self, steps: Sequence[Step], view: View, offers: Sequence[Offer]) -> None:
        self._steps += (*steps, Step(None, "", (), view))
        self._new_moves = True
        if self.pause:
            self._withheld = tuple(offers)
            return
        self._table.offers = tuple(offers)
        self._selection.clear()
        if self._waiting:
            self._table.tree.jobs.add(self._table, self._take_moves)
        else:
            self._start()

    def skip_then(self, action: Callable[[], None]) -> None:
        if self.pause or not self.playing:
            action()
            return
        self._skipping = True
        self._start()
        self._table.tree.jobs.add(self._table, action)

    def pause_at(self, panel: Node) -> None:
        table = self._table
        if not self.pause:
            self._withheld, table.offers = table.offers, ()
        self.pause, panel.visible = panel, True
        table.tree.presses.surprise()
        self._selection.clear()
        self._bind_moves()
        table.tree.focus.give(next((node for node in panel.walk() if node.focusable and node.shown), None))

    def go_on(self) -> None:
        if self.pause:
            self._table.tree.presses.spend()
            self._end_pause()
            self._start()

    def clear(self) -> None:
        self._end_pause()
        self._stop_waiting()
        self._steps.clear()
        self._pieces.clear()
        self.held = 0

    def _start(self) -> None:
        self._stop_waiting()
        was_working, self._working = self._working, True
        if self.laid is None:  # no frame may show a bare table, or the last seat's
            while self._work():
                pass
        elif not was_working:
            self._table.tree.jobs.add(self._table, self._work)

    def _work(self) -> bool:
        if self._pieces:
            self._pieces.popleft()()
        elif self._working and self._steps and not self.pause and (self._skipping or not self.held):
            self.held = 0
            self._pieces += self._pieces_of(self._steps.popleft())
        else:
            if self._working:
                self._rest()
            return False
        return True

    def _pieces_of(self, step: Step) -> Iterator[Callable[[], object]]:
        table, view, laid = self._table, step.view, self.laid
        if step.transfers or view != laid or table.view is not laid:
            cards = (card for name, zone in view.zones.items() if name in table.zones for card in zone.cards)
            new = (card for card in cards if laid and card.face_up and card != laid.card(card.handle))
            yield from (partial(table.face_of, card) for card in new)
            yield partial(self._announce, view)
            yield partial(self._lay_cards, step)
        if step.event is not None:
            yield partial(self._show_event, step)

    def _announce(self, view: View) -> None:
        take_view(self._table, view)
        self._table.view_shown.emit(view)
        self._table.tree.update_geometry()

    def _lay_cards(self, step: Step) -> None:
        table, self.laid, self._new_cards = self._table, step.view, True
        table.zones = find_zones(table)
        table.tree.update_geometry()
        self.held = self._dealer.arrange(step.view, step.transfers, table.zones)
        if self.held:
            dealing = not step.transfers or not all(transfer.before for transfer in step.transfers)
            table.tree.play_sound(f"{SOUNDS}{'deal' if dealing else 'place'}.wav")

    def _show_event(self, step: Step) -> None:
        table = self._table
        if sound := sound_of(step.event, table.host.tags.get(type(step.event), ""), table.event_sounds, step.view.seat):
            table.tree.play_sound(sound) if ":" in sound else table.get(sound, Sound).play()
        table.event_shown.emit(step.event, step.view)

    def _rest(self) -> None:
        table, seconds = self._table, 0 if self._skipping else self.held
        self._working, self._skipping, self.held = False, False, 0
        if self.pause and not table.host.attended:
            self._waiting = table.tween().wait(_UNATTENDED_PAUSE).call(self.go_on)
        elif seconds and not self.pause:
            self._waiting = table.tween().wait(seconds).call(self._start)
        if not self.playing:
            self._selection.return_dropped()
            self._take_moves()
            table.settled.emit()
        elif self._new_moves:  # input goes on while the steps play
            self._take_moves()
        elif self._new_cards:
            self._bind_moves()
        self._new_cards = False

    def _take_moves(self) -> None:
        """And move the focus on from a card that can no longer be played."""
        tree, self._new_moves = self._table.tree, False
        self._bind_moves()
        node = tree.focus.node
        if tree.is_active(self._table) and not self.pause and not (node and getattr(node, "glow", True)):
            tree.focus.start(scroll=False)
            tree.jobs.add(self._table, tree.focus.scroll_to)  # a list that scrolls shows much that is new

    def _end_pause(self) -> None:
        if self.pause:
            self.pause.hide()
            self._table.tree.focus.check()
            self._table.offers, self.pause, self._new_moves = self._withheld, None, True

    def _stop_waiting(self) -> None:
        if self._waiting:
            self._waiting.stop()
        self._waiting = None
