"""The root of a game's scene. It is shown views and steps, and hands back moves; it never holds the match."""

from collections.abc import Sequence
from dataclasses import replace

from cardwright.errors import BadFile, as_title
from cardwright.protocol.values import Kind
from cardwright.protocol.views import CardView, Offer, Pick, Preview, Step, Transfer, View, plain, view_data
from cardwright.scene.canvas import Baked
from cardwright.scene.clock import Alarm
from cardwright.scene.events import InputEvent
from cardwright.scene.node import Node
from cardwright.scene.processors import Processor
from cardwright.scene.properties import prop
from cardwright.scene.signals import Signal, handler
from cardwright.scene.text import Label
from cardwright.table import matching, viewers
from cardwright.table.card import Card
from cardwright.table.chooser import Chooser
from cardwright.table.controls import MoveButton
from cardwright.table.dealer import Dealer
from cardwright.table.faces import Faces
from cardwright.table.host_info import HostInfo
from cardwright.table.marks import Marks
from cardwright.table.picker import Picker
from cardwright.table.playback import Playback
from cardwright.table.tray import Tray, signed
from cardwright.table.zones import ZoneNode

_SOUNDS = "res://cardwright/assets/sounds/"


class Table(Node):
    faces: dict[str, str] = prop({}, holds="resource")  # a component's tag, and the face of cards that have it
    back: str = prop("res://cardwright/assets/cards/back.svg", holds="resource")
    move_icons: dict[str, str] = prop({}, holds="resource")
    sounds: dict[str, str] = prop({}, holds="resource")  # an event's tag, and the sound that it makes
    shown_stats: tuple[str, ...] = prop(())  # those that a script shows, and so the tray needn't
    win_art: str = prop("", holds="resource")
    loss_art: str = prop("", holds="resource")
    win_sound: str = prop(f"{_SOUNDS}win.wav", holds="resource")
    loss_sound: str = prop(f"{_SOUNDS}lose.wav", holds="resource")
    four_colour: bool = prop(False)
    anchor = "fill"
    catches_pointer = True

    event_shown = Signal()  # (event, view): as each event is played, once its cards are on their way
    view_shown = Signal()  # (view): before each new view is laid out, after an undo too
    considered = Signal()  # (offers): the legal moves that the pointer or the focus is on
    picked = Signal()  # (picks): the arguments picked so far; empty again once the move is made or put back
    move_chosen = Signal()  # (text)
    settled = Signal()  # the last step has been played

    host: HostInfo
    view: View
    offers: tuple[Offer, ...] = ()

    def prepare(self) -> None:
        if not hasattr(self, "host"):
            raise BadFile(f"{self.source} is a Table, which needs a match. A game of 0 seats needs a scene of its own.")
        self.zones: dict[str, ZoneNode] = {}
        self.chooser, self._tray = self.get("%Chooser", Chooser), self.get("%Tray", Tray)
        self._notice = self.get("%Notice", Label)
        self._marks = self.add_child(Marks("Marks"))
        self._picker, self._dealer, self._faces = Picker(self), Dealer(self), Faces(self)
        self._playback = Playback(self)
        self._notice_alarm: Alarm | None = None

    # For scripts

    def submit(self, text: str) -> None:
        """Play a move, or say why not."""
        if offer := self._accept(text):
            self.skip()
            self._choose(offer)

    def preview(self, text: str) -> Preview | None:
        """What a legal move is certain to do. From a distant host it is None at first, and comes later."""
        offer = self._offer(text)
        return self.host.preview(offer.text) if offer and not offer.reason else None

    def describe(self, offer: Offer) -> str:
        """A few words on a move's outcome, shown on hover. By default, the stats that it changes."""
        preview = self.preview(offer.text)
        changes = preview.changes.items() if preview else ()
        return ", ".join(f"{signed(change)} {as_title(stat).lower()}" for stat, change in changes)

    def warns(self, offer: Offer) -> bool:
        """Whether a move's description is shown as a warning."""
        return False

    def ways(self, offer: Offer) -> Sequence[tuple[Pick, ...]]:
        """The series of picks that make a move. By default there is one: its arguments, in order."""
        return [offer.picks]

    def label(self, offer: Offer, picked: int = 0) -> str:
        """A move as a button words it, without the first `picked` of its arguments."""
        words = [offer.label]
        for kind, value in offer.picks[picked:]:
            if kind is Kind.CARD:
                seen = self.view.card(value)
                words.append(seen.title if seen and seen.face_up else offer.text.partition(" ")[2])
            else:
                words.append(self.host.names[value - 1] if kind is Kind.SEAT else str(value).replace("_", " "))
        return " ".join(words)

    def title(self, name: str) -> str:
        """A zone's or a stat's name as a player reads it: `hand_1` is "Your hand", or "Seat 1’s hand"."""
        stem, _, number = name.rpartition("_")
        seats = range(1, len(self.view.players) + 1)
        owner = self.view.zones[name].owner if name in self.view.zones else None
        if name in self.view.stats and all(f"{stem}_{seat}" in self.view.stats for seat in seats):
            owner = int(number) if number in map(str, seats) else None
        if owner is None:
            return as_title(name)
        words = as_title(name.removesuffix(f"_{owner}")).lower()
        return f"Your {words}" if owner == self.view.seat else f"Seat {owner}’s {words}"

    def refuse(self, reason: str, node: Node | None = None) -> None:
        self.tree.play_sound(f"{_SOUNDS}refuse.wav")
        if isinstance(node, Card):
            node.shake()
        self._say(reason, "notice")
        self._notice_alarm = self.after(2.5 + len(reason) / 40, self._notice.hide)

    def why_no_moves(self) -> str:
        if self._playback.pause:
            return "Move on first."
        return "The match is over." if self.view.result else "It is not your turn."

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

    def float_text(self, text: str, over: Node, style: str = "loss") -> None:
        """Words that rise from a node and fade."""
        self.tree.update_geometry()
        area = over.global_rect
        start = (area.center[0] - self.extent[0] / 2, area.y - self.extent[1] / 2 - 12)
        label = self.add_child(Label(text=text, style=style, anchor="center", position=start, z=300, scale=(0.5, 0.5)))
        label.tween().to("scale", (1, 1), 0.25, "out_back").also("position", (start[0], start[1] - 60), 1.2)
        label.tween().wait(0.8).to("opacity", 0, 0.4, "linear").call(label.free)

    def card_node(self, handle: int) -> Card | None:
        cards = (card for zone in self.zones.values() for card in zone.cards)
        return next((card for card in cards if card.view and card.view.handle == handle), None)

    def face_of(self, card: CardView) -> Baked | None:
        return self._faces.of(card)

    def enlarge(self, card: CardView) -> None:
        viewers.enlarge(self, card)

    def browse(self, zone: str) -> None:
        viewers.browse(self, self.title(zone), self.view.zones[zone].cards)

    def skip(self) -> None:
        """Play the remaining steps at once, as far as a pause."""
        self._playback.skip()

    # For the host

    def seat(self, host: HostInfo, view: View) -> None:
        """Call before adding the table to the tree, so that its scripts and bindings start with a view."""
        self.host = host
        self._take(view)
        matching.check_names(self)

    def play(self, steps: Sequence[Step], view: View, offers: Sequence[Offer]) -> None:
        """Play `steps` after any still waiting, end on `view`, and take the moves in `offers` from now on."""
        self.drop_hint()
        self._playback.play(steps, view, offers)

    def jump(self, view: View, offers: Sequence[Offer]) -> None:
        """Go straight to a view: the first, another seat's, or an earlier one."""
        self._playback.clear()
        self._notice.hide()
        if view.seat != self.view.seat:  # handles are per seat
            self.sweep()
        self.play((), view, offers)

    def reconsider(self) -> None:
        """Ask the scripts again about the moves in hand, now that a preview has come."""
        self._bind_moves()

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
        self._picker.cancel()
        self.tree.focus.give(None)
        self._say("Working out a hint…", "hint")

    def suggest(self, text: str) -> None:
        """Name a legal move, and mark what to pick for it, until the table next changes. Enter then follows it."""
        self.skip()
        if (offer := self._offer(text)) is None:
            self.drop_hint()
            return
        self._picker.hint = replace(offer, picks=self.ways(offer)[0])
        own = self.chooser.buttons
        buttons: list[Node] = [b for b in self.below(MoveButton) if b.offer == offer and b.shown and b not in own]
        buttons += (zone for zone in self.zones.values() if plain(zone.move) == plain(text))
        nodes = buttons[:1] or list(filter(None, map(self._picker.node_for, self._picker.hint.picks)))
        self._marks.point_at(nodes)
        words = self.label(replace(offer, label=f"{offer.label} ·") if offer.picks and " " in offer.label else offer)
        self._say(f"Hint: {words}", "hint")
        if nodes and not self._picker.busy:  # a move that the player has begun is theirs to finish
            self._picker.focus_on(nodes[0])
        self._picker.refresh(force=True)

    def drop_hint(self) -> None:
        self._picker.hint = None
        self._marks.point_at(())
        if self._notice.style == "hint":
            self._notice.hide()

    @property
    def hint(self) -> str:
        """The move that is suggested, if any."""
        return self._picker.hint.text if self._picker.hint else ""

    @property
    def playing(self) -> bool:
        return self._playback.playing

    def react(self, event: InputEvent) -> bool:
        return self._picker.react(event)

    def changed(self, name: str) -> None:
        if name == "four_colour" and self._was_ready:
            for card in self.below(Card):
                card.face = self.face_of(card.view) if card.view else card.face

    # For its parts

    def _say(self, words: str, style: str) -> None:
        if self._notice_alarm:
            self._notice_alarm.cancel()
        self._notice.text, self._notice.style, self._notice.visible = words, style, True

    def _accept(self, text: str) -> Offer | None:
        """The legal move of that text. If there is none, the player is told why."""
        offer = self._offer(text)
        if offer and not offer.reason:
            return offer
        self.refuse(offer.reason if offer else "That can't be done now." if self.offers else self.why_no_moves())
        return None

    def _choose(self, offer: Offer) -> None:
        """Unless skipping to it has come upon a pause."""
        if not self._playback.pause:
            self._picker.cancel()
            self._notice.hide()
            self.tree.presses.spend()
            self.move_chosen.emit(offer.text)

    def _take(self, view: View) -> None:
        self.view = view
        others = [(view.seat + step - 1) % len(view.players) + 1 for step in range(1, len(view.players))]
        self.provide(**view_data(view), stats=view.stats, me=view.seat, others=others, to_move=view.to_move)

    def _lay_cards(self, view: View, transfers: Sequence[Transfer]) -> float:
        self.zones = matching.find_zones(self)
        self.tree.update_geometry()
        seconds = self._dealer.arrange(view, transfers, self.zones)
        if seconds:
            dealing = not transfers or not all(transfer.before for transfer in transfers)
            self.tree.play_sound(f"{_SOUNDS}{'deal' if dealing else 'place'}.wav")
        return seconds

    def _bind_moves(self) -> None:
        matching.bind_moves(self)
        self._picker.refresh(force=True)

    def _offer(self, text: str) -> Offer | None:
        return next((offer for offer in self.offers if plain(offer.text) == plain(text)), None)


class TableProcessor(Processor):
    """Runs once the frame knows what is hovered, and has played its steps."""

    priority = 125

    def process(self, seconds: float) -> None:
        for table in self.tree.having(Table):
            table._picker.refresh()
            table._playback.pacer.worked = False
        self.tree.update_geometry()
