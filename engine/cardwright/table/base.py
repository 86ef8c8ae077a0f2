"""The part of a table that the nodes on it use: what it knows of the match, and its words for that."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from cardwright.errors import BadFile, as_title
from cardwright.protocol.values import Kind
from cardwright.protocol.views import CardView, Offer, Pick, Preview, View, plain
from cardwright.scene import Label, Node, Signal, prop
from cardwright.scene.bindings import as_text
from cardwright.scene.drawing.canvas import Baked
from cardwright.scene.timing.alarms import Alarm
from cardwright.table.cards import viewers
from cardwright.table.cards.card import Card
from cardwright.table.cards.faces import Faces
from cardwright.table.cards.zones import ZoneNode
from cardwright.table.ways import clicks, ways_to

SOUNDS = "res://cardwright/assets/sounds/"


@dataclass(frozen=True)
class HostInfo:
    """What a table may ask of whoever runs the match."""

    verbs: Sequence[str]
    tags: Mapping[type, str]  # of components, moves and events
    names: Sequence[str]  # of each seat's player
    preview: Callable[[str], Preview | None]  # None until the answer has come
    log: Callable[[], Sequence[Sequence[str]]]  # each move's lines
    attended: bool = False  # a person is there to press buttons
    backdrop: str = ""  # the game's own, if it has one
    with_names: Callable[[str], str] = str  # puts people's names for "Seat 2"
    faces: Sequence[str] = ()  # a picture for each seat that a bot plays, and "" for a person's


class TableBase(Node):
    """`Table` is its one direct subclass, and adds input and animation."""

    faces: dict[str, str] = prop({}, holds="resource")
    """The scene that draws a card, by a component's tag, a card's name, or "*" for any other card."""
    card_help: dict[str, str] = prop({})
    """Words beside an enlarged card that explain its face, by a component's tag or a card's name."""
    back: str = prop("res://cardwright/assets/cards/back.svg", holds="resource")
    """The picture on the backs of the cards."""
    move_icons: dict[str, str] = prop({}, holds="resource")
    """A picture for each verb's buttons."""
    event_sounds: dict[str, str] = prop({}, holds="resource_or_node")
    """An event's tag, and the file or the `Sound` node that it plays."""
    shown_stats: tuple[str, ...] = prop(())
    """The stats that a script shows, so that the tray needn't."""
    win_art: str = prop("", holds="resource")
    """A picture for the end screen after a win."""
    loss_art: str = prop("", holds="resource")
    """A picture for the end screen after a loss."""
    win_sound: str = prop(f"{SOUNDS}win.wav", holds="resource")
    """What the end screen plays after a win."""
    loss_sound: str = prop(f"{SOUNDS}lose.wav", holds="resource")
    """What the end screen plays after a loss."""
    four_colour: bool = prop(False)
    """Whether each suit has its own colour. It follows the player's setting."""
    anchor = "fill"
    catches_pointer = True

    event_shown = Signal()
    """A signal with `(event, view)`, as each event is played and its cards are on their way."""
    view_shown = Signal()
    """A signal with `(view)`, before each new view is laid out, after an undo too."""
    considered = Signal()
    """A signal with `(offers)`: the legal moves that the pointer or the focus is on."""
    picked = Signal()
    """A signal with `(picks)`: the arguments picked so far. They are empty once the move is made or put back."""
    move_chosen = Signal()  # (text)
    settled = Signal()  # the last step has been played

    looked_at = Signal()  # (card, on_right): the card under the pointer or the focus, or None; and a side that is free

    host: HostInfo
    is_default_table = False  # moves are easier to make in small ways, which a scene's script would see to itself
    gathered_offers: tuple[Offer, ...] = ()  # the moves that the cards gathered so far would make
    view: View
    offers: tuple[Offer, ...] = ()
    """The moves that the viewer can try now, refused ones included."""
    hinted: Offer | None = None  # with the picks of the way that is marked
    focus_misleads = False  # it is hidden, and the pointer is on some other card or move

    def prepare(self) -> None:
        if not hasattr(self, "host"):
            raise BadFile(f"{self.source} is a Table, which needs a match. A game of 0 seats needs a scene of its own.")
        self.zones: dict[str, ZoneNode] = {}
        self._faces, self._notice = Faces(self), self.get("%Notice", Label)
        self._notice_alarm: Alarm | None = None

    def submit(self, text: str) -> None:
        raise NotImplementedError

    def hold(self, seconds: float) -> None:
        raise NotImplementedError

    def skip_then(self, action: Callable[[], None] = lambda: None) -> None:
        raise NotImplementedError

    @property
    def playing(self) -> bool:
        """Whether a move's events are still being shown."""
        raise NotImplementedError

    def why_no_moves(self) -> str:
        return "The match is over." if self.view.result else "It is not your turn."

    @property
    def hinted_move(self) -> str:
        """The move that is suggested, if any."""
        return self.hinted.text if self.hinted else ""

    def preview(self, text: str) -> Preview | None:
        """What a legal move is certain to do. From a distant host it is None at first, and comes later."""
        offer = self._offer(text)
        return self.host.preview(offer.text) if offer and not offer.reason else None

    def describe(self, offer: Offer) -> str:
        """A few words on a move's outcome, shown on hover. By default, the stats that it changes."""
        preview = self.preview(offer.text)
        changes = preview.changes.items() if preview else ()
        return ", ".join(f"{signed(change)} {self._stat_words(stat)}" for stat, change in changes)

    def _stat_words(self, stat: str) -> str:
        name, _, seat = stat.rpartition("_")
        if not (seat.isdecimal() and f"{name}_1" in self.view.stats and 0 < int(seat) <= len(self.view.players)):
            return as_title(stat).lower()
        return as_title(name).lower() + f" for seat {seat}" * (int(seat) != self.view.seat)

    def warns(self, offer: Offer) -> bool:
        """Whether a move's description is shown as a warning."""
        return False

    def ways(self, offer: Offer) -> Sequence[tuple[Pick, ...]]:
        """The series of picks that make a move: its cards and zones in order, then its other arguments."""
        return ways_to(offer, self.offers, self.view) if self.is_default_table else [offer.picks, *clicks(offer)]

    def label(self, offer: Offer, picked: int = 0) -> str:
        """A move as a button words it, without the first `picked` of its arguments."""
        words = [offer.label]
        for kind, value in offer.picks[picked:] if offer.picks not in clicks(offer) else ():
            if kind is Kind.CARD:
                seen = self.view.card(value)
                words.append(seen.title if seen and seen.face_up else "a face-down card")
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
        return f"Your {words}" if owner == self.view.seat else self.host.with_names(f"Seat {owner}’s {words}")

    def refuse(self, reason: str, node: Node | None = None) -> None:
        """Tell the player why something can't be done, and shake the card if one is given."""
        self.tree.play_sound(f"{SOUNDS}refuse.wav")
        if isinstance(node, Card):
            node.shake()
        self._say(reason, "notice")
        self._notice_alarm = self.after(2.5 + len(reason) / 40, self._notice.hide)

    def float_text(self, text: str, over: Node, style: str = "loss") -> None:
        """Words that rise from a node and fade."""
        self.tree.update_geometry()
        area = over.global_rect
        start = (area.center[0] - self.extent[0] / 2, area.y - self.extent[1] / 2 - 12)
        label = self.add_child(Label(text=text, style=style, anchor="center", position=start, z=300, scale=(0.5, 0.5)))
        label.tween().to("scale", (1, 1), 0.25, "out_back").also("position", (start[0], start[1] - 60), 1.2)
        label.tween().wait(0.8).to("opacity", 0, 0.4, "linear").call(label.free)

    def card_node(self, handle: int) -> Card | None:
        """The node of the card with this handle, if it is on the table."""
        cards = (card for zone in self.zones.values() for card in zone.cards)
        return next((card for card in cards if card.view and card.view.handle == handle), None)

    def face_of(self, card: CardView) -> Baked | None:
        """A card's face as one picture; None if it is face down."""
        return self._faces.of(card, self.faces, self.four_colour)

    def enlarge(self, card: CardView) -> None:
        """Show a card large, over the table."""
        viewers.enlarge(self, card, self.face_of, self.card_help)

    def browse(self, zone: str) -> None:
        """Show all the face-up cards of a zone, over the table."""
        viewers.browse(self, self.title(zone), self.view.zones[zone].cards, self.face_of, self.card_help)

    def _say(self, words: str, style: str) -> None:
        if self._notice_alarm:
            self._notice_alarm.cancel()
        self._notice.text, self._notice.style, self._notice.visible = words, style, True

    def _offer(self, text: str) -> Offer | None:
        """An answer to a decision that has too many to list is left for the host to judge."""
        for offer in (*self.gathered_offers, *self.offers):
            if plain(offer.text) == plain(text):
                return offer
        many = (
            offer
            for offer in self.offers
            if offer.choosing and plain(text).startswith(f"{plain(offer.choosing.stem)} ")
        )
        return next((replace(offer, text=text) for offer in many), None)


def table_of(node: Node) -> TableBase:
    for above in node.lineage():
        if isinstance(above, TableBase):
            return above
    raise BadFile(f"{node.source or node.path} is a {type(node).__name__}, which works only inside a Table.")


def signed(number: float) -> str:
    return f"{'+' if number > 0 else '−' if number else ''}{as_text(abs(number))}"
