"""The script of scenes/camp.toml: all that one seat has on the table."""

from cardwright import View
from cardwright.kit import Out
from cardwright.scene import Canvas, Label, Rect, Sprite, Vec, prop
from cardwright.table import Hand, Pile, SeatArea, ZoneNode
from prisoner_of_war.rules.components import SLOTS, Assault, Charged, Orders, deck, hand, prisoners, slots
from prisoner_of_war.rules.terminal import points_held
from prisoner_of_war.table.piles import ART, Post
from prisoner_of_war.table.seating import HEADER, Pitch, Seating

_SMALL_CARDS = "res://prisoner_of_war/scenes/small_cards.toml"
_TOKEN = 18  # the width of a card in a camp's header


class Camp(SeatArea):
    player: str = prop("")
    face: str = prop("")
    state: str = prop("")  # a part of the Camp style: acting or besieged

    def ready(self) -> None:
        self.posts = [self.get(f"Slot{number}", Post) for number in range(1, SLOTS + 1)]
        self.hand, self.deck, self.jail = self.get("Hand", Hand), self.get("Deck", Pile), self.get("Prisoners", Pile)
        for node, zone in zip(self.posts, slots(self.seat), strict=True):
            node.zone = zone
        self.hand.zone, self.deck.zone, self.jail.zone = hand(self.seat), deck(self.seat), prisoners(self.seat)
        self.get("Crest", Sprite).texture = self.face or f"{ART}crests/{self.seat}.svg"
        self._in_header = False

    def draw(self, canvas: Canvas) -> None:
        style, (width, height) = self.look(self.glow or self.state), self.extent
        canvas.box(style, self.rect)
        canvas.image(f"{ART}cloth.svg", self.rect.grown(-2), f"cloth_{self.seat}", fit="stretch")
        canvas.box(self.look("header"), Rect(2, 2, width - 4, HEADER - 6))
        canvas.box(self.look("braid"), Rect(5, HEADER - 1, width - 10, height - HEADER - 4))

    def pitch(self, pitch: Pitch, seating: Seating, view: View) -> None:
        """Take a place on the board. Hand, deck and prisoners lie beside it if there is room, else in its header."""
        self.position, self.size = pitch.center, pitch.size
        step = (pitch.width - pitch.card_width * 1.3) / (SLOTS - 1)
        for index, post in enumerate(self.posts):
            post.card_width, post.position = pitch.card_width, ((index - (SLOTS - 1) / 2) * step, HEADER / 2)
        self.deck.visible = self.jail.visible = self.deck.zone in view.zones
        own = self.seat == view.seat
        self._in_header = not seating.roomy or (not own and len(seating.rivals) > 1)
        self.hand.spacing, self.hand.fan = (1.02, 2) if own else (0.3, 7)
        if self._in_header:
            right, y = pitch.width / 2, (HEADER - pitch.size[1]) / 2 - 1
            self._lay(self.hand, (right - (128 if self.deck.visible else 36), y), _TOKEN)
            self._lay(self.deck, (right - 93, y), _TOKEN)
            self._lay(self.jail, (right - 47, y), _TOKEN)
        elif own:
            self._lay(self.deck, (412, -24), 92)
            self._lay(self.jail, (412, 262 - pitch.center[1]), 84)
        else:
            self._lay(self.hand, (-462, 24), 74)
            self._lay(self.deck, (412, 10), 74)
            self._lay(self.jail, (546, 10), 74)
        if own:
            (x, y), (own_x, own_y) = seating.hand.center, pitch.center
            self._lay(self.hand, (x - own_x, y - own_y), seating.hand.card_width)
        name = self.get("Name", Label)
        name.font_size = 19 if pitch.width > 400 else 16
        name.size = (pitch.width - 50 - ((145 if self.deck.visible else 58) if self._in_header else 90), HEADER - 4)

    def show_seat(self, view: View) -> None:
        out, assault = view.players[self.seat - 1].find(Out) is not None, view.table.find(Assault)
        acting = view.to_move == self.seat and view.table.find(Orders) is not None
        self.state = "besieged" if assault and assault.target == self.seat else "acting" if acting else ""
        cards = int(view.stats[f"cards_{self.seat}"])
        self.get("Name", Label).text = self.player
        self.get("Strength", Label).text = f"{cards} card{'s' * (cards > 1)}" if cards and not self._in_header else ""
        self.get("Surrender").visible = out
        for post in self.posts:
            post.opacity = 0.25 if out else 1
            post.power = view.facts["powers"].get(post.zone, 0)
            post.charged = view.zones[post.zone].find(Charged) is not None
            post.tooltip = _stack_note(post.power, post.charged) if post.power and not assault else ""
        if self.deck.visible:
            left, points = len(view.zones[self.deck.zone].cards), points_held(view, self.seat)
            self.deck.caption = "" if self._in_header else f"Deck · {left}"
            self.jail.caption = "" if self._in_header else f"Prisoners · {points}"
            self.get("Deck/Count", Label).text = str(left) * self._in_header
            self.get("Prisoners/Count", Label).text = str(points) * self._in_header

    def _lay(self, zone: ZoneNode, position: Vec, card_width: float) -> None:
        zone.position, zone.card_width = position, card_width
        zone.theme = _SMALL_CARDS if card_width == _TOKEN else ""

    def announce(self, words: str) -> None:
        """Say what picking this camp would do."""
        tag = self.get("Tag", Label)
        tag.text, tag.visible = words, bool(words)


def _stack_note(power: int, charged: bool) -> str:
    return f"Power {power}. " + ("Charged: ready to attack." if charged else "It charges when its owner’s turn begins.")
