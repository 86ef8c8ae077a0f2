"""The root of a game's scene. It is shown views and steps, and hands back moves; it never holds the match."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from cardwright.protocol.views import Offer, Step, View, plain
from cardwright.scene import InputEvent, Node, Processor, handler
from cardwright.table.base import HostInfo, TableBase
from cardwright.table.cards.card import Card
from cardwright.table.cards.zones import ZoneNode
from cardwright.table.nodes.chooser import Chooser
from cardwright.table.nodes.controls import MoveButton
from cardwright.table.nodes.marks import Marks
from cardwright.table.nodes.numbers import NumberPicker
from cardwright.table.nodes.tray import Tray
from cardwright.table.picking.gathering import cards_of, gathers
from cardwright.table.picking.highlights import Highlights
from cardwright.table.picking.picker import Picker
from cardwright.table.picking.selection import Selection, focus_on
from cardwright.table.showing import matching
from cardwright.table.showing.playback import Playback, take_view

_SHORTCUT_SECONDS = 0.14


class Table(TableBase):
    """The root of a game's scene. It shows the match, and turns clicks, drags and keys into moves."""

    def prepare(self) -> None:
        super().prepare()
        self.chooser, self._tray = self.get("%Chooser", Chooser), self.get("%Tray", Tray)
        self.__marks, self.__selection = self.add_child(Marks("Marks")), Selection(self, self.chooser)
        self.__highlights = Highlights(self, self.__selection)
        self._playback = Playback(self, self.__selection, self.reconsider)
        self._picker = Picker(self, self.__selection, self.__highlights, self.reconsider)
        self.__shortcut = ""  # the label of the one that is playing
        self._tray.shortcut_pressed.connect(self.__take_shortcut)

    # For scripts

    def submit(self, text: str) -> None:
        """Play a move, or say why not."""
        offer = self._offer(text)
        if offer and not offer.reason:
            self.skip_then(partial(self._choose, offer))
        else:
            self.refuse(offer.reason if offer else "That can't be done now." if self.offers else self.why_no_moves())

    def why_no_moves(self) -> str:
        return "Move on first." if self.at_a_pause else super().why_no_moves()

    def hold(self, seconds: float) -> None:
        """From a handler of `event_shown`: wait at least this long before the next event."""
        self._playback.held = max(self._playback.held, seconds)

    def pause_at(self, panel: Node) -> None:
        """From a handler of `event_shown`: show `panel`, and play no further event and take no move until `go_on`."""
        self._playback.pause_at(panel)

    @handler
    def go_on(self) -> None:
        """End the pause, and hide its panel."""
        self._playback.go_on()

    # For the host

    def seat(self, host: HostInfo, view: View) -> None:
        """Call before adding the table to the tree, so that its scripts and bindings start with a view."""
        self.host = host
        take_view(self, view)
        matching.check_names(self)

    def play(self, steps: Sequence[Step], view: View, offers: Sequence[Offer]) -> None:
        """Play `steps` after any still waiting, end on `view`, and take the moves in `offers` from now on."""
        self.drop_hint()
        self._playback.play(steps, view, offers)
        if self.__shortcut:
            self.after(_SHORTCUT_SECONDS / self.tree.speed, partial(self.__take_shortcut, self.__shortcut, again=True))

    def __take_shortcut(self, label: str, *, again: bool = False) -> None:
        offer = next((offer for offer in self.offers if offer.shortcut == label), None)
        self.__shortcut = label if offer and (self.__shortcut or not again) and self.tree.is_active(self) else ""
        if offer and self.__shortcut:
            self.submit(offer.text)

    def jump(self, view: View, offers: Sequence[Offer]) -> None:
        """Go straight to a view: the first, another seat's, or an earlier one."""
        self.__shortcut = ""
        self._playback.clear()
        self._notice.hide()
        if view.seat != self.view.seat:  # handles are per seat
            self.sweep()
        self.play((), view, offers)

    def skip_then(self, action: Callable[[], None] = lambda: None) -> None:
        """Play the remaining steps with no waits, as far as a pause, and then act."""
        self._playback.skip_then(action)

    def reconsider(self) -> None:
        """Ask the scripts again about the moves in hand: they have changed, or a preview has come."""
        matching.bind_moves(self, self._tray, self.__selection, steps_remain=self._playback.steps_remain)
        self.__highlights.refresh(force=True)

    def sweep(self) -> None:
        """Clear the cards away, before a view that knows them by other handles."""
        self._playback.laid = None
        for node in self.below(ZoneNode):
            cards = node.cards
            node.hold(())
            for card in cards:
                card.free()

    def await_hint(self) -> None:
        """Say that a hint is coming. Until it does, Enter has nothing to play."""
        self.drop_hint()
        self.__selection.cancel()
        self.tree.focus.give(None)
        self._say("Working out a hint…", "hint")

    def suggest(self, text: str) -> None:
        """Name a legal move, and mark what to pick for it, until the table next changes. Enter then follows it."""
        self.skip_then(partial(self.__mark, text))

    def __mark(self, text: str) -> None:
        if (offer := self._offer(text)) is None:
            self.drop_hint()
            return
        if gathers(offer):  # its cards are gathered, and all that is left is to confirm
            self.__selection.gathering.take(cards_of(offer))
            self.reconsider()
            offer = self._offer(text) or offer
        for picker in self._tray.below(NumberPicker):
            if (number := picker.number_of(text)) is not None:
                picker.choose(number)
        self.hinted = replace(offer, picks=self.ways(offer)[0])
        own = self.chooser.buttons
        buttons: list[Node] = [b for b in self.below(MoveButton) if b.offer == offer and b.shown and b not in own]
        buttons += (zone for zone in self.zones.values() if plain(zone.move) == plain(text))
        nodes = buttons[:1] or list(filter(None, map(self.__selection.node_for, self.hinted.picks)))
        self.__marks.point_at(nodes)
        words = self.label(replace(offer, label=f"{offer.label} ·") if offer.picks and " " in offer.label else offer)
        self._say(f"Hint: {words}", "hint")
        if nodes and not self.__selection.busy:  # a move that the player has begun is theirs to finish
            focus_on(nodes[0])
        self.__highlights.refresh(force=True)

    def drop_hint(self) -> None:
        self.hinted = None
        self.__marks.point_at(())
        if self._notice.style == "hint":
            self._notice.hide()

    @property
    def at_a_pause(self) -> bool:
        return self._playback.pause is not None

    @property
    def playing(self) -> bool:
        return self._playback.playing

    def react(self, event: InputEvent) -> bool:
        return self._picker.react(event)

    def changed(self, name: str) -> None:
        if name == "four_colour" and self.tree_state.was_ready:
            for card in self.below(Card):
                card.face = self.face_of(card.view) if card.view else card.face

    def follow_pointer(self) -> None:
        self.__highlights.refresh()

    def _choose(self, offer: Offer) -> None:
        """Unless skipping to it has come upon a pause."""
        if not self.at_a_pause:
            self.__selection.cancel()
            self._notice.hide()
            self.tree.presses.spend()
            self.move_chosen.emit(offer.text)


class TableProcessor(Processor):
    """Runs once the frame knows what is hovered."""

    priority = 125

    def process(self, seconds: float) -> None:
        for table in self.tree.having(Table):
            table.follow_pointer()
        self.tree.update_geometry()
